//! `solve`, and the strategy that plays its lines.

use std::collections::HashMap;

use super::support::{DATA, Lab};

/// The verdicts of a solve, by seed and rules.
fn verdicts(lab: &Lab, folder: &str) -> HashMap<(usize, String), String> {
    let column = |name| lab.column(&format!("{folder}/verdicts.csv"), name);
    let seeds = column("seed").into_iter().map(|seed| seed.parse().unwrap());
    seeds.zip(column("rules")).zip(column("verdict")).collect()
}

#[test]
fn no_verdict_contradicts_the_known_ones() {
    let lab = Lab::new();
    lab.ok("solve --rules paciencia,draw1,draw3 --seeds 0..1000 --max-nodes 5000 --out a");
    let found = verdicts(&lab, "a");
    for rules in ["paciencia", "draw1", "draw3"] {
        let mut agreed = 0;
        let known = lab.column(&format!("{DATA}/verdicts.csv"), rules);
        for (seed, known) in known.iter().enumerate() {
            let verdict = &found[&(seed, rules.to_owned())];
            if verdict != "unknown" && known != "unknown" {
                assert_eq!(verdict, known, "{rules}, seed {seed}");
                agreed += 1;
            }
        }
        assert!(agreed > 750, "{rules}: only {agreed} were decided");
    }
}

/// The known verdicts are those of `examples/plain_search.rs`, which prunes nothing.
#[test]
fn no_vegas_verdict_contradicts_the_plain_search() {
    let lab = Lab::new();
    lab.ok("solve --rules vegas1,vegas3 --seeds 0..200 --max-nodes 20k --out a");
    let found = verdicts(&lab, "a");
    for rules in ["vegas1", "vegas3"] {
        let known = lab.column(&format!("{DATA}/vegas-verdicts.csv"), rules);
        let mut agreed = Vec::new();
        for (seed, known) in known.iter().enumerate() {
            let verdict = &found[&(seed, rules.to_owned())];
            if verdict != "unknown" && known != "unknown" {
                assert_eq!(verdict, known, "{rules}, seed {seed}");
                agreed.push(verdict);
            }
        }
        let wins = agreed
            .iter()
            .filter(|verdict| **verdict == "winnable")
            .count();
        assert!(
            wins > 20 && agreed.len() - wins > 20,
            "{rules}: {wins} of {}",
            agreed.len()
        );
    }
}

#[test]
fn a_win_stays_a_win_under_looser_rules() {
    let steps = [
        ("paciencia", "vegas1"),
        ("vegas1", "draw1"),
        ("vegas3", "draw3"),
        ("draw3", "draw1"),
        ("draw3-unlimited-whole-worry-noauto", "draw3"),
        ("draw3-unlimited-partial-noworry-noauto", "draw3"),
    ];
    let lab = Lab::new();
    let rules: Vec<&str> = steps
        .iter()
        .flat_map(|&(strict, loose)| [strict, loose])
        .collect();
    lab.ok(&format!(
        "solve --rules {} --seeds 0..150 --max-nodes 5000 --out a",
        rules.join(",")
    ));
    let found = verdicts(&lab, "a");
    for (strict, loose) in steps {
        let of = |seed, rules: &str| &found[&(seed, rules.to_owned())];
        let wins: Vec<usize> = (0..150)
            .filter(|&seed| of(seed, strict) == "winnable")
            .collect();
        assert!(wins.len() > 10, "{strict}");
        assert!(
            wins.iter().all(|&seed| of(seed, loose) != "unwinnable"),
            "{strict}, {loose}"
        );
    }
}

#[test]
fn the_strategy_reaches_the_proven_maximum_and_no_other_beats_it() {
    let lab = Lab::new();
    let deals = "--rules paciencia,vegas3 --seeds 0..40";
    lab.ok(&format!(
        "solve {deals} --objective foundation --max-nodes 20k --out most"
    ));
    let solver = "solver:objective=foundation,nodes=20000";
    lab.ok(&format!(
        "run {deals} --sight all -s {solver} -s fast --strict --out played"
    ));
    let played = lab.column("played/games.csv", "foundation");
    let most = lab.column("most/verdicts.csv", "foundation");
    let proven = most
        .iter()
        .zip(played.chunks(2))
        .filter(|(most, _)| !most.is_empty());
    let checked = proven.inspect(|(most, played)| {
        assert_eq!(**most, played[0]);
        assert!(played[1].parse::<u8>().unwrap() <= most.parse().unwrap());
    });
    assert!(checked.count() > 50);
    lab.run("run -s solver --seed 0").expect(2, "--sight all");
}

#[test]
fn an_undecided_deal_counts_at_both_ends_of_the_interval() {
    let lab = Lab::new();
    lab.ok("solve --rules draw3 --seeds 0..20 --max-nodes 1 --out a");
    let cell = |name| {
        lab.column("a/summary.csv", name)
            .remove(0)
            .parse::<f64>()
            .unwrap()
    };
    assert!(cell("unknown") > 15.0);
    assert!(cell("winnable_low") == 0.0 && cell("winnable_high") > cell("unknown") / 20.0);
}

#[test]
fn the_move_that_it_names_is_the_one_that_loses() {
    let lab = Lab::new();
    let trace = lab.ok("replay --seed 0 --format csv").out;
    let review = |steps: usize| {
        let rows: Vec<&str> = trace.lines().take(1 + steps).collect();
        lab.write("game.csv", rows.join("\n"));
        lab.ok("solve --seed 0 --trace game.csv").out
    };
    assert!(review(67).contains("Step 22, 5H t4>t1, threw the win away."));
    assert!(review(21).contains("the game is winnable"));
    assert!(review(22).contains("the game is unwinnable"));
}
