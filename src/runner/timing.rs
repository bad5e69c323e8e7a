//! CPU time per entrant, without reading a clock for every game.
//!
//! A clock reading costs a fifth of a quick game. So a thread times each chunk as a whole and
//! only a sample of its deals game by game, and the total is shared out as the sample was.

use std::time::Duration;

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};

/// Clock readings may take one part in this many of a thread's time.
const WORK_PER_READING: u64 = 400;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    cpu_nanoseconds: u64,
    /// In proportion to each entrant's part of the total.
    shares: Vec<u64>,
    /// Of the entrants that were waited for.
    wall_nanoseconds: Vec<u64>,
}

impl Timing {
    /// The CPU time of all threads, without that of other programs.
    pub(crate) fn total(&self) -> Duration {
        Duration::from_nanos(self.cpu_nanoseconds)
    }

    /// The part of the total that followed [`Log::begin`](super::Log::begin) for this entrant.
    pub(crate) fn cpu_time(&self, entrant: usize) -> Duration {
        let all: u128 = self.shares.iter().copied().map(u128::from).sum();
        let share = u128::from(self.shares.get(entrant).copied().unwrap_or(0));
        Duration::from_nanos((u128::from(self.cpu_nanoseconds) * share / all.max(1)) as u64)
    }

    /// The time given to [`Log::waited`](super::Log::waited) for this entrant, if any was.
    pub(crate) fn wall_time(&self, entrant: usize) -> Option<Duration> {
        let nanoseconds = self.wall_nanoseconds.get(entrant).filter(|&&time| time > 0);
        nanoseconds.copied().map(Duration::from_nanos)
    }

    pub(super) fn add(&mut self, other: &Timing) {
        self.cpu_nanoseconds = self.cpu_nanoseconds.saturating_add(other.cpu_nanoseconds);
        for (entrant, &share) in other.shares.iter().enumerate() {
            credit(&mut self.shares, entrant, share);
        }
        for (entrant, &time) in other.wall_nanoseconds.iter().enumerate() {
            credit(&mut self.wall_nanoseconds, entrant, time);
        }
    }
}

fn credit(accounts: &mut Vec<u64>, entrant: usize, amount: u64) {
    if accounts.len() <= entrant {
        accounts.resize(entrant + 1, 0);
    }
    accounts[entrant] = accounts[entrant].saturating_add(amount);
}

/// One thread's clock.
pub(super) struct Stopwatch {
    timing: Timing,
    chunk_start: u64,
    reading_cost: u64,
    /// One deal in this many is timed.
    stride: u64,
    deals_to_skip: u64,
    readings_per_deal: u64,
    /// In a timed deal: who is playing, and since when.
    lap: Option<(usize, u64)>,
}

fn now() -> u64 {
    ThreadTime::now().as_duration().as_nanos() as u64
}

impl Stopwatch {
    pub(super) fn new() -> Stopwatch {
        let gaps = (0..16).map(|_| now().abs_diff(now()));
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
        self.chunk_start = now();
    }

    pub(super) fn end_chunk(&mut self, deals: u64) -> Timing {
        let elapsed = now().saturating_sub(self.chunk_start);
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
            self.lap = Some((0, now()));
        }
        self.deals_to_skip -= 1;
    }

    #[inline]
    pub(super) fn switch_to(&mut self, entrant: usize) {
        if self.lap.is_some_and(|(playing, _)| playing != entrant) {
            self.lap = Some((entrant, self.end_lap()));
        }
    }

    #[inline]
    pub(super) fn end_deal(&mut self) {
        if self.lap.is_some() {
            self.end_lap();
        }
    }

    pub(super) fn add_wall_time(&mut self, entrant: usize, time: Duration) {
        credit(
            &mut self.timing.wall_nanoseconds,
            entrant,
            time.as_nanos() as u64,
        );
    }

    #[cold]
    fn end_lap(&mut self) -> u64 {
        let end = now();
        if let Some((entrant, start)) = self.lap.take() {
            let elapsed = end.saturating_sub(start + self.reading_cost).max(1);
            credit(&mut self.timing.shares, entrant, elapsed * self.stride);
            self.readings_per_deal += 1;
        }
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_shared_out_as_the_samples_were() {
        let mut timing = Timing {
            cpu_nanoseconds: 300,
            shares: vec![1],
            ..Timing::default()
        };
        timing.add(&Timing {
            cpu_nanoseconds: 500,
            shares: vec![1, 6],
            ..Timing::default()
        });
        let times = [0, 1, 2].map(|entrant| timing.cpu_time(entrant).as_nanos());
        assert_eq!(times, [200, 600, 0]);
    }
}
