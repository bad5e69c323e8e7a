//! Priority lists in the commands, and `discover`.

use std::ops::ControlFlow;

use cardlab::Registry;
use cardlab::experiment::Runner;
use cardlab::klondike::Discover;

use super::support::Lab;

const LIST: &str = "# Dig first.\nparam low = 4 in 1..=13\n\nuncovers, most face_down\n\
    to_foundation and rank <= low\nfrom_talon and to_tableau\ndraw\nany\n";

fn lab_with_list() -> Lab {
    let lab = Lab::new();
    lab.write("my lists/dig.priorities", LIST);
    lab
}

#[test]
fn a_run_sweeps_a_list_and_keeps_its_file() {
    let lab = lab_with_list();
    let strategies = "-s 'my lists/dig.priorities:low=2|13' -s 'rollout:samples=1,base=(my lists/dig.priorities:low=3)'";
    lab.ok(&format!("run {strategies} --seeds 0..6 --out whole"));
    lab.ok(&format!("run {strategies} --seeds 0..3 --out grown"));
    assert_eq!(
        lab.column("whole/summary.csv", "entrant")[..2],
        ["dig:low=2", "dig:low=13"]
    );
    let moves = lab.column("whole/summary.csv", "moves_mean");
    assert_ne!(moves[0], moves[1]);
    std::fs::remove_dir_all(lab.path("my lists")).unwrap();
    lab.ok("resume grown --seeds 0..6");
    lab.assert_same_results("whole", "grown");
    lab.ok("verify grown");
    let explained = lab.ok("replay whole --seed 1 -s dig:low=2 --explain").out;
    assert!(
        explained.contains("line 4: uncovers, most face_down"),
        "{explained}"
    );
    lab.ok("review whole -s dig:low=2 --max-nodes 100 --out reviewed");
}

#[test]
fn a_list_is_tuned() {
    let lab = lab_with_list();
    lab.ok("tune -s 'my lists/dig.priorities' --generations 2 --deals 50 --out tuned");
    lab.ok("run -s tuned/parameters.toml --seeds 0..5 --out played");
    assert!(lab.column("played/summary.csv", "entrant")[0].starts_with("dig:low="));
    // The tuned values stay with the list that they were found for.
    lab.write(
        "my lists/dig.priorities",
        "param low = 1 in 1..=13\nrank = low",
    );
    lab.ok("run -s tuned/parameters.toml -s 'my lists/dig.priorities' --seeds 0..5 --out later");
    let moves = lab.column("later/summary.csv", "moves_mean");
    assert_eq!(moves[..1], lab.column("played/summary.csv", "moves_mean"));
    assert_ne!(moves[0], moves[1]);
    lab.ok("verify later");
}

#[test]
fn a_slip_in_naming_a_list_or_its_parameter_is_met_halfway() {
    let lab = Lab::new();
    lab.write("a.priorities", "param Low = 1 in 1..=13\nany");
    for name in ["a", "a.priorities.txt"] {
        lab.run(&format!("run -s {name} --seed 0 --out -"))
            .expect(2, "end in .priorities");
    }
    lab.run("run -s a.priorities:Low=3 --seed 0 --out -")
        .expect(0, "no line uses the parameter low");
}

#[test]
fn a_line_that_ties_the_draw_with_a_card_replays_as_it_ran() {
    let lab = Lab::new();
    lab.write("a.priorities", "draw >= 0");
    let game = "-s a.priorities --rules draw3 --sight stock --seed 1";
    lab.ok(&format!("run {game} --out run"));
    let rows = lab
        .ok(&format!("replay {game} --format csv"))
        .out
        .lines()
        .count()
        - 1;
    assert_eq!(lab.column("run/games.csv", "moves"), [rows.to_string()]);
}

#[test]
fn case_spacing_and_line_ends_do_not_matter() {
    let lab = lab_with_list();
    let typed = LIST
        .to_uppercase()
        .replace(" <= ", "<=")
        .replace(", ", "\t,")
        .replace('\n', " \r\n");
    lab.write("dig.PRIORITIES", format!("\u{feff}{typed}"));
    lab.ok("run -s 'my lists/dig.priorities' -s dig.PRIORITIES --seeds 0..50 --out both");
    let moves = lab.column("both/summary.csv", "moves_mean");
    assert_eq!(moves[0], moves[1]);
}

#[test]
fn mistakes_and_dead_lines_are_reported() {
    let lab = lab_with_list();
    lab.write("dead.priorities", "any\nuncovers\n");
    lab.write("wrong.priorities", "any\nuncover\n");
    for command in [
        "run --seed 0 --out - -s",
        "replay --seed 0 -s",
        "discover --games 1 --from",
    ] {
        (lab.run(&format!("{command} dead.priorities")))
            .expect(0, "dead.priorities: line 2 can never decide");
        (lab.run(&format!("{command} wrong.priorities"))).expect(2, "wrong.priorities: line 2");
        (lab.run(&format!("{command} missing.priorities"))).expect(2, "cannot read");
    }
    for (command, message) in [
        (
            "run -s 'my lists/dig.priorities:lwo=3'",
            "did you mean \"low\"",
        ),
        (
            "run -s rolout:base=dead.priorities",
            "did you mean \"rollout\"",
        ),
        ("discover --from greedy", "needs a .priorities file"),
        (
            "discover --from 'my lists/dig.priorities' --lines 4",
            "--lines 5",
        ),
        ("discover --lines 0", "--lines must be"),
        ("discover --games 0", "--games must be"),
        ("discover --objective moves", "unknown objective"),
        ("discover --objective profit", "profit"),
    ] {
        lab.run(command).expect(2, message);
    }
    assert!(lab.ok("strategies").out.contains("king_waiting"));
}

#[test]
fn a_search_improves_on_its_start_and_gives_the_same_bytes_however_it_is_run() {
    let lab = Lab::new();
    lab.ok("discover --rules draw3 --sight stock --lines 4 --games 30k --threads 3 --out whole");
    let best = lab.read("whole/best.priorities");
    // Stored runs must replay, so this never changes.
    insta::assert_snapshot!(best + &lab.read("whole/curve.csv"));
    assert_eq!(
        lab.column("whole/curve.csv", "games").last().unwrap(),
        "30000"
    );
    let rates = lab.column("whole/summary.csv", "win_rate");
    assert!(rates[1].parse::<f64>().unwrap() > rates[0].parse::<f64>().unwrap());

    let search = (Discover::default().with_lines(4).with_games(30_000))
        .with_option("rules", "draw3")
        .with_option("sight", "stock");
    let stop_early = |progress: &cardlab::experiment::Progress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let mut runner = Runner::new(Registry::builtin())
        .with_threads(1)
        .on_progress(stop_early);
    assert!(
        !runner
            .run_into(&search, lab.path("stopped"))
            .unwrap()
            .is_complete()
    );
    lab.ok("resume stopped");
    lab.assert_same_results("whole", "stopped");
    assert_eq!(
        lab.read("whole/best.priorities"),
        lab.read("stopped/best.priorities")
    );
}

#[test]
fn a_line_loses_what_a_tournament_without_it_shows() {
    let lab = lab_with_list();
    lab.ok("discover --from 'my lists/dig.priorities:low=6' --objective foundation --games 1 --test-deals 200 --out found");
    lab.ok("verify found");
    lab.ok("report found");
    let best = lab.read("found/best.priorities");
    assert!(best.lines().eq(lab.column("found/lines.csv", "text")) && best.contains("rank <= 6"));
    lab.write("without.priorities", best.split_once('\n').unwrap().1);
    let seeds = format!("{}..{}", 1_u64 << 39, (1_u64 << 39) + 200);
    lab.ok(&format!(
        "run -s found/best.priorities -s without.priorities --seeds {seeds} --out both"
    ));
    let number = |file, column, row: usize| lab.column(file, column)[row].parse::<f64>().unwrap();
    let [with, without] = [0, 1].map(|row| number("both/summary.csv", "foundation_mean", row));
    assert!((with - without - number("found/lines.csv", "loss_mean", 0)).abs() < 1e-5);
    assert!(number("found/lines.csv", "loss_low", 0) > 0.0);
    let explained = lab
        .ok(&format!(
            "replay --seed {} -s found/best.priorities --explain",
            1_u64 << 39
        ))
        .out;
    lab.ok("discover --from found/best.priorities --games 1 --test-deals 1 --out one");
    assert_eq!(
        number("one/lines.csv", "decisions", 0),
        explained.matches("line 1:").count() as f64
    );
}
