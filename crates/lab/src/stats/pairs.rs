//! Many paired tests at once: which to make, and Holm's correction.

use super::{ALPHA, Estimate, Paired};

/// With more entrants than this, each is compared with one only.
pub const MAX_ENTRANTS_FOR_ALL_PAIRS: usize = 12;

/// The `(a, b)` to compare: all pairs of up to 12 entrants, the earlier one as `a`. With more
/// entrants or with a baseline, each of the others is `a` and the baseline, or entrant 0, is `b`.
pub fn pairs_to_compare(entrants: usize, baseline: Option<usize>) -> Vec<(usize, usize)> {
    match baseline.or((entrants > MAX_ENTRANTS_FOR_ALL_PAIRS).then_some(0)) {
        Some(b) => (0..entrants).filter(|&a| a != b).map(|a| (a, b)).collect(),
        None => (0..entrants)
            .flat_map(|a| (a + 1..entrants).map(move |b| (a, b)))
            .collect(),
    }
}

/// One metric of two entrants, which are given by their indexes.
#[derive(Clone, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    /// A column of the per-deal CSV.
    pub metric: String,
    pub paired: Paired,
}

impl Pair {
    pub(crate) fn reversed(self) -> Pair {
        Pair {
            a: self.b,
            b: self.a,
            paired: self.paired.reversed(),
            ..self
        }
    }
}

/// A pair and its test, corrected for the other pairs of its metric.
#[derive(Clone, Debug)]
pub struct PairRow {
    pub pair: Pair,
    pub(crate) p_value: f64,
    pub(crate) p_adjusted: f64,
    /// For two that are not told apart but differ: about how many deals in all that would take.
    pub(crate) deals_needed: Option<u64>,
}

impl PairRow {
    pub(crate) fn is_told_apart(&self) -> bool {
        self.p_adjusted < ALPHA
    }
}

/// Tests the pairs and keeps their order. Each metric is one family for Holm's correction.
pub fn compare(pairs: impl IntoIterator<Item = Pair>) -> Vec<PairRow> {
    let mut rows: Vec<PairRow> = (pairs.into_iter())
        .map(|pair| PairRow {
            p_value: pair.paired.p_value(),
            pair,
            p_adjusted: 1.0,
            deals_needed: None,
        })
        .collect();
    let mut sorted: Vec<&mut PairRow> = rows.iter_mut().collect();
    sorted
        .sort_by(|x, y| (x.pair.metric.cmp(&y.pair.metric)).then(x.p_value.total_cmp(&y.p_value)));
    for family in sorted.chunk_by_mut(|x, y| x.pair.metric == y.pair.metric) {
        apply_holm(family);
    }
    rows
}

/// `family` is in order of rising p-value.
fn apply_holm(family: &mut [&mut PairRow]) {
    let mut running_max = 0.0_f64;
    for (tests_left, row) in (1..=family.len()).rev().zip(family.iter_mut()) {
        running_max = running_max.max(row.p_value * tests_left as f64);
        row.p_adjusted = running_max.min(1.0);
    }
    // Plan for a longer run in which only the undecided pairs share the error rate.
    let open = family.iter().filter(|row| !row.is_told_apart()).count();
    for row in family.iter_mut().filter(|row| !row.is_told_apart()) {
        let paired = row.pair.paired;
        let needed = paired.deals_needed(ALPHA / open as f64);
        row.deals_needed = needed.map(|deals| deals.max(paired.deals().saturating_add(1)));
    }
}

/// One metric of two entrants on the same deals: a row of `pairs.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairedTest {
    /// The label of one entrant.
    pub a: String,
    /// The label of the other.
    pub b: String,
    /// The name of the metric.
    pub metric: String,
    /// The deals on which both have the metric.
    pub deals: u64,
    /// `a` minus `b`, per game.
    pub difference: Estimate,
    /// Two-sided: McNemar's exact test for a rate, and the paired t-test for a mean.
    pub p_value: f64,
    /// After Holm's correction for all the pairs of this metric.
    pub p_adjusted: f64,
    /// If the two differ but are not told apart: about how many deals in all that would take.
    pub deals_needed: Option<u64>,
}

impl PairedTest {
    /// `labels` names the entrants by index.
    pub(crate) fn all(rows: &[PairRow], labels: &[String]) -> Vec<PairedTest> {
        let test = |row: &PairRow| PairedTest {
            a: labels[row.pair.a].clone(),
            b: labels[row.pair.b].clone(),
            metric: row.pair.metric.clone(),
            deals: row.pair.paired.deals(),
            difference: row.pair.paired.into(),
            p_value: row.p_value,
            p_adjusted: row.p_adjusted,
            deals_needed: row.deals_needed,
        };
        rows.iter().map(test).collect()
    }
}
