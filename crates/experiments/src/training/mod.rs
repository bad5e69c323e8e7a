//! Training as an experiment: its run folder, its learning curve and its final test.
//!
//! The algorithms are in `cardlab_learn::trained`. The test is an ordinary tournament of two entrants.

mod builder;
mod curve;
mod learner;
mod settings;
mod steps;

pub use builder::Train;
pub use steps::KIND;
pub(crate) use steps::open;
