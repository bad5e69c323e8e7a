//! An instance of a game's class, and the one way to call its methods.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Weak};

use cardlab_core::catalog::guard;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::value;
use crate::function::{GameLock, RUN_HAS_ENDED, cause_of};
use crate::interrupt::{ExitGuard, Interrupt};

const METHODS: [&str; 11] = [
    "deal",
    "turn",
    "view",
    "moves",
    "play",
    "score",
    "sample",
    "key",
    "bound",
    "heuristic",
    "stand_in",
];

thread_local! {
    /// The first error of the game's own code since [`Rules::around`] began.
    static FAULT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// What all the instances of one game share during a run.
#[derive(Clone)]
pub struct Shared {
    pub class_name: String,
    pub seats: usize,
    pub metrics: Vec<String>,
    pub interrupt: Interrupt,
    /// Held for a whole game. The interpreter runs one thread at a time anyway, and strategies
    /// that share an object must not have their games interleaved.
    pub game_lock: GameLock,
}

/// The game under one choice of its options.
pub struct Instance {
    pub shared: Shared,
    pub object: Py<PyAny>,
    pub max_moves: u32,
    options: Json,
    /// Those of [`METHODS`] that it has.
    methods: Vec<(&'static str, Py<PyAny>)>,
    /// Every move so far, and the index of each by its type and value.
    moves: Py<PyList>,
    indexes: Py<PyDict>,
}

impl Instance {
    pub fn new(shared: Shared, object: Bound<'_, PyAny>, options: Json) -> PyResult<Instance> {
        let mut methods = Vec::new();
        for name in METHODS {
            methods.extend(object.getattr_opt(name)?.map(|it| (name, it.unbind())));
        }
        let max_moves = object.getattr_opt("max_moves")?.map(|it| it.extract());
        Ok(Instance {
            shared,
            max_moves: crate::convert::move_limit(max_moves.unwrap_or(Ok(1000))?)?,
            options,
            methods,
            moves: PyList::empty(object.py()).unbind(),
            indexes: PyDict::new(object.py()).unbind(),
            object: object.unbind(),
        })
    }

    pub fn object_of<'py>(&self, py: Python<'py>, mv: Move) -> PyResult<Bound<'py, PyAny>> {
        self.moves.bind(py).get_item(mv.index)
    }

    fn method(&self, name: &str) -> Option<&Py<PyAny>> {
        let found = self.methods.iter().find(|(known, _)| *known == name);
        found.map(|(_, method)| method)
    }
}

/// One of an [`Instance`]'s methods, about to be called.
pub struct Method<'a, 'py> {
    pub py: Python<'py>,
    pub instance: &'a Instance,
    name: &'a str,
}

impl<'py> Method<'_, 'py> {
    pub fn call(&self, arguments: impl PyCallArgs<'py>) -> PyResult<Bound<'py, PyAny>> {
        let missing =
            || PyTypeError::new_err("the game has no such method, and this strategy needs it");
        let method = self.instance.method(self.name).ok_or_else(missing)?;
        method.bind(self.py).call1(arguments)
    }
}

/// Refers to an [`Instance`], which its run owns. The trait wants rules that are `Copy`.
#[derive(Clone, Copy)]
pub struct Rules(&'static Weak<Instance>);

impl Rules {
    /// Leaks a few hundred bytes, but no Python object.
    pub fn of(instance: &Arc<Instance>) -> Rules {
        Rules(Box::leak(Box::new(Arc::downgrade(instance))))
    }

    /// Unwinds once the run has ended.
    pub fn instance(self) -> Arc<Instance> {
        let is_running = |instance: &Arc<Instance>| !instance.shared.interrupt.has_run_ended();
        (self.0.upgrade().filter(is_running)).unwrap_or_else(|| fail(RUN_HAS_ENDED.to_owned()))
    }

    pub fn has(self, method: &str) -> bool {
        self.instance().method(method).is_some()
    }

    /// Does `work`, which calls the method `name` and reads its result. The trait's methods cannot
    /// return an error, so one unwinds.
    pub fn with<T>(self, name: &str, work: impl FnOnce(Method<'_, '_>) -> PyResult<T>) -> T {
        let instance = &*self.instance();
        let (class, interrupt) = (&instance.shared.class_name, &instance.shared.interrupt);
        let outcome = interrupt.attach(|py| {
            work(Method { py, instance, name }).map_err(|error| cause_of(py, error, interrupt))
        });
        outcome.unwrap_or_else(|cause| fail(format!("{class}.{name} failed: {cause}")))
    }

    /// Does `work` with the interpreter's lock. The game's first error is the outcome, even if the
    /// referee caught it during a strategy's search and played on.
    pub fn around<T>(self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        // Dropped last, since this thread may be the one that frees the instance.
        let _guard = ExitGuard::new();
        let instance = self.0.upgrade().ok_or(RUN_HAS_ENDED)?;
        let (_alone, interrupt) = (instance.shared.game_lock.lock(), &instance.shared.interrupt);
        if interrupt.has_run_ended() {
            return Err(RUN_HAS_ENDED.to_owned());
        }
        FAULT.set(None);
        let outcome = interrupt.attach(|_| guard::catch(work));
        FAULT.take().map_or(outcome, Err)?
    }

    /// The move that `object` is.
    pub fn move_of(self, instance: &Instance, object: Bound<'_, PyAny>) -> PyResult<Move> {
        if object.is_none() {
            return Err(PyTypeError::new_err(
                "None cannot be a move, since it resigns",
            ));
        }
        value::check(&object)?;
        let py = object.py();
        let (moves, indexes) = (instance.moves.bind(py), instance.indexes.bind(py));
        // Two `NamedTuple`s of different types may be equal.
        let key = (object.get_type(), &object).into_pyobject(py)?;
        let index = match indexes.get_item(&key)? {
            Some(index) => index.extract()?,
            None => {
                indexes.set_item(key, moves.len())?;
                moves.append(object)?;
                moves.len() - 1
            }
        };
        Ok(Move { rules: self, index })
    }
}

fn fail(message: String) -> ! {
    FAULT.set(FAULT.take().or_else(|| Some(message.clone())));
    guard::throw(message)
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.instance().options.serialize(serializer)
    }
}

/// An index into an instance's moves.
#[derive(Clone, Copy)]
pub struct Move {
    rules: Rules,
    index: usize,
}

impl Move {
    /// The one of the `legal` moves that `answer` is equal to.
    pub fn find(legal: &[Move], answer: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
        // `False == 0`, and `Draw(1) == Play(1)` for two `NamedTuple`s.
        let needs_type = answer.is_instance_of::<PyBool>()
            || answer.is_instance_of::<PyTuple>() && !answer.is_exact_instance_of::<PyTuple>();
        for &mv in legal {
            let object = mv.rules.instance().object_of(answer.py(), mv)?;
            let is_comparable = !needs_type || object.get_type().is(answer.get_type());
            if is_comparable && object.eq(answer).unwrap_or(false) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        self.index == other.index
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |moves: Method<'_, '_>| {
            let object = moves.instance.object_of(moves.py, *self)?;
            Ok(object.str()?.to_string())
        };
        f.pad(&self.rules.with("moves", text))
    }
}
