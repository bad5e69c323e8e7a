//! Solving many deals: the ceiling on any strategy's results.

mod builder;
mod findings;
mod kind;
mod play;
mod tally;

pub use builder::Solve;
pub use play::{Question, Solving, parse_objective};
