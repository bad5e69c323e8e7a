//! Traces: a game as CSV, one row per move.
//!
//! A saved game is a trace with more columns, whose first row says which game it is.
//! `docs/replay.md` is the reference for both.

mod follow;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use write::{TRACE_HEADER, saved_game, trace_row};

use super::{Frame, LiveGame, Pile, Rules, Setup, Sight, Storage};
use crate::arena::{ArenaError, BoxedPolicy, Counters};
use crate::cards::{Card, Deck};

/// The version of a saved game. New columns leave it alone, since readers skip what they don't know.
const FORMAT: u64 = 1;
const COUNTER_NAMES: [&str; 3] = ["collisions", "reallocations", "cards_moved"];

/// All that is fixed before a game's first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    pub(crate) deck: Deck,
    /// The seed of that deck, if it came from one.
    pub(crate) seed: Option<u64>,
    pub(crate) rules: Rules,
    pub(crate) storage: Storage,
}

impl Opening {
    /// As [`LiveGame::deal`].
    pub(crate) fn deal(&self, sight: Sight, strategy_seed: u64) -> (LiveGame, Vec<Frame>) {
        let setup = Setup::new(self.rules, sight);
        LiveGame::deal(&self.deck, setup, self.storage, strategy_seed)
    }

    /// As [`Opening::deal`], with `policy` in place of the storage's.
    pub(crate) fn deal_in(
        &self,
        policy: &BoxedPolicy,
        sight: Sight,
        strategy_seed: u64,
    ) -> Result<(LiveGame, Vec<Frame>), ArenaError> {
        let setup = Setup::new(self.rules, sight);
        let slots = self.storage.slots().unwrap_or(Storage::DEFAULT_SLOTS);
        LiveGame::deal_in(policy, slots, &self.deck, setup, strategy_seed)
    }
}

/// A trace as it was read: well formed, but not yet checked against a deal.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    name: String,
    opening: Option<Opening>,
    rows: Vec<Row>,
}

impl Trace {
    /// What messages call the file.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Its moves, the automatic ones included.
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// The game that it belongs to, if it is a saved game.
    pub(crate) fn opening(&self) -> Option<Opening> {
        self.opening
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
pub(crate) struct TraceError(String);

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
