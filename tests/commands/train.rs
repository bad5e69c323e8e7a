//! `train`: it repeats, it resumes, and its result loads.

use std::fs;
use std::ops::ControlFlow;

use cardlab::Registry;
use cardlab::experiment::{Progress, Runner};
use cardlab::klondike::Train;

use super::support::{DATA, Lab};

const SMALL: &str = "train --rules vegas3 --games 6 --test-deals 4";

fn assert_same_run(lab: &Lab, a: &str, b: &str) {
    lab.assert_same_results(a, b);
    let [a, b] = [a, b].map(|folder| fs::read(lab.path(folder).join("weights.bin")).unwrap());
    assert!(a == b, "the weights differ");
}

#[test]
fn threads_change_no_byte_and_the_test_is_that_of_the_saved_weights() {
    let lab = Lab::new();
    lab.ok(&format!("{SMALL} --threads 1 --out a"));
    lab.ok(&format!("{SMALL} --threads 3 --out b"));
    assert_same_run(&lab, "a", "b");
    assert_eq!(lab.column("a/curve.csv", "games"), ["6"]);

    let fresh = format!("--seeds {}..{}", 1_u64 << 39, (1_u64 << 39) + 4);
    let players = "-s learned -s learned:weights=a/weights.bin";
    lab.ok(&format!("run --rules vegas3 {players} {fresh} --out c"));
    let moves = |folder| {
        lab.column(&format!("{folder}/summary.csv"), "moves_mean")
            .pop()
    };
    assert_eq!(moves("a"), moves("c"));
    assert!(lab.ok("report a --out -").out.contains("Learning curve"));
}

#[test]
fn a_folder_keeps_its_start_and_verify_finds_changed_weights() {
    let lab = Lab::new();
    lab.ok(&format!("{SMALL} --from random --width 64 --out a"));
    fs::rename(lab.path("a/weights.bin"), lab.path("weights.bin")).unwrap();
    let study = "command = 'train'\nrules = 'vegas3'\nobjective = 'foundation'\ngames = 4\n\
        from = 'weights.bin'\nwidth = 64\nrate = 0.001\noffset = 9\ntest-deals = 2";
    lab.write("study.toml", study);
    lab.ok("study study.toml --out b");
    let manifest: toml::Table = lab.read("b/run.toml").parse().unwrap();
    let recorded = manifest["command"].as_str().unwrap();
    lab.ok(&format!("{} --out c", &recorded["cardlab".len()..]));
    assert_same_run(&lab, "b", "c");

    fs::rename(lab.path("weights.bin"), lab.path("c/weights.bin")).unwrap();
    lab.ok("verify b");
    lab.run("verify c").expect(1, "weights.bin differs in byte");
}

#[test]
fn the_hint_runs_under_the_rules_and_sight_of_the_training() {
    let lab = Lab::new();
    let trained = lab.ok(&format!("{SMALL} --sight stock --out \"it's a|$b\""));
    let (_, hint) = trained.err.split_once("play them with: cardlab").unwrap();
    lab.ok(&format!("{hint} --seed 0 --out played"));
    assert_eq!(lab.column("played/summary.csv", "rules"), ["vegas3"]);
    assert_eq!(lab.column("played/summary.csv", "sight"), ["stock"]);
}

#[cfg(unix)]
#[test]
fn the_hint_runs_if_the_brackets_in_the_path_do_not_match() {
    let lab = Lab::new();
    let trained = lab.ok(&format!("{SMALL} --out 'a) (b'"));
    let (_, hint) = (trained.err.split_once("with: cd 'a) (b' && cardlab")).unwrap();
    let mut run = lab.command(&format!("{hint} --seed 0 --out -"));
    let played = run.current_dir(lab.path("a) (b")).output().unwrap();
    assert!(played.status.success(), "{played:?}");
}

#[test]
fn a_mix_of_rules_and_sights_is_played_in_turn_and_recorded() {
    let lab = Lab::new();
    let train = "train --passes 1 --games 4 --test-deals 2 --from vegas3";
    lab.ok(&format!("{train} --draw 3,4 --sight stock,table --out mix"));
    let manifest: toml::Table = lab.read("mix/run.toml").parse().unwrap();
    let recorded = manifest["command"].as_str().unwrap();
    lab.ok(&format!("{} --out again", &recorded["cardlab".len()..]));
    assert_same_run(&lab, "mix", "again");
    lab.ok("verify mix");
    lab.ok("run -s learned:weights=mix/weights.bin --seed 0 --out -");
    for (flags, out) in [("3,4 --sight stock", "a"), ("3 --sight stock,table", "b")] {
        lab.ok(&format!("{train} --draw {flags} --out {out}"));
        let curve = |folder| lab.read(&format!("{folder}/curve.csv"));
        assert_ne!(curve("mix"), curve(out), "{flags}");
    }
}

#[test]
fn only_a_stored_run_plays_weights_that_need_a_stock_which_is_never_known() {
    let lab = Lab::new();
    lab.ok("train --sight stock --games 2 --test-deals 2 --out a");
    let run = "run -s learned:weights=a/weights.bin --seeds 0..2";
    lab.run(&format!("{run} --out new"))
        .expect(2, "add --sight stock");
    lab.ok(&format!("{run} --passes 2 --out -"));
    // The start of a training is a stored file.
    lab.ok("train --from a/weights.bin --games 2 --test-deals 2 --out b");
    lab.ok("verify b");

    lab.copy(&format!("{DATA}/format-2/stock-weights"), "old");
    lab.ok("verify old");
    lab.ok("resume old --seeds 0..4");
}

#[test]
fn resume_refuses_weights_that_were_cut_short_or_changed() {
    let lab = Lab::new();
    lab.ok(&format!("{SMALL} --out new"));
    // This one has no checksum.
    lab.copy(&format!("{DATA}/format-2/training"), "old");
    let read = |folder| fs::read(lab.path(folder).join("weights.bin")).unwrap();
    let (new, old) = (read("new"), read("old"));
    let mut changed = new.clone();
    changed[100] ^= 1;
    for (folder, whole, other) in [("new", &new, &changed), ("old", &old, &new)] {
        for wrong in [&whole[..1000], &[&whole[..], b"\n"].concat(), other] {
            lab.write(&format!("{folder}/weights.bin"), wrong);
            lab.run(&format!("resume {folder}"))
                .expect(2, "is not the file that the training wrote");
        }
        lab.write(&format!("{folder}/weights.bin"), whole);
        lab.ok(&format!("resume {folder}"));
    }
}

#[test]
fn a_new_review_records_its_judge_and_keeps_to_it() {
    let lab = Lab::new();
    lab.ok("run --rules draw3 --passes 2 -s greedy --seeds 0..2 --out games");
    lab.ok("review games --out reviewed");
    assert!(
        lab.read("reviewed/run.toml")
            .contains("judge = \"general\"")
    );
    lab.ok("verify reviewed");
}

/// Cancels the run once `is_due`, resumes it, and compares it with one that never stopped.
fn assert_resumes(train: &Train, is_due: fn(&Progress) -> bool) {
    let lab = Lab::new();
    let cancel = |progress: &Progress| match is_due(progress) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let runner = || Runner::new(Registry::builtin());
    let part = runner()
        .on_progress(cancel)
        .run_into(train, lab.path("resumed"));
    assert!(!part.unwrap().is_complete());
    lab.run("verify resumed").expect(2, "cardlab resume");
    lab.ok("resume resumed");
    runner().run_into(train, lab.path("whole")).unwrap();
    assert_same_run(&lab, "resumed", "whole");
    assert!(lab.files("resumed").keys().eq(lab.files("whole").keys()));
}

#[test]
fn a_run_that_stopped_while_training_resumes_to_the_same_files() {
    let train = Train::new(300).with_option("rules", "draw24-passes1-whole-noworry-auto");
    let train = train.with_start("random").with_width(64).with_test_deals(2);
    assert_resumes(&train, |progress| (1..300).contains(&progress.done));
}

#[test]
fn a_run_that_stopped_while_testing_resumes_to_the_same_files() {
    let train = Train::new(2).with_test_deals(2);
    assert_resumes(&train, |progress| progress.stage.starts_with("testing"));
}

#[test]
fn a_policy_resumes_to_the_same_files() {
    let train = Train::new(70).with_teacher("paciencia").with_test_deals(2);
    let train = train.with_option("rules", "draw24-passes1-whole-noworry-auto");
    assert_resumes(&train, |progress| (1..70).contains(&progress.done));
}

#[test]
fn a_policy_is_the_same_on_any_threads_and_reflex_plays_it() {
    let lab = Lab::new();
    let train = "train --teacher paciencia --games 16 --test-deals 4";
    lab.ok(&format!("{train} --threads 1 --out a"));
    lab.ok(&format!("{train} --threads 3 --out b"));
    assert_same_run(&lab, "a", "b");
    assert_eq!(
        lab.column("a/summary.csv", "entrant"),
        ["built-in", "trained"]
    );
    lab.ok("run -s reflex:weights=a/weights.bin --seed 0 --strict --out -");
}

#[test]
fn a_policy_learns() {
    let lab = Lab::new();
    let cards = |flags: &str, out: &str| -> f64 {
        lab.ok(&format!(
            "train --teacher paciencia {flags} --test-deals 300 --out {out}"
        ));
        lab.column(&format!("{out}/summary.csv"), "foundation_mean")[1]
            .parse()
            .unwrap()
    };
    assert!(cards("--games 192 --rate 0.05", "a") > cards("--games 1 --rate 1e-9", "b") + 1.0);
}

#[test]
fn mistakes_name_their_cure_and_leave_no_folder() {
    let lab = Lab::new();
    lab.write("text.bin", "no network");
    for (flags, message) in [
        ("--games 0", "--games"),
        ("--games 5 --width 65", "--width"),
        ("--games 5 --rate nan", "--rate"),
        ("--games 5 --offset 18446744073709551615", "--offset"),
        ("--games 5 --test-deals 0", "--test-deals"),
        (
            "--games 5 --from missing.bin",
            "cannot read \"missing.bin\"",
        ),
        ("--games 5 --from text.bin", "not a whole value network"),
        ("--games 5 --teacher draw3 --from draw1", "leave out --from"),
        ("--games 5 --teacher draw3 --draw 1,2", "one rule set"),
        ("--games 5 --out -", "must name a folder"),
    ] {
        lab.run(&format!("train {flags}")).expect(2, message);
    }
    assert_eq!(lab.files(".").len(), 1);
}
