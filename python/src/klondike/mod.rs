//! Klondike for Python.

mod decisions;
mod episode;
mod game;
mod moves;
mod strategy;
mod view;

pub use decisions::record_decisions;
pub use episode::{action_names, klondike_environment};
pub use game::{Game, Solution, restore_game};
pub use moves::Move;
pub use view::View;
