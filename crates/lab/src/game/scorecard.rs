//! Where a game writes the results of one deal.

use std::ops::Range;
use std::time::Duration;

use cardlab_core::catalog::{Context, FaultKind};

use super::metric::Metric;
use crate::runner::Deals;
use crate::sequential::GameResult;

/// Told which seat's time is passing.
pub trait Clock {
    fn switch_to(&mut self, seat: usize);

    /// See [`Scorecard::play_ahead`].
    fn play_ahead(&mut self, _work: &mut dyn FnMut(&Deals, u64) -> Duration) {}
}

/// Times nothing.
impl Clock for () {
    fn switch_to(&mut self, _: usize) {}
}

/// A game that a strategy lost by its own fault.
pub(crate) struct SeatFailure {
    pub(crate) seat: usize,
    pub(crate) kind: FaultKind,
    pub(crate) reason: String,
    /// What the replay command needs, besides the entrant and the deal.
    pub(crate) replay_arguments: Vec<String>,
}

/// The results of one table. The buffers are kept from deal to deal.
pub struct Scores {
    pub metrics: Vec<Metric>,
    /// The lowest and highest value that a game can give each metric.
    ranges: Vec<(i64, i64)>,
    /// What `values` starts each deal with: zero for the metrics that a strategy declares.
    blank: Vec<Option<i64>>,
    /// For each seat, each metric.
    pub(crate) values: Vec<Option<i64>>,
    pub(crate) ends: Vec<&'static str>,
    /// With several seats, the deal's games in the order of the schedule.
    pub(crate) games: Vec<GameResult>,
    pub(crate) failures: Vec<SeatFailure>,
    /// False in a run from before strategies had metrics of their own.
    takes_counts: bool,
    /// Why the whole run cannot go on.
    pub(crate) error: Option<String>,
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
            ranges: metrics
                .iter()
                .map(|metric| metric.range().into_inner())
                .collect(),
            values: blank.clone(),
            blank,
            ends: vec![""; declared.len()],
            games: Vec::new(),
            failures: Vec::new(),
            takes_counts,
            error: None,
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.values.copy_from_slice(&self.blank);
        self.ends.fill("finished");
        self.games.clear();
        self.failures.clear();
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
    pub(crate) scores: &'a mut Scores,
    clock: &'a mut dyn Clock,
    timed_seat: Option<usize>,
    /// The last seat to begin a turn.
    turn: Option<usize>,
    pub(crate) start: Option<&'a str>,
}

impl<'a> Scorecard<'a> {
    #[inline]
    pub(crate) fn new(
        scores: &'a mut Scores,
        clock: &'a mut dyn Clock,
        timed_seat: Option<usize>,
    ) -> Scorecard<'a> {
        scores.clear();
        Scorecard {
            scores,
            clock,
            timed_seat,
            turn: None,
            start: None,
        }
    }

    /// Sets a seat's metric, by its number in the [`Description`](super::Description).
    ///
    /// A value that the metric cannot take, such as 2 for a rate, ends the run with an error.
    #[inline]
    pub fn set(&mut self, seat: usize, metric: usize, value: i64) {
        if let Some(cell) = self.checked_cell(seat, metric, value) {
            *cell = Some(value);
        }
    }

    /// Adds one game's value to a seat's total for the deal.
    #[inline]
    pub(crate) fn add(&mut self, seat: usize, metric: usize, value: i64) {
        if let Some(cell) = self.checked_cell(seat, metric, value) {
            *cell = Some(cell.unwrap_or(0) + value);
        }
    }

    #[inline]
    fn checked_cell(&mut self, seat: usize, metric: usize, value: i64) -> Option<&mut Option<i64>> {
        let Scores { ranges, values, .. } = &*self.scores;
        let index = seat * ranges.len() + metric;
        let is_allowed =
            (ranges.get(metric)).is_some_and(|&(low, high)| (low..=high).contains(&value));
        if is_allowed && index < values.len() {
            return Some(&mut self.scores.values[index]);
        }
        self.refuse(seat, metric, value);
        None
    }

    /// Whether this run has the game's metric of this number. See [`Metric::only_with`].
    #[inline]
    pub fn has_metric(&self, metric: usize) -> bool {
        (self.scores.metrics.get(metric)).is_some_and(|known| !known.is_from_strategy)
    }

    /// The one seat that has to play, if the deal is played only to time it.
    #[inline]
    pub fn timed_seat(&self) -> Option<usize> {
        self.timed_seat
    }

    /// The text of the position to play from in place of the deck, if the game
    /// [takes positions](super::Game::check_position).
    #[inline]
    pub fn start(&self) -> Option<&'a str> {
        self.start
    }

    /// Calls `work` with the run's deals and the position of this one, so that a strategy can play
    /// many at once. `work` returns the time that this took.
    pub fn play_ahead(&mut self, work: &mut dyn FnMut(&Deals, u64) -> Duration) {
        self.clock.play_ahead(work);
    }

    #[cold]
    fn refuse(&mut self, seat: usize, metric: usize, value: i64) {
        self.abort(match self.scores.metrics.get(metric) {
            Some(known) if seat < self.scores.ends.len() => {
                let (low, high) = known.range().into_inner();
                let cure = match known.worst {
                    Some(_) if (value > high) == known.is_lower_better => {
                        "; declare its worst value with `with_worst`"
                    }
                    _ => "",
                };
                format!(
                    "the metric {} must be {low} to {high}, not {value}{cure}",
                    known.name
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
    }

    /// Says that a seat's strategy made an illegal move. The metrics count as they are set.
    pub fn illegal_move(&mut self, seat: usize, reason: impl Into<String>) {
        self.fail(seat, FaultKind::Illegal, reason);
    }

    /// Says that a seat's strategy failed. Its metrics count as they are set, but one with a
    /// [worst value](Metric::with_worst) gets that.
    pub fn fail(&mut self, seat: usize, kind: FaultKind, reason: impl Into<String>) {
        self.set_end(seat, kind.name());
        self.add_failure(seat, kind, &reason.into(), Vec::new());
    }

    /// Adds what a strategy [counted](Context::count) in a game to its own metrics.
    pub fn add_counts(&mut self, seat: usize, context: &Context) {
        self.add_named(seat, context.counts());
    }

    /// Charges the following time to `seat`. A multiplayer game calls it at each turn.
    #[inline]
    pub fn begin_turn(&mut self, seat: usize) {
        self.turn = Some(seat);
        self.clock.switch_to(seat);
    }

    /// As [`Scorecard::add_counts`], from [`Context::counts`].
    #[inline]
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

    pub(crate) fn add_failure(
        &mut self,
        seat: usize,
        kind: FaultKind,
        reason: &str,
        replay_arguments: Vec<String>,
    ) {
        self.scores.failures.push(SeatFailure {
            seat,
            kind,
            reason: reason.to_owned(),
            replay_arguments,
        });
    }

    /// The seat whose turn it was last.
    pub(crate) fn turn(&self) -> Option<usize> {
        self.turn
    }

    /// After a panic: these seats lose the game as it stood, and score 0 in what was not yet set.
    pub(crate) fn crash(&mut self, seats: Range<usize>, reason: &str) {
        for seat in seats {
            self.fail(seat, FaultKind::Crashed, reason);
            for metric in self.game_metrics(|metric| !metric.is_lower_better) {
                self.set(seat, metric, self.scores.of_seat(seat)[metric].unwrap_or(0));
            }
        }
    }

    /// Counts the failures that a game of whole deals did not notice, and makes sure that none
    /// gains by failing.
    /// With `needs_worst`, a cost that has no worst value ends the run.
    #[inline]
    pub(crate) fn settle_failures(&mut self, needs_worst: bool) {
        for (seat, fault) in Context::take_watched_faults() {
            if self.scores.failures.iter().all(|known| known.seat != seat) {
                self.fail(seat, fault.kind, fault.message);
                // The game went on, so what the seat had earned when it failed is not known.
                for metric in self.game_metrics(|metric| !metric.is_lower_better) {
                    self.set(
                        seat,
                        metric,
                        self.scores.of_seat(seat)[metric].unwrap_or(0).min(0),
                    );
                }
            }
        }
        for index in 0..self.scores.failures.len() {
            self.charge_worst(index, needs_worst);
        }
    }

    #[cold]
    fn charge_worst(&mut self, failure: usize, needs_worst: bool) {
        for metric in
            self.game_metrics(|metric| metric.is_lower_better || metric.penalty().is_some())
        {
            let (known, SeatFailure { seat, reason, .. }) =
                (&self.scores.metrics[metric], &self.scores.failures[failure]);
            match known
                .penalty()
                .or(known.after_failure(0).filter(|_| needs_worst))
            {
                Some(worst) => self.set(*seat, metric, worst),
                None if needs_worst => self.abort(format!(
                    "a strategy failed, and could gain by it unless the metric {} declares its \
                     worst value, with `with_worst`: {reason}",
                    known.name
                )),
                None => {}
            }
        }
    }

    fn game_metrics(&self, is_wanted: impl Fn(&Metric) -> bool) -> Vec<usize> {
        let metrics = self.scores.metrics.iter().enumerate();
        let wanted = metrics.filter(|(_, metric)| !metric.is_from_strategy && is_wanted(metric));
        wanted.map(|(index, _)| index).collect()
    }

    /// Ends the whole run with an error.
    pub fn abort(&mut self, reason: impl ToString) {
        self.scores.error.get_or_insert(reason.to_string());
    }
}
