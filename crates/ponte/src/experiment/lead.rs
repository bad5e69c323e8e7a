//! What each seat takes under the two rules: the measure of what the lead is worth.

use cardlab_lab::stats::{self, Moments, PairRow, Paired, Sample, Tail};
use serde::Deserialize;

use crate::SEATS;

pub(super) const SEAT_COLUMNS: [&str; SEATS] = ["seat0", "seat1", "seat2", "seat3"];

/// Tricks are hardly skewed, but in a game of few tricks even one may be rare.
pub(super) const TRICKS_TAIL: Tail = Tail::of_jump(1);

/// One seat's tricks on each deal.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(super) struct SeatTally {
    pub(super) tricks: [Moments; 2],
    pub(super) difference: Moments,
}

impl SeatTally {
    /// Counts `deals` deals on which the seat took these tricks in Ponte and in Ponte++.
    pub(super) fn add(&mut self, [ponte, plus_plus]: [i64; 2], deals: u64) {
        self.tricks[0].add_many(ponte, deals);
        self.tricks[1].add_many(plus_plus, deals);
        self.difference.add_many(ponte - plus_plus, deals);
    }

    /// The figures per game, when a deal is played `per` times under each rule.
    pub(super) fn figures(&self, per: u64, tail: Option<Tail>) -> SeatFigures {
        SeatFigures {
            means: self.tricks.map(|totals| Sample::Mean { totals, per, tail }),
            difference: Paired::Mean {
                differences: self.difference,
                per,
                tail,
            },
        }
    }
}

/// One seat's tricks per game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeatFigures {
    /// In Ponte and in Ponte++.
    pub(crate) means: [Sample; 2],
    /// The first less the second, deal by deal.
    pub(crate) difference: Paired,
}

/// The rows of `pairs.csv` that set Ponte, at label `first_label`, against Ponte++, at the next.
pub(super) fn pair_rows(seats: &[SeatFigures; SEATS], first_label: usize) -> Vec<PairRow> {
    let comparisons = seats.iter().map(|seat| stats::Comparison {
        a: first_label,
        b: first_label + 1,
        // The four seats are one family for Holm's correction, so they are named only after it.
        metric: String::new(),
        paired: seat.difference,
    });
    let mut rows = stats::compare(comparisons);
    for (row, metric) in rows.iter_mut().zip(SEAT_COLUMNS) {
        row.comparison.metric = metric.to_owned();
    }
    rows
}
