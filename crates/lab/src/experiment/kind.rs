//! What a kind of run provides, to be played, sharded, resumed, merged, verified and shown.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::Attachments;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use super::any_kind::{Played, in_memory};
use super::registry::Registry;
pub use super::results::RowLayout;
use crate::findings::Findings;
use crate::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use crate::stats::StopRule;

/// A run that plays each deal once, independently of the others.
///
/// The serialised forms of its settings and its tally are part of the run folder's format.
pub trait Kind: Send + Sync + Sized + 'static {
    const SCHEMA: Schema;
    /// What one thread keeps between deals, such as built strategies. It must not affect results.
    type Worker: 'static;
    /// Integers only, so that totals do not depend on how the deals were split.
    type Tally: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// All that results depend on, apart from the deals. `run.toml` holds it as `[study]`.
    /// A `u64` field needs `#[serde(with = "runner::wide_integer")]`.
    fn settings(&self) -> impl Serialize;

    /// The run with the [settings](Folder::settings) of a folder. It must start no other program.
    fn restore(folder: &Folder, registry: &Registry) -> Result<Self, Error>;

    /// The words after `cardlab` that repeat the run, or none if no command can. See [`Deals::arguments`].
    fn command(&self, deals: &Deals) -> Vec<String>;

    /// Called on each thread. An error refuses the run before anything is written.
    fn worker(&self) -> Result<Self::Worker, String>;

    /// The first line of the per-deal CSV, without its line end.
    fn header(&self, deals: &Deals) -> String;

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

    fn empty_tally(&self) -> Self::Tally;

    /// Adds the tally of the deals that come directly after those of `total`.
    fn merge(&self, total: &mut Self::Tally, later: &Self::Tally);

    /// Whether a tally from a folder has the shape that the settings call for.
    fn fits(&self, _tally: &Self::Tally) -> bool {
        true
    }

    /// The files that the settings name, to be stored in the folder.
    fn attachments(&self) -> Option<&Attachments> {
        None
    }

    /// The strategies that start another program. Only [`Kind::worker`] may start them.
    fn programs(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why this build cannot play the run, though it can show its results.
    fn why_unplayable(&self) -> Option<String> {
        None
    }

    fn stop_rule(&self) -> Option<StopRule> {
        None
    }

    /// Why the stopping rule ends the run at these totals, if it does.
    fn reason_to_stop(&self, _totals: &Totals<Self::Tally>) -> Option<String> {
        None
    }

    /// Whether a row stored by another [revision](Schema::revision) is consistent with this one's.
    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        stored == fresh
    }

    /// How messages name the entrant that was given to [`Log::begin`].
    fn entrant_name(&self, _entrant: usize) -> Option<String> {
        None
    }

    /// For each entrant that [`Kind::play_alone`] takes: the number given to [`Log::begin`] while
    /// its strategy thinks. Entrants that share their games share a number.
    fn clocks(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Plays `decks` with one quick entrant only, to time it undisturbed. It must not affect results.
    ///
    /// Returns the work done, in deals of the run. `None` if a game failed, or if the entrant must
    /// not play extra games.
    fn play_alone(
        &self,
        _worker: &mut Self::Worker,
        _entrant: usize,
        _decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        Ok(None)
    }

    /// Adds the folder's other files, and what a reader is shown. Of the files, only `timing.csv`
    /// may depend on `totals.timing`.
    fn findings(&self, totals: &Totals<Self::Tally>, out: &mut Findings);

    fn row_layout(&self) -> RowLayout<'_>;

    /// The strategy that failed the first failed game, if that was not the entrant's own.
    fn failed_opponent(&self, _totals: &Totals<Self::Tally>) -> Option<String> {
        None
    }

    /// The words after `cardlab` that show the first failed game. The deal is added to them.
    fn replay_command(&self, _totals: &Totals<Self::Tally>) -> Option<Vec<String>> {
        None
    }
}
