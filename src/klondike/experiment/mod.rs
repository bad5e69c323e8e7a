//! Klondike in experiments: as a game of tournaments and tunings, and the solving of many deals.

#[cfg(feature = "report")]
mod ceiling;
mod entrant;
mod extension;
mod format1;
mod game;
pub(crate) mod solving;

pub(crate) use entrant::KlondikeEntrant;
pub(crate) use game::Klondike;
pub use solving::Solve;
pub(crate) use solving::Solving;
