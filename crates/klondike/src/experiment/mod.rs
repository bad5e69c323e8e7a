//! Klondike in experiments: as a game of tournaments and tunings, and solving many deals.

mod ceiling;
pub mod entrant;
mod format1;
pub mod game;
mod options;
pub mod solving;

use cardlab_lab::Registry;
pub use entrant::KlondikeEntrant;
pub use game::Klondike;
pub use solving::Solve;

/// Adds Klondike, with its arena policies but no strategy, and runs of the solver.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_game(Klondike::default(), [])
        .with_kind::<solving::Solving>()
        .with_upgrade(format1::upgrade)
}
