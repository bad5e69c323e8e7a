//! What the runner asks of an experiment.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Deal, Deals, Log, Totals};
use crate::catalog::Attachments;

/// Work that is done once for every deal.
///
/// It is `'static` because an interrupted run returns without waiting for its threads.
pub(crate) trait Study: Send + Sync + 'static {
    /// What one thread keeps between deals, such as built strategies. It must not affect results.
    type Worker;
    /// Integers only, so that totals do not depend on how the deals were split.
    type Tally: Clone + Send + 'static;

    /// Called on each thread. An error refuses the run before anything is written.
    fn worker(&self) -> Result<Self::Worker, String>;

    fn empty_tally(&self) -> Self::Tally;

    /// Adds the tally of the deals that come directly after those of `total`.
    fn merge(&self, total: &mut Self::Tally, later: &Self::Tally);

    /// Plays one deal with every entrant. Every deal gives the same number of rows.
    ///
    /// An error ends the run. A strategy's failure is not one: see [`Log::failed`].
    fn play(
        &self,
        worker: &mut Self::Worker,
        deal: &Deal<'_>,
        tally: &mut Self::Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String>;

    /// How messages name the entrant that was given to [`Log::begin`].
    fn entrant_name(&self, _entrant: usize) -> Option<String> {
        None
    }
}

/// A study that can be kept in a run folder, and so resumed, sharded, merged and verified.
///
/// The serialised forms of `Settings` and `Tally` are part of the folder's format.
pub(crate) trait Recorded: Study<Tally: Serialize + DeserializeOwned> {
    /// The `kind` in `run.toml`.
    const KIND: &'static str;
    /// The name of the per-deal CSV.
    const ROWS_FILE: &'static str;
    /// Raised when a release may give other rows for the same settings. Revisions never mix.
    const REVISION: Option<u32> = None;

    /// The `[study]` table of `run.toml`: all that results depend on, apart from the deals.
    /// A `u64` field needs `#[serde(with = "runner::wide_integer")]`.
    type Settings: Serialize + DeserializeOwned;

    fn settings(&self) -> Self::Settings;

    /// The first line of the per-deal CSV, without its line end.
    fn header(&self, deals: &Deals) -> String;

    /// The other files of the folder, by name. Only `timing.csv` may depend on `totals.timing`.
    fn summaries(&self, totals: &Totals<Self::Tally>) -> Vec<(&'static str, Vec<u8>)>;

    /// The words after `cardlab` that repeat the run. See [`Deals::arguments`].
    fn command(&self, deals: &Deals) -> Vec<String>;

    /// The words after `cardlab` that show an entrant's game. The runner adds the deal.
    fn replay_command(&self, _entrant: usize) -> Option<Vec<String>> {
        None
    }

    /// The files that the settings name, to be stored in the folder.
    fn attachments(&self) -> Option<&Attachments> {
        None
    }

    /// The strategies that start another program. Only [`Study::worker`] may start them.
    fn programs(&self) -> Vec<String> {
        Vec::new()
    }

    /// The first count of deals above `played` at which the stopping rule looks, if there is one.
    fn next_look(&self, _played: u64) -> Option<u64> {
        None
    }

    /// At a look: why the run may stop here, if it may.
    fn reason_to_stop(&self, _totals: &Totals<Self::Tally>) -> Option<String> {
        None
    }

    /// Whether a row stored by another revision is consistent with this revision's.
    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        stored == fresh
    }
}
