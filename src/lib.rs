//! An experiment harness for card-game strategy research.
//!
//! Implement [`klondike::Strategy`] or [`ponte::Strategy`], or a whole [`game::Game`], and add it to
//! a [`Registry`]. Give that to an [`experiment::Runner`], or to `cli::main` for the whole command
//! line.
//!
//! The default features are `cli`, for the command line and the terminal game, and `report`, for
//! HTML reports and their plots.

// The shipped strategies import `cardlab::...`, exactly as a user's would.
extern crate self as cardlab;

pub mod arena;
pub mod cards;
pub mod catalog;
#[cfg(feature = "cli")]
pub mod cli;
pub mod experiment;
pub mod game;
pub mod klondike;
pub mod ponte;
pub mod sequential;
pub mod stats;

mod registry;
#[path = "../strategies/mod.rs"]
mod strategies;

pub use registry::Registry;

#[cfg(doctest)]
#[doc = include_str!("../docs/writing-a-strategy.md")]
struct WritingAStrategy;

#[cfg(doctest)]
#[doc = include_str!("../docs/arena.md")]
struct TheArena;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ExperimentsFromRust;
