//! The loop that lets a strategy play a game to its end.

use super::table::{ACES, TALON_CARDS, only_if};
use super::{Context, End, Game, Move, MoveKind, Sight, Strategy, View};
use crate::arena::Arena;
use crate::cards::CardSet;
use crate::catalog::FaultKind;

/// A game with all that its loop needs. It is public only to appear in a hidden method of
/// [`Strategy`], and no other crate can name it.
pub struct GameRun<'a> {
    pub(super) game: &'a mut Game,
    pub(super) arena: Option<&'a mut Arena>,
    pub(super) context: &'a mut Context,
    pub(super) sight: Sight,
    pub(super) max_moves: u32,
    /// Where the strategy's moves are recorded, if anywhere.
    pub(super) choices: Option<&'a mut Vec<Move>>,
}

impl GameRun<'_> {
    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        self.game.view_in(self.arena.as_deref(), self.sight)
    }

    /// Compiled once for each strategy, with its decisions inlined.
    #[inline(always)]
    pub(super) fn play<S: Strategy + ?Sized>(&mut self, strategy: &mut S) -> End {
        loop {
            if let Some(end) = self.game.end(self.max_moves) {
                return end;
            }
            let view = self.game.view_in(self.arena.as_deref(), self.sight);
            let choice = strategy.choose(&view, self.context);
            let Some(mv) = choice.filter(|_| self.context.fault().is_none()) else {
                return end_without_a_move(view, choice, self.context);
            };
            // Each arm is compiled with its kind known, so that a move is dispatched once, and not
            // again to be checked and to be made.
            let of_kind = |kind| Move { kind, ..mv };
            let is_made = match mv.kind {
                MoveKind::Draw => match strategy.draws_until(&view) {
                    Some(cards) => self.draw_until(cards),
                    None => self.try_move(Move::DRAW),
                },
                MoveKind::WasteToTableau => self.try_move(of_kind(MoveKind::WasteToTableau)),
                MoveKind::TableauToTableau => self.try_move(of_kind(MoveKind::TableauToTableau)),
                MoveKind::TableauToFoundation => {
                    self.try_move(of_kind(MoveKind::TableauToFoundation))
                }
                MoveKind::WasteToFoundation => self.try_move(of_kind(MoveKind::WasteToFoundation)),
                MoveKind::TurnOver => self.try_move(Move::TURN_OVER),
                MoveKind::WorryBack => self.try_move(of_kind(MoveKind::WorryBack)),
                MoveKind::Request => self.try_move(of_kind(MoveKind::Request)),
            };
            if !is_made {
                let view = self.game.view_in(self.arena.as_deref(), self.sight);
                return end_without_a_move(view, choice, self.context);
            }
        }
    }

    /// Makes `mv` if it is legal.
    #[inline(always)]
    fn try_move(&mut self, mv: Move) -> bool {
        let is_legal = self.view().is_legal(mv);
        if is_legal {
            if let Some(choices) = &mut self.choices {
                choices.push(mv);
            }
            self.game.advance(mv, self.arena.as_deref_mut());
        }
        is_legal
    }

    /// Makes the draws of [`Strategy::draws_until`], if there is a stock, as one step.
    #[inline(always)]
    fn draw_until(&mut self, cards: CardSet) -> bool {
        let Game { table, history } = &mut *self.game;
        if !table.has_stock() {
            return false;
        }
        let cards = cards | only_if(table.rules.automatic(), ACES);
        let piles = self.arena.as_deref().map(Arena::piles);
        let (draws, size) = table.draws_to_show(cards, self.max_moves - table.moves, piles);
        if let Some(choices) = &mut self.choices {
            // Writing a fixed number needs no loop.
            let len = choices.len() + usize::from(draws);
            choices.extend_from_slice(&[Move::DRAW; TALON_CARDS]);
            choices.truncate(len);
        }
        history.before_draws(table, size);
        table.moves += u32::from(draws);
        table.draw_to(size, self.arena.as_deref_mut());
        if table.make_automatic_moves(self.arena.as_deref_mut()) {
            history.clear();
        }
        true
    }
}

/// How a game ends when the strategy has resigned, has failed, or has chosen an illegal move.
#[cold]
pub(super) fn end_without_a_move(
    view: View<'_>,
    choice: Option<Move>,
    context: &mut Context,
) -> End {
    if let Some(Err(illegal)) = choice.map(|mv| view.check(mv)) {
        context.fail(FaultKind::Illegal, illegal.to_string());
    }
    context
        .fault()
        .map_or(End::Resigned, |fault| End::of_fault(fault.kind))
}
