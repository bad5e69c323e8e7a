//! What each seat takes under the two rules: the measure of what the lead is worth.

use cardlab_lab::experiment::tournament::seating::{BySeat, SeatMeans};
use cardlab_lab::sequential::Sequential;
use cardlab_lab::stats::{Moments, Paired, Sample, Tail};
use serde::Deserialize;

use crate::render::title;
use crate::{Ponte, SEATS, Variant};

pub(super) const SEAT_COLUMNS: [&str; SEATS] = ["seat0", "seat1", "seat2", "seat3"];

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
}

/// The figures of the four seats.
pub(super) fn by_seat(seats: [SeatTally; SEATS], tail: Option<Tail>) -> BySeat {
    let means = |seat: SeatTally| SeatMeans {
        means: seat
            .tricks
            .map(|totals| Sample::Mean {
                totals,
                per: 1,
                tail,
            })
            .into(),
        difference: Some(Paired::Mean {
            differences: seat.difference,
            per: 1,
            tail,
        }),
    };
    BySeat {
        metric: Ponte.describe().metrics.swap_remove(0),
        columns: Variant::ALL.map(|variant| title(variant).to_owned()).into(),
        seats: seats.map(means).into(),
    }
}
