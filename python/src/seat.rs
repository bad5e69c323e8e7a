//! What one player keeps through one game: its generator, its memory and the strategies it asks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardlab::catalog::{Catalog, Context, Player};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::convert::value_error;
use crate::thread_bound::ThreadBound;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shared by all the views of that player. `P` is the game's player and `C` what it chooses.
pub struct Seat<P, C> {
    context: Arc<Mutex<Context>>,
    random: PyOnceLock<Py<PyAny>>,
    memory: Mutex<Option<Py<PyDict>>>,
    counts: Mutex<Vec<(String, i64)>>,
    asked: ThreadBound<HashMap<String, Asked<P, C>>>,
}

/// A built-in strategy, and the last turn at which it was asked.
struct Asked<P, C> {
    fresh: P,
    current: P,
    answer: Option<(u32, C)>,
}

/// A decision of one seat. `number` rises through the game.
#[derive(Clone, Copy)]
pub struct Turn<C> {
    pub number: u32,
    /// The number of the seat's turn before, and what it played then.
    pub previous: Option<(u32, C)>,
}

impl<P: Player + Clone, C: Copy + PartialEq + 'static> Seat<P, C> {
    pub fn context(&self) -> Context {
        lock(&self.context).clone()
    }

    pub fn next_seed(&self) -> u64 {
        lock(&self.context).random().next_u64()
    }

    pub fn random<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let make = || {
            let stream = Stream(Arc::clone(&self.context));
            let module = py.import("cardlab._random")?;
            PyResult::Ok(module.call_method1("GameRandom", (stream,))?.unbind())
        };
        Ok(self.random.get_or_try_init(py, make)?.bind(py).clone())
    }

    pub fn memory<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
        // Made before the lock is taken: an allocation may run the garbage collector.
        let empty = PyDict::new(py).unbind();
        lock(&self.memory).get_or_insert(empty).bind(py).clone()
    }

    pub fn count(&self, name: String, amount: i64) {
        lock(&self.counts).push((name, amount));
    }

    /// Hands the counts since the last call to the referee's context.
    pub fn report_counts(&self, context: &mut Context) {
        for (name, amount) in lock(&self.counts).drain(..) {
            context.count(&name, amount);
        }
    }

    /// What the strategy called `name` plays at `turn`.
    ///
    /// It keeps its plans for as long as its answers are played, and so plays as it would in a
    /// tournament. After any other move it starts afresh.
    pub fn ask(
        &self,
        catalog: &Catalog<P>,
        (name, setup): (&str, P::Setup),
        turn: Turn<C>,
        choose: impl FnOnce(&mut P, &mut Context) -> C,
    ) -> PyResult<C> {
        self.asked.with(|all| {
            let mut asked = match all.remove(name) {
                Some(asked) => asked,
                None => {
                    let fresh = catalog.player(name, setup).map_err(value_error)?;
                    Asked {
                        current: fresh.clone(),
                        fresh,
                        answer: None,
                    }
                }
            };
            let choice = match asked.answer {
                Some((number, choice)) if number == turn.number => choice,
                answer => {
                    if answer.is_some() && answer != turn.previous {
                        asked.current = asked.fresh.clone();
                    }
                    let mut context = self.context();
                    let choice = context.quietly(|context| choose(&mut asked.current, context));
                    if let Some(failure) = context.failure() {
                        return Err(PyRuntimeError::new_err(format!("{name} failed: {failure}")));
                    }
                    *lock(&self.context) = context;
                    choice
                }
            };
            asked.answer = Some((turn.number, choice));
            all.insert(name.to_owned(), asked);
            Ok(choice)
        })
    }
}

/// The game's own handle on a [`Seat`].
///
/// A view that is kept in the memory refers back to it, in a cycle that Python's collector cannot
/// see. So the memory is dropped with the game.
pub struct OwnedSeat<P, C>(pub Arc<Seat<P, C>>);

impl<P, C> OwnedSeat<P, C> {
    pub fn new(context: Context) -> Self {
        OwnedSeat(Arc::new(Seat {
            context: Arc::new(Mutex::new(context)),
            random: PyOnceLock::new(),
            memory: Mutex::default(),
            counts: Mutex::default(),
            asked: ThreadBound::default(),
        }))
    }
}

impl<P, C> Drop for OwnedSeat<P, C> {
    fn drop(&mut self) {
        let _memory = lock(&self.0.memory).take();
    }
}

/// The words of a seat's random stream, for `cardlab._random.GameRandom`.
#[pyclass(frozen, module = "cardlab._native")]
pub struct Stream(Arc<Mutex<Context>>);

#[pymethods]
impl Stream {
    fn word(&self) -> u32 {
        lock(&self.0).random().next_u32()
    }

    fn below(&self, bound: std::num::NonZeroU32) -> u32 {
        lock(&self.0).random().below(bound.get())
    }
}
