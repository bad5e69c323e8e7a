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

pub struct Rivals<G: Binding> {
    against: Against,
    seats: usize,
    /// For each seat of each game.
    rivals: Vec<Rival<G>>,
    players: Arc<ThreadBound<Players<G>>>,
}

struct Rival<G: Binding> {
    /// The games that it has begun.
    games: u64,
    context: Context,
    function: Option<Function<G>>,
}

/// A built-in strategy on one thread.
struct Players<G: Binding> {
    as_built: Option<G::Player>,
    /// For each rival, with the number of the game that it was cloned for.
    clones: Vec<Option<(u64, G::Player)>>,
}

impl<G: Binding> Default for Players<G> {
    fn default() -> Self {
        Players {
            as_built: None,
            clones: Vec::new(),
        }
    }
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
            rivals: Vec::new(),
            players: Arc::default(),
        })
    }

    /// Forgets what they knew of `game`, which now begins at `start`.
    pub fn restart(&mut self, game: usize, start: &G::Position) {
        let (first, end) = (game * self.seats, (game + 1) * self.seats);
        if self.rivals.len() < end {
            self.rivals.resize_with(end, || Rival {
                games: 0,
                context: Context::for_game(&[], 0),
                function: None,
            });
        }
        for (seat, rival) in self.rivals[first..end].iter_mut().enumerate() {
            rival.games += 1;
            rival.context = Referee::<G>::context(start, seat, 0);
            rival.function = None;
        }
    }

    /// Lets them play until each game is over, or waits for the agent.
    pub fn play(&mut self, py: Python<'_>, slots: &mut [Slot<G>], task: &Task<G>) -> PyResult<()> {
        if let Against::Model { policy, batch_size } = &self.against {
            return play_model(policy.bind(py), batch_size.get(), slots, task);
        }
        Arc::clone(&self.players).with(|players| {
            for (game, slot) in slots.iter_mut().enumerate() {
                while let Some(seat) = slot.rival_to_move(task) {
                    let action = self.ask(py, players, (game, seat), &slot.position)?;
                    slot.play(action as i64, task).map_err(failed)?;
                }
                if G::turn(&slot.position).is_none() {
                    self.tell_end(py, game, &slot.position)?;
                }
            }
            Ok(())
        })
    }

    fn tell_end(&mut self, py: Python<'_>, game: usize, position: &G::Position) -> PyResult<()> {
        let rivals = self.rivals[game * self.seats..][..self.seats].iter_mut();
        for (seat, rival) in rivals.enumerate() {
            if let Some(function) = rival.function.take()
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
            _ => Arc::clone(&self.players)
                .with(|players| self.ask(py, players, (game, seat), position).map(drop)),
        }
    }

    fn ask(
        &mut self,
        py: Python<'_>,
        players: &mut Players<G>,
        (game, seat): (usize, usize),
        position: &G::Position,
    ) -> PyResult<usize> {
        let (view, place) = (G::view(position, seat), game * self.seats + seat);
        let (places, rival) = (self.rivals.len(), &mut self.rivals[place]);
        let choice = match &self.against {
            Against::BuiltIn(name) => {
                let as_built = match &mut players.as_built {
                    Some(as_built) => as_built,
                    empty => empty.insert(
                        (G::catalog(&BUILTIN).player(name, G::rules_of(&view)))
                            .map_err(value_error)?,
                    ),
                };
                players.clones.resize_with(places, || None);
                let clone = &mut players.clones[place];
                clone.take_if(|(game, _)| *game != rival.games);
                let (_, player) = clone.get_or_insert_with(|| (rival.games, as_built.clone()));
                let choice = player.choose(seat, &view, &mut rival.context);
                if let Some(reason) = rival.context.failure() {
                    return Err(failed(reason));
                }
                choice
            }
            Against::Function(start) => {
                let function = match &mut rival.function {
                    Some(function) => function,
                    empty => empty.insert(Function {
                        strategy: start.call0(py)?,
                        seat: OwnedSeat::new(rival.context.clone()),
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
                for (slot, (observation, mask)) in batch.iter().zip(rows) {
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
