//! Klondike's own kinds of run: solves, reviews, trainings and discoveries.
//!
//! Here are their settings, tallies and findings. This crate is compiled without optimisation, so
//! every loop over moves or cards belongs in `cardlab-klondike` or `cardlab-learn`.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

mod ceiling;
pub mod discovery;
#[allow(missing_docs)]
mod entrant;
mod format1;
mod review;
#[allow(missing_docs)]
pub mod solving;
pub mod training;

use cardlab_klondike::Klondike;
use cardlab_lab::Registry;
pub use discovery::Discover;
pub use entrant::KlondikeEntrant;
pub use review::{Review, Reviewed};
pub use solving::Solve;
pub use training::Train;

/// Adds these kinds of run, and the reader of Klondike's old folders, to a registry that has Klondike.
pub fn register(mut registry: Registry) -> Registry {
    registry.parts_mut::<Klondike>().0.add_ceiling = ceiling::add_shares;
    registry
        .with_kind::<solving::Solving>()
        .with_kind::<review::Reviewing>()
        .with_search(discovery::KIND, discovery::open)
        .with_search(training::KIND, training::open)
        .with_upgrade(format1::upgrade)
}
