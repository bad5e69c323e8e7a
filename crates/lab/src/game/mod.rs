//! What a game provides to get tournaments, sweeps, paired tests, tuning, run folders and reports.

mod description;
mod legacy;
mod metric;
mod options;
mod scorecard;
mod seat;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{AnyCatalog, Attachments, Player, Spec, StrategyError};
pub use description::{Description, GameOption, Role, Seating, Variant};
pub use legacy::Legacy;
pub use metric::Metric;
pub use options::{OptionLists, Options};
pub use scorecard::Scorecard;
pub(crate) use scorecard::{Clock, Scores};
pub use seat::Seat;
#[doc(hidden)]
pub use seat::SeatPlan;

use crate::experiment::tournament::Scoreboard;
use crate::findings::Findings;
use crate::runner::Deals;

/// A card game that plays a whole deal at a time. [`Sequential`](crate::sequential::Sequential) is
/// less work and gives more, if the game can be stepped.
///
/// A deal's results must depend only on the deck, the options and the strategies, and never on
/// the deals that a table played before.
pub trait Game: Send + Sync + 'static {
    /// A built strategy.
    type Player: Player;

    /// What a thread keeps between deals, such as the built strategies and a referee.
    type Table;

    /// The game's name, options and metrics.
    fn describe(&self) -> Description;

    /// What a strategy is told before it is built.
    ///
    /// # Errors
    /// If the options do not go together.
    fn setup(&self, options: &Options) -> Result<<Self::Player as Player>::Setup, StrategyError>;

    /// Builds the strategies that play together. There is one seat, unless the game is
    /// [multiplayer](Description::multiplayer).
    ///
    /// # Errors
    /// If a strategy cannot be built.
    fn table(&self, seats: Vec<Seat<Self::Player>>) -> Result<Self::Table, StrategyError>;

    /// Plays one deal, and writes each seat's metrics on `scorecard`.
    ///
    /// A panic counts as a crash of the table's strategy, and the table is built again. If that leaves
    /// another entrant without its result, it ends the run: a multiplayer game should catch its
    /// strategies' panics, call [`Scorecard::fail`], and play on.
    fn play(&self, table: &mut Self::Table, deck: &Deck, scorecard: &mut Scorecard<'_>);

    /// Checks the [text options](Description::with_text_option) that were given, and rewrites their
    /// values as results are to spell them. `files` reads any that they name, for the run folder.
    ///
    /// # Errors
    /// If a value is wrong.
    fn read_options(
        &self,
        _options: &mut OptionLists,
        _files: &mut Attachments,
    ) -> Result<(), StrategyError> {
        Ok(())
    }

    /// An option whose default does not hold for these deals, and the error if it is left out.
    fn option_needed_for(&self, _deals: &Deals) -> Option<(&'static str, String)> {
        None
    }

    /// Checks the text of a position that games are to [start](Scorecard::start) from.
    ///
    /// # Errors
    /// If it is not possible under these options. By default the game takes no positions.
    fn check_position(&self, _text: &str, _options: &Options) -> Result<(), StrategyError> {
        Err(StrategyError::new("this game cannot start from a position"))
    }

    /// What an entrant's label says of the options that are `varying`, after its strategy.
    fn label(&self, options: &Options, varying: &[&str]) -> Vec<String> {
        options.label(varying)
    }

    /// The value of the first [passive](Role::Passive) option, if that names a policy with parameters,
    /// and the catalog that it is from. A tuning for a cost searches those parameters.
    ///
    /// # Errors
    /// If there is no such policy.
    fn policy(
        &self,
        _options: &Options,
        _files: &mut Attachments,
    ) -> Result<Option<(Spec, &dyn AnyCatalog)>, StrategyError> {
        Ok(None)
    }

    /// Adds to what is shown of a tournament. Returns a named level that no entrant can pass.
    fn add_findings(
        &self,
        _tournament: &Scoreboard<'_>,
        _out: &mut Findings,
    ) -> Option<(String, f64)> {
        None
    }
}
