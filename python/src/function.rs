//! A Python function, object or class as a strategy of either game.

use std::num::NonZeroUsize;
use std::sync::Arc;

use cardlab::Registry;
use cardlab::cards::Card;
use cardlab::catalog::{Context, Entry, FaultKind, IntoPlayer, Player};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::interrupt::Interrupt;
use crate::klondike::{Choice, batched};
use crate::seat::{OwnedSeat, Seat};

pub const RUN_HAS_ENDED: &str = "the run has ended";

/// A `cardlab._entrants.Entrant`.
#[derive(FromPyObject)]
pub struct Entrant {
    /// What the registry calls it.
    name: String,
    /// Called at the start of each game. Returns the function from a view to a choice.
    #[pyo3(from_py_with = shared)]
    start: Arc<Py<PyAny>>,
    metrics: Vec<String>,
    /// The `Batched` itself, if it is one.
    batched: Option<Batched>,
}

#[derive(FromPyObject)]
struct Batched {
    #[pyo3(from_py_with = shared)]
    policy: Arc<Py<PyAny>>,
    batch_size: NonZeroUsize,
}

/// A reference that threads can clone without the interpreter's lock.
fn shared(object: &Bound<'_, PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(object.clone().unbind()))
}

/// The built-in strategies, and `entrants` for both games.
pub fn registry(entrants: &[Entrant], interrupt: &Interrupt) -> Registry {
    entrants
        .iter()
        .fold(Registry::builtin(), |registry, entrant| {
            let klondike = match &entrant.batched {
                Some(Batched { policy, batch_size }) => batched::entry(
                    &entrant.name,
                    Arc::clone(policy),
                    *batch_size,
                    interrupt.clone(),
                ),
                None => entrant.entry::<_, Choice>(interrupt),
            };
            let klondike = klondike.without_replay_command();
            (registry.with_klondike(klondike)).with_ponte(entrant.entry::<_, Card>(interrupt))
        })
}

impl Entrant {
    fn entry<P: Player, C: 'static>(&self, interrupt: &Interrupt) -> Entry<P>
    where
        Function<P, C>: IntoPlayer<P>,
    {
        let (start, interrupt) = (Arc::clone(&self.start), interrupt.clone());
        let entry = Entry::new(&self.name, "A strategy in Python", move |_| {
            Ok(Function {
                start: Arc::clone(&start),
                interrupt: interrupt.clone(),
                game: None,
            })
        });
        let entry = entry.without_timing_games();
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
        if self.interrupt.has_run_ended() {
            context.fail(FaultKind::Crashed, RUN_HAS_ENDED);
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
                    context.fail(FaultKind::Crashed, traceback(py, error, &self.interrupt))
                }
            }
            None
        })
    }
}

/// What Python prints for an exception. One that is not an `Exception` stops the run instead.
pub fn traceback(py: Python<'_>, error: PyErr, interrupt: &Interrupt) -> String {
    if !error.is_instance_of::<PyException>(py) {
        interrupt.raise(py, error);
        return RUN_HAS_ENDED.to_owned();
    }
    let format = || {
        let parts = (error.get_type(py), error.value(py), error.traceback(py));
        let parts: Bound<'_, PyTuple> = parts.into_pyobject(py)?;
        let lines = (py.import("traceback")?).call_method1("format_exception", parts)?;
        PyResult::Ok(lines.extract::<Vec<String>>()?.concat())
    };
    let traceback = format().unwrap_or_else(|_| error.to_string());
    traceback.trim_end().to_owned()
}

/// Why `answer` is not a choice.
pub fn not_a_choice(answer: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    let shown: String = answer.repr()?.to_string().chars().take(60).collect();
    Ok(format!("it returned {shown}, not {expected}"))
}
