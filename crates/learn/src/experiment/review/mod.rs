//! Reviewing a tournament: which of its losses were bad luck, and which moves cost the most.

mod builder;
mod kind;
#[cfg(feature = "report")]
mod report;
mod settings;
mod study;
mod summaries;
mod tables;
mod tally;

pub use builder::Review;
pub(crate) use study::Reviewing;
