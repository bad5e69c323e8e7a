//! A tournament in a run folder, and its results.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::Attachments;
use serde::Serialize;

use super::play::Worker;
use super::settings::Settings;
use super::study::TournamentStudy;
use super::tally::Tally;
use super::view::View;
use super::{columns, findings};
use crate::experiment::command::{flag, flag_unless, stop_flags};
use crate::experiment::kind::Kind;
use crate::experiment::labels::distinct;
use crate::experiment::registry::Registry;
use crate::experiment::results::RowLayout;
use crate::findings::Findings;
use crate::game::Role;
use crate::runner::{Deal, Deals, Error, Folder, Log, Schema, Totals};
use crate::stats::{Evidence, StopRule};

impl TournamentStudy {
    pub(crate) fn view<'a>(&'a self, totals: &'a Totals<Tally>) -> View<'a> {
        View {
            settings: &self.settings,
            totals,
            pairs: &self.pairs,
            clocks: &self.clocks,
            seats_per_deal: self.extension().seats_per_deal(&self.settings),
            extension: self.extension(),
        }
    }

    fn is_default(&self, option: &str) -> bool {
        let options = self
            .game()
            .map_or(&[][..], |game| &game.description().options);
        let values = self.settings.values(option).join(",");
        options
            .iter()
            .any(|of| of.name == option && of.default == values)
    }

    /// Whether a command can name the entrant, and any opponents of a tuning.
    fn is_on_command_line(&self, entrant: usize) -> bool {
        let Some(game) = self.game() else {
            return false;
        };
        let entrant = &self.settings.entrants[entrant];
        let options = self.settings.all_options(&entrant.options);
        let spec = game.parse(&entrant.strategy, &options, &mut self.attachments.clone());
        let seats = self.tables().first().map_or(&[][..], |table| &table.seats);
        let opponents = seats.iter().filter(|seat| seat.is_opponent);
        let is_known = |spec| game.catalog().is_on_command_line(spec);
        spec.as_ref().is_ok_and(is_known)
            && opponents.map(|seat| &seat.spec).all(is_known)
            && game
                .extension()
                .is_on_command_line(&options, &self.attachments)
    }

    /// A flag that only repeats a default, but that a command for these deals must have.
    fn required_flag(&self, deals: &Deals) -> Vec<String> {
        match self.extension().required_option(deals) {
            Some((name, _)) if self.is_default(name) => {
                flag(name, self.settings.values(name).join(","))
            }
            _ => Vec::new(),
        }
    }

    /// Whether a command can name every entrant.
    pub(crate) fn has_command(&self) -> bool {
        (0..self.settings.entrants.len()).all(|entrant| self.is_on_command_line(entrant))
    }

    /// The flags of the game's options, without those that would only repeat a default.
    pub(crate) fn option_flags(&self) -> Vec<String> {
        let changed = self
            .settings
            .options
            .iter()
            .filter(|of| !self.is_default(&of.name));
        let mut words: Vec<String> = changed.flat_map(|of| self.extension().flag(of)).collect();
        words.extend(flag_unless("strategy-seed", self.settings.strategy_seed, 0));
        words
    }

    /// The command that shows where two entrants of the run in `folder` first differ, without the deal.
    pub(crate) fn divergence_command(
        &self,
        folder: &str,
        entrants: [usize; 2],
    ) -> Option<Vec<String>> {
        if !entrants.iter().all(|&of| self.is_on_command_line(of)) {
            return None;
        }
        let entrants = entrants.map(|entrant| &self.settings.entrants[entrant]);
        let programs = self.programs();
        let runs_program = entrants.iter().any(|of| programs.contains(&of.strategy));
        self.extension()
            .divergence_command(&self.settings, folder, runs_program, entrants)
    }

    /// The options that all entrants share, in words.
    pub(crate) fn conditions(&self) -> Vec<String> {
        findings::conditions(&self.settings, |option| self.is_default(option))
    }

    /// What a figure must name to stand alone: the rules and the sight even at their defaults, and
    /// the passive options only if it shows a cost.
    pub fn figure_conditions(&self, is_cost: bool) -> Vec<String> {
        let mut settings = self.settings.clone();
        settings
            .options
            .retain(|of| is_cost || of.role != Role::Passive);
        let varying = settings.with_role(Role::Swept).filter(|of| of.varies());
        let is_left_out =
            |option: &str| !["rules", "sight"].contains(&option) && self.is_default(option);
        (varying.map(|of| format!("{} as labelled", of.name)))
            .chain(findings::conditions(&settings, is_left_out))
            .collect()
    }
}

impl Kind for TournamentStudy {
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
        let shared = || self.clocks.iter().position(|&of| of == clock);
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
        let (settings, extension) = (&self.settings, self.extension());
        (extension.own_header(settings, deals.are_named()))
            .unwrap_or_else(|| columns::row_columns(settings, extension).join(","))
    }

    fn findings(&self, totals: &Totals<Tally>, out: &mut Findings) {
        findings::add(self, totals, out);
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        if !self.has_command() {
            return Vec::new();
        }
        let settings = &self.settings;
        let mut words = self.extension().command(&settings.game, "run");
        words.extend(
            settings
                .strategies
                .iter()
                .flat_map(|text| flag("strategy", text)),
        );
        words.extend(self.required_flag(deals));
        words.extend(self.option_flags());
        words.extend(settings.pins.iter().flat_map(|pin| flag("pin", pin)));
        words.extend(
            settings
                .baseline
                .iter()
                .flat_map(|label| flag("baseline", label)),
        );
        words.extend(
            settings
                .rank_by
                .iter()
                .flat_map(|metric| flag("rank-by", metric)),
        );
        [words, stop_flags(settings.stop), deals.arguments()].concat()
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
        let (settings, view) = (&self.settings, self.view(totals));
        let metric = settings.rank_index();
        let pairs = settings.pairs().into_iter().enumerate();
        let open = pairs.filter(|&(_, (a, b))| settings.may_differ(a, b));
        let evidence = Evidence {
            samples: (0..settings.entrants.len())
                .filter_map(|of| view.sample(of, metric))
                .collect(),
            pairs: open
                .filter_map(|(pair, _)| Some(view.comparison(pair, metric)?.paired))
                .collect(),
        };
        let score = if settings.rank_metric().name == "won" {
            "win rate"
        } else {
            "mean"
        };
        settings.stop?.reason(&evidence, score)
    }

    fn restore(folder: &Folder, registry: &Registry) -> Result<TournamentStudy, Error> {
        let settings: Settings = folder.settings()?;
        if settings.entrants.is_empty() || settings.metrics.is_empty() {
            return Err(folder.damaged_manifest("it has no entrant or no metric"));
        }
        let game = registry.game(&settings.game).ok();
        // A published folder may lack its attachments, and still has results to show.
        Ok(match folder.attachments() {
            Ok(attachments) => TournamentStudy::new(settings, game, attachments),
            Err(error) => {
                let mut study = TournamentStudy::new(settings, game, Attachments::stored([]));
                study.lineup = Err(error.to_string());
                study
            }
        })
    }

    fn why_unplayable(&self) -> Option<String> {
        self.lineup.as_ref().err().cloned()
    }

    fn row_layout(&self) -> RowLayout<'_> {
        let settings = &self.settings;
        let entrants = settings
            .entrants
            .iter()
            .map(|of| (of.label.clone(), of.strategy.clone()));
        let mut metrics: Vec<&str> = settings.metrics.iter().map(|of| &*of.name).collect();
        metrics.swap(0, settings.rank_index());
        metrics.push("end");
        let mut layout = RowLayout::new(Self::SCHEMA.rows_file, entrants.collect(), metrics);
        self.extension().adapt_row_layout(settings, &mut layout);
        layout
    }

    fn replay_command(&self, totals: &Totals<Tally>) -> Option<Vec<String>> {
        let index = totals.failures.first.as_ref()?.entrant;
        let entrant = self.settings.entrants.get(index)?;
        let can_be_named = match self.settings.multiplayer {
            true => self.has_command(),
            false => self.is_on_command_line(index),
        };
        if !can_be_named {
            return None;
        }
        let words = self.extension().replay_command(&self.settings, entrant)?;
        Some(
            [
                words,
                totals.tally.replay_arguments.clone().unwrap_or_default(),
            ]
            .concat(),
        )
    }
}
