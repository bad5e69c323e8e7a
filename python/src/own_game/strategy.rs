//! A Python function as a strategy of a game in Python, and what it is shown.

use std::sync::Arc;

use cardlab::cards::Random;
use cardlab::catalog::Context;
use cardlab::sequential::{End, Player, Sequential, Strategy};
use cardlab_core::catalog::guard;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::adapter::{OwnGame, View};
use super::rules::{Instance, Move};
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
    view: View,
    viewer: usize,
    legal: Vec<Move>,
    instance: Arc<Instance>,
    seat: OwnSeat,
}

#[pymethods]
impl OwnView {
    /// The legal moves, or none once the game is over.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let objects = self.legal.iter().map(|&mv| self.instance.object_of(py, mv));
        PyList::new(py, objects.collect::<PyResult<Vec<_>>>()?)
    }

    /// A position with this view, and the unseen cards dealt by `random`.
    fn sample(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let mut random = Random::from_seed(self.seat.next_seed());
        let position = guard::catch(|| OwnGame::sample(&self.view, &mut random));
        Ok(position
            .map_err(PyRuntimeError::new_err)?
            .object
            .clone_ref(py))
    }

    /// The view as the game made it, which can key a dict.
    fn key(&self) -> &Py<PyAny> {
        &self.view.value.object
    }

    /// The instance of the game's class, for its options and its methods.
    #[getter]
    fn game(&self) -> &Py<PyAny> {
        &self.instance.object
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
        match self.key().bind(name.py()).getattr(name) {
            Err(_) if name == "seat" => Ok(self.viewer.into_pyobject(name.py())?.into_any()),
            found => found,
        }
    }

    fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.key().bind(py).repr()
    }
}

fn shown<P>(view: &View, viewer: usize, legal: Vec<Move>) -> impl FnOnce(OwnSeat, P) -> OwnView {
    let (view, instance) = (view.clone(), view.value.rules.instance());
    move |seat, _| OwnView {
        view,
        viewer,
        legal,
        instance,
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
        (self.call(0, context, shown(view, seat, legal.clone()), read)).flatten()
    }

    fn on_game_end(&mut self, seat: usize, view: &View, end: End, context: &mut Context) {
        self.tell_end(end.name(), context, shown(view, seat, Vec::new()));
    }
}
