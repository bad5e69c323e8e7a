//! A game without its types, so that experiments are compiled once for all games.

use std::any::Any;
use std::sync::Arc;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{AnyCatalog, Attachments, Spec, StrategyError};

use super::extension::Extension;
use crate::game::{Description, Options, Scorecard, SeatPlan};

/// A [`Game`](crate::game::Game) and its strategies.
pub trait AnyGame: Any + Send + Sync {
    fn description(&self) -> &Description;

    fn extension(&self) -> &dyn Extension;

    fn catalog(&self) -> &dyn AnyCatalog;

    /// See [`Catalog::put_on_command_line`](cardlab_core::catalog::Catalog::put_on_command_line).
    fn put_on_command_line(&mut self);

    /// The strategies that `text` names under these options.
    fn expand(
        &self,
        text: &str,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError>;

    fn table(self: Arc<Self>, seats: &[SeatPlan]) -> Result<Box<dyn AnyTable>, StrategyError>;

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
}
