//! Describes experiments, runs them, and reads their results.
//!
//! An experiment is a [`Tournament`] or a [`Tuning`] of any game, or one that belongs to a game,
//! such as [`klondike::Solve`](crate::klondike::Solve). A [`Runner`] plays it in memory or into a
//! run folder, and gives its [`Results`].
//!
//! ```
//! use cardlab::Registry;
//! use cardlab::experiment::{Deals, Runner, Tournament};
//!
//! let tournament = Tournament::new("klondike", Deals::seeds(0..200)?)
//!     .with_strategies(["greedy", "heuristic"])
//!     .with_option("rules", ["draw3"]);
//! let results = Runner::new(Registry::builtin()).run(&tournament)?;
//! for test in results.pairs() {
//!     println!("{} minus {} in {}: {}", test.a, test.b, test.metric, test.difference);
//! }
//! # Ok::<(), cardlab::experiment::Error>(())
//! ```

pub use cardlab_core::{Named, Reason, Refusal};
#[cfg(feature = "report")]
pub use cardlab_lab::experiment::Report;
pub use cardlab_lab::experiment::{
    Comparison, Deals, Error, Estimate, Experiment, FailedGame, Interval, PairedTest, Progress,
    Results, Row, Rows, Runner, Shard, Standing, StopRule, Tournament, Tuning, Verified, compare,
};
