//! A move, with its piles and its card as strings.

use cardlab::klondike::{self, MoveKind, Pile};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use crate::convert::{card_name, parse};

/// A move or request. `Move("7H t3>t5")` reads what `str` gives.
#[pyclass(frozen, eq, hash, module = "cardlab.klondike")]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(pub klondike::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(text: &str) -> PyResult<Move> {
        parse(text).map(Move)
    }

    /// The pile that the cards leave. For a request it is "stock".
    #[getter]
    fn source<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        pile_name(py, self.0.from())
    }

    /// The pile that the cards land on.
    #[getter]
    fn target<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        pile_name(py, self.0.to())
    }

    /// The card that moves; of a run, the highest. A draw or turn-over has None.
    #[getter]
    fn card<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyString>> {
        self.0.card().map(|card| card_name(py, card).clone())
    }

    /// Such as "draw", "request" or "waste-to-tableau".
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        let name = match self.0.kind() {
            MoveKind::TableauToFoundation => intern!(py, "tableau-to-foundation"),
            MoveKind::WasteToFoundation => intern!(py, "waste-to-foundation"),
            MoveKind::TableauToTableau => intern!(py, "tableau-to-tableau"),
            MoveKind::WasteToTableau => intern!(py, "waste-to-tableau"),
            MoveKind::WorryBack => intern!(py, "worry-back"),
            MoveKind::Draw => intern!(py, "draw"),
            MoveKind::TurnOver => intern!(py, "turn-over"),
            MoveKind::Request => intern!(py, "request"),
            other => unreachable!("{other:?} has no name in Python"),
        };
        name.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Move>(), (self.__str__(),))
    }
}

fn pile_name(py: Python<'_>, pile: Pile) -> Bound<'_, PyString> {
    static NAMES: PyOnceLock<[Py<PyString>; 13]> = PyOnceLock::new();
    let intern = |pile: Pile| PyString::intern(py, pile.name()).unbind();
    let names = NAMES.get_or_init(py, || Pile::ALL.map(intern));
    names[pile.index()].bind(py).clone()
}
