//! What a Python strategy sees, and a Python function as a Ponte strategy.

use std::sync::Arc;

use cardlab::cards::{Card, Random};
use cardlab::ponte::encoding::{ACTIONS, OBSERVATION_SIZE, encode};
use cardlab::ponte::{self, Context, Player, Ponte, Position, Strategy};
use cardlab::sequential::Sequential;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::game::PonteGame;
use crate::convert::{
    BUILTIN, array_of, card_list, card_name, display, integer, parse, plain, value_error,
};
use crate::environment::out_of_range;
use crate::function::{Function, not_a_choice};
use crate::seat::{Seat, Turn};

/// What the seat to play knows. No method depends on an unseen card.
#[pyclass(frozen, module = "cardlab._native")]
pub struct PonteView {
    pub position: Position,
    /// The seat to play, until the game is over.
    pub viewer: usize,
    pub seat: Arc<Seat<Player, Card>>,
    pub previous: Option<(u32, Card)>,
}

/// The card that an action's number stands for, or why it is not legal.
pub fn read_action(view: &ponte::View<'_>, action: i64) -> Result<Card, String> {
    let card = u8::try_from(action).ok().and_then(Card::from_code);
    match card.ok_or_else(|| out_of_range(action, ACTIONS))? {
        card if view.legal().contains(card) => Ok(card),
        card => Err(format!("action {action} ({card}) is not legal here")),
    }
}

impl PonteView {
    fn encoded(&self) -> ([u8; OBSERVATION_SIZE], [u8; ACTIONS]) {
        let (mut observation, mut mask) = ([0; OBSERVATION_SIZE], [0; ACTIONS]);
        encode(
            &Ponte::view(&self.position, self.viewer),
            &mut observation,
            &mut mask,
        );
        (observation, mask)
    }

    /// The card that the built-in strategy `name` plays. The game must not be over.
    pub fn card_of(&self, name: &str) -> PyResult<Card> {
        let view = self.position.view();
        let turn = Turn {
            number: view.history().len() as u32,
            previous: self.previous,
        };
        (self.seat).ask(
            BUILTIN.ponte(),
            (name, view.rules()),
            turn,
            |player, context| player.choose(&view, context),
        )
    }
}

#[pymethods]
impl PonteView {
    /// "ponte" or "ponte++".
    #[getter]
    fn rules(&self) -> &'static str {
        self.position.view().rules().variant().name()
    }

    /// Whether a seat that holds the suit led must play it.
    #[getter]
    fn follow_suit(&self) -> bool {
        self.position.view().rules().follow_suit()
    }

    /// The seat to play, 0 to 3.
    #[getter]
    fn seat(&self) -> usize {
        self.viewer
    }

    /// The seat that leads the open trick.
    #[getter]
    fn leader(&self) -> usize {
        self.position.view().leader()
    }

    /// This seat's cards, from the lowest.
    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().hand())
    }

    /// Each seat's cards if the sight is "all", or else None.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyList>>>> {
        let hands = self.position.view().hands();
        (hands.map(|hands| hands.into_iter().map(|hand| card_list(py, hand)).collect())).transpose()
    }

    /// The cards of the open trick, the leader's first.
    #[getter]
    fn trick<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().trick().iter().copied())
    }

    /// Every card played so far, in order.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().history().iter().copied())
    }

    /// The tricks that each seat has taken.
    #[getter]
    fn tricks_won(&self) -> (u8, u8, u8, u8) {
        self.position.view().tricks_won().into()
    }

    /// The seat's own generator. It depends only on the seat, its hand and `strategy_seed`.
    #[getter]
    fn random<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.seat.random(py)
    }

    /// A dict that lasts for this seat's game.
    #[getter]
    fn memory<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        self.seat.memory(py)
    }

    /// Adds to one of the metrics that the strategy lists in its attribute `metrics`.
    #[pyo3(signature = (metric, amount=1))]
    fn count(&self, metric: String, #[pyo3(from_py_with = plain)] amount: i64) {
        self.seat.count(metric, amount);
    }

    /// The cards that may be played, from the lowest.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().legal())
    }

    /// The cards of the hand that would head the open trick.
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().winners())
    }

    /// The cards that the other three hands may hold.
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().unseen())
    }

    /// A game with this view and the unseen cards dealt at random: by `seed`, or else by `random`.
    #[pyo3(signature = (seed=None))]
    pub fn sample(&self, #[pyo3(from_py_with = plain)] seed: Option<i128>) -> PyResult<PonteGame> {
        let seed = seed.map_or_else(|| Ok(self.seat.next_seed()), |seed| integer("seed", seed))?;
        Ok(PonteGame::at(
            self.position.view().sample(&mut Random::from_seed(seed)),
            seed,
        ))
    }

    /// The card of a built-in strategy, or None if the game is over.
    pub fn ask<'py>(
        &self,
        py: Python<'py>,
        strategy: &str,
    ) -> PyResult<Option<Bound<'py, PyString>>> {
        if self.position.is_over() {
            return Ok(None);
        }
        Ok(Some(
            card_name(py, py.detach(|| self.card_of(strategy))?).clone(),
        ))
    }

    /// The view in the encoding of `cardlab/Ponte-v0`.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array_of(py, &self.encoded().0, "uint8")
    }

    /// Which actions of that encoding are legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        array_of(py, &self.encoded().1, "bool")
    }

    /// The action that stands for a legal card.
    fn to_action(&self, r#move: &str) -> PyResult<u8> {
        let action = parse::<Card>(r#move)?.code();
        read_action(&self.position.view(), action.into()).map_err(value_error)?;
        Ok(action)
    }

    /// The card that a legal action stands for.
    #[pyo3(name = "from_action")]
    fn move_of_action<'py>(&self, py: Python<'py>, action: i64) -> PyResult<Bound<'py, PyString>> {
        let card = read_action(&self.position.view(), action).map_err(value_error)?;
        Ok(card_name(py, card).clone())
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        display(slf.py(), "ponte_text", slf)
    }

    fn __repr__(&self) -> String {
        let (rules, seat, cards) = (
            self.rules(),
            self.seat(),
            self.position.view().history().len(),
        );
        format!("<View of {rules} from seat {seat}, after {cards} cards>")
    }

    fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
        display(slf.py(), "ponte_html", slf)
    }
}

fn shown(
    view: &ponte::View<'_>,
    seat: Arc<Seat<Player, Card>>,
    previous: Option<(u32, Card)>,
) -> PonteView {
    PonteView {
        // Any filling of the unseen cards gives the same view.
        position: view.sample(&mut Random::from_seed(0)),
        viewer: view.seat(),
        seat,
        previous,
    }
}

impl Strategy for Function<Player, Card> {
    fn on_game_end(&mut self, view: &ponte::View<'_>, context: &mut Context) {
        let shown = |seat, previous| shown(view, seat, previous);
        self.tell_end("finished", context, shown);
    }

    fn choose(&mut self, view: &ponte::View<'_>, context: &mut Context) -> Card {
        let shown = |seat, previous| shown(view, seat, previous);
        let read = |answer: &Bound<'_, PyAny>| match answer.extract().map(str::parse) {
            Ok(Ok(card)) => Ok(Ok(card)),
            _ => not_a_choice(answer, "a card of view.moves()").map(Err),
        };
        // The referee drops its clones at the end of the game.
        self.hold_game_lock();
        let card = self.call(view.history().len() as u32, context, shown, read);
        card.or(view.legal().lowest())
            .expect("the seat to play holds a card")
    }
}
