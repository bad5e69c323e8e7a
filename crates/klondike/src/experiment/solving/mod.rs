//! Solving many deals: the ceiling on any strategy's results.

mod builder;
mod findings;
mod kind;
mod positions;
mod study;
mod tally;

pub use builder::Solve;
pub use study::{Question, Solving, parse_objective};
