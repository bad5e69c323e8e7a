//! What a run folder asks of a study.

use cardlab_core::catalog::Attachments;

use super::{Deals, Study, Totals};

/// The format of new run folders. Every earlier one, from 1, is still read and resumed.
pub const FORMAT: u32 = 2;

/// A study that can be kept in a run folder, and so resumed, sharded, merged and verified.
///
/// The serialised forms of its settings and its tally are part of the folder's format.
pub trait Recorded: Study {
    /// The `[study]` table of `run.toml`: all that results depend on, apart from the deals.
    /// A `u64` field needs `#[serde(with = "runner::wide_integer")]`.
    fn stored_settings(&self) -> Result<toml::Table, toml::ser::Error>;

    /// Reads a checkpoint's tally, which an earlier release may have written in another shape.
    fn read_tally(&self, stored: serde_json::Value) -> serde_json::Result<Self::Tally>;

    /// The first line of the per-deal CSV, without its line end.
    fn header(&self, deals: &Deals) -> String;

    /// The other files of the folder, by name. Only `timing.csv` may depend on `totals.timing`.
    fn summaries(&self, totals: &Totals<Self::Tally>) -> Vec<(&'static str, Vec<u8>)>;

    /// The words after `cardlab` that repeat the run, or none if no command can. See [`Deals::arguments`].
    fn command(&self, deals: &Deals) -> Vec<String>;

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
