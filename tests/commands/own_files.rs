//! cardlab reads what it wrote, restores what it can, and says what happened to the rest.

use std::fs;

use super::support::Lab;

const RUN: &str = "run -s greedy --seeds 0..5";

#[test]
fn resume_restores_deleted_summaries_and_changes_nothing_else() {
    for command in [
        RUN,
        "solve --seeds 0..2 --max-nodes 100",
        "ponte compare --seeds 0..5",
        "ponte run -s lowest -s highest --seeds 0..5",
        "tune -s heuristic --generations 1 --deals 2",
        "train --games 1 --test-deals 1",
    ] {
        let lab = Lab::new();
        lab.ok(&format!("{command} --out a"));
        lab.write("a/pairs.csv", "edited");
        let before = lab.files("a");
        for name in ["a/summary.csv", "a/.lock"] {
            fs::remove_file(lab.path(name)).unwrap();
        }
        lab.ok("resume a");
        assert!(lab.files("a") == before, "{command}");
    }
}

#[test]
fn summaries_are_restored_without_the_rows() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --out a"));
    let summary = lab.read("a/summary.csv");
    for name in ["a/summary.csv", "a/games.csv"] {
        fs::remove_file(lab.path(name)).unwrap();
    }
    lab.ok("resume a");
    assert_eq!(lab.read("a/summary.csv"), summary);
    lab.run("resume a --seeds 0..9").expect(2, "games.csv");
}

#[test]
fn every_folder_tells_git_to_keep_its_line_ends() {
    let lab = Lab::new();
    fs::create_dir(lab.path("merged")).unwrap();
    lab.ok(&format!("{RUN} --shard 0/1 --out part"));
    lab.ok("merge part --out merged");
    lab.ok("tune -s heuristic --generations 1 --deals 2 --out tuned");
    for folder in ["part", "merged", "tuned"] {
        let attributes = lab.read(&format!("{folder}/.gitattributes"));
        assert!(attributes.ends_with("\n* -text\n"));
    }
}

#[test]
fn changed_line_ends_are_named() {
    let lab = Lab::new();
    lab.write("list.txt", "1\n2\n");
    lab.ok("run -s greedy --seeds-file list.txt --out sound");
    for (file, command, status) in [
        ("checkpoint.json", "report a --out -", 2),
        ("inputs/seeds.txt", "verify a", 2),
        ("games.csv", "resume a", 2),
        ("games.csv", "verify a", 1),
        ("summary.csv", "verify a", 1),
    ] {
        lab.copy("sound", "a");
        let name = format!("a/{file}");
        lab.write(&name, lab.read(&name).replace('\n', "\r\n"));
        lab.run(command)
            .expect(status, "from LF to CRLF")
            .expect(status, file);
    }
}

#[test]
fn a_manifest_and_a_trace_may_be_large() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --out a"));
    let padding = " ".repeat(17 << 20);
    lab.write("a/run.toml", lab.read("a/run.toml") + &padding);
    lab.ok("resume a");
    lab.write(
        "trace.csv",
        lab.ok("replay --seed 0 --format csv").out + &padding,
    );
    lab.run("replay --seed 0 --trace trace.csv")
        .expect(0, "moves checked");
}

#[test]
fn an_error_quotes_only_part_of_a_huge_line_of_toml() {
    let lab = Lab::new();
    let huge = "x".repeat(50_000);
    let check = |line: &str| {
        let ended = lab.run(line).expect(2, "error: ");
        assert!(ended.err.len() < 1500, "{:.300}", ended.err);
    };
    for text in [
        "strategy = HUGE",
        "format = [\"HUGE\"]",
        "HUGE = 1",
        "strategy = \"HUGE\"",
        "seeds = \"HUGE\"",
        "rules = \"HUGE\"",
        "strategy = \"heuristic\"\n[parameters]\nHUGE = \"HUGE\"",
    ] {
        lab.write("a.toml", text.replace("HUGE", &huge));
        check("run -s a.toml --seed 0 --out -");
        check("study a.toml");
    }
    lab.ok(&format!("{RUN} --out sound"));
    for (old, new) in [
        ("complete = true", "complete = \"HUGE\""),
        ("complete = true", "complete = HUGE"),
        ("source = \"seeds\"", "source = \"HUGE\""),
    ] {
        lab.copy("sound", "bad");
        lab.edit("bad/run.toml", old, &new.replace("HUGE", &huge));
        check("verify bad");
    }
}
