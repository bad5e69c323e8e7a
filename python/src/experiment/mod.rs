//! `cardlab::experiment` for Python. `cardlab._experiments` turns keywords into these calls.

mod deals;
mod description;
mod generation;
mod replay;
mod results;
mod runner;

pub use deals::Deals;
pub use description::Experiment;
pub use replay::playback;
pub use results::{Report, Results, compare};
pub use runner::Runner;
