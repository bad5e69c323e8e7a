//! Times quick entrants alone, in short bursts that are spread over a run.
//!
//! A burst replays recent deals with one entrant alone, after warming up on those before them.
//! The method is the same with or without other entrants, so they do not change its figure.
//! The entrant plays in every seat. Bursts take about 1% of a long run, and up to about 40 ms for
//! each entrant in a short one.

use std::any::Any;
use std::ops::Range;

use super::stopwatch::thread_nanoseconds;
use super::timing::TimeSample;
use super::{Deals, Error, Timing, Totals, Work};

/// The timed part of a burst. Its warm-up is half as long.
const BURST_NANOSECONDS: u64 = 2_000_000;
/// With fewer deals, the branch predictor would learn them. A smaller run is timed in place.
const MIN_BURST_DEALS: u64 = 31;
const MAX_BURST_DEALS: u64 = 4096;
/// Bursts may take one part in this many of a thread's time.
const BURST_TIME_DIVISOR: u64 = 100;
/// In a short run each entrant gets this much instead, for up to [`MAX_ENTRANTS_WITH_MIN_BUDGET`].
const MIN_BUDGET_NANOSECONDS: u64 = 40_000_000;
const MAX_ENTRANTS_WITH_MIN_BUDGET: u64 = 10;

/// One thread's bursts.
pub(super) struct AloneTimer<'a> {
    work: &'a dyn Work,
    deals: &'a Deals,
    /// What all the threads are to play.
    positions: Range<u64>,
    entrants: Vec<TimedEntrant>,
    /// The deals that this thread has played for the run, and their times.
    played: u64,
    in_place: Timing,
}

struct TimedEntrant {
    clock: usize,
    /// Its bursts on this thread have reached this position. No deal is timed twice.
    timed_until: u64,
    burst_deals: u64,
    spent_nanoseconds: u64,
}

impl<'a> AloneTimer<'a> {
    pub(super) fn new(work: &'a dyn Work, deals: &'a Deals, positions: Range<u64>) -> Self {
        let entrant = |clock| TimedEntrant {
            clock,
            timed_until: positions.start,
            burst_deals: MIN_BURST_DEALS,
            spent_nanoseconds: 0,
        };
        // A burst plays decks, which say nothing of the time that positions take.
        let clocks = work.clocks().into_iter().filter(|_| !deals.are_positions());
        AloneTimer {
            entrants: clocks.map(entrant).collect(),
            work,
            deals,
            positions,
            played: 0,
            in_place: Timing::default(),
        }
    }

    /// Plays the bursts that are due, and adds them to `chunk`, the start of `segment`.
    pub(super) fn after_chunk(
        &mut self,
        worker: &mut dyn Any,
        segment: &Range<u64>,
        chunk: &mut Totals,
    ) -> Result<(), Error> {
        self.played += chunk.deals;
        self.in_place.add(&chunk.timing);
        let (end, budget) = (segment.start + chunk.deals, self.budget());
        // The first half of the deals so far is left for warming up.
        let earliest = self.positions.start.midpoint(end);
        for index in 0..self.entrants.len() {
            let entrant = &self.entrants[index];
            let untimed = end.saturating_sub(entrant.timed_until.max(earliest));
            // The run may end with its segment, so a short burst is better than waiting.
            let needed = if end == segment.end {
                MIN_BURST_DEALS
            } else {
                entrant.burst_deals
            };
            if untimed >= needed
                && entrant.spent_nanoseconds <= budget
                && self.in_place.is_quick(entrant.clock)
            {
                let timed = end - untimed.min(entrant.burst_deals)..end;
                self.burst(worker, index, timed, &mut chunk.timing)?;
            }
        }
        Ok(())
    }

    /// What this thread may have spent on each entrant by now.
    fn budget(&self) -> u64 {
        let entrants = (self.entrants.len() as u64).max(1);
        let progress = self.played as f64 / (self.positions.end - self.positions.start) as f64;
        let minimum = MIN_BUDGET_NANOSECONDS * entrants.min(MAX_ENTRANTS_WITH_MIN_BUDGET);
        let usual = self.in_place.cpu_nanoseconds / BURST_TIME_DIVISOR;
        usual.max((minimum as f64 * progress) as u64) / entrants
    }

    fn burst(
        &mut self,
        worker: &mut dyn Any,
        index: usize,
        timed: Range<u64>,
        timing: &mut Timing,
    ) -> Result<(), Error> {
        let (start, count) = (thread_nanoseconds(), timed.end - timed.start);
        let mut decks = Vec::new();
        let dealt = self
            .deals
            .visit(timed.start - count / 2..timed.end, |_, deal| {
                decks.push(deal.deck());
                true
            });
        dealt.map_err(Error::rereading_deals)?;
        let (warm_up, decks) = decks.split_at(count as usize / 2);
        // A deal that cannot be played is reported by the thread that plays it for the run.
        let mut play = |decks| self.work.play_alone(worker, index, decks).ok().flatten();
        let can_play_alone = play(warm_up).is_some();
        let warm = thread_nanoseconds();
        let work = if can_play_alone { play(decks) } else { None };
        let end = thread_nanoseconds();

        let entrant = &mut self.entrants[index];
        entrant.spent_nanoseconds += end - start;
        timing.cpu_nanoseconds += end - start;
        timing.overhead += end - start;
        let Some(deals) = work else {
            entrant.timed_until = u64::MAX;
            return Ok(());
        };
        let nanoseconds = end - warm;
        timing.add_sample(index, TimeSample { nanoseconds, deals });
        entrant.timed_until = timed.end;
        entrant.burst_deals = (count * BURST_NANOSECONDS / nanoseconds.max(1))
            .clamp(MIN_BURST_DEALS, MAX_BURST_DEALS);
        Ok(())
    }
}
