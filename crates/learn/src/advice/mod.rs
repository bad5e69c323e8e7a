//! What to play here: each move with its chance to win, from only what the player can see.

mod advisor;
mod estimates;
mod ranking;

pub use advisor::Advisor;
pub(super) use estimates::Knowledge;
pub use ranking::Advice;
