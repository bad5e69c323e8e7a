//! Klondike in experiments: as a game of tournaments and tunings, solving many deals, reviews and
//! training.

#[cfg(feature = "report")]
mod ceiling;
mod entrant;
mod extension;
mod format1;
mod game;
mod review;
pub(crate) mod solving;
pub(crate) mod training;

pub(crate) use entrant::KlondikeEntrant;
pub(crate) use game::Klondike;
pub use review::Review;
pub(crate) use review::Reviewing;
pub use solving::Solve;
pub(crate) use solving::Solving;
pub use training::Train;
