//! Klondike in experiments: as a game of tournaments and tunings, solving many deals, and
//! searching for a priority list.

mod ceiling;
pub mod discovery;
pub mod entrant;
mod format1;
pub mod game;
mod options;
pub mod solving;

use cardlab_lab::Registry;
pub use discovery::Discover;
pub use entrant::KlondikeEntrant;
pub use game::Klondike;
pub use solving::Solve;

/// Adds Klondike, with its arena policies but no strategy, and its kinds of run.
pub fn register(registry: Registry) -> Registry {
    let mut registry = registry
        .with_game(Klondike::default(), [])
        .with_kind::<solving::Solving>()
        .with_search(discovery::KIND, discovery::open)
        .with_upgrade(format1::upgrade);
    crate::priorities::accept_files(registry.parts_mut::<Klondike>().1);
    registry
}
