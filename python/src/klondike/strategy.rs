//! A Python function as a Klondike strategy.

use cardlab::klondike::{self, Context, End, Player, Strategy};
use pyo3::prelude::*;

use super::moves::Move;
use super::view::{Choice, View};
use crate::function::{Function, not_a_choice};
use crate::stepped::Shown;

impl Strategy for Function<Player, Choice> {
    fn choose(&mut self, view: &klondike::View<'_>, context: &mut Context) -> Choice {
        let shown = |seat, previous| View(Shown::of(view, 0, seat, previous));
        let read = |answer: &Bound<'_, PyAny>| match answer.cast::<Move>() {
            Ok(mv) => Ok(Ok(Some(mv.get().0))),
            Err(_) if answer.is_none() => Ok(Ok(None)),
            Err(_) => not_a_choice(answer, "a Move or None").map(Err),
        };
        let choice = self.call(view.moves_made(), context, shown, read);
        if choice.is_none() {
            self.end_game();
        }
        choice.flatten()
    }

    fn on_game_end(&mut self, view: &klondike::View<'_>, end: End, context: &mut Context) {
        let shown = |seat, previous| View(Shown::of(view, 0, seat, previous));
        self.tell_end(end.name(), context, shown);
        self.end_game();
    }

    fn around_game(&self, play: impl FnOnce() -> End) -> End {
        self.during_game(play)
    }
}
