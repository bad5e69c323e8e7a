//! A game that has been played, and how its strategies failed.

use std::fmt;

use cardlab_core::cards::Card;

use super::position::Position;
use super::rules::{Rules, SEATS};
use super::trick::Trick;

/// Whether a game's strategies played it to the end, or how one failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// No strategy failed.
    Finished,
    /// A strategy chose a card that it could not play.
    Illegal,
    /// A strategy panicked, or its process broke down.
    Crashed,
    /// An external strategy did not answer in time.
    Timeout,
}

impl End {
    /// The word in the `end` column.
    pub const fn name(self) -> &'static str {
        match self {
            End::Finished => "finished",
            End::Illegal => "illegal",
            End::Crashed => "crashed",
            End::Timeout => "timeout",
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How one seat's strategy failed. From then on the referee plays that seat's lowest legal card, and
/// the seat keeps only the tricks that it had won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub(super) seat: usize,
    pub(super) end: End,
    pub(super) reason: String,
    pub(super) cards_played: usize,
    pub(super) tricks_won: u8,
}

impl Failure {
    /// The seat, 0 to 3.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The kind of failure, never [`End::Finished`].
    pub fn end(&self) -> End {
        self.end
    }

    /// What went wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// How many cards of the [history](Game::history) had been played.
    pub fn cards_played(&self) -> usize {
        self.cards_played
    }
}

/// A game that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) position: Position,
    pub(super) failures: Vec<Failure>,
    /// For each card, if the referee was keeping them.
    pub(super) notes: Vec<Vec<String>>,
    pub(super) counts: [Vec<(String, i64)>; SEATS],
}

impl Game {
    /// The rules that it was played under.
    pub fn rules(&self) -> Rules {
        self.position.view().rules()
    }

    /// The cards in the order played.
    pub fn history(&self) -> &[Card] {
        self.position.view().history()
    }

    /// The finished tricks, in order.
    pub fn tricks(&self) -> impl Iterator<Item = Trick> {
        self.position.view().tricks()
    }

    /// The tricks that each seat scores. Those that a seat takes after its [`Failure`] count for
    /// nobody.
    pub fn tricks_won(&self) -> [u8; SEATS] {
        let mut won = self.position.view().tricks_won();
        for failure in &self.failures {
            won[failure.seat] = failure.tricks_won;
        }
        won
    }

    /// [`End::Finished`], or the kind of the first failure.
    pub fn end(&self) -> End {
        self.failures.first().map_or(End::Finished, Failure::end)
    }

    /// The seat whose strategy failed first, and what went wrong.
    pub fn failure(&self) -> Option<(usize, &str)> {
        let first = self.failures.first()?;
        Some((first.seat, &first.reason))
    }

    /// Every failure, in order. A seat has at most one.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// What the strategy noted about card `index` of the history, under
    /// [`Referee::with_notes`](super::Referee::with_notes).
    pub fn notes(&self, index: usize) -> &[String] {
        self.notes.get(index).map_or(&[], Vec::as_slice)
    }

    /// The metrics that the strategy in `seat` [counted](super::Context::count), with their sums.
    ///
    /// # Panics
    /// If `seat` is over 3.
    pub fn counts(&self, seat: usize) -> &[(String, i64)] {
        &self.counts[seat]
    }
}
