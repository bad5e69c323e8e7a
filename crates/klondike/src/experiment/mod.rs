//! Klondike as a game of tournaments and tunings.

pub mod game;
mod options;

use cardlab_lab::Registry;
pub use game::Klondike;

/// Adds Klondike, with its arena policies but no strategy.
pub fn register(registry: Registry) -> Registry {
    let mut registry = registry.with_game(Klondike::default(), []);
    crate::priorities::accept_files(registry.parts_mut::<Klondike>().1);
    registry
}
