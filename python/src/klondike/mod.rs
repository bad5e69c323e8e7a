//! Klondike for Python.

mod advice;
pub mod batched;
mod decisions;
mod episode;
mod game;
mod moves;
mod stoppable;
mod strategy;
mod view;

pub use advice::advise;
pub use decisions::record_decisions;
pub use episode::{action_names, klondike_environment};
pub use game::{Game, Solution, restore_game};
pub use moves::Move;
pub use view::{Choice, View};
