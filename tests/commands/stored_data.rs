//! What any release has written must open in this one. A fixture is never changed or removed.

use crate::support::{DATA, Lab};

fn first_format() -> Lab {
    let lab = Lab::new();
    lab.copy(&format!("{DATA}/format-1"), ".");
    lab
}

#[test]
fn run_folders_verify_and_report() {
    let lab = first_format();
    for kind in [
        "tournament",
        "solve",
        "ponte-compare",
        "ponte-run",
        "ponte-seats",
        "sweep",
        "tuning",
    ] {
        assert!(lab.ok(&format!("verify {kind}")).out.contains("played"));
        assert!(
            lab.ok(&format!("report {kind} --out -"))
                .out
                .contains("<svg")
        );
    }
}

#[test]
fn a_tournament_extends_to_the_run_that_its_own_release_made() {
    let lab = first_format();
    lab.ok("resume tournament --seeds 0..20");
    lab.assert_same_results("tournament", "twenty");
    assert!(lab.read("tournament/run.toml").starts_with("format = 1"));
    lab.ok("verify tournament");
}

#[cfg(unix)]
#[test]
fn ponte_shards_merge_with_their_own_columns_and_scoring() {
    let lab = first_format();
    lab.ok("merge ponte-shard-0 ponte-shard-1 --allow-exec --out merged");
    lab.assert_same_results("merged", "ponte-whole");
    lab.ok("verify merged --allow-exec");
}

#[test]
fn a_saved_game_a_parameter_file_and_a_study_file_open() {
    let lab = first_format();
    lab.run("replay --trace game.csv")
        .expect(0, "70 moves checked");
    let rows = lab.ok("run -s tuning/parameters.toml --seed 0 --out -").out;
    assert!(rows.contains("heuristic:"), "{rows}");
    lab.ok("study study.toml --out studied");
    assert_eq!(
        lab.read("tournament/summary.csv"),
        lab.read("studied/summary.csv")
    );
}

#[test]
fn a_folder_keeps_its_format_and_formats_do_not_mix() {
    let lab = first_format();
    lab.ok("resume tournament --seeds 0..20");
    lab.ok("merge shard-0 shard-1 --out merged");
    lab.ok("verify merged");
    lab.ok("run -s greedy --seeds 0..4 --shard 1/2 --out new");
    lab.ok("tune -s heuristic --generations 1 --deals 2 --out tuned");
    for (folder, format) in [("tournament", 1), ("merged", 1), ("new", 2), ("tuned", 2)] {
        let manifest = lab.read(&format!("{folder}/run.toml"));
        assert!(
            manifest.starts_with(&format!("format = {format}\n")),
            "{folder}"
        );
    }
    lab.run("merge shard-0 new --out mixed")
        .expect(2, "formats 1 and 2");
}

#[cfg(unix)]
#[test]
fn an_unfinished_run_resumes_with_its_own_columns_and_labels() {
    let lab = first_format();
    lab.ok("resume unfinished --allow-exec");
    lab.assert_same_results("unfinished", "finished");
}
