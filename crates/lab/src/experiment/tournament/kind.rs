//! A tournament in a run folder, and its results.

use cardlab_core::Reason;
use cardlab_core::cards::Deck;
use cardlab_core::catalog::Attachments;
use serde::Serialize;

use super::play::Worker;
use super::run::TournamentRun;
use super::scoreboard::Scoreboard;
use super::seating::Schedule;
use super::settings::TournamentSettings;
use super::tally::Tally;
use super::{columns, findings};
use crate::experiment::kind::Kind;
use crate::experiment::labels::distinct;
use crate::experiment::registry::Registry;
use crate::experiment::results::RowLayout;
use crate::findings::Findings;
use crate::game::Role;
use crate::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use crate::stats::{Evidence, StopRule};

impl TournamentRun {
    pub(crate) fn scoreboard<'a>(&'a self, totals: &'a Totals<Tally>) -> Scoreboard<'a> {
        Scoreboard {
            settings: &self.settings,
            totals,
            pairs: &self.pairs,
            clocks: &self.clocks,
            schedule: self.schedule.as_ref(),
        }
    }

    /// The options that all entrants share, in words.
    pub(crate) fn conditions(&self) -> Vec<String> {
        findings::conditions(&self.settings, |option| self.is_default(option))
    }

    /// The options in a figure's subtitle: always the rules and the sight, and the passive options
    /// only if it shows a cost.
    pub fn figure_conditions(&self, is_cost: bool) -> Vec<String> {
        let mut settings = self.settings.clone();
        settings
            .options
            .retain(|option| is_cost || option.role != Role::Passive);
        let options = settings.options_as_written().into_iter();
        let varying = options.filter(|option| option.role == Role::Swept && option.varies());
        let is_left_out =
            |option: &str| !["rules", "sight"].contains(&option) && self.is_default(option);
        (varying.map(|option| format!("{} as labelled", option.name)))
            .chain(findings::conditions(&settings, is_left_out))
            .collect()
    }
}

impl Kind for TournamentRun {
    const SCHEMA: Schema = Schema {
        kind: "tournament",
        rows_file: "games.csv",
        revision: None,
    };
    type Worker = Worker;
    type Tally = Tally;

    fn settings(&self) -> impl Serialize {
        &self.settings
    }

    fn worker(&self) -> Result<Worker, String> {
        self.build_tables()
    }

    #[inline]
    fn play(
        &self,
        worker: &mut Worker,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        self.play_deal(worker, deal, tally, log)
    }

    fn play_alone(
        &self,
        worker: &mut Worker,
        entrant: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        self.play_timed(worker, entrant, decks)
    }

    fn empty_tally(&self) -> Tally {
        let settings = &self.settings;
        Tally::new(
            settings.entrants.len(),
            self.pairs.len(),
            settings.metrics.len(),
        )
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        total.merge(later);
    }

    fn entrant_name(&self, clock: usize) -> Option<String> {
        let shared = || self.clocks.iter().position(|&other| other == clock);
        let entrants = &self.settings.entrants;
        let entrant = entrants.get(clock).or_else(|| entrants.get(shared()?))?;
        Some(entrant.label.clone())
    }

    fn clocks(&self) -> Vec<usize> {
        match self.skips_refused {
            true => Vec::new(),
            false => self.clocks.clone(),
        }
    }

    fn fits(&self, tally: &Tally) -> bool {
        tally.has_shape_of(&self.empty_tally())
    }

    fn header(&self, deals: &Deals) -> String {
        columns::row_columns(&self.settings, self.description(), deals.are_named()).join(",")
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        findings::add(self, totals, out);
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        self.run_command(deals)
    }

    fn attachments(&self) -> Option<&Attachments> {
        Some(&self.attachments)
    }

    fn programs(&self) -> Vec<String> {
        let seats = self.tables().iter().flat_map(|table| &table.seats);
        distinct(
            seats
                .filter(|seat| seat.runs_program)
                .map(|seat| seat.spec.to_string()),
        )
    }

    fn stop_rule(&self) -> Option<StopRule> {
        self.settings.stop
    }

    fn reason_to_stop(&self, totals: &Totals<Tally>) -> Option<String> {
        let (settings, board) = (&self.settings, self.scoreboard(totals));
        let metric = settings.rank_index();
        let evidence = Evidence {
            samples: (0..settings.entrants.len())
                .filter_map(|entrant| board.sample(entrant, metric))
                .collect(),
            pairs: board.deciding_pairs(),
        };
        let score = if settings.rank_metric().name == "won" {
            "win rate"
        } else {
            "mean"
        };
        settings.stop?.reason(&evidence, score)
    }

    fn restore(folder: &Folder, registry: &Registry) -> Result<TournamentRun, Error> {
        let settings: TournamentSettings = folder.settings()?;
        if settings.entrants.is_empty() || settings.metrics.is_empty() {
            return Err(folder.damaged_manifest("it has no entrant or no metric"));
        } else if !Schedule::fits(&settings) {
            return Err(folder.damaged_manifest("its entrants do not fit its seats"));
        }
        let game = registry.game(&settings.game).ok();
        // A published folder may lack its attachments, and still has results to show.
        Ok(match folder.attachments() {
            Ok(attachments) => TournamentRun::new(settings, game, attachments),
            Err(error) => {
                let mut tournament = TournamentRun::new(settings, game, Attachments::stored([]));
                tournament.lineup = Err(Reason::Damaged.refuse(error.to_string()));
                tournament
            }
        })
    }

    fn why_unplayable(&self) -> Option<String> {
        self.lineup.as_ref().err().map(ToString::to_string)
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let settings = &self.settings;
        let entrants = settings
            .entrants
            .iter()
            .map(|entrant| (entrant.label.clone(), entrant.strategy.clone()));
        let mut metrics: Vec<&str> = settings
            .metrics
            .iter()
            .map(|metric| &*metric.name)
            .collect();
        metrics.swap(0, settings.rank_index());
        metrics.push("end");
        let mut layout = RowLayout::new(Self::SCHEMA.rows_file, entrants.collect(), metrics);
        if self
            .description()
            .is_none_or(|game| game.row_columns.is_none())
        {
            for column in columns::row_columns(settings, None, true) {
                let unit = columns::row_unit(settings, &column);
                layout.units.push((column, unit));
            }
        }
        if let Some(schedule) = &self.schedule {
            schedule.adapt_row_layout(settings, self.description(), &mut layout);
        }
        layout
    }

    fn replay_command(&self, totals: &Totals<Tally>) -> Option<Vec<String>> {
        let start = self.replay_start(totals.failures.first.as_ref()?.entrant)?;
        Some(
            [
                start,
                totals.tally.replay_arguments.clone().unwrap_or_default(),
            ]
            .concat(),
        )
    }

    fn failed_opponent(&self, totals: &Totals<Tally>) -> Option<String> {
        totals.tally.failed_opponent.clone()
    }
}
