//! What a Python strategy sees.

use std::sync::Arc;

use cardlab::sequential::Strategy;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::{Binding, Choice, Stepped};
use crate::convert::{BUILTIN, array_of, integer, value_error};
use crate::seat::{Seat, Turn};

/// One seat's view of a position.
pub struct Shown<G: Binding> {
    pub position: Box<G::Position>,
    pub seat_number: usize,
    /// The move limit of its samples.
    pub max_moves: u32,
    pub seat: Arc<Seat<G::Player, Choice<G>>>,
    pub previous: Option<(u32, Choice<G>)>,
}

impl<G: Binding> Shown<G> {
    /// A copy of a view that the referee gave, which holds none of the true unseen cards.
    pub fn of(
        view: &G::View<'_>,
        seat_number: usize,
        seat: Arc<Seat<G::Player, Choice<G>>>,
        previous: Option<(u32, Choice<G>)>,
    ) -> Shown<G> {
        Shown {
            position: Box::new(G::position_of(view)),
            seat_number,
            max_moves: G::moves_made(view) + G::max_moves(G::rules_of(view)),
            seat,
            previous,
        }
    }

    #[inline]
    pub fn view(&self) -> G::View<'_> {
        G::view(&self.position, self.seat_number)
    }

    pub fn sample(&self, seed: Option<i128>) -> PyResult<Stepped<G>> {
        let seed = seed.map_or_else(|| Ok(self.seat.next_seed()), |seed| integer("seed", seed))?;
        Ok(G::sample_game(&self.view(), self.max_moves, seed))
    }

    /// The choice of the built-in strategy `name`, or `None` if no move is on offer.
    pub fn ask(&self, py: Python<'_>, name: &str) -> PyResult<Choice<G>> {
        py.detach(|| {
            let view = self.view();
            let turn = Turn {
                number: G::moves_made(&view),
                previous: self.previous,
            };
            let choose =
                |player: &mut G::Player, context: &mut _| match G::end(&self.position, u32::MAX) {
                    Some(_) => None,
                    None => player.choose(self.seat_number, &view, context),
                };
            (self.seat).ask(
                G::catalog(&BUILTIN),
                (name, G::rules_of(&view)),
                turn,
                choose,
            )
        })
    }

    pub fn to_action(&self, mv: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
        let choice = mv.map(G::read_move).transpose()?;
        G::action(&self.view(), choice).ok_or_else(|| {
            let name = choice.map_or_else(|| "resigning".to_owned(), |mv| mv.to_string());
            value_error(format!("{name} is not a legal action here"))
        })
    }
}

/// The observation of a view, or its mask.
pub fn encoded<'py, G: Binding>(
    py: Python<'py>,
    view: &G::View<'_>,
    is_mask: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let mut bytes = vec![0; G::OBSERVATION_MAX.len() + G::ACTIONS];
    let (mask, observation) = bytes.split_at_mut(G::ACTIONS);
    G::encode(view, observation, mask);
    match is_mask {
        true => array_of(py, mask, "bool"),
        false => array_of(py, observation, "uint8"),
    }
}

pub fn move_list<G: Binding>(
    py: Python<'_>,
    moves: impl IntoIterator<Item = G::Move>,
) -> PyResult<Bound<'_, PyList>> {
    let list = PyList::empty(py);
    (moves.into_iter()).try_for_each(|mv| list.append(G::write_move(py, mv)?))?;
    Ok(list)
}

pub fn write_choice<G: Binding>(
    py: Python<'_>,
    choice: Choice<G>,
) -> PyResult<Option<Bound<'_, PyAny>>> {
    choice.map(|mv| G::write_move(py, mv)).transpose()
}

/// Gives a class that wraps a [`Shown`] its own methods, and those of every game's view. A Python
/// class can be neither generic nor spread over several blocks.
macro_rules! view_methods {
    ($G:ty, $Game:ident, impl $View:ident { $($own:tt)* }) => {
        const _: () = {
            use cardlab::sequential::{Encoding, Sequential};
            use pyo3::types::{PyDict, PyList};
            use $crate::convert::{display, plain, value_error};
            use $crate::stepped::view::{encoded, move_list, write_choice};
            use $crate::stepped::{Binding, Shown};

            impl From<Shown<$G>> for $View {
                fn from(shown: Shown<$G>) -> $View {
                    $View(shown)
                }
            }

            #[pymethods]
            impl $View {
                $($own)*

                /// The player's own generator. It depends only on the first cards seen, on the
                /// seat and on `strategy_seed`.
                #[getter]
                fn random<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                    self.0.seat.random(py)
                }

                /// A dict that lasts for this player's game.
                #[getter]
                fn memory<'py>(&self, py: Python<'py>) -> Bound<'py, PyDict> {
                    self.0.seat.memory(py)
                }

                /// Adds to one of the metrics that the strategy lists in its attribute `metrics`.
                #[pyo3(signature = (metric, amount=1))]
                fn count(&self, metric: String, #[pyo3(from_py_with = plain)] amount: i64) {
                    self.0.seat.count(metric, amount);
                }

                /// The single moves on offer, in the documented order.
                fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
                    move_list::<$G>(py, <$G>::moves(&self.0.view()))
                }

                /// A game with this view and the unseen cards dealt at random: by `seed`, or else
                /// by `random`.
                #[pyo3(signature = (seed=None))]
                fn sample(
                    &self,
                    #[pyo3(from_py_with = plain)] seed: Option<i128>,
                ) -> PyResult<$Game> {
                    self.0.sample(seed).map($Game)
                }

                /// The move of a built-in strategy, or None if it resigns or no move is on offer.
                fn ask<'py>(
                    &self,
                    py: Python<'py>,
                    strategy: &str,
                ) -> PyResult<Option<Bound<'py, PyAny>>> {
                    write_choice::<$G>(py, self.0.ask(py, strategy)?)
                }

                /// The view in the encoding of the game's Gymnasium environment.
                fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                    encoded::<$G>(py, &self.0.view(), false)
                }

                /// Which actions of that encoding are legal.
                fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                    encoded::<$G>(py, &self.0.view(), true)
                }

                /// The action that stands for a legal move, or for None.
                fn to_action(&self, r#move: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
                    self.0.to_action(r#move)
                }

                /// The move that a legal action stands for, or None for the action that resigns.
                #[pyo3(name = "from_action")]
                fn move_of_action<'py>(
                    &self,
                    py: Python<'py>,
                    action: i64,
                ) -> PyResult<Option<Bound<'py, PyAny>>> {
                    let choice = <$G>::read_action(&self.0.view(), action);
                    write_choice::<$G>(py, choice.map_err(value_error)?)
                }

                fn _repr_html_(slf: &Bound<'_, Self>) -> PyResult<String> {
                    display(slf.py(), <$G>::HTML, slf)
                }
            }
        };
    };
}
pub(crate) use view_methods;
