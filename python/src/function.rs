//! A Python function, object or class as a strategy of any game.

use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};

use cardlab::Registry;
use cardlab::cards::Card;
use cardlab::catalog::{Context, Entry, FaultKind, IntoPlayer, Player, StrategyError};
use cardlab_lab::external::parameters::values;
use parking_lot::{ArcReentrantMutexGuard, RawMutex, RawThreadId, ReentrantMutex};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::interrupt::{ExitGuard, Interrupt};
use crate::klondike::Choice;
use crate::parameters::Parameters;
use crate::seat::{OwnedSeat, Seat};
use crate::stepped::batched;
use crate::{own_game, policy};

pub const RUN_HAS_ENDED: &str = "the run has ended";

/// A `cardlab._entrants.Entrant`.
#[derive(FromPyObject)]
pub struct Entrant {
    /// What the registry calls it.
    pub name: String,
    pub shown_name: String,
    pub parameters: Parameters,
    /// Called at the start of each game, with the parameters' values. Returns a function from a view
    /// to a choice, or an object with the method `choose`.
    #[pyo3(from_py_with = shared)]
    pub start: Arc<Py<PyAny>>,
    /// Whether all games use one object, and not each an instance of its own.
    is_shared: bool,
    /// Whether it has the method `on_game_end`.
    hears_end: bool,
    metrics: Vec<String>,
    /// The `Batched` itself, if it is one.
    batched: Option<Batched>,
    /// The text of a `Priorities`, which needs no Python to play.
    priorities: Option<String>,
    /// Whether it is no strategy but an arena policy, which `start` makes.
    is_policy: bool,
    /// If it is no strategy but a game, whose options are the parameters.
    pub game: Option<own_game::Declaration>,
}

#[derive(FromPyObject)]
struct Batched {
    #[pyo3(from_py_with = shared)]
    policy: Arc<Py<PyAny>>,
    batch_size: NonZeroUsize,
}

/// Held for a whole game by a shared strategy, so that its games do not interleave. A run has only
/// one: entrants may share their state, and in Ponte they meet in one game. It is fair, so the
/// thread with the earliest deal is not starved.
pub type GameLock = Arc<ReentrantMutex<()>>;
type GameGuard = ArcReentrantMutexGuard<RawMutex, RawThreadId, ()>;

/// A reference that threads can clone without the interpreter's lock.
fn shared(object: &Bound<'_, PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(object.clone().unbind()))
}

/// A registry outlives its run in the results, where Python's collector could not see a reference.
/// So it holds only weak ones.
pub fn upgrade(object: &Weak<Py<PyAny>>) -> PyResult<Arc<Py<PyAny>>> {
    (object.upgrade()).ok_or_else(|| PyRuntimeError::new_err(RUN_HAS_ENDED))
}

/// The built-in strategies, and `entrants` for both games, which must outlive the run.
pub fn registry<'a>(
    entrants: impl IntoIterator<Item = &'a Entrant>,
    interrupt: &Interrupt,
) -> Registry {
    let game_lock = GameLock::default();
    let entrants = Vec::from_iter(entrants);
    let registry = own_game::register(Registry::builtin(), &entrants, interrupt);
    entrants.into_iter().fold(registry, |registry, entrant| {
        if entrant.is_policy {
            return registry.with_arena(policy::entry(entrant, interrupt));
        } else if entrant.game.is_some() {
            return registry;
        }
        if let Some(text) = &entrant.priorities {
            return registry.with_priorities_file(&entrant.name, text);
        }
        let Some(model) = &entrant.batched else {
            return (registry.with_klondike(entrant.entry::<_, Choice>(interrupt, &game_lock)))
                .with_ponte(entrant.entry::<_, Option<Card>>(interrupt, &game_lock));
        };
        batched::register(
            registry,
            &entrant.name,
            (&model.policy, model.batch_size),
            interrupt,
        )
    })
}

impl Entrant {
    /// Whether it is a strategy that is written in Python.
    pub fn is_strategy(&self) -> bool {
        !self.is_policy && self.game.is_none() && self.priorities.is_none()
    }

    /// Its entry for the game whose player is `P` and whose strategies choose a `C`.
    pub fn entry<P: Player, C: 'static>(
        &self,
        interrupt: &Interrupt,
        game_lock: &GameLock,
    ) -> Entry<P>
    where
        Function<P, C>: IntoPlayer<P>,
    {
        let (start, interrupt) = (Arc::downgrade(&self.start), interrupt.clone());
        let game_lock = self.is_shared.then(|| Arc::clone(game_lock));
        let hears_end = self.hears_end;
        let entry = Entry::new(&self.name, "A strategy in Python", move |settings| {
            let values: Arc<str> = values(settings.spec()).to_string().into();
            if settings.spec().values().next().is_some() {
                check_values(&start, &values, &interrupt)?;
            }
            Ok(Function {
                start: start.clone(),
                values,
                hears_end,
                interrupt: interrupt.clone(),
                game_lock: game_lock.clone(),
                game: None,
                guard: None,
            })
        });
        let entry = self.parameters.add_to(entry).without_timing_games();
        (self.metrics.iter()).fold(entry, |entry, name| entry.with_metric(name, ""))
    }
}

/// A strategy refuses its parameters by raising an exception as it is made.
fn check_values(
    start: &Weak<Py<PyAny>>,
    values: &str,
    interrupt: &Interrupt,
) -> Result<(), StrategyError> {
    interrupt.attach(|py| {
        let made = upgrade(start).and_then(|start| start.call1(py, (values,)));
        made.map(drop).map_err(|error| {
            let refusal = StrategyError::new(error.to_string());
            if !error.is_instance_of::<PyException>(py) {
                interrupt.request(error);
            }
            refusal
        })
    })
}

pub struct Function<P, C> {
    start: Weak<Py<PyAny>>,
    /// As JSON.
    values: Arc<str>,
    hears_end: bool,
    interrupt: Interrupt,
    game_lock: Option<GameLock>,
    /// From the first decision on.
    game: Option<GameState<P, C>>,
    guard: Option<GameGuard>,
}

struct GameState<P, C> {
    strategy: Py<PyAny>,
    choose: Py<PyAny>,
    seat: OwnedSeat<P, C>,
    previous: Option<(u32, C)>,
    /// Last, so that it is dropped after the Python objects.
    _guard: ExitGuard,
}

/// A clone is for a new game.
impl<P, C> Clone for Function<P, C> {
    fn clone(&self) -> Self {
        Function {
            start: self.start.clone(),
            values: self.values.clone(),
            hears_end: self.hears_end,
            interrupt: self.interrupt.clone(),
            game_lock: self.game_lock.clone(),
            game: None,
            guard: None,
        }
    }
}

impl<P: Player + Clone, C: Copy + PartialEq + 'static> Function<P, C> {
    /// Calls `play` while no other thread plays a shared strategy's game, and with the
    /// interpreter's lock, which costs more to take than a quick decision.
    pub fn during_game<T>(&self, play: impl FnOnce() -> T) -> T {
        let _guard = self.game_lock.as_ref().map(|lock| lock.lock());
        self.interrupt.attach(|_| play())
    }

    /// Keeps other threads from playing a shared strategy's game, until this clone is dropped.
    pub fn hold_game_lock(&mut self) {
        if self.guard.is_none() {
            self.guard = self.game_lock.as_ref().map(ReentrantMutex::lock_arc);
        }
    }

    /// Lets go of the game's Python objects.
    pub fn end_game(&mut self) {
        self.game = None;
    }

    /// Shows the function the view that `view` makes, and reads its answer with `read`. `None` if
    /// it failed, which `context` has then been told.
    pub fn call<V: for<'py> IntoPyObject<'py>>(
        &mut self,
        number: u32,
        context: &mut Context,
        view: impl FnOnce(Arc<Seat<P, C>>, Option<(u32, C)>) -> V,
        read: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<Result<C, String>>,
    ) -> Option<C> {
        let choice = self.in_python(context, |py, game| {
            let view = view(Arc::clone(&game.seat.0), game.previous);
            let choice = read(&game.choose.bind(py).call1((view,))?)?;
            game.previous = choice.as_ref().ok().map(|&choice| (number, choice));
            Ok(choice)
        });
        let choice = choice?.map_err(|reason| context.fail(FaultKind::Illegal, reason));
        choice.ok()
    }

    /// Calls the strategy's `on_game_end`, if it has one, with the last view and the word for `end`.
    pub fn tell_end<V: for<'py> IntoPyObject<'py>>(
        &mut self,
        end: &str,
        context: &mut Context,
        view: impl FnOnce(Arc<Seat<P, C>>, Option<(u32, C)>) -> V,
    ) {
        if self.hears_end {
            self.in_python(context, |py, game| {
                let arguments = (view(Arc::clone(&game.seat.0), game.previous), end);
                let name = intern!(py, "on_game_end");
                game.strategy.call_method1(py, name, arguments).map(drop)
            });
        }
    }

    /// Starts the game if need be, and does `work`. An exception loses the game.
    fn in_python<T>(
        &mut self,
        context: &mut Context,
        work: impl FnOnce(Python<'_>, &mut GameState<P, C>) -> PyResult<T>,
    ) -> Option<T> {
        if self.interrupt.has_run_ended() {
            context.fail(FaultKind::Crashed, RUN_HAS_ENDED);
            return None;
        }
        self.interrupt.attach(|py| {
            let call = || {
                let game = match &mut self.game {
                    Some(game) => game,
                    empty => {
                        let strategy = upgrade(&self.start)?.bind(py).call1((&*self.values,))?;
                        let choose = strategy.getattr_opt(intern!(py, "choose"))?;
                        empty.insert(GameState {
                            choose: choose.unwrap_or_else(|| strategy.clone()).unbind(),
                            strategy: strategy.unbind(),
                            seat: OwnedSeat::new(context.clone()),
                            previous: None,
                            _guard: ExitGuard::new(),
                        })
                    }
                };
                let outcome = work(py, game);
                game.seat.0.report_counts(context);
                outcome
            };
            let outcome = { call }().map_err(|error| traceback(py, error, &self.interrupt));
            (outcome.map_err(|reason| context.fail(FaultKind::Crashed, reason))).ok()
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

/// As [`traceback`], for an exception that ends the run anyway, so that it need not wait for that.
pub fn cause_of(py: Python<'_>, error: PyErr, interrupt: &Interrupt) -> String {
    if error.is_instance_of::<PyException>(py) {
        return traceback(py, error, interrupt);
    }
    interrupt.request(error);
    RUN_HAS_ENDED.to_owned()
}

/// Why `answer` is not a choice.
pub fn not_a_choice(answer: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    let shown: String = answer.repr()?.to_string().chars().take(60).collect();
    Ok(format!("it returned {shown}, not {expected}"))
}
