//! A game that Python steps, copies, samples and pickles.

use cardlab::cards::{CardSet, Deck};
use cardlab::ponte::{Ponte, Position, SEATS, Variant, odds};
use cardlab::sequential::{Referee, Sequential};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::binding::{RuleNames, read_seat};
use super::view::PonteView;
use crate::convert::{self, card_names, integer, parse, plain};
use crate::stepped::Stepped;
use crate::stepped::game::game_methods;
use crate::stepped::view::encoded;

/// A game of Ponte. `deal` is a seed, or 52 cards in dealing order.
#[pyclass(module = "cardlab._native")]
pub struct PonteGame(pub Stepped<Ponte>);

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

pub fn game_at(position: Position, strategy_seed: u64) -> Stepped<Ponte> {
    let rules = position.view().rules();
    let start = Position::deal(&deck_of(&position), rules);
    let contexts = (0..SEATS).map(|seat| Referee::<Ponte>::context(&start, seat, strategy_seed));
    Stepped::new(position, Ponte::max_moves(rules), contexts, strategy_seed)
}

game_methods!(Ponte, PonteView, impl PonteGame {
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
        let rules = RuleNames(rules.into(), sight.into(), follow_suit, tricks).read()?;
        let position = Position::deal(&convert::deck(deal, false)?, rules);
        Ok(PonteGame(game_at(position, integer("strategy_seed", strategy_seed)?)))
    }

    /// The seat to play, 0 to 3.
    #[getter]
    fn seat(&self) -> usize {
        self.0.view().seat()
    }

    /// The tricks that each seat has taken.
    #[getter]
    fn tricks_won(&self) -> (u8, u8, u8, u8) {
        self.0.view().tricks_won().into()
    }

    /// What any seat sees now, in the encoding of `cardlab/Ponte-v0`.
    fn observation<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = plain)] seat: i128,
    ) -> PyResult<Bound<'py, PyAny>> {
        encoded::<Ponte>(py, &Ponte::view(&self.0.position, read_seat(seat)?), false)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let view = self.0.view();
        let rules = view.rules();
        let state = (
            card_names(&deck_of(&self.0.position)),
            (
                rules.variant().name(),
                rules.sight().name(),
                rules.follow_suit(),
                rules.tricks(),
            ),
            *self.0.origin,
            Vec::from_iter(view.history().iter().map(ToString::to_string)),
        );
        let restore = py
            .import("cardlab._native")?
            .getattr("restore_ponte_game")?;
        (restore, state).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let view = self.0.view();
        format!(
            "<Game of {}, after {} cards>",
            view.rules().variant(),
            view.history().len()
        )
    }
});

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
    played
        .iter()
        .try_for_each(|card| game.0.play(parse(card)?))?;
    Ok(game)
}

/// A row for each variant, seat and number of tricks, with its exact probability.
#[pyfunction]
pub fn ponte_odds(
    #[pyo3(from_py_with = plain)] tricks: i128,
) -> PyResult<Vec<(&'static str, usize, usize, f64)>> {
    let tricks = RuleNames("ponte".into(), "hand".into(), false, tricks)
        .read()?
        .tricks();
    let mut rows = Vec::new();
    for variant in Variant::ALL {
        for seat in 0..SEATS {
            let chances = odds(variant, seat, tricks).into_iter().enumerate();
            rows.extend(chances.map(|(taken, chance)| (variant.name(), seat, taken, chance)));
        }
    }
    Ok(rows)
}
