//! Intervals, paired tests and the stopping rule, as pure functions.
//!
//! Games are counted in integer tallies, which merge exactly in any order. Floating point starts
//! only where a finished tally is summarised. No function here returns NaN: what the data cannot
//! give, such as the spread of a single game, is `None`.

pub(crate) mod format;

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
#[cfg(test)]
mod tests;

pub use estimate::{Estimate, Interval};
pub(crate) use histogram::Histogram;
pub(crate) use moments::Moments;
pub(crate) use paired::{Discordant, Paired};
pub(crate) use pairs::{
    Comparison, MAX_ENTRANTS_FOR_ALL_PAIRS, PairRow, compare, pairs_csv, pairs_to_compare,
};
pub(crate) use rate::Rate;
pub(crate) use sample::Sample;
pub use stopping::StopRule;
pub(crate) use stopping::{Evidence, next_look};

/// The error rate behind every published interval and verdict.
pub(crate) const ALPHA: f64 = 0.05;
