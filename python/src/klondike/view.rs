//! What a Python strategy sees.

use std::sync::Arc;

use cardlab::cards::{Random, Suit};
use cardlab::klondike::encoding::{ACTIONS, Action, OBSERVATION_SIZE, encode};
use cardlab::klondike::solver::Objective;
use cardlab::klondike::{self, Estimate, Player, PositionBuilder, Setup, Sight, Strategy};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString};

use super::advice::advice;
use super::game::Game;
use super::moves::{Move, move_list, read_action, read_move};
use crate::convert::{
    self, BUILTIN, array_of, card_list, card_name, display, integer, parse, plain, value_error,
};
use crate::seat::{Seat, Turn};

/// A move, or `None` to resign.
pub type Choice = Option<klondike::Move>;

/// A position as far as the sight allows. No method depends on an unseen card.
#[pyclass(frozen, module = "cardlab.klondike")]
pub struct View {
    pub game: Box<klondike::Game>,
    pub sight: Sight,
    /// The move limit of its samples.
    pub max_moves: u32,
    pub seat: Arc<Seat<Player, Choice>>,
    pub previous: Option<(u32, Choice)>,
}

impl View {
    #[inline]
    fn view(&self) -> klondike::View<'_> {
        self.game.view(self.sight)
    }

    fn encoded(&self) -> ([u8; OBSERVATION_SIZE], [u8; ACTIONS]) {
        let (mut observation, mut mask) = ([0; OBSERVATION_SIZE], [0; ACTIONS]);
        encode(&self.view(), &mut observation, &mut mask);
        (observation, mask)
    }
}

#[pymethods]
impl View {
    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> String {
        self.view().rules().to_string()
    }

    /// "table", "stock" or "all".
    #[getter]
    fn sight(&self) -> &'static str {
        self.sight.name()
    }

    /// Rows of the trace so far, automatic moves included.
    #[getter]
    fn moves_made(&self) -> u32 {
        self.view().moves_made()
    }

    /// Turn-overs so far.
    #[getter]
    fn turn_overs(&self) -> u32 {
        self.view().turn_overs()
    }

    /// Turn-overs that the rules still allow, or None for any number.
    #[getter]
    fn turn_overs_left(&self) -> Option<u32> {
        self.view().turn_overs_left()
    }

    /// How many cards are on the foundations.
    #[getter]
    fn foundation(&self) -> u8 {
        self.game.foundation()
    }

    /// The rank on each foundation, or 0: clubs, diamonds, hearts, spades.
    #[getter]
    fn foundations(&self) -> (u8, u8, u8, u8) {
        Suit::ALL
            .map(|suit| self.view().foundation_rank(suit))
            .into()
    }

    /// The game's own generator. It depends only on the first cards seen and on `strategy_seed`.
    #[getter]
    fn random<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.seat.random(py)
    }

    /// A dict that lasts for this game.
    #[getter]
    fn memory<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        self.seat.memory(py)
    }

    /// Adds to one of the metrics that the strategy lists in its attribute `metrics`.
    #[pyo3(signature = (metric, amount=1))]
    fn count(&self, metric: String, #[pyo3(from_py_with = plain)] amount: i64) {
        self.seat.count(metric, amount);
    }

    /// The single moves on offer, in the documented order.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, &self.view().moves())
    }

    /// The moves of known stock and waste cards that draws and turn-overs can bring up.
    fn requests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, &self.view().requests())
    }

    /// The face-up cards of a pile, from the bottom up. All of the waste is face up.
    fn face_up<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.view().face_up(parse(pile)?))
    }

    /// The face-down cards of a pile, from the bottom up, or None if they are not known.
    fn face_down<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Option<Bound<'py, PyList>>> {
        let cards = self.view().face_down(parse(pile)?);
        cards.map(|cards| card_list(py, cards)).transpose()
    }

    /// How many cards of a pile are face down. All of the stock is.
    fn face_down_count(&self, pile: &str) -> PyResult<usize> {
        Ok(self.view().face_down_count(parse(pile)?))
    }

    /// The top card of a pile, or None if the pile is empty or the stock.
    fn top<'py>(&self, py: Python<'py>, pile: &str) -> PyResult<Option<Bound<'py, PyString>>> {
        Ok((self.view().top(parse(pile)?)).map(|card| card_name(py, card).clone()))
    }

    /// The cards whose place is not known, from the lowest.
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.view().unseen())
    }

    /// Whether the move turns up a face-down card.
    fn uncovers(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.view().uncovers(read_move(r#move)?))
    }

    /// Whether the move leads back to a position that this game has had.
    fn repeats(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.view().repeats(read_move(r#move)?))
    }

    /// A 64-bit hash that tells apart the positions of one deal.
    fn key(&self) -> u64 {
        self.view().key()
    }

    /// A game with this view and the unseen cards dealt at random: by `seed`, or else by `random`.
    #[pyo3(signature = (seed=None))]
    fn sample(&self, #[pyo3(from_py_with = plain)] seed: Option<i128>) -> PyResult<Game> {
        let seed = seed.map_or_else(|| Ok(self.seat.next_seed()), |seed| integer("seed", seed))?;
        let mut random = Random::from_seed(seed);
        Ok(Game::in_progress(
            self.view().sample_game(&mut random),
            self.sight,
            self.max_moves,
            random,
        ))
    }

    /// The move of a built-in strategy, or None if it resigns or no move is on offer.
    pub fn ask(&self, py: Python<'_>, strategy: &str) -> PyResult<Option<Move>> {
        let view = self.view();
        let turn = Turn {
            number: view.moves_made(),
            previous: self.previous,
        };
        let strategy = (strategy, Setup::new(view.rules(), self.sight));
        let choice = py.detach(|| {
            self.seat
                .ask(BUILTIN.klondike(), strategy, turn, |player, context| {
                    let is_over = self.game.end(u32::MAX).is_some();
                    if is_over {
                        None
                    } else {
                        player.choose(&view, context)
                    }
                })
        });
        Ok(choice?.map(Move))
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
        let (view, objective) = (self.view(), convert::objective(objective)?);
        let setup = Setup::new(view.rules(), self.sight);
        let (game, sight) = (self.game.clone(), self.sight);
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

    /// The view in the encoding of `cardlab/Klondike-v0`.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array_of(py, &self.encoded().0, "uint8")
    }

    /// Which actions of that encoding are legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array_of(py, &self.encoded().1, "bool")
    }

    /// The action that stands for a legal move, or for None.
    fn to_action(&self, r#move: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
        let choice = r#move.map(read_move).transpose()?;
        let action = Action::of(&self.view(), choice).ok_or_else(|| {
            let name = choice.map_or_else(|| "resigning".to_owned(), |mv| mv.to_string());
            value_error(format!("{name} is not a legal action here"))
        });
        action.map(Action::index)
    }

    /// The move that a legal action stands for, or None for the action that resigns.
    #[pyo3(name = "from_action")]
    fn move_of_action(&self, action: i64) -> PyResult<Option<Move>> {
        Ok(read_action(&self.view(), action)
            .map_err(value_error)?
            .map(Move))
    }

    /// The text of a position file, with `??` for the unseen cards.
    pub fn __str__(&self) -> String {
        PositionBuilder::from_view(&self.view()).to_string()
    }

    fn __repr__(&self) -> String {
        let (rules, sight, moves) = (self.rules(), self.sight, self.moves_made());
        format!("<View of {rules} with sight {sight}, after {moves} moves>")
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display(slf.py(), "klondike_html", slf)
    }
}
