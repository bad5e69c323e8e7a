//! A Python function, object or class as a strategy of either game.

use std::sync::Arc;

use cardlab::catalog::{Context, Entry, FaultKind, IntoPlayer, Player};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::interrupt::Interrupt;
use crate::seat::{OwnedSeat, Seat};

/// A `cardlab._entrants.Entrant`.
#[derive(FromPyObject)]
pub struct Entrant {
    /// What the registry calls it.
    pub name: String,
    /// Called at the start of each game. Returns the function from a view to a choice.
    start: Py<PyAny>,
    metrics: Vec<String>,
}

impl Entrant {
    pub fn into_entry<P: Player, C: 'static>(self, interrupt: &Interrupt) -> Entry<P>
    where
        Function<P, C>: IntoPlayer<P>,
    {
        let (start, interrupt) = (Arc::new(self.start), interrupt.clone());
        let entry = Entry::new(&self.name, "A strategy in Python", move |_| {
            Ok(Function {
                start: Arc::clone(&start),
                interrupt: interrupt.clone(),
                game: None,
            })
        });
        (self.metrics.iter()).fold(entry, |entry, name| entry.with_metric(name, ""))
    }
}

pub struct Function<P, C> {
    start: Arc<Py<PyAny>>,
    interrupt: Interrupt,
    /// From the first decision on.
    game: Option<GameState<P, C>>,
}

struct GameState<P, C> {
    choose: Py<PyAny>,
    seat: OwnedSeat<P, C>,
    previous: Option<(u32, C)>,
}

/// A clone is for a new game.
impl<P, C> Clone for Function<P, C> {
    fn clone(&self) -> Self {
        Function {
            start: Arc::clone(&self.start),
            interrupt: self.interrupt.clone(),
            game: None,
        }
    }
}

impl<P: Player + Clone, C: Copy + PartialEq + 'static> Function<P, C> {
    /// Shows the function the view that `view` makes, and reads its answer with `read`. `None` if
    /// it failed, which `context` has then been told.
    pub fn call<V: for<'py> IntoPyObject<'py>>(
        &mut self,
        number: u32,
        context: &mut Context,
        view: impl FnOnce(Arc<Seat<P, C>>, Option<(u32, C)>) -> V,
        read: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<Result<C, String>>,
    ) -> Option<C> {
        if self.interrupt.is_over() {
            context.fail(FaultKind::Crashed, "the run has ended");
            return None;
        }
        Python::attach(|py| {
            let call = || {
                let game = match &mut self.game {
                    Some(game) => game,
                    empty => empty.insert(GameState {
                        choose: self.start.call0(py)?,
                        seat: OwnedSeat::new(context.clone()),
                        previous: None,
                    }),
                };
                let view = view(Arc::clone(&game.seat.0), game.previous);
                let answer = game.choose.bind(py).call1((view,));
                game.seat.0.report_counts(context);
                let choice = read(&answer?)?;
                game.previous = choice.as_ref().ok().map(|&choice| (number, choice));
                Ok(choice)
            };
            match { call }() {
                Ok(Ok(choice)) => return Some(choice),
                Ok(Err(reason)) => context.fail(FaultKind::Illegal, reason),
                Err(error) => {
                    let (kind, message) = fault(py, error, &self.interrupt);
                    context.fail(kind, message);
                }
            }
            None
        })
    }
}

/// An exception as a game's fault. One that is not an `Exception` stops the run instead.
pub fn fault(py: Python<'_>, error: PyErr, interrupt: &Interrupt) -> (FaultKind, String) {
    if !error.is_instance_of::<PyException>(py) {
        interrupt.raise(py, error);
        return (FaultKind::Crashed, "the run has ended".to_owned());
    }
    let format = || {
        let parts = (error.get_type(py), error.value(py), error.traceback(py));
        let parts: Bound<'_, PyTuple> = parts.into_pyobject(py)?;
        let lines = (py.import("traceback")?).call_method1("format_exception", parts)?;
        PyResult::Ok(lines.extract::<Vec<String>>()?.concat())
    };
    let traceback = format().unwrap_or_else(|_| error.to_string());
    (FaultKind::Crashed, traceback.trim_end().to_owned())
}

/// Why `answer` is not a choice.
pub fn not_a_choice(answer: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    let shown: String = answer.repr()?.to_string().chars().take(60).collect();
    Ok(format!("it returned {shown}, not {expected}"))
}
