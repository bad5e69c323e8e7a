//! Where a game writes the results of one deal.

use std::time::Duration;

use cardlab_core::catalog::{Context, FaultKind};

use super::metric::Metric;
use crate::runner::{Deal, Deals};

/// The detail that counts the games that were cut off at the move limit.
pub(crate) const MOVE_LIMITS: usize = 0;

/// Told which seat's time is passing.
pub trait Clock {
    fn switch_to(&mut self, seat: usize);

    /// Calls `work` with the run's deals and the position of this one, so that it can play many at
    /// once. A sample of the deals would miss that time, so `work` returns it.
    fn play_ahead(&mut self, _work: &mut dyn FnMut(&Deals, u64) -> Duration) {}
}

/// Times nothing.
impl Clock for () {
    fn switch_to(&mut self, _: usize) {}
}

/// A game that a strategy lost by its own fault.
pub(crate) struct Failure {
    pub(crate) seat: usize,
    pub(crate) kind: FaultKind,
    pub(crate) reason: String,
    /// What the replay command needs, besides the entrant and the deal.
    pub(crate) replay_arguments: Vec<String>,
}

/// One value of a figure that only the game's own summaries use.
pub(crate) struct Detail {
    pub(crate) seat: usize,
    pub(crate) index: usize,
    pub(crate) value: i64,
    /// Whether it goes in the figure's histogram, and not toward its mean.
    pub(crate) is_for_histogram: bool,
}

/// The results of one table. The buffers are kept from deal to deal.
pub struct Scores {
    pub metrics: Vec<Metric>,
    /// The lowest and highest value of each metric.
    ranges: Vec<(i64, i64)>,
    /// What `values` starts each deal with: zero for the metrics that a strategy declares.
    blank: Vec<Option<i64>>,
    /// For each seat, each metric.
    pub(crate) values: Vec<Option<i64>>,
    pub(crate) ends: Vec<&'static str>,
    pub(crate) details: Vec<Detail>,
    pub(crate) failures: Vec<Failure>,
    /// False in a run from before strategies had metrics of their own.
    takes_counts: bool,
    /// Why the whole run cannot go on.
    pub(crate) error: Option<String>,
    /// The rows of a game that writes its own.
    pub rows: Vec<u8>,
}

impl Scores {
    /// `declared` has the names of each seat's own metrics.
    pub(crate) fn new(metrics: &[Metric], declared: &[Vec<String>], takes_counts: bool) -> Scores {
        let blank = declared.iter().flat_map(|names| {
            (metrics.iter()).map(|metric| names.contains(&metric.name).then_some(0))
        });
        let blank: Vec<Option<i64>> = blank.collect();
        Scores {
            metrics: metrics.to_vec(),
            ranges: metrics.iter().map(|of| of.range().into_inner()).collect(),
            values: blank.clone(),
            blank,
            ends: vec![""; declared.len()],
            details: Vec::new(),
            failures: Vec::new(),
            takes_counts,
            error: None,
            rows: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.values.copy_from_slice(&self.blank);
        self.ends.fill("finished");
        self.details.clear();
        self.failures.clear();
        self.rows.clear();
    }

    #[inline]
    pub fn of_seat(&self, seat: usize) -> &[Option<i64>] {
        &self.values[seat * self.metrics.len()..][..self.metrics.len()]
    }
}

/// Takes the results of one deal at one table. Seats are numbered from 0, in the order that
/// [`Game::table`](super::Game::table) was given them.
///
/// A metric that is not set has an empty cell, and the game does not count toward its mean.
pub struct Scorecard<'a> {
    #[doc(hidden)]
    pub scores: &'a mut Scores,
    #[doc(hidden)]
    pub clock: &'a mut dyn Clock,
    /// The deal, if its rows are wanted.
    #[doc(hidden)]
    pub deal: Option<&'a Deal<'a>>,
    /// The one seat that has to play, when the deal is played only to time it.
    #[doc(hidden)]
    pub timed_seat: Option<usize>,
}

impl Scorecard<'_> {
    /// Sets a seat's metric, by its number in the [`Description`](super::Description).
    ///
    /// A value that the metric cannot take, such as 2 for a rate, ends the run with an error.
    #[inline]
    pub fn set(&mut self, seat: usize, metric: usize, value: i64) {
        let scores = &mut *self.scores;
        let is_allowed = scores
            .ranges
            .get(metric)
            .is_some_and(|&(low, high)| (low..=high).contains(&value));
        match scores.values.get_mut(seat * scores.ranges.len() + metric) {
            Some(cell) if is_allowed => *cell = Some(value),
            _ => self.refuse(seat, metric, value),
        }
    }

    /// Whether the game's metrics go up to this number in this run.
    #[inline]
    #[doc(hidden)]
    pub fn has_game_metric(&self, metric: usize) -> bool {
        (self.scores.metrics.get(metric)).is_some_and(|of| !of.is_from_strategy)
    }

    #[cold]
    fn refuse(&mut self, seat: usize, metric: usize, value: i64) {
        self.abort(match self.scores.metrics.get(metric) {
            Some(of) if seat < self.scores.ends.len() => {
                let (low, high) = of.range().into_inner();
                format!(
                    "the metric {} must be {low} to {high}, not {value}",
                    of.name
                )
            }
            _ => format!("the game sets metric {metric} of seat {seat}, and there is none"),
        });
    }

    /// Sets the word in a seat's `end` column, which is otherwise `finished`. Tables count the
    /// games that end in `move-limit` as cut off.
    #[inline]
    pub fn set_end(&mut self, seat: usize, end: &'static str) {
        self.scores.ends[seat] = end;
        if end == "move-limit" {
            self.add_detail(seat, MOVE_LIMITS, 1);
        }
    }

    /// Says that a seat's strategy made an illegal move. The metrics count as they are set.
    pub fn illegal_move(&mut self, seat: usize, reason: impl Into<String>) {
        self.set_end(seat, "illegal");
        self.fail(seat, FaultKind::Illegal, reason.into(), Vec::new());
    }

    /// Adds what a strategy [counted](Context::count) in a game to its own metrics.
    pub fn add_counts(&mut self, seat: usize, context: &Context) {
        self.add_named(seat, context.counts());
    }

    /// Charges the following time to `seat`. A multiplayer game calls it at each turn.
    #[inline]
    pub fn begin_turn(&mut self, seat: usize) {
        self.clock.switch_to(seat);
    }

    #[inline]
    #[doc(hidden)]
    pub fn add_named(&mut self, seat: usize, counts: &[(String, i64)]) {
        let takes_counts = self.scores.takes_counts;
        for (name, amount) in counts.iter().filter(|_| takes_counts) {
            let mut values = self.scores.metrics.iter().zip(self.scores.of_seat(seat));
            let found = values.position(|(metric, value)| {
                metric.is_from_strategy && metric.name == *name && value.is_some()
            });
            let Some(metric) = found else {
                let name = cardlab_core::text::excerpt(name);
                return self.abort(format!(
                    "a strategy counts {name:?}, which it does not declare as a metric"
                ));
            };
            let so_far = self.scores.of_seat(seat)[metric].unwrap_or(0);
            self.set(seat, metric, so_far.saturating_add(*amount));
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn add_detail(&mut self, seat: usize, index: usize, value: i64) {
        self.scores.details.push(Detail {
            seat,
            index,
            value,
            is_for_histogram: false,
        });
    }

    #[inline]
    #[doc(hidden)]
    pub fn add_to_histogram(&mut self, seat: usize, index: usize, value: u8) {
        self.scores.details.push(Detail {
            seat,
            index,
            value: value.into(),
            is_for_histogram: true,
        });
    }

    #[doc(hidden)]
    pub fn fail(
        &mut self,
        seat: usize,
        kind: FaultKind,
        reason: String,
        replay_arguments: Vec<String>,
    ) {
        self.scores.failures.push(Failure {
            seat,
            kind,
            reason,
            replay_arguments,
        });
    }

    /// Every seat loses the game as it stood, and scores 0 in what was not yet set.
    pub(crate) fn crash(&mut self, reason: &str) {
        for seat in 0..self.scores.ends.len() {
            for metric in 0..self.scores.metrics.len() {
                let of = &self.scores.metrics[metric];
                let is_score = !of.is_from_strategy && !of.is_lower_better;
                if is_score && self.scores.of_seat(seat)[metric].is_none() {
                    self.set(seat, metric, 0);
                }
            }
            self.set_end(seat, "crashed");
            self.fail(seat, FaultKind::Crashed, reason.to_owned(), Vec::new());
        }
    }

    /// Ends the whole run with an error.
    #[doc(hidden)]
    pub fn abort(&mut self, reason: impl ToString) {
        self.scores.error.get_or_insert(reason.to_string());
    }
}
