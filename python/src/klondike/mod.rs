//! Klondike for Python.

mod advice;
mod binding;
mod decisions;
mod game;
mod moves;
mod stoppable;
mod strategy;
mod view;

pub use advice::advise;
pub use binding::{action_names, klondike_environment};
pub use decisions::record_decisions;
pub use game::{Game, Solution, restore_game};
pub use moves::Move;
pub use view::{Choice, View};
