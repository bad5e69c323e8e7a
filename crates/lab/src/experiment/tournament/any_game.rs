//! A game without its types, so that experiments are compiled once for all games.

use std::any::Any;
use std::sync::Arc;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{AnyCatalog, Attachments, Spec, StrategyError};

use super::scoreboard::Scoreboard;
use crate::findings::Findings;
use crate::game::{Description, OptionLists, Options, Scorecard, SeatPlan};
use crate::runner::Deals;
use crate::sequential::SequentialTable;

/// A [`Game`](crate::game::Game) and its strategies.
pub trait AnyGame: Any + Send + Sync {
    fn description(&self) -> &Description;

    fn catalog(&self) -> &dyn AnyCatalog;

    /// See [`Catalog::put_on_command_line`](cardlab_core::catalog::Catalog::put_on_command_line).
    fn put_on_command_line(&mut self);

    fn read_options(
        &self,
        options: &mut OptionLists,
        files: &mut Attachments,
    ) -> Result<(), StrategyError>;

    fn option_needed_for(&self, deals: &Deals) -> Option<(&'static str, String)>;

    fn check_position(&self, text: &str, options: &Options) -> Result<(), StrategyError>;

    fn label(&self, options: &Options, varying: &[&str]) -> Vec<String>;

    fn policy(
        &self,
        options: &Options,
        files: &mut Attachments,
    ) -> Result<Option<(Spec, &dyn AnyCatalog)>, StrategyError>;

    fn add_findings(
        &self,
        tournament: &Scoreboard<'_>,
        out: &mut Findings,
    ) -> Option<(String, f64)>;

    /// The strategies that `text` names under these options.
    fn expand(
        &self,
        text: &str,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError>;

    fn table(self: Arc<Self>, seats: &[SeatPlan]) -> Result<Box<dyn AnyTable>, StrategyError>;

    /// Refuses `options` that leave out one whose default does not hold for these deals.
    fn check_defaults(&self, deals: &Deals, options: &OptionLists) -> Result<(), StrategyError> {
        match self.option_needed_for(deals) {
            Some((name, error)) if options.get(name).is_none_or(Vec::is_empty) => {
                Err(StrategyError::new(error))
            }
            _ => Ok(()),
        }
    }

    /// The one strategy that `text` names.
    fn parse(
        &self,
        text: &str,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<Spec, StrategyError> {
        Spec::only(self.expand(text, options, attachments)?, text)
    }
}

/// A game's table. It costs one indirect call a deal.
pub trait AnyTable {
    fn play(&mut self, deck: &Deck, scorecard: &mut Scorecard<'_>);

    /// `None` unless the game is [sequential](crate::sequential::Sequential).
    fn sequential(&mut self) -> Option<&mut dyn SequentialTable>;
}
