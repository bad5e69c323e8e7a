//! Known answers from SciPy and statsmodels, and the edge cases.

use super::distributions::{student_critical, student_tails};
use super::*;

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-6 * expected.abs(),
        "found {found:e}, expected {expected:e}"
    );
}

#[track_caller]
fn assert_interval(found: Interval, low: f64, high: f64) {
    assert_close(found.low, low);
    assert_close(found.high, high);
}

fn wins(deals: u64, only_a: u64, only_b: u64) -> Paired {
    Paired::Wins(Discordant::of(deals, only_a, only_b))
}

fn means(differences: &[i64]) -> Paired {
    Paired::mean(differences.iter().copied().collect())
}

fn first_two(metric: &'static str, paired: Paired) -> Pair {
    let (a, b) = (0, 1);
    Pair {
        a,
        b,
        metric: String::from(metric),
        paired,
    }
}

/// `statsmodels.stats.proportion.proportion_confint(wins, games, method="wilson")`
#[test]
fn wilson_intervals_match_statsmodels() {
    for (wins, games, low, high) in [
        (0, 1, 0.0, 7.934506856e-1),
        (1, 1, 2.065493144e-1, 1.0),
        (0, 100, 0.0, 3.699349821e-2),
        (7, 20, 1.811918241e-1, 5.671457233e-1),
        (100, 100, 9.630065018e-1, 1.0),
        (16_963, 1_000_000, 1.671175378e-2, 1.721795733e-2),
        (3, 10_000_000_000, 1.020270728e-10, 8.821188088e-10),
    ] {
        assert_interval(Rate::new(wins, games).interval(), low, high);
    }
    assert_interval(Rate::new(0, 0).interval(), 0.0, 1.0);
}

#[test]
fn undecided_games_widen_the_interval_upward() {
    let interval = Rate::new(7, 20).with_undecided(3).interval();
    let if_won = Rate::new(10, 20).interval();
    assert_interval(interval, Rate::new(7, 20).interval().low, if_won.high);
}

/// `statsmodels.stats.contingency_tables.mcnemar([[0, only_a], [only_b, 0]], exact=True)`
#[test]
fn mcnemar_matches_statsmodels() {
    for (only_a, only_b, p_value) in [
        (1, 0, 1.0),
        (5, 0, 6.25e-2),
        (12, 3, 3.515625e-2),
        (40, 60, 5.688793364e-2),
        (500, 501, 1.0),
        (1500, 1200, 8.412086329e-9),
        (5_000_000, 5_001_000, 7.520816443e-1),
        (5_000_000, 5_040_000, 1.565217323e-36),
    ] {
        assert_close(wins(1 << 30, only_a, only_b).p_value(), p_value);
    }
}

/// The same score test inverted with `scipy.optimize.brentq`, the likelihood maximised numerically.
#[test]
fn intervals_of_paired_wins_match_a_numerical_solution() {
    for (deals, only_a, only_b, low, high) in [
        (50, 12, 2, 6.111240619e-2, 3.447087483e-1),
        (50, 0, 0, -7.134759913e-2, 7.134759913e-2),
        (21, 1, 7, -5.172322764e-1, -2.600303248e-2),
        (1_000_000, 1500, 1200, 1.982990066e-4, 4.0212378e-4),
    ] {
        assert_interval(wins(deals, only_a, only_b).interval().unwrap(), low, high);
    }
}

/// `scipy.stats.t.isf(0.025, freedom)` and `2 * t.sf(x, freedom)` at 0.5 and 4.
#[test]
fn students_t_matches_scipy() {
    for (freedom, critical, at_half, at_four) in [
        (1, 12.70620474, 7.048327647e-1, 1.559582608e-1),
        (2, 4.30265273, 6.666666667e-1, 5.719095842e-2),
        (9, 2.262157163, 6.290712998e-1, 3.11042831e-3),
        (99, 1.984216952, 6.18184644e-1, 1.222515276e-4),
        (10_000, 1.96020124, 6.170860793e-1, 6.379866882e-5),
        (1_000_000, 1.959966357, 6.170751875e-1, 6.334703401e-5),
        (99_999_999, 1.959964008, 6.170750786e-1, 6.334252917e-5),
        (10_000_000_000, 1.959963985, 6.170750775e-1, 6.334248412e-5),
    ] {
        assert_close(student_critical(ALPHA, freedom), critical);
        assert_close(student_tails(0.5, freedom), at_half);
        assert_close(student_tails(-4.0, freedom), at_four);
    }
}

/// `scipy.stats.ttest_1samp(differences, 0)`
#[test]
fn the_paired_t_test_matches_scipy() {
    let paired = means(&[3, -1, 4, 1, -5, 9, 2, 6, 5, 3]);
    assert_close(paired.p_value(), 0.05427441349);
    assert_interval(paired.interval().unwrap(), -0.0613147219, 5.4613147219);
}

/// `statsmodels.stats.multitest.multipletests(p_values, method="holm")`
#[test]
fn holm_matches_statsmodels_within_each_metric() {
    let counts = [(12, 3), (40, 60), (30, 10), (20, 22), (13, 4)];
    let family = counts.map(|(only_a, only_b)| first_two("won", wins(1000, only_a, only_b)));
    let rows = compare(
        family
            .into_iter()
            .chain([first_two("other", wins(99, 12, 3))]),
    );
    let adjusted = [
        0.140625,
        0.147125244,
        0.011107169,
        0.877614329,
        0.147125244,
        0.03515625,
    ];
    for (row, expected) in rows.iter().zip(adjusted) {
        assert_close(row.p_adjusted, expected);
        assert_eq!(row.deals_needed.is_some(), expected >= ALPHA);
    }
}

#[test]
fn degenerate_comparisons_give_sensible_rows() {
    let rows = compare([
        first_two("no deals", wins(0, 0, 0)),
        first_two("one win", wins(1, 1, 0)),
        first_two("same wins", wins(50, 0, 0)),
        first_two("all wins", wins(50, 0, 50)),
        first_two("no values", means(&[])),
        first_two("one value", means(&[4])),
        first_two("same values", means(&[0; 8])),
        first_two("same gap", means(&[-2; 8])),
    ]);
    let tests = PairedTest::all(&rows, &["=x", "y,z"].map(String::from));
    let csv = String::from_utf8(crate::findings::pairs_table(&tests).to_csv()).unwrap();
    insta::assert_snapshot!(csv, @r#"
    a,b,metric,games,difference,low,high,p_value,p_adjusted,deals_needed
    '=x,"y,z",no deals,0,0.000000,-1.000000,1.000000,1.000,1.000,
    '=x,"y,z",one win,1,1.000000,-0.586901,1.000000,1.000,1.000,8
    '=x,"y,z",same wins,50,0.000000,-0.071348,0.071348,1.000,1.000,
    '=x,"y,z",all wins,50,-1.000000,-1.000000,-0.857305,1.776e-15,1.776e-15,
    '=x,"y,z",no values,0,0.000000,,,1.000,1.000,
    '=x,"y,z",one value,1,4.000000,,,1.000,1.000,8
    '=x,"y,z",same values,8,0.000000,0.000000,0.000000,1.000,1.000,
    '=x,"y,z",same gap,8,-2.000000,-2.000000,-2.000000,0.007813,0.007813,
    "#);
}

#[test]
fn huge_values_keep_their_spread_through_merging_and_storage() {
    let offset = 1_000_000_000_000_000;
    let mut moments: Moments = [-offset - 1, -offset - 2].into_iter().collect();
    moments.merge(&[-offset - 6].into_iter().collect());
    assert_eq!(moments.variance(), Some(7.0));
    let stored = toml::to_string(&moments).unwrap();
    assert_eq!(toml::from_str::<Moments>(&stored).unwrap(), moments);
}

#[test]
fn all_pairs_are_compared_up_to_twelve_entrants() {
    assert_eq!(pairs_to_compare(3, None), [(0, 1), (0, 2), (1, 2)]);
    assert_eq!(pairs_to_compare(3, Some(1)), [(0, 1), (2, 1)]);
    assert_eq!(pairs_to_compare(12, None).len(), 66);
    let against_first: Vec<_> = (1..13).map(|a| (a, 0)).collect();
    assert_eq!(pairs_to_compare(13, None), against_first);
}

#[test]
fn there_are_sixty_looks() {
    let looks: Vec<u64> = std::iter::successors(next_look(0), |&at| next_look(at)).collect();
    assert_eq!(looks[..8], [100, 150, 200, 300, 500, 700, 1000, 1500]);
    assert_eq!((looks.len(), looks[59]), (60, 700_000_000_000));
}
