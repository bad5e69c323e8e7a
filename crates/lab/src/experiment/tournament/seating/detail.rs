//! The figures that such a tournament keeps beside its metrics, and their places in a tally.

/// The variants that a figure covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// One, by its number in the game's description.
    Only(usize),
    All,
}

impl Scope {
    pub(super) fn covers(self, variant: usize) -> bool {
        self == Scope::All || self == Scope::Only(variant)
    }
}

/// One of an entrant's figures. It is of the game's first metric, unless it names another.
#[derive(Clone, Copy)]
pub enum Detail {
    /// Its total in one seat.
    InSeat(usize, Scope),
    /// A one for each game that it failed in this seat and variant, alone or as a rival.
    Failed(usize, usize),
    /// Its scored games under this variant, by their values.
    Histogram(usize),
    /// The total of a seat under a variant, whoever sat there. The table's first entrant keeps it.
    Seat(usize, usize),
    /// That total under the first of two variants, less that under the second.
    SeatDifference(usize),
    /// Its total of a metric after the first, in one seat or in all.
    OtherMetric(usize, Option<usize>, Scope),
    /// Its total when alone among copies of this rival.
    Among(usize),
    /// That total, less the rival's when the two change places.
    HeadToHead(usize, Scope),
}

/// The sizes that decide where each [`Detail`] is kept.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub seats: usize,
    /// At least 1.
    pub variants: usize,
    /// The game's own, without those of single variants.
    pub metrics: usize,
}

impl Layout {
    pub(super) fn scope_index(self, scope: Scope) -> usize {
        match scope {
            Scope::Only(variant) => variant,
            Scope::All => self.variants,
        }
    }

    /// These are part of the folder's format.
    pub fn index(self, detail: Detail) -> usize {
        let (seats, variants, scopes) = (self.seats, self.variants, self.variants + 1);
        let failed = scopes * seats;
        let histograms = failed + variants * seats;
        let by_seat = histograms + variants;
        let later = by_seat + scopes * seats;
        let rivals = later + (self.metrics - 1) * scopes * (seats + 1);
        match detail {
            Detail::InSeat(seat, scope) => scopes * seat + self.scope_index(scope),
            Detail::Failed(seat, variant) => failed + variants * seat + variant,
            Detail::Histogram(variant) => histograms + variant,
            Detail::Seat(seat, variant) => by_seat + scopes * seat + variant,
            Detail::SeatDifference(seat) => by_seat + scopes * seat + variants,
            Detail::OtherMetric(metric, seat, scope) => {
                let row = (metric - 1) * (seats + 1) + seat.unwrap_or(seats);
                later + scopes * row + self.scope_index(scope)
            }
            Detail::Among(rival) => rivals + (scopes + 1) * rival,
            Detail::HeadToHead(rival, scope) => {
                rivals + (scopes + 1) * rival + 1 + self.scope_index(scope)
            }
        }
    }
}
