//! The rows, failures and timings that are reported while a deal is played.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use super::deals::Deals;
use super::failures::{Failures, RecordedFailure};
use super::stopwatch::Stopwatch;

/// Marks an idle thread.
pub(super) const IDLE: u64 = u64::MAX;

/// Takes a deal's rows and failures, and notes who is playing.
pub struct Log<'a> {
    pub(super) rows: Option<&'a mut Vec<u8>>,
    pub(super) failures: &'a mut Failures,
    pub(super) stopwatch: &'a mut Stopwatch,
    pub(super) entrant: &'a AtomicUsize,
    pub(super) watched_position: &'a AtomicU64,
    pub(super) deals: &'a Deals,
    pub(super) position: u64,
}

impl Log<'_> {
    /// The deal's place among all the deals of the run, from 0.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Where whole CSV lines go, or `None` when nobody wants this deal's.
    #[inline]
    pub fn rows(&mut self) -> Option<&mut Vec<u8>> {
        self.rows.as_deref_mut()
    }

    /// Calls `work` with all the deals of the run and the position of this one. Meanwhile no deal
    /// is reported as slow. The time that `work` returns is the current entrant's.
    pub(crate) fn play_ahead(&mut self, work: &mut dyn FnMut(&Deals, u64) -> Duration) {
        self.watched_position.store(IDLE, Ordering::Relaxed);
        let time = work(self.deals, self.position);
        self.watched_position
            .store(self.position, Ordering::Relaxed);
        if !time.is_zero() {
            self.waited(time);
            // It does the work of a whole block, so a sample must neither miss it nor scale it up.
            (self.stopwatch).time_rest_of_deal(self.entrant.load(Ordering::Relaxed));
        }
    }

    /// Charges the following time, failures and hangs to `entrant`.
    #[inline]
    pub fn begin(&mut self, entrant: usize) {
        self.entrant.store(entrant, Ordering::Relaxed);
        self.stopwatch.switch_to(Some(entrant));
    }

    /// Says that a game is over. The time until the next [`Log::begin`] is no entrant's.
    #[inline]
    pub fn end_games(&mut self) {
        self.stopwatch.switch_to(None);
    }

    /// Notes wall time for the current entrant, whose work is done in another process.
    pub(crate) fn waited(&mut self, time: Duration) {
        self.stopwatch
            .add_wall_time(self.entrant.load(Ordering::Relaxed), time);
    }

    /// Counts a game that the current entrant lost by a crash or an illegal move.
    #[cold]
    pub fn failed(&mut self, reason: &str) {
        self.failures.count += 1;
        self.failures.first.get_or_insert_with(|| RecordedFailure {
            position: self.position,
            entrant: self.entrant.load(Ordering::Relaxed),
            reason: reason.to_owned(),
        });
    }

    /// As [`Log::failed`], for a game lost on the clock. The run is then not reproducible.
    #[cold]
    pub fn timed_out(&mut self, reason: &str) {
        self.failures.timeouts += 1;
        self.failed(reason);
    }
}
