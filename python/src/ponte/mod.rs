//! Ponte for Python. A move is a card's name.

mod binding;
mod decisions;
mod game;
mod view;

pub use binding::ponte_environment;
pub use decisions::record_ponte_decisions;
pub use game::{PonteGame, ponte_odds, restore_ponte_game};
pub use view::PonteView;
