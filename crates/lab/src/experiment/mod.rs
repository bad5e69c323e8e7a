//! Describes experiments, runs them, and reads their results.

pub mod command;
pub mod diff;
pub mod join;
pub mod kind;
pub mod labels;
pub mod registry;
pub mod replay;
pub mod results;
pub mod stepwise;
pub mod tournament;
pub mod tuning;
pub mod upgrade;

mod any_kind;
mod compare;
mod location;
mod per_deal;
mod plan;
mod progress;
#[cfg(feature = "report")]
mod report;
mod rows;
mod run;

pub use compare::{Comparison, compare};
pub use plan::{Experiment, Launch, Plan};
pub use progress::Progress;
#[cfg(feature = "report")]
pub use report::Report;
pub use results::Results;
pub use rows::{Row, Rows};
pub use run::{Runner, check_trust};
pub use tournament::Tournament;
pub use tuning::Tuning;

pub use crate::findings::{FailedGame, Standing};
pub use crate::runner::{Deals, Error, Shard, Verified};
pub use crate::stats::{Estimate, Interval, PairedTest, StopRule};
