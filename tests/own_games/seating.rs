//! What a sequential game of several seats gets.

use cardlab::Registry;
use cardlab::cards::CardSet;
use cardlab::experiment::{Results, Runner, StopRule, Tuning, compare};
use cardlab::sequential::assert_hidden;

use super::duck::{Duck, MOST_POINTS, Rules, runner};
use super::{column, tournament};

fn mean(results: &Results, entrant: usize, metric: &str) -> f64 {
    results.standings()[entrant].metrics[metric].value
}

/// The values of a metric in the games where `strategy` plays alone.
fn alone(results: &Results, strategy: &str, metric: &str) -> Vec<f64> {
    let in_row = |row: cardlab::experiment::Row| {
        let is_it = |seat: &usize| row.text(&format!("player{seat}")).unwrap() == strategy;
        let [seat] = Vec::from_iter((0..3).filter(is_it))[..] else {
            return None;
        };
        row.get(&format!("{metric}{seat}")).unwrap()
    };
    Vec::from_iter(
        results
            .rows()
            .unwrap()
            .map(Result::unwrap)
            .filter_map(in_row),
    )
}

#[test]
fn figures_are_per_game_and_a_rate_has_an_interval() {
    let results = runner()
        .run(&tournament("duck", &["low", "high", "random"], 30))
        .unwrap();
    let columns =
        "seed,cards,player0,player1,player2,points0,points1,points2,won0,won1,won2,end,turns";
    assert_eq!(results.rows().unwrap().columns().join(","), columns);
    for (entrant, name) in ["low", "high", "random"].into_iter().enumerate() {
        for metric in ["points", "won"] {
            let values = alone(&results, name, metric);
            assert_eq!(values.len(), 30 * 2 * 3);
            let expected = values.iter().sum::<f64>() / values.len() as f64;
            assert!((mean(&results, entrant, metric) - expected).abs() < 1e-12);
        }
        let won = results.standings()[entrant].metrics["won"];
        assert!(
            won.interval
                .is_some_and(|of| 0.0 <= of.low && of.low < won.value && of.high < 1.0)
        );
    }
    assert_eq!(mean(&results, 0, "turns"), 4.0);
    assert_eq!(
        column(&results, "summary.csv", "seat")[..4],
        ["0", "1", "2", "all"]
    );
    assert_eq!(
        column(&results, "summary.csv", "games")[..4],
        ["60", "60", "60", "180"]
    );
    let wins = Vec::from_iter(
        column(&results, "summary.csv", "wins")
            .iter()
            .map(|of| of.parse::<u64>().unwrap()),
    );
    assert_eq!(wins[..3].iter().sum::<u64>(), wins[3]);
    assert_eq!(
        wins[3] as f64,
        alone(&results, "low", "won").iter().sum::<f64>()
    );
    assert_eq!(column(&results, "timing.csv", "games"), ["540"; 3]);
}

#[test]
fn a_failure_costs_only_its_seat_and_never_pays() {
    let sound = runner()
        .run(&tournament("duck", &["low", "high"], 12))
        .unwrap();
    for (how, end) in [
        ("panic", "crashed"),
        ("steal", "illegal"),
        ("resign", "illegal"),
        ("fail", "timeout"),
    ] {
        let failing = format!("low:fails_with=3,how={how}");
        let results = runner()
            .run(&tournament("duck", &["high", &failing], 12))
            .unwrap();
        let standings = results.standings();
        assert_eq!([standings[0].failures, standings[1].failures], [0, 12 * 9]);
        assert_eq!(
            [mean(&results, 1, "points"), mean(&results, 1, "won")],
            [MOST_POINTS as f64, 0.0]
        );
        // The stand-in plays the first legal move, as `low` does.
        assert_eq!(
            alone(&results, "high", "points"),
            alone(&sound, "high", "points")
        );
        assert!(
            column(&results, "games.csv", "end")
                .iter()
                .all(|of| of == end)
        );
        assert!(
            results
                .first_failure()
                .unwrap()
                .entrant
                .unwrap()
                .starts_with("low:")
        );
    }
}

#[test]
fn a_slip_in_the_game_itself_ends_the_run_and_blames_no_strategy() {
    let error = runner().run(&tournament("duck", &["low", "high"], 2).with_option("cards", [5]));
    let error = error.unwrap_err().to_string();
    assert!(
        error.contains("the game's own code failed") && error.contains("a slip"),
        "{error}"
    );
}

#[test]
fn against_a_panel_a_score_does_not_depend_on_who_else_entered() {
    let run = |strategies: &[&str], panel: &[&str]| {
        runner()
            .run(&tournament("duck", strategies, 12).with_opponents(panel))
            .unwrap()
    };
    let (one, two) = (
        run(&["high"], &["low", "random"]),
        run(&["low", "high"], &["low", "random"]),
    );
    assert_eq!(mean(&one, 0, "points"), mean(&two, 1, "points"));
    assert_eq!(two.rows().unwrap().count(), 12 * 2 * 2 * 3);
    assert!(two.pairs().iter().all(|pair| pair.metric != "head_to_head"));
    let between_runs = compare(&[&one, &two]).unwrap().pairs();
    assert!(
        between_runs
            .iter()
            .any(|pair| pair.b.ends_with("/high") && pair.difference.value == 0.0)
    );

    let broken = run(&["high"], &["low:fails_with=1"]);
    assert_eq!(
        (broken.standings()[0].failures, broken.failed_games()),
        (0, 12 * 3 * 2)
    );
    assert_eq!(
        broken.first_failure().unwrap().entrant.unwrap(),
        "low:fails_with=1"
    );
}

#[test]
fn a_sweep_ranks_each_table_and_a_folder_verifies_and_opens_without_its_game() {
    let (folder, sweep) = (
        tempfile::tempdir().unwrap(),
        tournament("duck", &["high", "low:fails_with=1"], 12),
    );
    let results = runner()
        .run_into(
            &sweep.with_option("cards", ["2..=3"]),
            folder.path().join("a"),
        )
        .unwrap();
    let ranks = Vec::from_iter(
        column(&results, "summary.csv", "rank")
            .into_iter()
            .step_by(4),
    );
    assert_eq!(ranks, ["1", "2", "1", "2"]);
    assert_eq!(
        runner()
            .verify(folder.path().join("a"), None)
            .unwrap()
            .replayed_deals,
        12
    );
    let opened = Runner::new(Registry::builtin())
        .open(folder.path().join("a"))
        .unwrap();
    assert_eq!(
        column(&opened, "summary.csv", "points_mean"),
        column(&results, "summary.csv", "points_mean")
    );
}

#[test]
fn it_is_tuned_for_fewer_points() {
    let tuning = Tuning::new("duck", "low:fails_with=1")
        .only(["fails_with"])
        .with_opponents(["high"]);
    let tuned = runner()
        .run(&tuning.with_step(0.5).with_generations(4).with_deals(4))
        .unwrap();
    assert_eq!(tuned.standings()[1].parameters["fails_with"], "0");
}

#[test]
fn ponte_is_ranked_by_play_unless_a_metric_is_named() {
    let field = tournament("ponte", &["cheap", "counter", "lowest"], 100);
    let ranks = |tournament| {
        let results = runner().run(&tournament).unwrap();
        assert!(mean(&results, 0, "tricks") > mean(&results, 1, "tricks"));
        Vec::from_iter(
            column(&results, "summary.csv", "rank")
                .into_iter()
                .step_by(15),
        )
    };
    assert_eq!(ranks(field.clone()), ["2", "1", "3"]);
    assert_eq!(ranks(field.with_rank_by("tricks")), ["1", "2", "3"]);
}

#[test]
fn a_run_is_settled_by_what_ranks() {
    // With one card each they must tie.
    let twins = tournament("ponte", &["lowest", "highest"], 150).with_option("tricks", [1]);
    assert_eq!(
        runner()
            .run(&twins.with_stop_rule(StopRule::Settled))
            .unwrap()
            .deals(),
        150
    );
    let unlike = tournament("ponte", &["cheap", "counter"], 150).with_stop_rule(StopRule::Settled);
    assert_eq!(runner().run(&unlike).unwrap().deals(), 100);
}

#[test]
fn its_view_hides_the_other_hands() {
    assert_hidden(&Duck, Rules { cards: 4 }, |position, seat| {
        CardSet::ALL - position.hands[seat] - position.played.iter().copied().collect()
    });
}
