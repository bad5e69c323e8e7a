//! A game that Python steps, copies, samples and pickles.

use std::sync::Arc;

use cardlab::cards::{Card, CardSet, Deck};
use cardlab::ponte::{Player, Ponte, Position, Rules, SEATS, Variant, odds};
use cardlab::sequential::Referee;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::view::PonteView;
use crate::convert::{self, card_list, card_names, display, integer, parse, plain, value_error};
use crate::seat::OwnedSeat;

/// A game of Ponte. `deal` is a seed, or 52 cards in dealing order.
#[pyclass(module = "cardlab._native")]
pub struct PonteGame {
    pub position: Position,
    strategy_seed: u64,
    seats: [OwnedSeat<Player, Card>; SEATS],
    previous: [Option<(u32, Card)>; SEATS],
}

pub fn read_rules(variant: &str, follow_suit: bool, tricks: i128, sight: &str) -> PyResult<Rules> {
    let rules = Rules::new(parse(variant)?).with_follow_suit(follow_suit);
    (rules
        .with_sight(parse(sight)?)
        .with_tricks(integer("tricks", tricks)?))
    .map_err(value_error)
}

/// A deck that deals each seat the cards that it holds or has played in `position`.
fn deck_of(position: &Position) -> Deck {
    let (view, mut hands) = (position.view(), position.hands());
    let open = (view.leader()..)
        .map(|seat| seat % SEATS)
        .zip(view.trick().iter().copied());
    for (seat, card) in view.tricks().flat_map(|trick| trick.plays()).chain(open) {
        hands[seat].insert(card);
    }
    let undealt = hands
        .into_iter()
        .fold(CardSet::ALL, |rest, hand| rest - hand);
    let mut hands = hands.map(CardSet::iter);
    let dealt = (0..).map_while(|index| hands[index % SEATS].next());
    Deck::from_top(&Vec::from_iter(dealt.chain(undealt))).expect("the hands are of one size")
}

impl PonteGame {
    pub fn at(position: Position, strategy_seed: u64) -> PonteGame {
        let rules = position.view().rules();
        let start = Position::deal(&deck_of(&position), rules);
        let context = |seat| Referee::<Ponte>::context(&start, seat, strategy_seed);
        PonteGame {
            position,
            strategy_seed,
            seats: std::array::from_fn(|seat| OwnedSeat::new(context(seat))),
            previous: [None; SEATS],
        }
    }

    pub fn play_card(&mut self, card: Card) -> PyResult<()> {
        let view = self.position.view();
        let (seat, number) = (view.seat(), view.history().len() as u32);
        self.position.play(card).map_err(value_error)?;
        self.previous[seat] = Some((number, card));
        Ok(())
    }
}

#[pymethods]
impl PonteGame {
    #[new]
    #[pyo3(signature = (deal, rules="ponte", sight="hand", *, follow_suit=false, tricks=13, strategy_seed=0))]
    fn new(
        deal: &Bound<'_, PyAny>,
        rules: &str,
        sight: &str,
        #[pyo3(from_py_with = plain)] follow_suit: bool,
        #[pyo3(from_py_with = plain)] tricks: i128,
        #[pyo3(from_py_with = plain)] strategy_seed: i128,
    ) -> PyResult<PonteGame> {
        let rules = read_rules(rules, follow_suit, tricks, sight)?;
        let position = Position::deal(&convert::deck(deal, false)?, rules);
        Ok(PonteGame::at(
            position,
            integer("strategy_seed", strategy_seed)?,
        ))
    }

    /// The seat to play, 0 to 3.
    #[getter]
    fn seat(&self) -> usize {
        self.position.view().seat()
    }

    /// "finished", or None while the game goes on.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.position.is_over().then_some("finished")
    }

    /// The tricks that each seat has taken.
    #[getter]
    fn tricks_won(&self) -> (u8, u8, u8, u8) {
        self.position.view().tricks_won().into()
    }

    /// What the seat to play would be shown now.
    pub fn view(&self) -> PonteView {
        PonteView {
            position: self.position,
            viewer: self.seat(),
            seat: Arc::clone(&self.seats[self.seat()].0),
            previous: self.previous[self.seat()],
        }
    }

    /// The cards that the seat to play may play, from the lowest.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        card_list(py, self.position.view().legal())
    }

    /// Plays a card for the seat whose turn it is.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.play_card(parse(r#move)?)
    }

    /// An independent game in the same position.
    fn copy(&self) -> PonteGame {
        PonteGame {
            seats: (self.seats.each_ref()).map(|seat| OwnedSeat::new(seat.0.context())),
            ..*self
        }
    }

    /// A copy in which the cards that the seat to play has not seen are dealt at random.
    #[pyo3(signature = (seed=None))]
    fn sample(&self, #[pyo3(from_py_with = plain)] seed: Option<i128>) -> PyResult<PonteGame> {
        self.view().sample(seed)
    }

    /// The card of a built-in strategy, or None if the game is over.
    fn ask<'py>(&self, py: Python<'py>, strategy: &str) -> PyResult<Option<Bound<'py, PyString>>> {
        self.view().ask(py, strategy)
    }

    fn __copy__(&self) -> PonteGame {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PonteGame {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let view = self.position.view();
        let rules = view.rules();
        let state = (
            card_names(&deck_of(&self.position)),
            (
                rules.variant().name(),
                rules.sight().name(),
                rules.follow_suit(),
                rules.tricks(),
            ),
            self.strategy_seed,
            card_list(py, view.history().iter().copied())?,
        );
        let restore = py
            .import("cardlab._native")?
            .getattr("restore_ponte_game")?;
        (restore, state).into_pyobject(py)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        display(py, "ponte_text", self.view())
    }

    fn __repr__(&self) -> String {
        let view = self.position.view();
        format!(
            "<Game of {}, after {} cards>",
            view.rules().variant(),
            view.history().len()
        )
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        display(py, "ponte_html", self.view())
    }
}

/// Reads a pickle back.
#[pyfunction]
pub fn restore_ponte_game(
    deal: &Bound<'_, PyAny>,
    rules: (String, String, bool, i128),
    strategy_seed: i128,
    played: Vec<String>,
) -> PyResult<PonteGame> {
    let (variant, sight, follow_suit, tricks) = rules;
    let mut game = PonteGame::new(deal, &variant, &sight, follow_suit, tricks, strategy_seed)?;
    played.iter().try_for_each(|card| game.play(card))?;
    Ok(game)
}

/// A row for each variant, seat and number of tricks, with its exact probability.
#[pyfunction]
pub fn ponte_odds(
    #[pyo3(from_py_with = plain)] tricks: i128,
) -> PyResult<Vec<(&'static str, usize, usize, f64)>> {
    let tricks = read_rules("ponte", false, tricks, "hand")?.tricks();
    let mut rows = Vec::new();
    for variant in Variant::ALL {
        for seat in 0..SEATS {
            let chances = odds(variant, seat, tricks).into_iter().enumerate();
            rows.extend(chances.map(|(taken, chance)| (variant.name(), seat, taken, chance)));
        }
    }
    Ok(rows)
}
