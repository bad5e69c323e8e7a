//! Reviews and trainings, as kinds of run.

mod review;
pub mod training;

use cardlab_lab::Registry;
use cardlab_lab::experiment::kind::opener;
pub use review::Review;
pub use training::Train;

/// Adds reviews and trainings to a registry that has Klondike.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_kind(opener::<review::Reviewing>())
        .with_kind(training::opener())
}
