//! The search for the best short priority list, as a kind of run.

mod builder;
mod settings;
mod steps;

pub use builder::Discover;
pub use steps::KIND;
pub(super) use steps::open;
