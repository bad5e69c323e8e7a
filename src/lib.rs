//! An experiment harness for card-game strategy research.
//!
//! Implement [`klondike::Strategy`] or [`ponte::Strategy`], add it to a [`Registry`], and give that
//! to [`cli::main`] to get the whole command line with your strategy in it.

// The shipped strategies import `cardlab::...`, exactly as a user's would.
extern crate self as cardlab;

pub mod arena;
pub mod cards;
pub mod catalog;
pub mod cli;
pub mod klondike;
pub mod ponte;

mod external;
mod numbers;
mod registry;
mod render;
mod runner;
mod stats;
#[path = "../strategies/mod.rs"]
mod strategies;
mod studies;
#[cfg(test)]
mod tests;
mod text;
mod tui;
mod words;

pub use registry::Registry;

#[cfg(doctest)]
#[doc = include_str!("../docs/writing-a-strategy.md")]
struct WritingAStrategy;

#[cfg(doctest)]
#[doc = include_str!("../docs/arena.md")]
struct TheArena;
