//! How often the 95% intervals of short runs hold the true mean, on real games.

use cardlab::Registry;
use cardlab::cards::Random;
use cardlab::experiment::{Deals, Estimate, Results, Runner, StopRule, Tournament};

/// Every mean and every paired difference, by name.
fn estimates(results: &Results) -> Vec<(String, Estimate)> {
    let mut all = Vec::new();
    for entrant in results.standings() {
        let named = |(metric, mean)| (format!("{metric} {}", entrant.label), mean);
        all.extend(entrant.metrics.clone().into_iter().map(named));
    }
    let pairs = results.pairs().into_iter();
    all.extend(pairs.map(|of| (format!("{} {} - {}", of.metric, of.a, of.b), of.difference)));
    all.retain(|(name, _)| !name.starts_with("won"));
    all
}

/// Takes the seeds below `population` for all deals, and makes `runs` short runs of `deals` of them.
/// Each figure's interval must hold its mean over all deals in at least the share `least` of them.
fn assert_coverage(
    tournament: impl Fn(Deals) -> Tournament,
    population: u32,
    (runs, deals): (u32, usize),
    least: f64,
) {
    let mut runner = Runner::new(Registry::builtin())
        .with_threads(1)
        .summary_only();
    let mut play = |deals| estimates(&runner.run(&tournament(deals)).unwrap());
    let truths = play(Deals::seeds(0..population.into()).unwrap());
    let (mut held, mut random) = (vec![0; truths.len()], Random::from_seed(1));
    for _ in 0..runs {
        let mut seeds = std::collections::BTreeSet::new();
        while seeds.len() < deals {
            seeds.insert(u64::from(random.below(population)));
        }
        let figures = play(Deals::list(seeds).unwrap());
        for ((held, (_, truth)), (_, figure)) in held.iter_mut().zip(&truths).zip(figures) {
            let interval = figure.interval.unwrap();
            *held += u32::from((interval.low..=interval.high).contains(&truth.value));
        }
    }
    for ((name, _), held) in truths.iter().zip(held) {
        let share = f64::from(held) / f64::from(runs);
        println!("{deals} deals, {name}: {share}");
        assert!(share >= least, "{name} on {deals} deals: {share}");
    }
}

fn strategies(deals: Deals) -> Tournament {
    Tournament::new("klondike", deals).with_strategies(["heuristic", "greedy"])
}

fn arenas(deals: Deals) -> Tournament {
    Tournament::new("klondike", deals)
        .with_strategies(["greedy"])
        .with_option("arena", ["paired", "tuned"])
        .with_option("slots", [120])
}

#[test]
fn intervals_of_20_deals_hold_the_mean() {
    assert_coverage(strategies, 1000, (100, 20), 0.92);
}

#[test]
#[ignore = "makes 5,000 runs"]
fn intervals_of_short_runs_hold_the_mean_at_length() {
    let vegas = |deals| strategies(deals).with_option("rules", ["vegas3"]);
    let ponte = |deals| {
        let tournament = Tournament::new("ponte", deals).with_strategies(["cheap", "random"]);
        tournament.with_option("tricks", [2])
    };
    for tournament in [strategies, vegas, arenas, ponte] {
        assert_coverage(tournament, 20_000, (1000, 20), 0.92);
    }
    assert_coverage(strategies, 20_000, (1000, 100), 0.92);
}

#[test]
fn a_long_run_has_students_interval() {
    let tournament = Tournament::new("klondike", Deals::seeds(0..1000).unwrap());
    let results = Runner::new(Registry::builtin()).run(&tournament.with_strategies(["greedy"]));
    let results = results.unwrap();
    let rows = results.rows().unwrap();
    let cards = Vec::from_iter(rows.map(|row| row.unwrap().get("foundation").unwrap().unwrap()));
    let mean = cards.iter().sum::<f64>() / 1000.0;
    let variance = cards.iter().map(|of| (of - mean).powi(2)).sum::<f64>() / 999.0;
    let interval = results.standings()[0].metrics["foundation"]
        .interval
        .unwrap();
    let margin = 1.962_341 * (variance / 1000.0).sqrt();
    assert!((interval.high - mean - margin).abs() < 1e-6, "{interval:?}");
}

#[test]
fn a_cost_that_has_not_occurred_yet_is_not_known_to_be_0() {
    let tournament = Tournament::new("klondike", Deals::seeds(0..150).unwrap())
        .with_strategies(["greedy"])
        .with_option("arena", ["paired"])
        .with_option("slots", [255])
        .with_rank_by("collisions")
        .with_stop_rule(StopRule::Precision(0.1));
    let results = Runner::new(Registry::builtin()).run(&tournament).unwrap();
    let collisions = results.standings()[0].metrics["collisions"];
    assert_eq!((collisions.value, results.stop_reason()), (0.0, None));
    assert!(collisions.interval.unwrap().high > 0.0);
}
