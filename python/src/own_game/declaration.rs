//! From what a game's class declares to a game of the registry.

use std::sync::{Arc, Mutex};

use cardlab::Registry;
use cardlab::cards::{Card, CardSet};
use cardlab::game::{Description, Metric, Options};
use cardlab::sequential::Sequential;
use pyo3::exceptions::PyAssertionError;
use pyo3::prelude::*;

use super::adapter::{OwnGame, Value};
use super::rules::{Instance, Shared};
use super::strategy::Choice;
use crate::convert::{parse, value_error};
use crate::function::{Entrant, GameLock};
use crate::interrupt::{Interrupt, interruptible};

/// A `cardlab._games.Declaration`, which has been checked.
pub struct Declaration {
    class_name: String,
    seats: usize,
    metrics: Vec<DeclaredMetric>,
    /// Owns the instances that a run makes.
    instances: Arc<Mutex<Vec<Arc<Instance>>>>,
}

impl FromPyObject<'_, '_> for Declaration {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Declaration> {
        Ok(Declaration {
            class_name: object.getattr("class_name")?.extract()?,
            seats: object.getattr("seats")?.extract()?,
            metrics: object.getattr("metrics")?.extract()?,
            instances: Arc::default(),
        })
    }
}

/// A `cardlab.Metric`.
#[derive(FromPyObject)]
struct DeclaredMetric {
    name: String,
    title: Option<String>,
    rate: bool,
    lower_is_better: bool,
    worst: Option<i64>,
}

impl DeclaredMetric {
    fn metric(&self) -> Metric {
        let new = if self.rate {
            Metric::rate
        } else {
            Metric::mean
        };
        let mut metric = new(&self.name, self.title.as_ref().unwrap_or(&self.name));
        if self.lower_is_better {
            metric = metric.lower_is_better();
        }
        match self.worst {
            Some(worst) => metric.with_worst(worst),
            None => metric,
        }
    }
}

impl Declaration {
    fn game(&self, entrant: &Entrant, interrupt: &Interrupt) -> OwnGame {
        let game = Description::new(&entrant.name, "A game in Python").with_seats(self.seats);
        let game = (entrant.parameters.list.iter().cloned()).fold(game, Description::with_option);
        let metrics = self.metrics.iter().map(DeclaredMetric::metric);
        OwnGame {
            description: metrics.fold(game, Description::with_metric),
            shared: Shared {
                class_name: self.class_name.clone(),
                seats: self.seats,
                metrics: self.metrics.iter().map(|it| it.name.clone()).collect(),
                interrupt: interrupt.clone(),
                game_lock: GameLock::default(),
            },
            start: Arc::downgrade(&entrant.start),
            instances: Arc::downgrade(&self.instances),
            known_rules: Mutex::default(),
        }
    }
}

/// Adds the last game among `entrants`, if there is one, with the strategies among them.
pub fn register(registry: Registry, entrants: &[&Entrant], interrupt: &Interrupt) -> Registry {
    let game = (entrants.iter().rev()).find_map(|it| Some(it.game.as_ref()?.game(it, interrupt)));
    let Some(game) = game else { return registry };
    let game_lock = game.shared.game_lock.clone();
    let strategies = entrants.iter().filter(|entrant| entrant.is_strategy());
    let entries = strategies.map(|entrant| entrant.entry::<_, Choice>(interrupt, &game_lock));
    registry.with_sequential(game, entries)
}

/// Raises an `AssertionError` if a seat can tell where the cards lie that are `hidden` from it.
#[pyfunction]
pub fn check_hidden(py: Python<'_>, game: Entrant, hidden: Py<PyAny>) -> PyResult<()> {
    let (entrant, hidden) = (Arc::new(game), Arc::new(hidden));
    interruptible(py, move |interrupt| {
        let declaration = entrant.game.as_ref().expect("it is a game");
        let game = declaration.game(&entrant, interrupt);
        let rules = game.rules(&Options::default()).map_err(value_error)?;
        let cards = |position: &Value, seat| {
            rules.with("hidden", |it| {
                let cards = hidden.bind(it.py).call1((&*position.object, seat))?;
                let read = |card: PyResult<Bound<'_, PyAny>>| parse::<Card>(card?.extract()?);
                cards.try_iter()?.map(read).collect::<PyResult<CardSet>>()
            })
        };
        let checked =
            rules.around(|| Ok(cardlab_lab::sequential::check_hidden(&game, rules, cards)));
        checked
            .map_err(value_error)?
            .map_err(PyAssertionError::new_err)
    })
}
