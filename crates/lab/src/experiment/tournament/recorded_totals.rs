//! Checks that strategies still play as they did, in a tournament that kept no rows.

use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use cardlab_core::words::printable;

use super::run::TournamentRun;
use super::settings::TournamentSettings;
use super::tally::EntrantTally;
use crate::experiment::kind::{Played, in_memory};
use crate::experiment::plan::Plan;
use crate::experiment::registry::Registry;
use crate::experiment::results::Results;
use crate::experiment::stepwise::WithinStage;
use crate::runner::{Deals, Error};

/// Some entrants of a one-player game, and the totals that their games must give again.
#[derive(Clone, Debug)]
pub struct RecordedTotals {
    settings: TournamentSettings,
    attachments: Attachments,
    /// `None` for an entrant whose games may have been decided by the clock.
    totals: Vec<Option<EntrantTally>>,
}

impl RecordedTotals {
    /// `None` if the results are not a tournament's.
    pub fn of(results: &Results) -> Option<RecordedTotals> {
        let Played {
            kind: tournament,
            totals,
        } = results.summary_as::<Played<TournamentRun>>()?;
        let repeatable = |tally: &EntrantTally| {
            (tally.failures == 0 || totals.failures.are_reproducible()).then(|| tally.clone())
        };
        Some(RecordedTotals {
            settings: tournament.settings.clone(),
            attachments: tournament.attachments.clone(),
            totals: totals.tally.entrants.iter().map(repeatable).collect(),
        })
    }

    /// Makes `plan` refuse to play unless these entrants still get their totals on the `deals`
    /// that the tournament finished.
    pub fn check_before(
        &self,
        plan: Plan,
        entrants: &[usize],
        deals: Deals,
        registry: &Registry,
    ) -> Plan {
        let mut settings = self.settings.clone();
        let checked = |&at: &usize| Some((settings.entrants[at].clone(), self.totals[at].clone()?));
        let (entrants, totals): (_, Vec<_>) = entrants.iter().filter_map(checked).unzip();
        settings.entrants = entrants;
        let game = registry.game(&settings.game).ok();
        let again = Arc::new(TournamentRun::new(settings, game, self.attachments.clone()));
        plan.after(move |launch| {
            (launch.watcher).begin("checking the strategies", 0, deals.count());
            let watcher = &mut WithinStage(launch.watcher);
            let now = in_memory(&again, &deals, launch.threads, watcher)?.tally;
            let tallies = totals.iter().zip(&now.entrants);
            for (entrant, (then, now)) in again.settings.entrants.iter().zip(tallies) {
                let mut series = then.metrics.iter().zip(&now.metrics);
                if let Some(metric) = series.position(|(then, now)| then.moments != now.moments) {
                    return Err(Error::Differs(printable(&format!(
                        "{} now has other totals of {} than in the tournament, so the strategy has \
                         changed; give the one that played, or make the tournament again",
                        entrant.label, again.settings.metrics[metric].name
                    ))));
                }
            }
            Ok(())
        })
    }
}
