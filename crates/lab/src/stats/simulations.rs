//! Coverage, false alarms and power, by seeded simulation.

use std::ops::RangeInclusive;

use cardlab_core::cards::Random;

use super::*;

const TRIALS: u32 = 2000;

/// Asserts on the share of seeded trials in which `happens` is true.
#[track_caller]
fn assert_share(
    what: &str,
    expected: RangeInclusive<f64>,
    mut happens: impl FnMut(&mut Random) -> bool,
) {
    let mut random = Random::from_seed(1 << 40);
    let times = (0..TRIALS).filter(|_| happens(&mut random)).count();
    let share = times as f64 / f64::from(TRIALS);
    println!("{what}: {share}");
    assert!(expected.contains(&share), "{what}: {share}");
}

fn covers(interval: Interval, truth: f64) -> bool {
    (interval.low..=interval.high).contains(&truth)
}

fn chance(random: &mut Random, per_thousand: u32) -> bool {
    random.below(1000) < per_thousand
}

/// Adds deals of which `only_a` and `only_b` in a thousand are won by that entrant alone.
fn play(counts: &mut Discordant, random: &mut Random, deals: u64, (only_a, only_b): (u32, u32)) {
    for _ in 0..deals {
        let roll = random.below(1000);
        counts.add(roll < only_a, (only_a..only_a + only_b).contains(&roll));
    }
}

fn played(random: &mut Random, deals: u64, odds: (u32, u32)) -> Paired {
    let mut counts = Discordant::default();
    play(&mut counts, random, deals, odds);
    Paired::Wins(counts)
}

/// Skewed like foundation counts: 0 to 15, and 52 one time in 50. The mean is 8.39.
fn foundation(random: &mut Random) -> i64 {
    if chance(random, 20) {
        52
    } else {
        random.below(16).into()
    }
}

/// Plays on from look to look until the rule is met or 2,000 deals are done.
fn stops(rule: StopRule, mut play_more: impl FnMut(u64) -> Evidence) -> Option<Evidence> {
    let mut done = 0;
    while let Some(look) = next_look(done).filter(|&look| look <= 2000) {
        let evidence = play_more(look - done);
        if rule.is_met(&evidence) {
            return Some(evidence);
        }
        done = look;
    }
    None
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    let nominal = || 0.935..=0.965;
    assert_share("Wilson coverage", nominal(), |random| {
        let wins = (0..1000).filter(|_| chance(random, 17)).count();
        covers(Rate::new(wins as u64, 1000).interval(), 0.017)
    });
    assert_share("mean coverage", nominal(), |random| {
        let moments: Moments = (0..500).map(|_| foundation(random)).collect();
        covers(moments.interval(None).unwrap(), 8.39)
    });
    assert_share("paired wins coverage", nominal(), |random| {
        covers(played(random, 500, (20, 8)).interval().unwrap(), 0.012)
    });
}

#[test]
fn equal_entrants_raise_few_false_alarms() {
    assert_share("McNemar false alarms", 0.025..=0.05, |random| {
        played(random, 1000, (50, 50)).p_value() < ALPHA
    });
    assert_share("t-test false alarms", 0.035..=0.065, |random| {
        let differences = (0..200).map(|_| foundation(random) - foundation(random));
        Paired::mean(differences.collect()).p_value() < ALPHA
    });
    assert_share("Holm false alarms", 0.015..=0.05, |random| {
        let pairs = pairs_to_compare(5, None).into_iter();
        let rows = compare(pairs.map(|(a, b)| Pair {
            a,
            b,
            metric: "won".to_owned(),
            paired: played(random, 200, (300, 300)),
        }));
        rows.iter().any(PairRow::is_told_apart)
    });
}

#[test]
fn the_deals_needed_give_a_verdict_four_times_in_five() {
    let seen = Paired::Wins(Discordant::of(100, 15, 10));
    let needed = seen.deals_needed(ALPHA).unwrap();
    assert_share("power at the deals needed", 0.75..=0.85, |random| {
        played(random, needed, (150, 100)).p_value() < ALPHA
    });
}

#[test]
fn repeated_looks_settle_a_real_gap_and_rarely_a_false_one() {
    let settles = |random: &mut Random, odds| {
        let mut counts = Discordant::default();
        let play_more = |deals| {
            play(&mut counts, random, deals, odds);
            let (samples, pairs) = (Vec::new(), vec![Paired::Wins(counts)]);
            Evidence { samples, pairs }
        };
        stops(StopRule::Settled, play_more).is_some()
    };
    // Nine of the sixty looks fall within 2,000 deals.
    let budget = ALPHA * 9.0 / 60.0;
    assert_share("false settling", 0.0..=budget, |random| {
        settles(random, (200, 200))
    });
    assert_share("true settling", 0.99..=1.0, |random| {
        settles(random, (200, 100))
    });
}

#[test]
fn a_run_stopped_for_precision_has_it() {
    assert_share("precise at the stop", 0.99..=1.0, |random| {
        let (mut wins, mut games) = (0, 0);
        let play_more = |deals| {
            wins += (0..deals).filter(|_| chance(random, 100)).count() as u64;
            games += deals;
            let (samples, pairs) = (vec![Sample::Rate(Rate::new(wins, games))], Vec::new());
            Evidence { samples, pairs }
        };
        let evidence = stops(StopRule::Precision(0.04), play_more).unwrap();
        (evidence.samples[0].value() - 0.1).abs() <= 0.04
    });
}
