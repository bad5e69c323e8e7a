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
//!
//! [`Runner::on_progress`] can cancel a run. One in a folder then gives its results so far:
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use cardlab::Registry;
//! use cardlab::experiment::{Deals, Runner, Tournament};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path().join("long");
//! let mut runner = Runner::new(Registry::builtin()).on_progress(|progress| match progress.done {
//!     0..1000 => ControlFlow::Continue(()),
//!     _ => ControlFlow::Break(()),
//! });
//! let long = Tournament::new("klondike", Deals::seeds(0..1_000_000_000)?);
//! assert!(!runner.run_into(&long, &folder)?.is_complete());
//!
//! for row in runner.open(&folder)?.rows()?.take(3) {
//!     let row = row?;
//!     println!("{}: {:?} cards", row.text("entrant")?, row.get::<u8>("foundation")?);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use cardlab_core::{Named, Reason, Refusal};
#[cfg(feature = "report")]
pub use cardlab_lab::experiment::Report;
pub use cardlab_lab::experiment::{
    Comparison, Deals, Error, Estimate, Experiment, FailedGame, Interval, PairedTest, Progress,
    Results, Row, Rows, Runner, Shard, Standing, StopRule, Tournament, Tuning, Verified, compare,
};
