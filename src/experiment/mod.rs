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

pub(crate) mod command;
pub(crate) mod diff;
pub(crate) mod join;
pub(crate) mod kind;
pub(crate) mod labels;
pub(crate) mod registry;
pub(crate) mod results;
pub(crate) mod stepwise;
pub(crate) mod stored;
pub(crate) mod summary_csv;
pub(crate) mod tournament;
pub(crate) mod tuning;

mod compare;
mod differences;
mod figures;
mod progress;
mod ranking;
#[cfg(feature = "report")]
mod report;
mod rows;
mod run;

pub use compare::{Comparison, compare};
pub(crate) use differences::differences_table;
pub use figures::{FailedGame, PairedTest, Standing};
pub use progress::Progress;
#[cfg(feature = "report")]
pub use report::Report;
pub use results::Results;
pub use rows::{Row, Rows};
pub use run::{Experiment, Runner};
pub use tournament::Tournament;
pub use tuning::Tuning;

pub(crate) use run::{Plan, Sealed, check_trust};

pub use crate::runner::{Deals, Error, Shard, Verified};
pub use crate::stats::{Estimate, Interval, StopRule};
