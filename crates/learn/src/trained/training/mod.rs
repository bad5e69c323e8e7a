//! Trains the networks, on seeds that no result is reported on.

mod adam;
mod deal;
mod gradient;
mod imitation;
mod recipe;
mod self_play;
mod student;
mod trainer;

pub use imitation::Imitation;
pub use recipe::Recipe;
pub use trainer::{Round, Trainer};
