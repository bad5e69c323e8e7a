//! A game that Python steps, copies and samples.

use std::sync::Arc;

use cardlab::catalog::Context;
use cardlab::sequential::End;
use pyo3::prelude::*;

use super::{Binding, Choice, Shown};
use crate::convert::value_error;
use crate::seat::OwnedSeat;

pub struct Stepped<G: Binding> {
    pub position: Box<G::Position>,
    pub max_moves: u32,
    seats: Vec<OwnedSeat<G::Player, Choice<G>>>,
    /// Each seat's last turn and choice.
    previous: Vec<Option<(u32, Choice<G>)>>,
    pub origin: Arc<G::Origin>,
    /// The moves since the origin.
    pub played: Vec<G::Move>,
}

impl<G: Binding> Stepped<G> {
    /// There is one of `contexts` for each seat.
    pub fn new(
        position: G::Position,
        max_moves: u32,
        contexts: impl IntoIterator<Item = Context>,
        origin: G::Origin,
    ) -> Stepped<G> {
        let seats = Vec::from_iter(contexts.into_iter().map(OwnedSeat::new));
        Stepped {
            position: Box::new(position),
            max_moves,
            previous: vec![None; seats.len()],
            seats,
            origin: Arc::new(origin),
            played: Vec::new(),
        }
    }

    pub fn end(&self) -> Option<&'static str> {
        G::end(&self.position, self.max_moves).map(|end| match end {
            End::Finished => G::FINISHED,
            other => other.name(),
        })
    }

    /// The view of the seat to move.
    pub fn view(&self) -> G::View<'_> {
        G::view(&self.position, G::seat(&self.position))
    }

    /// That view, as Python is shown it.
    pub fn shown(&self) -> Shown<G> {
        let seat_number = G::seat(&self.position);
        Shown {
            position: self.position.clone(),
            seat_number,
            max_moves: self.max_moves,
            seat: Arc::clone(&self.seats[seat_number].0),
            previous: self.previous[seat_number],
        }
    }

    pub fn play(&mut self, mv: G::Move) -> PyResult<()> {
        if let Some(end) = self.end() {
            return Err(value_error(format!("the game has ended: {end}")));
        }
        let (seat, number) = (G::seat(&self.position), G::moves_made(&self.view()));
        G::try_play(&mut self.position, mv)?;
        self.previous[seat] = Some((number, Some(mv)));
        self.played.push(mv);
        Ok(())
    }

    pub fn copy(&self) -> Stepped<G> {
        let seats = self.seats.iter();
        Stepped {
            position: self.position.clone(),
            max_moves: self.max_moves,
            seats: seats.map(|seat| OwnedSeat::new(seat.0.context())).collect(),
            previous: self.previous.clone(),
            origin: Arc::clone(&self.origin),
            played: self.played.clone(),
        }
    }
}

/// As `view_methods`, for a class that wraps a [`Stepped`].
macro_rules! game_methods {
    ($G:ty, $View:ident, impl $Game:ident { $($own:tt)* }) => {
        const _: () = {
            use cardlab::sequential::Sequential;
            use pyo3::types::PyList;
            use $crate::convert::{display, plain};
            use $crate::stepped::Binding;
            use $crate::stepped::view::{move_list, write_choice};

            #[pymethods]
            impl $Game {
                $($own)*

                /// Why the game has ended, or None while it goes on.
                #[getter]
                fn end(&self) -> Option<&'static str> {
                    self.0.end()
                }

                /// What the strategy that is to move would be shown now.
                fn view(&self) -> $View {
                    $View(self.0.shown())
                }

                /// The single moves on offer, in the documented order. Empty once the game has ended.
                fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
                    let moves = self.0.end().is_none().then(|| <$G>::moves(&self.0.view()));
                    move_list::<$G>(py, moves.into_iter().flatten())
                }

                /// Makes a move, and any automatic moves that follow.
                fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
                    self.0.play(<$G>::read_move(r#move)?)
                }

                /// An independent game in the same position.
                fn copy(&self) -> $Game {
                    $Game(self.0.copy())
                }

                /// A copy with the cards that the player has not seen dealt at random: by `seed`,
                /// or else by the player's generator.
                #[pyo3(signature = (seed=None))]
                fn sample(
                    &self,
                    #[pyo3(from_py_with = plain)] seed: Option<i128>,
                ) -> PyResult<$Game> {
                    self.0.shown().sample(seed).map($Game)
                }

                /// The move of a built-in strategy, or None if it resigns or the game has ended.
                fn ask<'py>(
                    &self,
                    py: Python<'py>,
                    strategy: &str,
                ) -> PyResult<Option<Bound<'py, PyAny>>> {
                    let choice = self.0.shown().ask(py, strategy)?;
                    write_choice::<$G>(py, choice.filter(|_| self.0.end().is_none()))
                }

                fn __copy__(&self) -> $Game {
                    self.copy()
                }

                fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> $Game {
                    self.copy()
                }

                fn __str__(&self, py: Python<'_>) -> PyResult<String> {
                    Bound::new(py, self.view())?.str()?.extract()
                }

                fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
                    display(py, <$G>::HTML, self.view())
                }
            }
        };
    };
}
pub(crate) use game_methods;
