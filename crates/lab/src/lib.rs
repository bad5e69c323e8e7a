//! All that an experiment needs but the game: statistics, the runner, run folders and reports.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

#![allow(
    missing_docs,
    reason = "many items are public only for the other crates"
)]

pub mod experiment;
pub mod external;
pub mod findings;
pub mod game;
pub mod grid;
#[cfg(feature = "report")]
mod report;
pub mod runner;
pub mod sequential;
pub mod stats;

pub use experiment::registry::Registry;
