//! Intervals, paired tests and the stopping rule, as pure functions.
//!
//! Games are counted in integer tallies, which merge exactly in any order. Floating point starts
//! only where a finished tally is summarised. No function here returns NaN: what the data cannot
//! give, such as the spread of a single game, is `None`.

pub mod format;

mod distributions;
mod estimate;
mod histogram;
mod moments;
mod paired;
mod pairs;
mod rate;
mod sample;
#[cfg(test)]
mod simulations;
mod stopping;
mod tail;
mod tally;
#[cfg(test)]
mod tests;

pub use estimate::{Estimate, Interval};
pub use histogram::Histogram;
pub use moments::Moments;
pub use paired::{Discordant, Paired};
pub use pairs::{MAX_ENTRANTS_FOR_ALL_PAIRS, Pair, PairRow, PairedTest, compare, pairs_to_compare};
pub use rate::Rate;
pub use sample::Sample;
pub use stopping::{Evidence, StopRule, next_look};
pub use tail::Tail;
pub use tally::Tally;

/// The error rate behind every published interval and verdict.
pub const ALPHA: f64 = 0.05;
