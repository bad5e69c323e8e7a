//! Extending, verifying and refusing run folders.

use std::fs;

use cardlab::cards::{DealFormat, Deck, Random};

use super::support::Lab;

const RUN: &str = "run -s greedy -s random";

#[test]
fn an_extended_run_is_the_longer_run() {
    for rows in ["", "--summary-only"] {
        let lab = Lab::new();
        lab.ok(&format!("{RUN} {rows} --seeds 7..3500 --out whole"));
        lab.ok(&format!("{RUN} {rows} --seeds 7..100 --out grown"));
        lab.run("resume grown --seeds 0..3500")
            .expect(2, "must start at 7");
        lab.run("resume grown --seeds 7..50").expect(2, "end later");
        lab.ok("resume grown --seeds 7..3500");
        lab.assert_same_results("whole", "grown");
        assert!(lab.read("grown/run.toml").contains("--seeds 7..3500\""));
        lab.ok("verify grown");
        let finished = lab.files("grown");
        lab.ok("resume grown");
        assert!(lab.files("grown") == finished);
    }
}

#[test]
fn verify_reports_the_first_difference() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --seeds 0..100 --out a"));
    assert!(lab.ok("verify a --sample 7").out.contains("7 of 100 deals"));
    let row = "\n1,paciencia,table,greedy,garwick,60,0,6,";
    let edits = [
        (
            "games.csv",
            row,
            row.replace(",6,", ",7,"),
            "",
            "line 4, seed 1\n  stored: 1,",
        ),
        (
            "games.csv",
            row,
            row.replace(",6,", ",7,"),
            "--sample 2",
            "was changed",
        ),
        (
            "games.csv",
            "\n50,",
            "\n51,".to_owned(),
            "--sample 2",
            "line 102, seed 50",
        ),
        (
            "summary.csv",
            ",100,",
            ",101,".to_owned(),
            "",
            "summary.csv differs at line 2",
        ),
    ];
    for (file, old, new, flags, message) in edits {
        lab.copy("a", "b");
        lab.edit(&format!("b/{file}"), old, &new);
        lab.run(&format!("verify b {flags}")).expect(1, message);
    }
    lab.write("a/games.csv", lab.read("a/games.csv") + "more\n");
    lab.run("verify a").expect(1, "added after the last deal");
    fs::remove_file(lab.path("a/games.csv")).unwrap();
    assert!(lab.ok("verify a").out.contains("no per-deal CSV"));
    assert!(lab.ok("verify a --sample 7").out.contains("7 of 100 deals"));
}

#[test]
fn a_run_on_files_needs_them_no_more() {
    let lab = Lab::new();
    for (seed, name) in ["2.txt", "10.txt", "=a, b.txt"].iter().enumerate() {
        lab.write(
            &format!("decks/{name}"),
            DealFormat::Deck.write(&Deck::from_seed(seed as u64)),
        );
    }
    lab.write("list.txt", "0\n1\n2\n");
    lab.ok("run -s random --deck decks --out files");
    lab.ok("run -s random --seeds-file list.txt --out seeds");
    assert_eq!(
        lab.column("files/games.csv", "deck"),
        ["2.txt", "10.txt", "'=a, b.txt"]
    );
    assert_eq!(lab.column("files/games.csv", "seed"), [""; 3]);
    assert_eq!(
        lab.column("files/games.csv", "cards_moved"),
        lab.column("seeds/games.csv", "cards_moved")
    );
    fs::remove_dir_all(lab.path("decks")).unwrap();
    fs::remove_file(lab.path("list.txt")).unwrap();
    lab.ok("verify files");
    lab.ok("verify seeds");
    lab.run("resume files --seeds 0..9")
        .expect(2, "not a range of seeds");
    lab.edit("seeds/inputs/seeds.txt", "2", "3");
    lab.run("verify seeds").expect(2, "seeds.txt is damaged");
}

#[test]
fn a_damaged_or_newer_folder_is_refused_untouched() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --seeds 0..50 --out sound"));
    fs::remove_file(lab.path("sound/.lock")).unwrap();
    for (file, old, new, message) in [
        ("run.toml", "format = 3", "format = 4", "newer cardlab"),
        (
            "run.toml",
            "format = 3",
            "format = 1",
            "its settings are not those",
        ),
        ("run.toml", "[deals]", "[deals", "run.toml is damaged"),
        (
            "run.toml",
            "[\"2000\"]",
            "[\"20\"]",
            "its settings are not those",
        ),
        (
            "run.toml",
            "seeds = \"0..50\"",
            "seeds = \"1..51\"",
            "its settings are not those",
        ),
        (
            "run.toml",
            "seeds = \"0..50\"",
            "seeds = \"0..60\"",
            "60 deals, and 50 were played",
        ),
        (
            "run.toml",
            "\"games.csv\"",
            "\"../games.csv\"",
            "outside the folder",
        ),
        ("checkpoint.json", "\"count\":", "\"count\":1", "checksum"),
        ("games.csv", "stuck", "stock", "was changed"),
        ("games.csv", "stuck", "", "bytes of the"),
    ] {
        lab.copy("sound", "bad");
        lab.edit(&format!("bad/{file}"), old, new);
        let before = lab.files("bad");
        lab.run("resume bad --seeds 0..99").expect(2, message);
        assert!(lab.files("bad") == before, "{message}");
    }
    lab.run("resume nowhere")
        .expect(2, "there is no folder nowhere");
    lab.run("verify .").expect(2, "not a run folder");
}

#[test]
fn a_mutated_folder_is_refused_or_gives_the_right_results() {
    let lab = Lab::new();
    lab.ok(&format!("{RUN} --seeds 0..3 --out sound"));
    lab.ok(&format!("{RUN} --seeds 0..5 --out longer"));
    let mut random = Random::from_seed(2);
    for round in 0..120 {
        lab.copy("sound", "bad");
        let name = ["bad/run.toml", "bad/run.toml", "bad/checkpoint.json"][round % 3];
        let mut bytes = lab.read(name).into_bytes();
        let at = random.below(bytes.len() as u32) as usize;
        match random.below(8) {
            0 => bytes.truncate(at),
            1 => bytes.fill_with(|| random.below(256) as u8),
            _ => bytes[at] ^= 1 << random.below(3),
        }
        lab.write(name, bytes);
        let ended = lab.run("resume bad --seeds 0..5 --threads 1");
        if ended.status == Some(0) {
            lab.assert_same_results("bad", "longer");
        } else {
            ended.expect(2, "error: ");
        }
    }
}
