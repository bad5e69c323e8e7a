//! A position, and the earlier positions that it could repeat.

use std::fmt;

use cardlab_core::arena::Arena;

use super::history::History;
use super::run::GameRun;
use super::table::Table;
use super::{Context, End, IllegalMove, Move, Position, Sight, Strategy, View};

/// A [`Position`] that remembers which positions came before, so that a strategy can play it out.
pub struct Game {
    pub(super) table: Table,
    /// Since a card was last turned up or left the waste.
    pub(super) history: History,
}

impl Clone for Game {
    #[inline]
    fn clone(&self) -> Game {
        Game {
            table: self.table,
            history: self.history.clone(),
        }
    }

    /// Allocates only if `source` has a longer history than this game ever had.
    #[inline]
    fn clone_from(&mut self, source: &Game) {
        self.table = source.table;
        self.history.clone_from(&source.history);
    }
}

impl From<Position> for Game {
    /// A game that starts at `position`.
    fn from(position: Position) -> Game {
        Game {
            table: position.0,
            history: History::default(),
        }
    }
}

impl Game {
    /// The position now.
    #[inline]
    pub fn position(&self) -> Position {
        Position(self.table)
    }

    /// How many cards are on the foundations.
    #[inline]
    pub fn foundation(&self) -> u8 {
        self.table.home.len() as u8
    }

    /// Whether all 52 are.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.table.is_won()
    }

    /// The game as a player with this sight sees it.
    #[inline(always)]
    pub fn view(&self, sight: Sight) -> View<'_> {
        self.view_in(None, sight)
    }

    /// The view of a game whose cards are in `arena`, if there is one.
    #[inline(always)]
    pub(super) fn view_in<'a>(&'a self, arena: Option<&'a Arena>, sight: Sight) -> View<'a> {
        View {
            table: &self.table,
            piles: arena.map(Arena::piles),
            sight,
            history: &self.history,
        }
    }

    /// Makes a move or request, and the automatic moves that follow.
    ///
    /// # Errors
    /// If the move is not legal here. The game is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.view(Sight::All).check(mv)?;
        self.advance(mv, None);
        Ok(())
    }

    /// Lets `strategy` play until the game ends, or has gone on for `more_moves` rows of the trace.
    /// Its notes and counts are dropped.
    ///
    /// The strategy goes on from the state it is in: see [`Player::restart`](super::Player::restart).
    /// If it makes an illegal move, the game that `context` belongs to is lost too.
    pub fn play_out<S: Strategy + ?Sized>(
        &mut self,
        strategy: &mut S,
        sight: Sight,
        more_moves: u32,
        context: &mut Context,
    ) -> End {
        let max_moves = self.table.moves.saturating_add(more_moves);
        context.quietly(|context| {
            strategy.play_to_end(&mut GameRun {
                game: self,
                arena: None,
                context,
                sight,
                max_moves,
                choices: None,
            })
        })
    }

    /// Whether the game is won, is stuck, or has `max_moves` rows in its trace. The referee asks
    /// this before each decision.
    #[inline(always)]
    pub fn end(&self, max_moves: u32) -> Option<End> {
        let table = &self.table;
        // While there is a stock, the game is neither won nor stuck.
        if !table.has_stock() {
            if table.is_won() {
                return Some(End::Won);
            } else if table.is_stuck() {
                return Some(End::Stuck);
            }
        }
        (table.moves >= max_moves).then_some(End::MoveLimit)
    }

    /// What a position file does not hold: the count of moves, whether this pass has had only
    /// draws, and the earlier positions.
    #[doc(hidden)]
    pub fn past(&self) -> Vec<u64> {
        let counters = [self.table.moves.into(), self.table.is_idle_pass.into()];
        (counters.into_iter().chain(self.history.to_words())).collect()
    }

    /// Restores the [past](Game::past) of a game in this position.
    #[doc(hidden)]
    pub fn restore_past(&mut self, words: &[u64]) {
        if let [moves, is_idle_pass, history @ ..] = words {
            (self.table.moves, self.table.is_idle_pass) = (*moves as u32, *is_idle_pass != 0);
            self.history = History::from_words(history).unwrap_or_default();
        }
    }

    /// Makes a legal move or request without noting the position, for a player that never asks
    /// whether one repeats.
    #[doc(hidden)]
    #[inline]
    pub fn play_unrecorded(&mut self, mv: Move) {
        self.table.play(mv, None);
    }

    /// Makes a legal move or request, and the automatic moves that follow.
    #[inline(always)]
    pub(super) fn advance(&mut self, mv: Move, arena: Option<&mut Arena>) {
        self.history.before_move(&self.table, mv);
        if self.table.play(mv, arena) {
            self.history.clear();
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(Sight::All).fmt(f)
    }
}
