//! The driver of searches, such as a tuning or a training. Each step of a search depends on the
//! last, and a paired test on fresh deals ends it.
//!
//! A kind of search implements [`Steps`], and builds a [`Search`] for a new run and for a run
//! folder. The driver adds threads, progress, checkpoints, resume, verify, text and the report.

mod driver;
mod findings;
mod session;

use std::path::Path;

pub use findings::{add_test, outcome, show_curve, show_gain};
use serde_json::Value as Json;
pub use session::{Session, WithinStage};

use crate::findings::Findings;
use crate::runner::{Error, Folder, RunDescription, SeedRange};

/// A search that has taken no step yet.
pub struct Search {
    pub description: RunDescription,
    /// The files of a finished run, which `verify` compares.
    pub files: &'static [&'static str],
    /// The programs that playing would start, or why this build cannot play it.
    pub programs: Result<Vec<String>, String>,
    /// The settings with which a new search goes on from the one in this folder.
    pub settings_to_go_on: fn(&Path) -> String,
    pub steps: Box<dyn Steps>,
}

/// The state of a search, and how it advances.
pub trait Steps: Send + Sync {
    /// The state for the checkpoint, as an object. The keys `snapshot` and `first_failure` are the
    /// driver's. Keep floats out of it: JSON may not give them back exactly.
    fn state(&self) -> serde_json::Result<Json>;

    /// State that is too large for the checkpoint. [`Session::snapshot`] gives it back.
    fn snapshot(&self) -> Option<Vec<u8>> {
        None
    }

    /// Goes back to a [state](Steps::state) that `folder` holds. Builds no strategy.
    fn restore(&mut self, state: Json, folder: &Folder) -> Result<(), Error>;

    /// Makes ready to play, or refuses to. A new run has no folder yet.
    fn prepare(&mut self, session: &mut Session<'_>) -> Result<(), Error>;

    /// What the progress bar says during the next step.
    fn status(&self) -> String;

    /// Takes one step, and returns the deals of the budget that it spent: at least one. On an
    /// error, such as an interruption, it must leave the state as it was.
    fn step(&mut self, session: &mut Session<'_>) -> Result<u64, Error>;

    /// Plays the [final test](Session::test), and keeps its result in the state.
    fn test(&mut self, session: &mut Session<'_>) -> Result<(), Error>;

    /// Whether the state has the final test, which completes the run.
    fn is_tested(&self) -> bool;

    /// Adds its files, and what a reader is shown. [`add_test`], [`show_gain`] and [`show_curve`]
    /// add what every search has.
    fn findings(&self, out: &mut Findings);

    /// How to use the result of the finished search in `folder`.
    fn hint(&self, folder: &Path) -> Option<String>;
}

pub const MAX_TEST_DEALS: u64 = 10_000_000_000;

/// The 1 to [`MAX_TEST_DEALS`] deals of a final test. They lie below every training seed, and far
/// above those of an ordinary tournament.
pub fn test_seeds(count: u64) -> SeedRange {
    SeedRange::new(1 << 39, count).expect("the limits keep the seeds in range")
}
