//! A tournament's means, intervals and paired tests, for games that you play in your own loop.
//!
//! Add each deal's values to a [`Tally`]. `docs/statistics.md` gives the methods.

pub use cardlab_lab::stats::{Estimate, Interval, PairedTest, Tally};
