//! A Klondike tournament: every entrant plays every deal.

mod entrants;
mod play;
mod settings;
mod summaries;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use entrants::Request;
pub(crate) use settings::{Entrant, Settings};
pub(crate) use tally::Tally;

use crate::Registry;
use crate::catalog::{Attachments, Spec, StrategyError};
use crate::klondike::{Setup, Storage};
use crate::runner::{Deals, Recorded, Totals};
use crate::stats;
use crate::studies::differences::Tabulated;

const HEADER: &str = "seed,rules,sight,strategy,arena,slots,won,foundation,moves,end,\
    collisions,reallocations,cards_moved,deck";

pub(crate) struct Tournament {
    registry: Arc<Registry>,
    settings: Settings,
    attachments: Attachments,
    teams: Vec<Team>,
    pairs: Vec<(usize, usize)>,
    /// Each entrant's cells from `rules` to `slots`, with a comma on either side.
    row_starts: Vec<Vec<u8>>,
}

/// The entrants that differ only in their arena. They share each game, which is thought once.
struct Team {
    entrants: Range<usize>,
    setup: Setup,
    spec: Spec,
    storages: Vec<Storage>,
    runs_program: bool,
}

impl Tournament {
    /// Reads the strategies' files from disk. No strategy is built yet.
    pub(crate) fn new(
        request: &Request,
        registry: &Arc<Registry>,
    ) -> Result<Tournament, StrategyError> {
        let mut attachments = Attachments::from_disk();
        let settings = request.settings(registry.klondike(), &mut attachments)?;
        Tournament::from_settings(settings, registry, attachments)
    }

    pub(crate) fn from_settings(
        settings: Settings,
        registry: &Arc<Registry>,
        mut attachments: Attachments,
    ) -> Result<Tournament, StrategyError> {
        let catalog = registry.klondike();
        let mut teams = Vec::new();
        for entrants in settings.teams() {
            let members = &settings.entrants[entrants.clone()];
            let setup = members[0].setup();
            let spec = catalog.parse(&members[0].strategy, setup, &mut attachments)?;
            let storages = members
                .iter()
                .map(Entrant::storage)
                .collect::<Result<_, _>>();
            teams.push(Team {
                entrants,
                setup,
                runs_program: catalog.runs_command(&spec),
                spec,
                storages: storages.map_err(|error| StrategyError::new(error.to_string()))?,
            });
        }
        Ok(Tournament {
            registry: registry.clone(),
            attachments,
            teams,
            pairs: settings.pairs(),
            row_starts: settings.entrants.iter().map(play::row_start).collect(),
            settings,
        })
    }

    /// The entrant behind a number that was given to `Log::begin`.
    fn entrant_on_clock(&self, clock: usize) -> Option<&Entrant> {
        let entrants = &self.settings.entrants;
        let team = || self.teams.get(clock - entrants.len());
        (entrants.get(clock)).or_else(|| team().map(|team| &entrants[team.entrants.start]))
    }
}

impl Recorded for Tournament {
    const KIND: &'static str = "tournament";
    const ROWS_FILE: &'static str = "games.csv";
    type Settings = Settings;

    fn settings(&self) -> Settings {
        self.settings.clone()
    }

    fn header(&self, _: &Deals) -> String {
        HEADER.to_owned()
    }

    fn summaries(&self, totals: &Totals<Tally>) -> Vec<(&'static str, Vec<u8>)> {
        summaries::files(&self.settings, totals)
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        [
            vec!["run".to_owned()],
            self.settings.arguments(),
            deals.arguments(),
        ]
        .concat()
    }

    fn replay_command(&self, entrant: usize) -> Option<Vec<String>> {
        let arguments = self.settings.arguments_of(self.entrant_on_clock(entrant)?);
        Some([vec!["replay".to_owned()], arguments].concat())
    }

    fn attachments(&self) -> Option<&Attachments> {
        Some(&self.attachments)
    }

    fn programs(&self) -> Vec<String> {
        let external = self.teams.iter().filter(|team| team.runs_program);
        settings::distinct(external.map(|team| team.spec.to_string()))
    }

    fn next_look(&self, played: u64) -> Option<u64> {
        self.settings.stop.and_then(|_| stats::next_look(played))
    }

    fn reason_to_stop(&self, totals: &Totals<Tally>) -> Option<String> {
        let evidence = totals.tally.evidence(&self.settings);
        self.settings.stop?.reason(&evidence, "win rate")
    }
}

impl Tabulated for Tournament {
    const METRICS: &[&str] = &[
        "won",
        "foundation",
        "moves",
        "end",
        "collisions",
        "reallocations",
        "cards_moved",
    ];

    fn entrants(settings: &Settings) -> Vec<(String, String)> {
        let names = |of: &Entrant| (of.label.clone(), of.strategy.clone());
        settings.entrants.iter().map(names).collect()
    }
}
