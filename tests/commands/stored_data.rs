//! What any release has written must open in this one. A fixture is never changed or removed.

use super::support::{DATA, Lab};

fn samples(format: u32) -> Lab {
    let lab = Lab::new();
    lab.copy(&format!("{DATA}/format-{format}"), ".");
    lab
}

#[test]
fn run_folders_verify_and_report() {
    let lab = samples(1);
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
    let lab = samples(1);
    lab.ok("resume tournament --seeds 0..20");
    lab.assert_same_results("tournament", "twenty");
    assert!(lab.read("tournament/run.toml").starts_with("format = 1"));
    lab.ok("verify tournament");
}

#[cfg(unix)]
#[test]
fn ponte_shards_merge_with_their_own_columns_and_scoring() {
    let lab = samples(1);
    lab.ok("merge ponte-shard-0 ponte-shard-1 --allow-exec --out merged");
    lab.assert_same_results("merged", "ponte-whole");
    lab.ok("verify merged --allow-exec");
}

#[test]
fn a_saved_game_a_parameter_file_and_a_study_file_open() {
    let lab = samples(1);
    lab.run("replay --trace game.csv")
        .expect(0, "70 moves checked");
    let rows = lab.ok("run -s tuning/parameters.toml --seed 0 --out -").out;
    assert!(rows.contains("heuristic:"), "{rows}");
    lab.ok("study study.toml --out studied");
    assert_eq!(
        lab.column("tournament/summary.csv", "moves_mean"),
        lab.column("studied/summary.csv", "moves_mean")
    );
}

#[test]
fn a_folder_keeps_its_format_and_formats_do_not_mix() {
    let lab = samples(1);
    lab.ok("resume tournament --seeds 0..20");
    lab.ok("merge shard-0 shard-1 --out merged");
    lab.ok("verify merged");
    lab.ok("run -s greedy --seeds 0..4 --shard 1/2 --out new");
    lab.ok("tune -s heuristic --generations 1 --deals 2 --out tuned");
    for (folder, format) in [("tournament", 1), ("merged", 1), ("new", 3), ("tuned", 3)] {
        let manifest = lab.read(&format!("{folder}/run.toml"));
        assert!(
            manifest.starts_with(&format!("format = {format}\n")),
            "{folder}"
        );
    }
    lab.run("merge shard-0 new --out mixed")
        .expect(2, "formats 1 and 3");
}

#[cfg(unix)]
#[test]
fn an_unfinished_run_resumes_with_its_own_columns_and_labels() {
    let lab = samples(1);
    lab.ok("resume unfinished --allow-exec");
    lab.assert_same_results("unfinished", "finished");
}

#[test]
fn run_folders_of_format_2_verify_and_report() {
    let lab = samples(2);
    let folders = "tournament sweep aliases settled precision solve solve-position review \
        review-one-pass tuning tuning-cost training policy ponte-run ponte-seats ponte-compare \
        ponte-tuning pysol-32000 formula-names";
    for folder in folders.split(' ') {
        assert!(
            lab.ok(&format!("verify {folder}")).out.contains("played"),
            "{folder}"
        );
        assert!(
            lab.ok(&format!("report {folder} --out -"))
                .out
                .contains("<svg"),
            "{folder}"
        );
    }
}

#[test]
fn unfinished_runs_of_format_2_resume_to_the_results_of_their_own_release() {
    let lab = samples(2);
    for kind in [
        "run",
        "solve",
        "review",
        "tuning",
        "training",
        "ponte-run",
        "ponte-compare",
    ] {
        let folder = format!("unfinished-{kind}");
        assert!(
            lab.read(&format!("{folder}/run.toml"))
                .contains("complete = false")
        );
        lab.ok(&format!("resume {folder}"));
        assert_eq!(
            lab.read(&format!("{folder}/summary.csv")),
            lab.read(&format!("expected/{kind}.csv"))
        );
    }
}

#[test]
fn runs_of_format_2_extend_and_merge() {
    let lab = samples(2);
    lab.ok("resume tournament --seeds 0..20");
    lab.assert_same_results("tournament", "twenty");
    lab.ok("merge shard-0 shard-1 --out merged");
    lab.assert_same_results("merged", "twenty");
    lab.ok("merge ponte-shard-0 ponte-shard-1 --out ponte-merged");
    lab.assert_same_results("ponte-merged", "ponte-run");
}

#[test]
fn an_old_ponte_run_keeps_its_ranking_by_the_means() {
    let lab = samples(2);
    let page = lab.ok("report ponte-run --out -").out;
    assert!(page.contains("--rank-by") && !page.contains("Ranked Pairs"));
    assert!(
        !lab.ok("report ponte-seats --out -")
            .out
            .contains("--rank-by")
    );
}

#[test]
fn a_python_run_and_trained_weights_of_format_2_open() {
    let lab = samples(2);
    assert!(lab.ok("report python --out -").out.contains("mine"));
    for (strategy, folder) in [("learned", "training"), ("reflex", "policy")] {
        let strategy = format!("{strategy}:weights={folder}/weights.bin");
        // The seeds of the training's own test.
        let seeds = format!("{}..{}", 1_u64 << 39, (1_u64 << 39) + 4);
        lab.ok(&format!(
            "run -s {strategy} --seeds {seeds} --out again-{folder}"
        ));
        let cards = |folder: &str| lab.column(&format!("{folder}/summary.csv"), "foundation_mean");
        assert_eq!(
            cards(&format!("again-{folder}")).last(),
            cards(folder).last()
        );
    }
}

#[test]
fn a_run_keeps_the_deal_that_it_had_for_pysol_32000() {
    let lab = samples(2);
    let run = "run -s greedy --rules draw3 --threads 1 --seeds pysol:31999..=";
    lab.ok(&format!("{run}32000 --out new"));
    lab.write("list", "pysol:32000\n");
    lab.ok("run -s greedy --rules draw3 --seeds-file list --out listed");
    for folder in ["pysol-32000", "new"] {
        lab.ok(&format!("resume {folder} --seeds pysol:31999..=32001"));
    }
    for folder in ["pysol-32000", "new", "listed"] {
        lab.ok(&format!("verify {folder}"));
    }
    let [old, new] = ["pysol-32000", "new"].map(|of| lab.read(&format!("{of}/games.csv")));
    let differ = old.lines().zip(new.lines()).map(|(old, new)| old != new);
    assert!(differ.eq([false, false, true, false]));
    let replay = |game: &str| lab.ok(&format!("replay --format csv {game}")).out;
    assert_eq!(
        replay("pysol-32000 --seed pysol:32000"),
        replay("--rules draw3 --seed ms32000")
    );
}

#[test]
fn a_name_like_a_formula_is_stored_as_text_and_read_back() {
    let lab = samples(2);
    let run = "run -s greedy --threads 1 --deck";
    lab.ok(&format!("{run} formula-names/inputs/deals.csv --out new"));
    lab.ok(&format!("{run} new/inputs/deals.csv --out newer"));
    for folder in ["new", "newer"] {
        let copy = format!("{folder}/inputs/deals.csv");
        assert_eq!(lab.column(&copy, "name"), ["'=1+1", "'=2"]);
        assert_eq!(lab.column(&copy, "escaped"), ["name", ""]);
        lab.ok(&format!("verify {folder}"));
    }
    for folder in ["formula-names", "new", "newer"] {
        for name in ["=1+1", "'=2"] {
            let game = lab.ok(&format!("replay {folder} --deck \"{name}\"")).out;
            assert!(game.starts_with(&format!("greedy: {name},")), "{game}");
        }
    }
}

#[test]
fn run_folders_of_format_3_verify_and_report() {
    let lab = samples(3);
    for folder in "list list-tuning discovery ponte-run ponte-against ponte-solve".split(' ') {
        let verified = lab.ok(&format!("verify {folder}")).out;
        let page = lab.ok(&format!("report {folder} --out -")).out;
        assert!(
            verified.contains("played") && page.contains("<svg"),
            "{folder}"
        );
    }
    let rows = lab
        .ok("run -s list-tuning/parameters.toml --seed 0 --out -")
        .out;
    assert!(rows.contains(",dig:low=4"), "{rows}");
}
