//! Checks that strategies still play as they did, in a tournament that kept no rows.

use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use cardlab_core::words::printable;

use super::settings::Settings;
use super::study::TournamentStudy;
use super::tally::EntrantTally;
use crate::experiment::kind::{Played, in_memory};
use crate::experiment::registry::Registry;
use crate::experiment::results::Results;
use crate::experiment::stepwise::WithinStage;
use crate::runner::{Deals, Error, Watcher};

/// Some entrants of a one-player game, and the totals that their games must give again.
#[derive(Clone, Debug)]
pub struct RecordedTotals {
    settings: Settings,
    attachments: Attachments,
    /// `None` for an entrant whose games may have been decided by the clock.
    totals: Vec<Option<EntrantTally>>,
}

/// Their games, ready to be played again.
pub struct Replay {
    study: Arc<TournamentStudy>,
    deals: Deals,
    totals: Vec<EntrantTally>,
}

impl RecordedTotals {
    /// `None` if the results are not a tournament's.
    pub fn of(results: &Results) -> Option<RecordedTotals> {
        let Played { study, totals } = results.summary_as::<Played<TournamentStudy>>()?;
        let repeatable = |tally: &EntrantTally| {
            (tally.failures == 0 || totals.failures.are_reproducible()).then(|| tally.clone())
        };
        Some(RecordedTotals {
            settings: study.settings.clone(),
            attachments: study.attachments.clone(),
            totals: totals.tally.entrants.iter().map(repeatable).collect(),
        })
    }

    /// The games of these entrants, on the `deals` that the tournament finished.
    pub fn replay(&self, entrants: &[usize], deals: Deals, registry: &Registry) -> Replay {
        let mut settings = self.settings.clone();
        let checked = |&at: &usize| Some((settings.entrants[at].clone(), self.totals[at].clone()?));
        let (entrants, totals) = entrants.iter().filter_map(checked).unzip();
        settings.entrants = entrants;
        let game = registry.game(&settings.game).ok();
        let study = TournamentStudy::new(settings, game, self.attachments.clone());
        Replay {
            study: Arc::new(study),
            deals,
            totals,
        }
    }
}

impl Replay {
    pub(crate) fn check(&self, threads: usize, watcher: &mut dyn Watcher) -> Result<(), Error> {
        watcher.begin("checking the strategies", 0, self.deals.count());
        let watcher = &mut WithinStage(watcher);
        let now = in_memory(&self.study, &self.deals, threads, watcher)?;
        let settings = &self.study.settings;
        let tallies = self.totals.iter().zip(&now.tally.entrants);
        for (entrant, (then, now)) in settings.entrants.iter().zip(tallies) {
            let mut series = then.metrics.iter().zip(&now.metrics);
            if let Some(metric) = series.position(|(then, now)| then.moments != now.moments) {
                return Err(Error::Differs(printable(&format!(
                    "{} now has other totals of {} than in the tournament, so the strategy has \
                     changed; give the one that played, or make the tournament again",
                    entrant.label, settings.metrics[metric].name
                ))));
            }
        }
        Ok(())
    }
}
