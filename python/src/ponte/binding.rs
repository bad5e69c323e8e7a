//! Ponte as the shared views, games and environments need it.

use std::cell::RefCell;

use cardlab::Registry;
use cardlab::cards::{Card, Random};
use cardlab::catalog::Catalog;
use cardlab::ponte::{Player, Ponte, Position, Rules, SEATS, View};
use cardlab::sequential::{End, Sequential};
use pyo3::prelude::*;

use super::game::game_at;
use super::view::PonteView;
use crate::convert::{card_name, integer, parse, plain, type_error, value_error};
use crate::stepped::{Against, Binding, Environment, Rivals, Size, Stepped, Task};

thread_local! {
    /// Fills the unseen places of the copy that Python is shown. No answer depends on it.
    static FILLER: RefCell<Random> = RefCell::new(Random::from_seed(0));
}

impl Binding for Ponte {
    type PyView = PonteView;
    /// The strategy seed. A position holds all the rest.
    type Origin = u64;
    const FINISHED: &str = "finished";
    const HTML: &str = "ponte_html";

    fn catalog(registry: &Registry) -> &Catalog<Player> {
        registry.ponte()
    }

    fn rules_of(view: &View<'_>) -> Rules {
        view.rules()
    }

    fn seat(position: &Position) -> usize {
        position.view().seat()
    }

    fn moves_made(view: &View<'_>) -> u32 {
        view.history().len() as u32
    }

    fn end(position: &Position, _: u32) -> Option<End> {
        position.is_over().then_some(End::Finished)
    }

    fn try_play(position: &mut Position, card: Card) -> PyResult<()> {
        position.play(card).map_err(value_error)
    }

    fn position_of(view: &View<'_>) -> Position {
        FILLER.with_borrow_mut(|random| view.sample(random))
    }

    fn sample_game(view: &View<'_>, _: u32, seed: u64) -> Stepped<Ponte> {
        game_at(view.sample(&mut Random::from_seed(seed)), seed)
    }

    fn write_move(py: Python<'_>, card: Card) -> PyResult<Bound<'_, PyAny>> {
        Ok(card_name(py, card).clone().into_any())
    }

    fn read_move(value: &Bound<'_, PyAny>) -> PyResult<Card> {
        parse(value.extract().map_err(|_| type_error("a card", value))?)
    }
}

/// The variant, the sight, whether suit must be followed, and the number of tricks.
#[derive(FromPyObject)]
pub struct RuleNames(
    pub String,
    pub String,
    #[pyo3(from_py_with = plain)] pub bool,
    #[pyo3(from_py_with = plain)] pub i128,
);

impl RuleNames {
    pub fn read(&self) -> PyResult<Rules> {
        let RuleNames(variant, sight, follow_suit, tricks) = self;
        let rules = Rules::new(parse(variant)?).with_follow_suit(*follow_suit);
        let rules = rules.with_sight(parse(sight)?);
        (rules.with_tricks(integer("tricks", *tricks)?)).map_err(value_error)
    }
}

pub fn read_seat(seat: i128) -> PyResult<usize> {
    let known = usize::try_from(seat).ok().filter(|&seat| seat < SEATS);
    known.ok_or_else(|| value_error(format!("the seats are 0 to 3, not {seat}")))
}

#[pyfunction]
pub fn ponte_environment(
    size: Size,
    rules: RuleNames,
    #[pyo3(from_py_with = plain)] seat: i128,
    against: Against,
) -> PyResult<Environment> {
    let rules = rules.read()?;
    let task = Task::<Ponte> {
        rules,
        max_moves: Ponte::max_moves(rules),
        seat: read_seat(seat)?,
        metric: 0,
    };
    Environment::new(size, task, Some(Rivals::new(against, rules, SEATS)?))
}
