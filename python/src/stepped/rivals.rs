//! The strategy in the other seats of an environment's games.

use std::num::NonZeroUsize;
use std::sync::Arc;

use cardlab::catalog::Context;
use cardlab::sequential::{Referee, Strategy};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;

use super::rows::encoded_rows;
use super::slot::Slot;
use super::{Binding, Choice, Shown, Task};
use crate::convert::{self, BUILTIN, value_error};
use crate::seat::OwnedSeat;
use crate::thread_bound::ThreadBound;

#[derive(FromPyObject)]
pub enum Against {
    BuiltIn(String),
    /// A `Batched`.
    Model {
        policy: Py<PyAny>,
        batch_size: NonZeroUsize,
    },
    /// Called for each seat of each game. Returns a function from a view to a move, or an
    /// object with the method `choose`.
    Function(Py<PyAny>),
}

/// Each list has an item for each seat of each game.
pub struct Rivals<G: Binding> {
    against: Against,
    seats: usize,
    contexts: Vec<Context>,
    /// A built-in strategy as it was built, and its clones.
    players: ThreadBound<(Option<G::Player>, Vec<Option<G::Player>>)>,
    functions: Vec<Option<Function<G>>>,
}

struct Function<G: Binding> {
    strategy: Py<PyAny>,
    seat: OwnedSeat<G::Player, Choice<G>>,
    previous: Option<(u32, Choice<G>)>,
}

impl<G: Binding> Function<G> {
    fn shown(&self, view: &G::View<'_>, seat: usize) -> G::PyView {
        Shown::of(view, seat, Arc::clone(&self.seat.0), self.previous).into()
    }
}

fn failed(reason: impl std::fmt::Display) -> PyErr {
    PyRuntimeError::new_err(format!("the strategy of `against` failed: {reason}"))
}

impl<G: Binding> Rivals<G> {
    pub fn new(against: Against, rules: G::Rules, seats: usize) -> PyResult<Rivals<G>> {
        if let Against::BuiltIn(name) = &against {
            (G::catalog(&BUILTIN).player(name, rules)).map_err(value_error)?;
        }
        Ok(Rivals {
            against,
            seats,
            contexts: Vec::new(),
            players: ThreadBound::default(),
            functions: Vec::new(),
        })
    }

    /// Forgets what they knew of `game`, which now begins at `start`.
    pub fn restart(&mut self, game: usize, start: &G::Position) {
        let (first, end) = (game * self.seats, (game + 1) * self.seats);
        if self.contexts.len() < end {
            (self.contexts).resize_with(end, || Context::for_game(&[], 0));
            self.functions.resize_with(end, || None);
        }
        for (seat, place) in (first..end).enumerate() {
            self.contexts[place] = Referee::<G>::context(start, seat, 0);
            self.functions[place] = None;
        }
        (self.players).with(|(_, all)| {
            all.iter_mut()
                .take(end)
                .skip(first)
                .for_each(|player| *player = None)
        });
    }

    /// Lets them play until each game is over, or waits for the agent.
    pub fn play(&mut self, py: Python<'_>, slots: &mut [Slot<G>], task: &Task<G>) -> PyResult<()> {
        if let Against::Model { policy, batch_size } = &self.against {
            return play_model(policy.bind(py), batch_size.get(), slots, task);
        }
        for (game, slot) in slots.iter_mut().enumerate() {
            while let Some(seat) = slot.rival_to_move(task) {
                let action = self.ask(py, game, seat, &slot.position)?;
                slot.play(action as i64, task).map_err(failed)?;
            }
            if G::turn(&slot.position).is_none() {
                self.tell_end(py, game, &slot.position)?;
            }
        }
        Ok(())
    }

    fn tell_end(&mut self, py: Python<'_>, game: usize, position: &G::Position) -> PyResult<()> {
        let functions = self.functions[game * self.seats..][..self.seats].iter_mut();
        for (seat, function) in functions.enumerate() {
            if let Some(function) = function.take()
                && let Some(hear) = function.strategy.bind(py).getattr_opt("on_game_end")?
            {
                hear.call1((function.shown(&G::view(position, seat), seat), G::FINISHED))?;
            }
        }
        Ok(())
    }

    /// Shows a strategy a position of a game that is being copied, so that it remembers the same.
    pub fn remind(
        &mut self,
        py: Python<'_>,
        game: usize,
        seat: usize,
        position: &G::Position,
    ) -> PyResult<()> {
        match self.against {
            Against::Model { .. } => Ok(()),
            _ => self.ask(py, game, seat, position).map(drop),
        }
    }

    fn ask(
        &mut self,
        py: Python<'_>,
        game: usize,
        seat: usize,
        position: &G::Position,
    ) -> PyResult<usize> {
        let (view, place) = (G::view(position, seat), game * self.seats + seat);
        let (places, context) = (self.contexts.len(), &mut self.contexts[place]);
        let choice = match &self.against {
            Against::BuiltIn(name) => self.players.with(|(fresh, all)| {
                let fresh = match fresh {
                    Some(fresh) => fresh,
                    None => fresh.insert(
                        (G::catalog(&BUILTIN).player(name, G::rules_of(&view)))
                            .map_err(value_error)?,
                    ),
                };
                all.resize(places, None);
                let choice =
                    (all[place].get_or_insert_with(|| fresh.clone())).choose(seat, &view, context);
                context
                    .failure()
                    .map_or(Ok(choice), |reason| Err(failed(reason)))
            })?,
            Against::Function(start) => {
                let function = match &mut self.functions[place] {
                    Some(function) => function,
                    empty => empty.insert(Function {
                        strategy: start.call0(py)?,
                        seat: OwnedSeat::new(context.clone()),
                        previous: None,
                    }),
                };
                let strategy = function.strategy.bind(py);
                let choose = strategy.getattr_opt(intern!(py, "choose"))?;
                let answer =
                    (choose.as_ref().unwrap_or(strategy)).call1((function.shown(&view, seat),))?;
                let choice = Some(G::read_move(&answer).map_err(failed)?);
                function.previous = Some((G::moves_made(&view), choice));
                choice
            }
            Against::Model { .. } => unreachable!("a model is asked about many games at once"),
        };
        G::action(&view, choice).ok_or_else(|| match choice {
            Some(mv) => failed(format!("{mv} may not be played now")),
            None => failed("it resigned"),
        })
    }
}

fn play_model<G: Binding>(
    policy: &Bound<'_, PyAny>,
    batch_size: usize,
    slots: &mut [Slot<G>],
    task: &Task<G>,
) -> PyResult<()> {
    let mut waiting = Vec::from_iter(slots);
    loop {
        waiting.retain(|slot| slot.rival_to_move(task).is_some());
        if waiting.is_empty() {
            return Ok(());
        }
        for batch in waiting.chunks_mut(batch_size) {
            let arrays = encoded_rows::<G>(policy.py(), batch.len(), |rows| {
                for (slot, (observation, mask)) in batch.iter().zip(rows.each()) {
                    let view = G::view(&slot.position, G::seat(&slot.position));
                    G::encode(&view, observation, mask);
                }
                Ok(())
            })?;
            let actions = convert::actions(&policy.call1(arrays)?, Some(batch.len()))?;
            for (slot, action) in batch.iter_mut().zip(actions) {
                slot.play(action, task).map_err(failed)?;
            }
        }
    }
}
