//! What a Python strategy sees, and a Python function as a Ponte strategy.

use cardlab::cards::Card;
use cardlab::ponte::{self, Context, Player, Ponte, Strategy};
use pyo3::prelude::*;

use super::game::PonteGame;
use crate::convert::card_list;
use crate::function::{Function, not_a_choice};
use crate::stepped::Shown;
use crate::stepped::view::view_methods;

/// What the seat to play knows. No method depends on an unseen card.
#[pyclass(frozen, module = "cardlab._native")]
pub struct PonteView(pub Shown<Ponte>);

view_methods!(Ponte, PonteGame, impl PonteView {
    /// "ponte" or "ponte++".
    #[getter]
    fn rules(&self) -> &'static str {
        self.0.view().rules().variant().name()
    }

    /// Whether a seat that holds the suit led must play it.
    #[getter]
    fn follow_suit(&self) -> bool {
        self.0.view().rules().follow_suit()
    }

    /// The seat to play, 0 to 3.
    #[getter]
    fn seat(&self) -> usize {
        self.0.view().seat()
    }

    /// The seat that leads the open trick.
    #[getter]
    fn leader(&self) -> usize {
        self.0.view().leader()
    }

    /// The seat that led each finished trick, and then that of the open one.
    #[getter]
    fn leaders(&self) -> Vec<usize> {
        self.0.view().leaders().collect()
    }

    /// This seat's cards, from the lowest.
    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().hand())
    }

    /// Each seat's cards if the sight is "all", or else None.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyList>>>> {
        let hands = self.0.view().hands();
        (hands.map(|hands| hands.into_iter().map(|hand| card_list(py, hand)).collect())).transpose()
    }

    /// The cards of the open trick, the leader's first.
    #[getter]
    fn trick<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().trick().iter().copied())
    }

    /// Every card played so far, in order.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().history().iter().copied())
    }

    /// The tricks that each seat has taken.
    #[getter]
    fn tricks_won(&self) -> (u8, u8, u8, u8) {
        self.0.view().tricks_won().into()
    }

    /// The cards of the hand that would head the open trick.
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().winners())
    }

    /// The cards that the other three hands may hold.
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().unseen())
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        display(slf.py(), "ponte_text", slf)
    }

    fn __repr__(&self) -> String {
        let (rules, seat, cards) = (
            self.rules(),
            self.seat(),
            self.0.view().history().len(),
        );
        format!("<View of {rules} from seat {seat}, after {cards} cards>")
    }
});

impl Strategy for Function<Player, Option<Card>> {
    fn on_game_end(&mut self, view: &ponte::View<'_>, context: &mut Context) {
        let shown = |seat, previous| PonteView(Shown::of(view, view.seat(), seat, previous));
        self.tell_end("finished", context, shown);
    }

    fn choose(&mut self, view: &ponte::View<'_>, context: &mut Context) -> Card {
        let shown = |seat, previous| PonteView(Shown::of(view, view.seat(), seat, previous));
        let read = |answer: &Bound<'_, PyAny>| match answer.extract().map(str::parse) {
            Ok(Ok(card)) => Ok(Ok(Some(card))),
            _ => not_a_choice(answer, "a card of view.moves()").map(Err),
        };
        // The referee drops its clones at the end of the game.
        self.hold_game_lock();
        let card = self.call(view.history().len() as u32, context, shown, read);
        card.flatten()
            .or(view.legal().lowest())
            .expect("the seat to play holds a card")
    }
}
