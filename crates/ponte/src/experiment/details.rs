//! The figures that a Ponte tournament keeps beside its metrics, and their places in a tally.
//!
//! The games of one deal share their cards, so each mean takes one total per deal, never one value
//! per game.

use cardlab_lab::experiment::tournament::{Settings, View};
use cardlab_lab::stats::{self, Comparison, Moments, PairRow, Paired, Sample, Tail};

use super::lead::{SeatFigures, SeatTally};
use super::seating::{Seating, has_fixed_seats, variants};
use crate::{SEATS, TRICKS, Variant};

/// The rules that a figure covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Only(Variant),
    Both,
}

impl Scope {
    pub(super) const ALL: [Scope; 3] = [
        Scope::Only(Variant::Ponte),
        Scope::Only(Variant::PontePlusPlus),
        Scope::Both,
    ];

    pub(super) fn index(self) -> usize {
        match self {
            Scope::Only(variant) => variant.index(),
            Scope::Both => 2,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["ponte", "ponte++", "both"][self.index()]
    }

    /// The number of its metric.
    pub(super) fn metric(self) -> usize {
        (self.index() + 1) % 3
    }

    pub(super) fn metric_name(self) -> &'static str {
        ["tricks_ponte", "tricks_ponte++", "tricks"][self.index()]
    }

    /// What `pairs.csv` calls `a` alone among three of `b`, less `b` alone among three of `a`.
    pub(super) fn head_to_head_name(self) -> &'static str {
        ["head_to_head_ponte", "head_to_head_ponte++", "head_to_head"][self.index()]
    }

    /// How many of the variants that are played it covers.
    pub(super) fn covers(self, played: &[Variant]) -> u64 {
        let is_covered = |&&variant: &&Variant| self == Scope::Both || self == Scope::Only(variant);
        played.iter().filter(is_covered).count() as u64
    }

    /// Its part of the tricks under each variant.
    pub(super) fn total(self, [ponte, plus_plus]: [i64; 2]) -> i64 {
        [ponte, plus_plus, ponte + plus_plus][self.index()]
    }
}

/// One of an entrant's figures.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    /// Its tricks in one seat.
    InSeat(usize, Scope),
    /// A one for each game that it failed in this seat, alone or as one of three.
    Failed(usize, Variant),
    /// Its scored games by their tricks.
    Games(Variant),
    /// The tricks of a seat, whoever sat there. Kept with the first entrant, like the next.
    Seat(usize, Variant),
    /// A seat's tricks in Ponte less those in Ponte++.
    SeatDifference(usize),
    /// Its tricks when alone among three of this entrant.
    Among(usize),
    /// Those tricks, less that entrant's when the two change places.
    HeadToHead(usize, Scope),
}

impl Detail {
    /// These are part of the folder's format.
    pub(super) fn index(self) -> usize {
        match self {
            Detail::InSeat(seat, scope) => 3 * seat + scope.index(),
            Detail::Failed(seat, variant) => 12 + 2 * seat + variant.index(),
            Detail::Games(variant) => 20 + variant.index(),
            Detail::Seat(seat, variant) => 22 + 3 * seat + variant.index(),
            Detail::SeatDifference(seat) => 24 + 3 * seat,
            Detail::Among(rival) => 34 + 4 * rival,
            Detail::HeadToHead(rival, scope) => 35 + 4 * rival + scope.index(),
        }
    }
}

/// The figures of a Ponte tournament.
pub(super) struct Standings<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) settings: &'a Settings,
    pub(super) variants: Vec<Variant>,
    /// The games per deal and variant.
    seatings: u64,
}

impl<'a> Standings<'a> {
    pub(super) fn new(view: &'a View<'a>) -> Standings<'a> {
        let settings = view.settings;
        let seatings = Seating::all(settings).len() as u64;
        Standings {
            view,
            settings,
            variants: variants(settings),
            seatings,
        }
    }

    /// The scopes that have figures of their own.
    pub(super) fn scopes(&self) -> Vec<Scope> {
        let both = (self.variants.len() > 1).then_some(Scope::Both);
        self.variants
            .iter()
            .copied()
            .map(Scope::Only)
            .chain(both)
            .collect()
    }

    fn tail(&self) -> Option<Tail> {
        self.settings.metrics[Scope::Both.metric()].tail
    }

    fn moments(&self, entrant: usize, detail: Detail) -> Moments {
        self.view.totals.tally.entrants[entrant]
            .detail(detail.index())
            .moments
    }

    /// Whether the entrants rotate through the seats, and so meet head to head.
    pub(super) fn rotates(&self) -> bool {
        !has_fixed_seats(self.settings)
    }

    /// How many games of a deal a figure covers: those in one seat, or in all.
    pub(super) fn games_per_deal(&self, scope: Scope, seat: Option<usize>) -> u64 {
        let scored = self.seatings.div_ceil(self.settings.entrants.len() as u64);
        scope.covers(&self.variants) * scored.div_ceil(seat.map_or(1, |_| SEATS as u64))
    }

    /// An entrant's tricks per game, in one seat or in all.
    pub(super) fn mean(&self, entrant: usize, scope: Scope, seat: Option<usize>) -> Sample {
        let overall = || self.view.totals.tally.entrants[entrant].metrics[scope.metric()].moments;
        Sample::Mean {
            totals: seat.map_or_else(overall, |seat| {
                self.moments(entrant, Detail::InSeat(seat, scope))
            }),
            per: self.games_per_deal(scope, seat),
            tail: self.tail(),
        }
    }

    /// An entrant's tricks per game when it is alone among three of `rival`.
    pub(super) fn mean_among(&self, entrant: usize, rival: usize) -> f64 {
        self.moments(entrant, Detail::Among(rival)).mean() / (self.variants.len() * SEATS) as f64
    }

    /// An entrant's scored games in which it took 0, 1, ... 13 tricks.
    pub(super) fn distribution(&self, entrant: usize, variant: Variant) -> [u64; TRICKS + 1] {
        let games = self.view.totals.tally.entrants[entrant].detail(Detail::Games(variant).index());
        std::array::from_fn(|tricks| games.histogram.count_of(tricks as u64))
    }

    /// The games that an entrant failed, alone or as one of three.
    pub(super) fn failed(&self, entrant: usize, scope: Scope, seat: Option<usize>) -> i64 {
        let seats = || (0..SEATS).filter(|&at| seat.is_none_or(|seat| seat == at));
        let under = |variant| {
            seats()
                .map(|seat| self.moments(entrant, Detail::Failed(seat, variant)).sum() as i64)
                .sum()
        };
        scope.total(Variant::ALL.map(under))
    }

    /// What each seat took, whoever sat in it, if both variants were played.
    pub(super) fn seats(&self) -> Option<[SeatFigures; SEATS]> {
        let tally = |seat| SeatTally {
            tricks: Variant::ALL.map(|variant| self.moments(0, Detail::Seat(seat, variant))),
            difference: self.moments(0, Detail::SeatDifference(seat)),
        };
        (self.variants.len() > 1)
            .then(|| std::array::from_fn(|seat| tally(seat).figures(self.seatings, self.tail())))
    }

    /// Every compared pair in every metric and head to head, tested.
    pub(super) fn pair_rows(&self) -> Vec<PairRow> {
        let scopes = || {
            Scope::ALL
                .into_iter()
                .filter(|scope| scope.covers(&self.variants) > 0)
        };
        let mut comparisons = Vec::new();
        for (pair, (a, b)) in self.settings.pairs().into_iter().enumerate() {
            comparisons
                .extend(scopes().filter_map(|scope| self.view.comparison(pair, scope.metric())));
            comparisons.extend(scopes().filter(|_| self.rotates()).map(|scope| Comparison {
                a,
                b,
                metric: scope.head_to_head_name().to_owned(),
                paired: Paired::Mean {
                    differences: self.moments(a, Detail::HeadToHead(b, scope)),
                    per: scope.covers(&self.variants) * SEATS as u64,
                    tail: self.tail(),
                },
            }));
            let own = Scope::ALL.len()..self.settings.metrics.len();
            comparisons.extend(own.filter_map(|metric| self.view.comparison(pair, metric)));
        }
        stats::compare(comparisons)
    }
}
