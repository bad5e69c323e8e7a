//! What a Python strategy sees.

use cardlab::cards::Suit;
use cardlab::klondike::solver::Objective;
use cardlab::klondike::{self, Estimate, PositionBuilder};
use cardlab_klondike::Klondike;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};

use super::advice::advice;
use super::game::Game;
use super::moves::Move;
use crate::convert::{self, card_list, card_name, parse};
use crate::stepped::Shown;
use crate::stepped::view::view_methods;

/// A move, or `None` to resign.
pub type Choice = Option<klondike::Move>;

/// A position as far as the sight allows. No method depends on an unseen card.
#[pyclass(frozen, module = "cardlab.klondike")]
pub struct View(pub Shown<Klondike>);

view_methods!(Klondike, Game, impl View {
    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> String {
        self.0.view().rules().to_string()
    }

    /// "table", "stock" or "all".
    #[getter]
    fn sight(&self) -> &'static str {
        self.0.view().sight().name()
    }

    /// Rows of the trace so far, automatic moves included.
    #[getter]
    fn moves_made(&self) -> u32 {
        self.0.view().moves_made()
    }

    /// Turn-overs so far.
    #[getter]
    fn turn_overs(&self) -> u32 {
        self.0.view().turn_overs()
    }

    /// Turn-overs that the rules still allow, or None for any number.
    #[getter]
    fn turn_overs_left(&self) -> Option<u32> {
        self.0.view().turn_overs_left()
    }

    /// How many cards are on the foundations.
    #[getter]
    fn foundation(&self) -> u8 {
        self.0.position.0.foundation()
    }

    /// The rank on each foundation, or 0: clubs, diamonds, hearts, spades.
    #[getter]
    fn foundations(&self) -> (u8, u8, u8, u8) {
        Suit::ALL
            .map(|suit| self.0.view().foundation_rank(suit))
            .into()
    }

    /// The moves of known stock and waste cards that draws and turn-overs can bring up.
    fn requests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list::<Klondike>(py, self.0.view().requests())
    }

    /// The face-up cards of a pile, from the bottom up. All of the waste is face up.
    fn face_up<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().face_up(parse(pile)?))
    }

    /// The face-down cards of a pile, from the bottom up, or None if they are not known.
    fn face_down<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Option<Bound<'py, PyList>>> {
        let cards = self.0.view().face_down(parse(pile)?);
        cards.map(|cards| card_list(py, cards)).transpose()
    }

    /// How many cards of a pile are face down. All of the stock is.
    fn face_down_count(&self, pile: &str) -> PyResult<usize> {
        Ok(self.0.view().face_down_count(parse(pile)?))
    }

    /// The top card of a pile, or None if the pile is empty or the stock.
    fn top<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Option<Bound<'py, PyString>>> {
        Ok((self.0.view().top(parse(pile)?)).map(|card| card_name(py, card).clone()))
    }

    /// The cards whose place is not known, from the lowest.
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.0.view().unseen())
    }

    /// Whether the move turns up a face-down card.
    fn uncovers(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.view().uncovers(Klondike::read_move(r#move)?))
    }

    /// Whether the move leads back to a position that this game has had.
    fn repeats(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.view().repeats(Klondike::read_move(r#move)?))
    }

    /// A 64-bit hash that tells apart the positions of one deal.
    fn key(&self) -> u64 {
        self.0.view().key()
    }

    /// Each move and request with the chance to win that a built-in strategy gives it, the best
    /// first. With `objective="foundation"` the values are the foundation cards that it expects.
    #[pyo3(signature = (strategy="learned", *, objective="win"))]
    pub fn values<'py>(
        &self,
        py: Python<'py>,
        strategy: &str,
        objective: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (view, objective) = (self.0.view(), convert::objective(objective)?);
        let (setup, (game, sight)) = (Klondike::rules_of(&view), (*self.0.position).clone());
        let advice = advice(py, (Some(strategy), setup), None, move |advisor| {
            advisor.advise(&game.view(sight))
        })?;
        let value = |&(mv, estimate): &(_, Estimate)| match objective {
            Objective::Foundation => (Move(mv), estimate.foundation_mean),
            _ => (Move(mv), estimate.win_chance),
        };
        let mut values: Vec<(Move, f64)> = advice.moves().iter().map(value).collect();
        values.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        values.into_py_dict(py)
    }

    /// The text of a position file, with `??` for the unseen cards.
    fn __str__(&self) -> String {
        PositionBuilder::from_view(&self.0.view()).to_string()
    }

    fn __repr__(&self) -> String {
        let (rules, sight, moves) = (self.rules(), self.sight(), self.moves_made());
        format!("<View of {rules} with sight {sight}, after {moves} moves>")
    }
});
