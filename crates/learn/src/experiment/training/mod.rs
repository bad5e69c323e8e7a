//! Training as an experiment: its run folder, its learning curve and its final test.
//!
//! The algorithms are in `klondike::learning`. The test is an ordinary tournament of two entrants.

mod builder;
mod curve;
mod learner;
mod session;
mod settings;
mod stored;
mod summary;

pub use builder::Train;
pub use session::KIND;
pub(crate) use stored::opener;
