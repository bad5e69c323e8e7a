//! Traces: a game as CSV, one row per move.
//!
//! A saved game is a trace with more columns, whose first row says which game it is.
//! `docs/replay.md` is the reference for both.

mod follow;
mod read;
mod write;

use cardlab_core::arena::{ArenaError, BoxedPolicy, Counters};
use cardlab_core::cards::{Card, Deck};
pub use write::{TRACE_HEADER, saved_game, trace_row};

use super::deal::Dealer;
use super::{Frame, LiveGame, Pile, Position, Rules, Setup, Sight};

/// The version of a saved game. New columns leave it alone, since readers skip what they don't know.
const FORMAT: u64 = 1;
const COUNTER_NAMES: [&str; 3] = ["collisions", "reallocations", "cards_moved"];

/// All that is fixed before a game's first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub deck: Deck,
    /// The seed of that deck, if it came from one.
    pub seed: Option<u64>,
    pub rules: Rules,
    pub policy: BoxedPolicy,
    /// The arena's cells. It has no effect under the policy `none`.
    pub slots: u8,
}

impl Opening {
    /// As [`Opening::deal`], or from `position` if there is one, which has no arena.
    pub fn start(
        &self,
        position: Option<Position>,
        sight: Sight,
        strategy_seed: u64,
    ) -> Result<(LiveGame, Vec<Frame>), ArenaError> {
        match position {
            Some(position) => Ok(LiveGame::from_position(position, sight, strategy_seed)),
            None => self.deal(sight, strategy_seed),
        }
    }

    /// The game at its first decision, with the frame of the deal and one for each automatic move.
    /// Only a user's policy can fail.
    pub fn deal(
        &self,
        sight: Sight,
        strategy_seed: u64,
    ) -> Result<(LiveGame, Vec<Frame>), ArenaError> {
        let dealer = Dealer::new(&self.policy, self.slots.into())?;
        LiveGame::deal(
            &self.deck,
            Setup::new(self.rules, sight),
            &dealer,
            strategy_seed,
        )
    }
}

/// A trace as it was read: well formed, but not yet checked against a deal.
#[derive(Clone, Debug)]
pub struct Trace {
    name: String,
    opening: Option<Opening>,
    rows: Vec<Row>,
}

impl Trace {
    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its moves, the automatic ones included.
    pub fn move_count(&self) -> usize {
        self.rows.len()
    }

    /// The game that it belongs to, if it is a saved game.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }
}

/// One move. `None` is a cell left empty, which is not checked.
#[derive(Clone, Debug)]
struct Row {
    line: usize,
    from: Pile,
    to: Pile,
    cards: Vec<Card>,
    is_automatic: Option<bool>,
    counters: [Option<u64>; 3],
}

/// Why a file is not a trace, or not one of this game. The message names the file and the line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TraceError(String);

impl TraceError {
    fn on_line(file: &str, line: usize, message: impl std::fmt::Display) -> TraceError {
        TraceError(format!("{file}, line {line}: {message}"))
    }
}

/// In the order of [`COUNTER_NAMES`].
fn counts(counters: Counters) -> [u64; 3] {
    [
        counters.collisions,
        counters.reallocations,
        counters.cards_moved,
    ]
}

fn spaced(cards: &[Card]) -> String {
    let names: Vec<String> = cards.iter().map(Card::to_string).collect();
    names.join(" ")
}
