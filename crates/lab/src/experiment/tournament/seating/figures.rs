//! The figures by seat and head to head that follow from a tally.

use super::by_seat::{BySeat, SeatMeans};
use super::detail::{Detail, Scope};
use super::ranked_pairs::ranked_pairs;
use super::schedule::Schedule;
use crate::experiment::tournament::{Scoreboard, Series};
use crate::game::Metric;
use crate::stats::{self, Moments, Pair, PairRow, Paired, Sample};

/// What `pairs.csv` calls `a` alone among copies of `b`, less `b` alone among copies of `a`.
const HEAD_TO_HEAD: &str = "head_to_head";

/// A tournament's totals, read by its schedule.
#[derive(Clone, Copy)]
pub(crate) struct SeatFigures<'a> {
    pub(crate) board: &'a Scoreboard<'a>,
    pub(crate) schedule: &'a Schedule,
}

impl SeatFigures<'_> {
    pub(super) fn series(self, entrant: usize, detail: Detail) -> Series {
        self.board.totals.tally.entrants[entrant].detail(self.schedule.layout.index(detail))
    }

    /// One of the game's metrics, as a total over this many games.
    pub(super) fn metric(self, metric: usize, games: u64) -> Metric {
        let metric = self.board.settings.metrics[self.schedule.run_metric(metric)].clone();
        Metric { games, ..metric }
    }

    /// An entrant's totals of one of the game's metrics, in one seat or in all.
    pub(super) fn totals(
        self,
        entrant: usize,
        metric: usize,
        scope: Scope,
        seat: Option<usize>,
    ) -> Moments {
        let tally = &self.board.totals.tally.entrants[entrant];
        match (metric, seat) {
            (0, None) => tally.metrics[self.schedule.first_metric(scope)].moments,
            (0, Some(seat)) => self.series(entrant, Detail::InSeat(seat, scope)).moments,
            _ => {
                self.series(entrant, Detail::OtherMetric(metric, seat, scope))
                    .moments
            }
        }
    }

    /// An entrant's first metric when it is alone among copies of the strategy at the place `rival`.
    pub(super) fn among(self, entrant: usize, rival: usize) -> Sample {
        let games = self.games_of_a_pair(Scope::All);
        (self.metric(0, games)).sample(self.series(entrant, Detail::Among(rival)).moments)
    }

    fn games_of_a_pair(self, scope: Scope) -> u64 {
        self.schedule.variants_in(scope) * self.schedule.layout.seats as u64
    }

    /// The games that an entrant failed, alone or as a rival.
    pub(super) fn failed(self, entrant: usize, scope: Scope, seat: Option<usize>) -> u64 {
        let seats =
            (0..self.schedule.layout.seats).filter(|&at| seat.is_none_or(|seat| seat == at));
        let variants = self.schedule.played.iter().filter(|&&at| scope.covers(at));
        let details =
            seats.flat_map(|seat| variants.clone().map(move |&at| Detail::Failed(seat, at)));
        details
            .map(|detail| self.series(entrant, detail).moments.sum() as u64)
            .sum()
    }

    /// Those of the variants that were played. Empty in a game that has none.
    pub(super) fn variant_titles(self) -> Vec<String> {
        let variants = (self.schedule.played.iter()).filter_map(|&at| self.schedule.variant(at));
        variants.map(|variant| variant.title.clone()).collect()
    }

    /// `None` unless all entrants share one table, and play only each other.
    pub(super) fn by_seat(self) -> Option<BySeat> {
        let (schedule, played) = (self.schedule, &self.schedule.played);
        if schedule.entrants < self.board.settings.entrants.len() || schedule.opponents > 0 {
            return None;
        }
        let metric = self.metric(0, (schedule.fixtures.len() / played.len()) as u64);
        let of_seat = |seat| {
            let totals = played
                .iter()
                .map(|&at| self.series(0, Detail::Seat(seat, at)).moments);
            let difference = self.series(0, Detail::SeatDifference(seat)).moments;
            SeatMeans {
                means: totals.map(|totals| metric.sample(totals)).collect(),
                difference: (schedule.layout.variants == 2 && played.len() == 2)
                    .then(|| paired(&metric, difference)),
            }
        };
        let mut columns = self.variant_titles();
        columns.resize(played.len(), metric.heading().to_owned());
        Some(BySeat {
            seats: (0..schedule.layout.seats).map(of_seat).collect(),
            columns,
            metric,
        })
    }

    /// `None` unless the two met.
    pub(crate) fn head_to_head(self, a: usize, b: usize, scope: Scope) -> Option<Pair> {
        let (schedule, size) = (self.schedule, self.schedule.entrants);
        let suffix = match scope {
            Scope::Only(variant) => format!("_{}", schedule.variant(variant)?.name),
            Scope::All => String::new(),
        };
        (schedule.rotates && a / size == b / size).then(|| Pair {
            a,
            b,
            metric: format!("{HEAD_TO_HEAD}{suffix}"),
            paired: paired(
                &self.metric(0, self.games_of_a_pair(scope)),
                self.series(a, Detail::HeadToHead(b % size, scope)).moments,
            ),
        })
    }

    /// The entrants of each table by Ranked Pairs, one table after the other.
    pub(crate) fn order_by_pairs(self) -> Vec<usize> {
        let settings = self.board.settings;
        let sign = if settings.metrics[0].is_lower_better {
            -1
        } else {
            1
        };
        let of_table = |first: usize| {
            let lead = |a, b| {
                self.series(first + a, Detail::HeadToHead(b, Scope::All))
                    .moments
                    .sum()
            };
            let order = ranked_pairs(self.schedule.entrants, |a, b| sign * lead(a, b));
            order.into_iter().map(move |place| first + place)
        };
        let tables = settings.tables().into_iter();
        tables.flat_map(|table| of_table(table.start)).collect()
    }

    /// The head-to-head test of every two that met, with the earlier of `order` as `a`. With a
    /// baseline, only its tests are made, and it is `b`.
    pub(crate) fn meetings(self, order: &[usize]) -> Vec<PairRow> {
        let later = |(at, &a): (usize, &usize)| order[at + 1..].iter().map(move |&b| (a, b));
        let pairs = match self.board.settings.baseline {
            Some(_) => self.board.settings.pairs(),
            None => order.iter().enumerate().flat_map(later).collect(),
        };
        stats::compare(
            pairs
                .into_iter()
                .filter_map(|(a, b)| self.head_to_head(a, b, Scope::All)),
        )
    }

    /// The rows of `pairs.csv`, and the labels that they index.
    pub(crate) fn pair_rows(self) -> (Vec<PairRow>, Vec<String>) {
        let (board, schedule, mut comparisons) = (self.board, self.schedule, Vec::new());
        for (pair, (a, b)) in board.settings.pairs().into_iter().enumerate() {
            let firsts = schedule.scopes().map(|scope| schedule.first_metric(scope));
            let later = schedule.run_metric(1)..board.settings.metrics.len();
            comparisons.extend(firsts.filter_map(|metric| board.comparison(pair, metric)));
            comparisons.extend(
                schedule
                    .scopes()
                    .filter_map(|scope| self.head_to_head(a, b, scope)),
            );
            comparisons.extend(later.filter_map(|metric| board.comparison(pair, metric)));
        }
        // Among many entrants the means are compared with the first only, but every meeting ranks.
        if board.ranked_by_pairs().is_some() && board.settings.baseline.is_none() {
            let (listed, entrants) = (board.settings.pairs(), board.settings.entrants.len());
            let pairs = (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| (a, b)));
            let met = pairs.filter_map(|(a, b)| self.head_to_head(a, b, Scope::All));
            comparisons.extend(met.filter(|pair| {
                !listed.contains(&(pair.a, pair.b)) && !listed.contains(&(pair.b, pair.a))
            }));
        }
        let (mut rows, mut labels) = (stats::compare(comparisons), board.settings.labels());
        rows.extend(
            self.by_seat()
                .iter()
                .flat_map(|seats| seats.pair_rows(labels.len())),
        );
        labels.extend(
            schedule
                .seating
                .variants
                .iter()
                .map(|variant| variant.name.clone()),
        );
        (rows, labels)
    }
}

/// For differences whose two sides were not tallied apart.
fn paired(metric: &Metric, differences: Moments) -> Paired {
    metric.paired(differences, [differences; 2])
}
