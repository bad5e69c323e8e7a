//! A Python function as a strategy of a game in Python, and what it is shown.

use std::sync::Arc;

use cardlab::cards::Random;
use cardlab::catalog::Context;
use cardlab::sequential::{End, Player, Sequential, Strategy};
use cardlab_core::catalog::guard;
use pyo3::exceptions::PyRuntimeError;
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::adapter::{OwnGame, Value, View};
use super::rules::{Method, Move, Rules};
use crate::convert::plain;
use crate::function::{Function, not_a_choice};
use crate::seat::Seat;

/// `None` resigns.
pub type Choice = Option<Move>;
type OwnSeat = Arc<Seat<Player<OwnGame>, Choice>>;

/// Those of [`OwnView`], which would hide a field of the same name.
pub const VIEW_ATTRIBUTES: [&str; 7] = [
    "moves", "sample", "key", "game", "random", "memory", "count",
];

/// The fields of the game's own view, and what every strategy gets besides.
#[pyclass(frozen, module = "cardlab._native")]
pub struct OwnView {
    rules: Rules,
    fields: Py<PyAny>,
    viewer: usize,
    legal: Vec<Py<PyAny>>,
    /// The instance of the game's class, for its options and its methods.
    #[pyo3(get)]
    game: Py<PyAny>,
    seat: OwnSeat,
}

#[pymethods]
impl OwnView {
    /// The legal moves, or none once the game is over.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, &self.legal)
    }

    /// A position with this view, and the unseen cards dealt by `random`.
    fn sample(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let mut random = Random::from_seed(self.seat.next_seed());
        let (rules, object) = (self.rules, Arc::new(self.fields.clone_ref(py)));
        let position = guard::catch(|| Value { rules, object }.sample(&mut random));
        let position = position.map_err(PyRuntimeError::new_err)?;
        Ok(position.object.clone_ref(py))
    }

    /// The view as the game made it, which can key a dict.
    fn key(&self) -> &Py<PyAny> {
        &self.fields
    }

    /// The seat's own generator. It depends only on the seat, its first view and `strategy_seed`.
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

    fn __getattr__<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        match self.fields.bind(name.py()).getattr(name) {
            Err(_) if name == "seat" => Ok(self.viewer.into_pyobject(name.py())?.into_any()),
            found => found,
        }
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.fields.bind(py).repr()
    }

    /// A strategy may keep its views, and their classes refer to its module.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let mut objects = self.legal.iter().chain([&self.fields, &self.game]);
        objects.try_for_each(|object| visit.call(object))
    }
}

fn shown<P>(view: &View, viewer: usize, legal: &[Move]) -> impl FnOnce(OwnSeat, P) -> OwnView {
    let rules = view.value.rules;
    let (fields, legal, game) = rules.with("moves", |Method { py, instance, .. }| {
        let legal = legal
            .iter()
            .map(|&mv| Ok(instance.object_of(py, mv)?.unbind()));
        let legal = legal.collect::<PyResult<_>>()?;
        Ok((
            view.value.object.clone_ref(py),
            legal,
            instance.object.clone_ref(py),
        ))
    });
    move |seat, _| OwnView {
        rules,
        fields,
        viewer,
        legal,
        game,
        seat,
    }
}

impl Strategy<OwnGame> for Function<Player<OwnGame>, Choice> {
    fn choose(&mut self, seat: usize, view: &View, context: &mut Context) -> Choice {
        let legal = OwnGame::moves(view);
        let read = |answer: &Bound<'_, PyAny>| match Move::find(&legal, answer)? {
            None if !answer.is_none() => not_a_choice(answer, "one of view.moves()").map(Err),
            choice => Ok(Ok(choice)),
        };
        (self.call(0, context, shown(view, seat, &legal), read)).flatten()
    }

    fn on_game_end(&mut self, seat: usize, view: &View, end: End, context: &mut Context) {
        self.tell_end(end.name(), context, shown(view, seat, &[]));
    }
}
