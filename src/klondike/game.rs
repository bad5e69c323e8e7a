//! A position with a past, and the loop that lets a strategy play it.

use std::fmt;

use super::history::History;
use super::table::{Listener, Table};
use super::{Context, End, IllegalMove, Move, MoveKind, Position, Sight, Strategy, View};
use crate::arena::{Room, Separate};
use crate::catalog::FaultKind;

/// A [`Position`] that remembers which positions came before, so that a strategy can play it out.
#[derive(Clone)]
pub struct Game {
    pub(super) table: Table,
    /// Since a card was last turned up or left the waste.
    pub(super) history: History,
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
        Position(self.table.with_separate_piles())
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
        View {
            table: &self.table,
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
        self.advance(mv, &mut Separate, &mut ());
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
        context
            .quietly(|context| self.run(strategy, sight, max_moves, context, &mut Separate, |_| ()))
    }

    #[inline(always)]
    pub(super) fn run<S: Strategy + ?Sized>(
        &mut self,
        strategy: &mut S,
        sight: Sight,
        max_moves: u32,
        context: &mut Context,
        room: &mut impl Room,
        mut record: impl FnMut(Move),
    ) -> End {
        loop {
            if let Some(end) = self.end(max_moves) {
                return end;
            }
            let Some(mv) = strategy.choose(&self.view(sight), context) else {
                return end_without_a_move(self.view(sight), None, context);
            };
            // Each arm is compiled with its kind known, so that a move is dispatched once, and not
            // again to be checked and to be made.
            macro_rules! make_as {
                ($($kind:ident),*) => {
                    match mv.kind {
                        $(MoveKind::$kind => {
                            let mv = Move { kind: MoveKind::$kind, ..mv };
                            if !self.accepts(mv, sight, context) {
                                return end_without_a_move(self.view(sight), Some(mv), context);
                            }
                            record(mv);
                            self.advance(mv, room, &mut ());
                        })*
                    }
                };
            }
            make_as!(
                Draw,
                WasteToTableau,
                TableauToTableau,
                TableauToFoundation,
                WasteToFoundation,
                TurnOver,
                WorryBack,
                Request
            );
        }
    }

    /// The strategy's next move, checked, or the way that the game ends.
    pub(super) fn decide(
        &self,
        strategy: &mut impl Strategy,
        sight: Sight,
        max_moves: u32,
        context: &mut Context,
    ) -> Result<Move, End> {
        if let Some(end) = self.end(max_moves) {
            return Err(end);
        }
        match strategy.choose(&self.view(sight), context) {
            Some(mv) if self.accepts(mv, sight, context) => Ok(mv),
            choice => Err(end_without_a_move(self.view(sight), choice, context)),
        }
    }

    #[inline(always)]
    fn accepts(&self, mv: Move, sight: Sight, context: &Context) -> bool {
        self.view(sight).is_legal(mv) && context.fault().is_none()
    }

    /// Whether the game is won, is stuck, or has `max_moves` rows in its trace. The referee asks
    /// this before each decision.
    #[inline(always)]
    pub fn end(&self, max_moves: u32) -> Option<End> {
        let table = &self.table;
        // While there is a stock, the game is neither won nor stuck.
        if table.is_empty(super::Pile::STOCK) {
            if table.is_won() {
                return Some(End::Won);
            } else if table.is_stuck() {
                return Some(End::Stuck);
            }
        }
        (table.moves >= max_moves).then_some(End::MoveLimit)
    }

    #[inline(always)]
    pub(super) fn advance<R: Room>(&mut self, mv: Move, room: &mut R, ear: &mut impl Listener<R>) {
        let cards_to_place = self.table.cards_to_place;
        if self.table.allows_cycles && !self.table.places_a_card(mv) {
            self.history.add(&self.table);
            if mv.kind != MoveKind::Draw {
                self.history.leave_layout(&self.table);
            }
        }
        self.table.play(mv, room, ear);
        if self.table.cards_to_place != cards_to_place {
            self.history.clear();
        }
    }
}

#[cold]
fn end_without_a_move(view: View<'_>, choice: Option<Move>, context: &mut Context) -> End {
    if let Some(Err(illegal)) = choice.map(|mv| view.check(mv)) {
        context.fail(FaultKind::Illegal, illegal.to_string());
    }
    context
        .fault()
        .map_or(End::Resigned, |fault| End::of_fault(fault.kind))
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(Sight::All).fmt(f)
    }
}
