//! Solving many deals: the ceiling on any strategy's results.

mod builder;
mod kind;
mod positions;
#[cfg(feature = "report")]
mod report;
mod study;
mod summaries;
mod tally;
mod text;

pub use builder::Solve;
pub use study::{Question, Solving, parse_objective};
