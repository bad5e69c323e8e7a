//! Reviews and trainings, as kinds of run.

mod review;
pub mod training;

use cardlab_lab::Registry;
pub use review::{Review, Reviewed};
pub use training::Train;

/// Adds reviews and trainings to a registry that has Klondike.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_kind::<review::Reviewing>()
        .with_search(training::KIND, training::open)
}
