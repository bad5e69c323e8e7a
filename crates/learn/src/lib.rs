//! Klondike's trained players and their training, and the advice and reviews that they give.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

mod advice;
pub mod review;
#[allow(missing_docs)]
pub mod trained;

pub use advice::{Advice, Advisor};
pub use trained::{LearnedPlayers, learned_entry, nearest_network, reflex_entry};
