//! Trains the networks, on seeds that no result is reported on.

mod adam;
mod deal;
mod gradient;
mod recipe;
mod self_play;
mod student;
mod trainer;

pub use recipe::Recipe;
pub use trainer::{Round, Trainer};
