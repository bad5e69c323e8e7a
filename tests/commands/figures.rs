//! Figures and hints that could mislead: directions, labels, cut-off games and printed commands.

use std::ops::ControlFlow;

use cardlab::Registry;
use cardlab::experiment::{Deals, Error, Report, Results, Runner, Tournament, Tuning};
use cardlab::klondike::{Entry, Review};

use super::support::{DATA, Lab};

fn tournament(strategy: &str, seeds: std::ops::Range<u64>) -> Tournament {
    Tournament::new("klondike", Deals::seeds(seeds).unwrap()).with_strategies([strategy])
}

fn runner() -> Runner<'static> {
    Runner::new(Registry::builtin())
}

/// A runner whose strategy `own` plays as the built-in one with this name.
fn runner_with_own(name: &'static str) -> Runner<'static> {
    let own = Entry::new("own", "A built-in strategy in disguise", move |settings| {
        (Registry::builtin().klondike()).player(name, settings.setup())
    });
    Runner::new(Registry::builtin().with_klondike(own))
}

fn rows(results: &Results) -> Result<usize, Error> {
    results.rows().map(Iterator::count)
}

/// The words of the first line that has `text`.
#[track_caller]
fn line<'a>(output: &'a str, text: &str) -> Vec<&'a str> {
    let found = output.lines().find(|line| line.contains(text));
    found.expect(output).split_whitespace().collect()
}

#[test]
fn results_give_their_own_rows_or_none() {
    let lab = Lab::new();
    let folder = lab.path("x");
    let made = (runner().run_into(&tournament("greedy", 0..5), &folder)).unwrap();
    let opened = runner().open(&folder).unwrap();
    let longer = (runner().extend(&folder, &Deals::seeds(0..9).unwrap())).unwrap();
    let counts = [&made, &opened, &longer].map(|results| rows(results).unwrap());
    assert_eq!(counts, [5, 5, 9]);

    std::fs::remove_dir_all(&folder).unwrap();
    assert!(made.file_names().contains(&"games.csv"));
    let when_gone = rows(&made);
    (runner().run_into(&tournament("random", 0..20), &folder)).unwrap();
    for error in [when_gone, rows(&made), rows(&opened)] {
        let error = error.unwrap_err().to_string();
        assert!(error.contains("deleted or replaced"), "{error}");
    }
}

/// The directory belongs to the whole process, so the test runs itself in one of its own.
#[test]
fn results_keep_their_rows_after_a_change_of_directory() {
    const IS_ALONE: &str = "CARDLAB_TEST_IS_ALONE";
    if std::env::var_os(IS_ALONE).is_none() {
        let (lab, thread) = (Lab::new(), std::thread::current());
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", thread.name().unwrap()])
            .env(IS_ALONE, "1")
            .current_dir(lab.path("."))
            .output();
        let output = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(output.contains("1 passed"), "{output}");
    }
    let results = runner().run_into(&tournament("greedy", 0..5), "x").unwrap();
    std::fs::create_dir("elsewhere").unwrap();
    std::env::set_current_dir("elsewhere").unwrap();
    runner().run_into(&tournament("random", 0..7), "x").unwrap();
    assert_eq!(rows(&results).unwrap(), 5);
    assert_eq!(runner().open(results.folder().unwrap()).unwrap().deals(), 5);
}

#[test]
fn an_interrupted_run_says_so_wherever_it_is_printed() {
    let lab = Lab::new();
    let mut cancelling = runner().on_progress(|progress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    let endless = tournament("greedy", 0..1 << 40);
    let cut = cancelling.run_into(&endless, lab.path("x")).unwrap();
    assert!(cut.to_string().starts_with("Incomplete run"), "{cut}");
    let whole = runner().run(&tournament("greedy", 0..2)).unwrap();
    assert!(whole.to_string().starts_with("2 deals"), "{whole}");
}

#[test]
fn a_review_of_a_run_without_rows_refuses_another_strategy() {
    let lab = Lab::new();
    let (games, mut runner) = (
        tournament("own", 0..2),
        runner_with_own("greedy").summary_only(),
    );
    for results in [runner.run(&games), runner.run_into(&games, lab.path("x"))] {
        let review = Review::new(&results.unwrap()).unwrap().with_max_nodes(100);
        assert_eq!(runner.run(&review).unwrap().deals(), 2);
        let refused = runner_with_own("random").run_into(&review, lab.path("review"));
        assert!(matches!(refused, Err(Error::Differs(_))), "{refused:?}");
        assert!(!lab.path("review").exists());
    }
}

#[test]
fn a_review_gives_the_paired_regret_in_points_too() {
    let lab = Lab::new();
    lab.ok("run -s heuristic -s random --rules vegas1 --seeds 0..2 --out games");
    let out = lab.ok("review games --max-nodes 1000 --out review").out;
    let paired: f64 = lab.column("review/pairs.csv", "difference")[0]
        .parse()
        .unwrap();
    let words = line(&out, "heuristic - random");
    assert!(paired.abs() > 0.01 && words[4] == "points", "{out}");
    assert!((words[3].parse::<f64>().unwrap() - 100.0 * paired).abs() <= 0.5);
}

#[test]
fn a_cost_is_lowered_unless_the_user_says_otherwise() {
    let lab = Lab::new();
    let tune = "tune -s greedy --objective cards_moved --generations 3 --deals 20 --test-deals 100";
    for (flag, folder, sign) in [("", "less", -1.0), ("--maximise", "more", 1.0)] {
        let out = lab.ok(&format!("{tune} {flag} --out {folder}")).out;
        let gains = lab.column(&format!("{folder}/pairs.csv"), "difference");
        assert!(sign * gains[2].parse::<f64>().unwrap() > 0.0, "{out}");
        assert!(out.contains("--arena"), "{out}");
    }
    assert!(lab.read("more/run.toml").contains("--maximise"));
    let old = runner().open(format!("{DATA}/format-2/tuning-cost"));
    assert!(old.unwrap().command().ends_with("--maximise"));
}

#[test]
fn tuned_parameters_are_offered_only_if_they_did_better() {
    let lab = Lab::new();
    let tune = "tune --objective foundation --test-deals 300 --step 0.5 --population 4";
    let worse = lab.ok(&format!(
        "{tune} -s heuristic --generations 2 --deals 1 --out a"
    ));
    assert!(lab.column("a/pairs.csv", "difference")[1].starts_with('-'));
    assert!(!worse.err.contains("them with"), "{}", worse.err);

    let search = "-s heuristic:waste=-100 --only waste --generations 4 --deals 20";
    let better = lab.ok(&format!("{tune} {search} --out \"it's a=b\"")).err;
    let (_, flag) = better.split_once("them with ").expect(&better);
    lab.ok(&format!("run {flag} --seed 0 --out -"));
}

#[cfg(unix)]
#[test]
fn a_candidate_is_not_blamed_for_its_opponent() {
    let lab = Lab::new();
    lab.copy(&format!("{DATA}/format-1"), ".");
    let tuned = lab.ok(
        "ponte tune -s search:samples=1 --only samples=1..2 --against 'exec:sh quitter.sh' \
         --tricks 2 --rules ponte --minimise --generations 1 --population 4 --deals 1 \
         --test-deals 1 --out a",
    );
    tuned.expect(0, "by the opponent exec:sh quitter.sh");
    assert_eq!(lab.column("a/curve.csv", "refused"), ["0"]);
    let standings = runner().open(lab.path("a")).unwrap().standings();
    assert!(standings.iter().all(|of| of.failures == 0));
}

#[test]
fn compare_labels_whatever_differs() {
    let lab = Lab::new();
    lab.ok("run -s greedy --seeds 0..9 --out a");
    lab.ok("run -s greedy --rules draw3 --sight all --max-moves 5 --seeds 0..9 --out b");
    let compared = lab.ok("compare a b --out c");
    assert_eq!(line(&compared.out, "max-moves=5  ")[4..], ["0", "9", "9"]);
    compared.expect(0, "differ in --rules, and in --sight, and in --max-moves");
    let labels = ["a", "b"].map(|side| lab.column("c/pairs.csv", side).remove(0));
    let expected = [
        "a/greedy paciencia table max-moves=2000",
        "b/greedy draw3 all max-moves=5",
    ];
    assert_eq!(labels, expected);
}

#[test]
fn compare_pairs_two_large_sweeps_entrant_by_entrant() {
    let values: Vec<String> = (0..101).map(|value| value.to_string()).collect();
    let sweep = tournament(&format!("heuristic:waste={}", values.join("|")), 0..1);
    let results = runner().run(&sweep).unwrap();
    let pairs = cardlab::experiment::compare(&[&results, &results])
        .unwrap()
        .pairs();
    assert_eq!(pairs.iter().filter(|of| of.metric == "won").count(), 101);
    assert!(pairs.iter().all(|of| of.a[4..] == of.b[4..]));
}

#[test]
fn games_cut_off_at_the_move_limit_show_where_failures_do() {
    let lab = Lab::new();
    let ran = lab.ok("run -s greedy --arena none --max-moves 5 --seeds 0..7 --strict --out a");
    assert!(ran.out.contains("Cut off"), "{}", ran.out);
    assert_eq!(line(&ran.out, "greedy").last(), Some(&"7"));
    ran.expect(0, "the move limit cut off 7 games");
    assert!(lab.ok("report a --out -").out.contains("Cut off"));
    (lab.run("review a --max-nodes 10 --out b")).expect(0, "cut off 7 games");
    (lab.run("tune -s heuristic --max-moves 5 --generations 1 --deals 1 --out c"))
        .expect(0, "cut off 20 games");
    let whole = lab.ok("run -s greedy --seeds 0..7 --out d");
    assert!(!whole.out.contains("Cut off") && !whole.err.contains("cut off"));
}

#[test]
fn arena_policies_are_ranked_by_their_cost() {
    let lab = Lab::new();
    let sweep = "run -s greedy --arena shift,garwick,tuned --seeds 0..100";
    let out = lab.ok(&format!("{sweep} --out a")).out;
    assert_eq!(line(&out, "Entrant")[2], "Moved");
    assert_eq!(line(&out, "greedy")[..3], ["1", "greedy", "tuned"]);

    let by_wins = lab.ok(&format!("{sweep} --rank-by won --out b")).out;
    assert!(lab.read("b/run.toml").contains("--rank-by won"));
    assert_eq!(line(&by_wins, "greedy")[..3], ["1", "greedy", "tuned"]);
    assert!(!by_wins.contains("cannot be told apart"), "{by_wins}");
}

#[test]
fn ponte_compare_says_that_files_are_not_played_again() {
    let lab = Lab::new();
    lab.ok("ponte generate --seeds 0..3 --seats cheap,cheap,cheap,cheap --out files");
    let out = lab.ok("ponte compare files --out a").out.replace('\n', " ");
    assert!(out.contains("same cards in the same order") && out.contains("ponte run --seats"));
}

#[test]
fn no_command_is_given_that_cannot_run() {
    let lab = Lab::new();
    let mut own = runner_with_own("greedy");
    let games = tournament("own", 0..9).with_strategies(["greedy", "random"]);
    let results = own.run_into(&games, lab.path("x")).unwrap();
    assert!(lab.read("x/run.toml").contains("command = \"\""));
    let old = own.open(format!("{DATA}/format-2/python"));
    assert_eq!(old.unwrap().command(), "");
    let report = Report::new("", &[&results]).unwrap();
    assert!(!report.html().contains("To repeat it"));
    let tuning = Tuning::new("klondike", "own").with_objective("cards_moved");
    let listed = Tournament::new("klondike", Deals::list([4, 2]).unwrap());
    let in_memory = own.run(&tournament("greedy", 0..1)).unwrap();
    assert_eq!(in_memory.command(), "cardlab run -s greedy --seeds 0..1");
    let commands = [
        own.run(&tuning.with_generations(1).with_deals(1)),
        own.run(&listed.with_strategies(["greedy"])),
        own.run(&Review::new(&in_memory).unwrap().with_max_nodes(10)),
    ];
    assert_eq!(commands.map(|of| of.unwrap().command().to_owned()), [""; 3]);

    assert!(
        !lab.ok("diff x own random --metric moves")
            .err
            .contains("replay")
    );
    lab.ok("run -s greedy -s random --rules draw1 --seeds pysol:1..=3 --out numbered");
    let mut diffs = vec!["diff x greedy random", "diff numbered"];
    if cfg!(unix) {
        lab.copy(&format!("{DATA}/format-1"), ".");
        lab.ok("run -s random -s 'exec:sh first-move.sh' --max-moves 60 --seeds 0..2 --out exec");
        diffs.push("diff exec");
    }
    for diff in diffs {
        let said = lab.ok(&format!("{diff} --metric foundation")).err;
        lab.ok(said.split_once("with: cardlab").expect(&said).1);
    }
}
