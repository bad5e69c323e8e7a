//! What the runner asks of an experiment.

use cardlab_core::cards::Deck;
use serde::Serialize;

use super::{Deal, Log};

/// Work that is done once for every deal.
///
/// It is `'static` because an interrupted run returns without waiting for its threads.
pub trait Study: Send + Sync + 'static {
    /// What one thread keeps between deals, such as built strategies. It must not affect results.
    type Worker: 'static;
    /// Integers only, so that totals do not depend on how the deals were split.
    type Tally: Serialize + Send + 'static;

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

    /// For each entrant that [`Study::play_alone`] takes, from 0: the number given to
    /// [`Log::begin`] while its strategy thinks. That is its own, unless it shares its games.
    fn clocks(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Plays `decks` with one entrant only, so that the runner can time it undisturbed.
    ///
    /// It is called for quick entrants that run in this process, with deals of the run, and must
    /// not affect results. It returns how many deals of the run take as much of the entrant's work
    /// as this did, or `None` if a game failed or the entrant must not play extra games.
    fn play_alone(
        &self,
        _worker: &mut Self::Worker,
        _entrant: usize,
        _decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        Ok(None)
    }
}
