//! Tuning: CMA-ES over the numeric parameters of a strategy, in any game.
//!
//! In each generation all candidates play the same new training deals. At the end the centre of the
//! search and the starting parameters play deals that the search has never seen.

mod builder;
mod cma;
mod files;
mod findings;
mod optimiser;
mod scoring;
mod settings;
mod space;
mod steps;
mod tuner;

pub use builder::Tuning;
pub use steps::KIND;
pub(crate) use steps::open;
