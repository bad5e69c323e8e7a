//! CPU time per entrant, without reading a clock for every game.
//!
//! A clock reading costs a fifth of a quick game. So a thread times each chunk as a whole and
//! only a sample of its deals game by game, and the total is shared out as the sample was.

use std::time::Duration;

use cpu_time::ThreadTime;

use super::Timing;

/// Clock readings may take one part in this many of a thread's time.
const WORK_PER_READING: u64 = 400;

/// One thread's clock.
pub(super) struct Stopwatch {
    timing: Timing,
    chunk_start: u64,
    reading_cost: u64,
    /// One deal in this many is timed.
    stride: u64,
    deals_to_skip: u64,
    readings_per_deal: u64,
    lap: Option<Lap>,
}

/// A part of a timed deal.
#[derive(Clone, Copy)]
struct Lap {
    /// `None` outside the games.
    clock: Option<usize>,
    start: u64,
    /// The number of deals that it stands for.
    weight: u64,
}

/// The CPU time of this thread.
pub(super) fn thread_nanoseconds() -> u64 {
    ThreadTime::now().as_duration().as_nanos() as u64
}

impl Stopwatch {
    pub(super) fn new() -> Stopwatch {
        let gaps = (0..16).map(|_| thread_nanoseconds().abs_diff(thread_nanoseconds()));
        Stopwatch {
            timing: Timing::default(),
            chunk_start: 0,
            reading_cost: gaps.min().unwrap_or(0),
            stride: 1,
            deals_to_skip: 0,
            readings_per_deal: 1,
            lap: None,
        }
    }

    pub(super) fn start_chunk(&mut self) {
        self.chunk_start = thread_nanoseconds();
    }

    pub(super) fn end_chunk(&mut self, deals: u64) -> Timing {
        let elapsed = thread_nanoseconds().saturating_sub(self.chunk_start);
        // A clock that ticks coarsely seems to cost nothing.
        let cost_per_deal = self.readings_per_deal * self.reading_cost.max(100);
        self.stride = (cost_per_deal * WORK_PER_READING * deals / elapsed.max(1)).clamp(1, 4096);
        self.timing.cpu_nanoseconds = elapsed;
        std::mem::take(&mut self.timing)
    }

    #[inline]
    pub(super) fn start_deal(&mut self) {
        if self.deals_to_skip == 0 {
            self.deals_to_skip = self.stride;
            self.readings_per_deal = 1;
            let start = thread_nanoseconds();
            self.lap = Some(Lap {
                clock: None,
                start,
                weight: self.stride,
            });
        }
        self.deals_to_skip -= 1;
    }

    #[inline]
    pub(super) fn switch_to(&mut self, clock: Option<usize>) {
        if let Some(lap) = self.lap.filter(|lap| lap.clock != clock) {
            let start = self.end_lap();
            self.lap = Some(Lap {
                clock,
                start,
                ..lap
            });
        }
    }

    pub(super) fn time_rest_of_deal(&mut self, clock: usize) {
        let (clock, start) = (Some(clock), self.end_lap());
        self.lap = Some(Lap {
            clock,
            start,
            weight: 1,
        });
    }

    #[inline]
    pub(super) fn end_deal(&mut self) {
        if self.lap.is_some() {
            self.end_lap();
        }
    }

    pub(super) fn add_wall_time(&mut self, clock: usize, time: Duration) {
        self.timing.add_wall_time(clock, time.as_nanos() as u64);
    }

    #[cold]
    fn end_lap(&mut self) -> u64 {
        let end = thread_nanoseconds();
        if let Some(Lap {
            clock,
            start,
            weight,
        }) = self.lap.take()
        {
            let elapsed = end.saturating_sub(start + self.reading_cost).max(1) * weight;
            match clock {
                Some(clock) => self.timing.add_laps(clock, weight, elapsed),
                None => self.timing.overhead += elapsed,
            }
            self.timing.overhead += self.reading_cost;
            self.readings_per_deal += 1;
        }
        end
    }
}
