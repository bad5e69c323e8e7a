//! What a game provides to get tournaments, sweeps, paired tests, tuning, run folders and reports.

mod description;
mod legacy;
mod metric;
mod options;
mod scorecard;
mod seat;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Player, StrategyError};
pub use description::{Description, GameOption, Role};
pub use legacy::Legacy;
pub use metric::Metric;
pub use options::Options;
pub use scorecard::Scorecard;
pub(crate) use scorecard::{Clock, MOVE_LIMITS, Scores};
pub use seat::Seat;
pub(crate) use seat::SeatPlan;

/// A card game that is dealt from one deck.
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
    /// A panic counts as a crash of the table's strategies, and the table is built again.
    fn play(&self, table: &mut Self::Table, deck: &Deck, scorecard: &mut Scorecard<'_>);
}
