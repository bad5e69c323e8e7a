//! Where a built-in game departs from the tournament that any game gets.
//!
//! Most of this exists because Klondike and Ponte had flags and columns of their own before there
//! was one tournament, and those are kept.

use std::collections::BTreeMap;

use cardlab_core::catalog::{Attachments, Numeric, StrategyError, Value};

use super::settings::{Entrant, Setting, Settings};
use super::tally::EntrantTally;
use super::view::View;
use crate::experiment::command::{flag, join_list};
use crate::experiment::results::RowLayout;
use crate::findings::{Findings, Table};
use crate::game::{MOVE_LIMITS, Options};
use crate::runner::Deals;
use crate::stats::PairRow;

/// The values of each option that was given, by name.
pub type OptionLists = BTreeMap<String, Vec<String>>;

/// Every default is what a game gets that has no extension.
pub trait Extension {
    /// Checks the options that have no parameter, and spells their values as results do.
    fn normalize(
        &self,
        _options: &mut OptionLists,
        _strategies: &mut Vec<String>,
        _attachments: &mut Attachments,
    ) -> Result<(), StrategyError> {
        Ok(())
    }

    /// An option whose default does not hold for these deals, and the error if it is left out.
    fn required_option(&self, _deals: &Deals) -> Option<(&'static str, String)> {
        None
    }

    /// Drops the values that mean nothing in this combination.
    fn simplify(&self, _options: &mut Options) {}

    /// What an entrant's label says of its options, after the strategy.
    fn label_words(&self, options: &Options, all: &[Setting]) -> Vec<String> {
        let word = |of: &Setting| Some(format!("{}={}", of.name, options.text(&of.name)?));
        let varying = all.iter().filter(|setting| setting.varies());
        varying.filter_map(word).collect()
    }

    /// Checks the entrants, and fits the game's metrics to the run. `opponents` counts those of a tuning.
    fn complete(&self, _settings: &mut Settings, _opponents: usize) -> Result<(), StrategyError> {
        Ok(())
    }

    /// Refuses to rank by, or tune for, a metric that these options leave unmeasured.
    fn check_metric(&self, _settings: &Settings, _name: &str) -> Result<(), StrategyError> {
        Ok(())
    }

    /// The words that start one of the game's commands, such as `run`.
    fn command(&self, game: &str, verb: &str) -> Vec<String> {
        vec![game.to_owned(), verb.to_owned()]
    }

    /// Whether the command line knows all that these options name.
    fn is_on_command_line(&self, _options: &Options, _attachments: &Attachments) -> bool {
        true
    }

    /// The flag that sets an option.
    fn flag(&self, setting: &Setting) -> Vec<String> {
        flag(&setting.name, join_list(&setting.values))
    }

    /// The command that shows an entrant's game, without the deal.
    fn replay_command(&self, _settings: &Settings, _entrant: &Entrant) -> Option<Vec<String>> {
        None
    }

    /// The command that shows where two entrants of the run in `folder` first differ, without the deal.
    fn divergence_command(
        &self,
        _settings: &Settings,
        _folder: &str,
        _runs_program: bool,
        _entrants: [&Entrant; 2],
    ) -> Option<Vec<String>> {
        None
    }

    /// The columns that `games.csv` starts with.
    fn row_columns(&self) -> Option<&'static str> {
        None
    }

    /// The columns that `summary.csv` starts with. One may name a sum in `details`.
    fn summary_columns(&self) -> Option<&'static str> {
        None
    }

    /// The names of the first [details](crate::game::Scorecard::add_detail).
    fn details(&self) -> &'static [&'static str] {
        &[]
    }

    /// How many of an entrant's games were cut off at the move limit.
    fn move_limits(&self, tally: &EntrantTally) -> u64 {
        tally.detail(MOVE_LIMITS).moments.sum() as u64
    }

    /// The header of `games.csv`, if the game writes the rows itself.
    fn own_header(&self, _settings: &Settings, _has_deck_column: bool) -> Option<String> {
        None
    }

    /// Says where the metrics are in the game's own rows.
    fn adapt_row_layout<'a>(&self, _settings: &'a Settings, _layout: &mut RowLayout<'a>) {}

    /// Replaces the rows of `pairs.csv`, and the labels that they index.
    fn own_pairs(&self, _view: &View<'_>) -> Option<(Vec<PairRow>, Vec<String>)> {
        None
    }

    /// Replaces `summary.csv`, `histograms.csv` and `timing.csv`.
    fn own_files(&self, _view: &View<'_>) -> Option<[Table; 3]> {
        None
    }

    /// How many seats an entrant fills in one deal.
    fn seats_per_deal(&self, _settings: &Settings) -> u64 {
        1
    }

    /// How many deals' worth of work an entrant does in a deal that it plays alone, to be timed.
    fn work_alone(&self, settings: &Settings) -> Option<f64> {
        (!settings.multiplayer).then_some(1.0)
    }

    /// Adds the game's own blocks. Returns a level that no entrant can pass.
    fn more_findings(&self, _view: &View<'_>, _out: &mut Findings) -> Option<(String, f64)> {
        None
    }

    /// Sets the options that a tuning was not given. `is_cost` says what its objective is.
    fn set_tuning_defaults(
        &self,
        _options: &mut OptionLists,
        _is_cost: bool,
    ) -> Result<(), StrategyError> {
        Ok(())
    }

    /// The numbers in the passive options that a tuning searches for a cost, and whose they are.
    fn numeric_options(
        &self,
        _options: &Options,
        _attachments: &mut Attachments,
    ) -> Result<(Vec<Numeric>, String), StrategyError> {
        Ok(Default::default())
    }

    /// Sets some of the [`Extension::numeric_options`].
    fn assign_options(
        &self,
        _options: &mut Options,
        _values: &[(&str, Value)],
        _attachments: &Attachments,
    ) {
    }
}

impl Extension for () {}
