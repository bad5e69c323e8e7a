//! The search for the best short priority list.

mod climb;
mod edit;
pub mod games;

pub use climb::{Climb, Goal};
pub use edit::MAX_CONDITIONS;
