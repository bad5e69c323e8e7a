//! Ponte for Python. A move is a card's name.

mod episode;
mod game;
mod view;

pub use episode::ponte_environment;
pub use game::{PonteGame, ponte_odds, restore_ponte_game};
pub use view::PonteView;
