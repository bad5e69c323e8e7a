//! The time that each entrant's games took.
//!
//! A slow entrant is timed in place, by the [`Stopwatch`](super::stopwatch::Stopwatch). A quick
//! one's time there depends on its neighbours: a slow one leaves the caches cold, and a twin leaves
//! the deal in the branch predictor. So it is also timed [alone](super::alone), on a sample.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An entrant whose laps average less than this is timed alone, since its neighbours distort its
/// time.
const QUICK_LAP_NANOSECONDS: u64 = 200_000;

/// A clock is a number that was given to [`Log::begin`](super::Log::begin). A lap is the time from
/// there to the next clock or to the end of the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    pub(crate) cpu_nanoseconds: u64,
    /// For each clock, its part of the total, estimated in nanoseconds from a sample of the deals.
    shares: Vec<u64>,
    /// The part that is no clock's: shuffling, rows and timing alone.
    pub(super) overhead: u64,
    laps: Vec<u64>,
    /// Of the clocks that were waited for.
    wall_nanoseconds: Vec<u64>,
    /// For each entrant.
    alone: Vec<TimeSample>,
    /// The deals of the run, which a sample is scaled up to.
    pub(super) deals: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TimeSample {
    pub(super) nanoseconds: u64,
    /// The work that was timed, in deals of the run.
    pub(super) deals: f64,
}

impl Timing {
    /// The CPU time of all threads, without that of other programs.
    pub fn total(&self) -> Duration {
        Duration::from_nanos(self.cpu_nanoseconds)
    }

    /// What all the games of an entrant took: wall time if it was waited for, or else CPU time.
    ///
    /// `clock` is its entry in [`Work::clocks`](super::Work::clocks). A game that was shared
    /// counts in full for each entrant that shared it.
    pub(crate) fn entrant_time(&self, entrant: usize, clock: usize) -> Duration {
        let sample = at(&self.alone, entrant);
        if sample.deals > 0.0 && self.is_quick(clock) {
            let per_deal = sample.nanoseconds as f64 / sample.deals;
            return Duration::from_nanos((per_deal * self.deals as f64) as u64);
        }
        let thinking = self.wall_time(clock).unwrap_or(self.cpu_time(clock));
        let own = (entrant != clock).then(|| self.cpu_time(entrant));
        thinking + own.unwrap_or_default()
    }

    /// The part of the total that was measured in place for this clock.
    pub fn cpu_time(&self, clock: usize) -> Duration {
        let parts = self.shares.iter().chain([&self.overhead]);
        let all: u128 = parts.copied().map(u128::from).sum();
        let share = u128::from(at(&self.shares, clock));
        Duration::from_nanos((u128::from(self.cpu_nanoseconds) * share / all.max(1)) as u64)
    }

    /// The time given to [`Log::waited`](super::Log::waited) for this clock, if any was.
    pub(crate) fn wall_time(&self, clock: usize) -> Option<Duration> {
        let nanoseconds = at(&self.wall_nanoseconds, clock);
        (nanoseconds > 0).then(|| Duration::from_nanos(nanoseconds))
    }

    pub(super) fn is_quick(&self, clock: usize) -> bool {
        let limit = at(&self.laps, clock).saturating_mul(QUICK_LAP_NANOSECONDS);
        at(&self.shares, clock) < limit && self.wall_time(clock).is_none()
    }

    pub(super) fn add_laps(&mut self, clock: usize, laps: u64, nanoseconds: u64) {
        increase(&mut self.laps, clock, laps);
        increase(&mut self.shares, clock, nanoseconds);
    }

    pub(super) fn add_wall_time(&mut self, clock: usize, nanoseconds: u64) {
        increase(&mut self.wall_nanoseconds, clock, nanoseconds);
    }

    pub(super) fn add_sample(&mut self, entrant: usize, sample: TimeSample) {
        let sum = entry(&mut self.alone, entrant);
        sum.nanoseconds = sum.nanoseconds.saturating_add(sample.nanoseconds);
        sum.deals += sample.deals;
    }

    pub(crate) fn add(&mut self, other: &Timing) {
        self.cpu_nanoseconds = self.cpu_nanoseconds.saturating_add(other.cpu_nanoseconds);
        self.overhead = self.overhead.saturating_add(other.overhead);
        for (clock, &share) in other.shares.iter().enumerate() {
            self.add_laps(clock, at(&other.laps, clock), share);
        }
        for (clock, &time) in other.wall_nanoseconds.iter().enumerate() {
            self.add_wall_time(clock, time);
        }
        for (entrant, &sample) in other.alone.iter().enumerate() {
            self.add_sample(entrant, sample);
        }
    }
}

fn at<T: Copy + Default>(values: &[T], index: usize) -> T {
    values.get(index).copied().unwrap_or_default()
}

fn entry<T: Default>(values: &mut Vec<T>, index: usize) -> &mut T {
    values.resize_with(values.len().max(index + 1), T::default);
    &mut values[index]
}

fn increase(sums: &mut Vec<u64>, index: usize, amount: u64) {
    let sum = entry(sums, index);
    *sum = sum.saturating_add(amount);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timing_of_format_1_is_shared_out_as_its_samples_were() {
        let stored = r#"{"cpu_nanoseconds":800,"shares":[2,6],"wall_nanoseconds":[]}"#;
        let timing: Timing = serde_json::from_str(stored).unwrap();
        let times = [0, 1, 2].map(|entrant| timing.entrant_time(entrant, entrant).as_nanos());
        assert_eq!(times, [200, 600, 0]);
    }

    #[test]
    fn only_a_quick_entrant_takes_its_time_from_a_sample() {
        let mut timing = Timing {
            cpu_nanoseconds: 10_000_000,
            overhead: 900_000,
            deals: 10,
            ..Timing::default()
        };
        timing.add_laps(0, 10, 100_000);
        timing.add_laps(1, 10, 9_000_000);
        for entrant in 0..2 {
            let (nanoseconds, deals) = (6000, 2.0);
            timing.add_sample(entrant, TimeSample { nanoseconds, deals });
        }
        let time = |entrant, clock| timing.entrant_time(entrant, clock).as_micros();
        assert_eq!([time(0, 0), time(1, 1), time(0, 1)], [30, 9000, 9100]);
    }
}
