//! Klondike as the shared views, games and environments need it.

use cardlab::Registry;
use cardlab::cards::Random;
use cardlab::catalog::Catalog;
use cardlab::klondike::encoding::Action;
use cardlab::klondike::{self, MoveKind, Player, Setup, Sight};
use cardlab::sequential::End;
use cardlab_klondike::Klondike;
use cardlab_klondike::rule_lists::{RULE_OPTIONS, take_rule_sets};
use pyo3::prelude::*;

use super::game::{Origin, in_progress};
use super::moves::Move;
use super::view::View;
use crate::convert::{move_limit, parse, plain, type_error, value_error};
use crate::keywords::Keywords;
use crate::stepped::{Binding, Environment, Size, Stepped, Task};

type Position = (klondike::Game, Sight);

impl Binding for Klondike {
    type PyView = View;
    type Origin = Origin;
    const FINISHED: &str = "won";
    const HTML: &str = "klondike_html";

    fn catalog(registry: &Registry) -> &Catalog<Player> {
        registry.klondike()
    }

    fn rules_of(view: &klondike::View<'_>) -> Setup {
        Setup::new(view.rules(), view.sight())
    }

    #[inline]
    fn seat(_: &Position) -> usize {
        0
    }

    fn moves_made(view: &klondike::View<'_>) -> u32 {
        view.moves_made()
    }

    #[inline]
    fn end((game, _): &Position, max_moves: u32) -> Option<End> {
        game.end(max_moves).map(|end| match end {
            klondike::End::Won => End::Finished,
            klondike::End::Stuck => End::Stuck,
            _ => End::MoveLimit,
        })
    }

    fn try_play((game, sight): &mut Position, mv: klondike::Move) -> PyResult<()> {
        // `play` knows every card, so it would grant a request for an unseen one.
        if mv.kind() == MoveKind::Request && !game.view(*sight).is_legal(mv) {
            return Err(value_error(format!(
                "{mv} is not among the requests on offer"
            )));
        }
        game.play(mv).map_err(value_error)
    }

    #[inline]
    fn play_unrecorded((game, _): &mut Position, mv: klondike::Move) {
        game.play_unrecorded(mv);
    }

    fn position_of(view: &klondike::View<'_>) -> Position {
        (view.to_game(), view.sight())
    }

    fn sample_game(view: &klondike::View<'_>, max_moves: u32, seed: u64) -> Stepped<Klondike> {
        let mut random = Random::from_seed(seed);
        in_progress(
            view.sample_game(&mut random),
            view.sight(),
            max_moves,
            random,
        )
    }

    fn write_move(py: Python<'_>, mv: klondike::Move) -> PyResult<Bound<'_, PyAny>> {
        Bound::new(py, Move(mv)).map(Bound::into_any)
    }

    /// A `Move` or its text.
    fn read_move(value: &Bound<'_, PyAny>) -> PyResult<klondike::Move> {
        match value.cast::<Move>() {
            Ok(mv) => Ok(mv.get().0),
            Err(_) => parse(value.extract().map_err(|_| type_error("a Move", value))?),
        }
    }
}

/// A rule set by its name, with the `changes` to it, such as `draw=2`. `others` are the caller's
/// further keywords, which the message for an unknown one names too.
pub fn read_rules(
    name: Option<&str>,
    changes: Option<Keywords<'_>>,
    others: &[&str],
) -> PyResult<klondike::Rules> {
    let Some(changes) = changes else {
        return name.map_or(Ok(klondike::Rules::default()), parse);
    };
    let name = name.map(|name| ("rules".to_owned(), vec![name.to_owned()]));
    let mut options = changes.into_options()?.into_iter().chain(name).collect();
    let sets = take_rule_sets(&mut options).map_err(value_error)?;
    if let Some(unknown) = options.keys().next() {
        let own = RULE_OPTIONS.map(|name| name.replace('-', "_"));
        let known = own.iter().map(String::as_str).chain(others.iter().copied());
        let unknown = unknown.replace('-', "_");
        return Err(value_error(cardlab_core::text::unknown(
            "keyword", &unknown, known,
        )));
    }
    match sets[..] {
        [rules] => Ok(rules),
        _ => Err(value_error(format!(
            "these keywords make {} rule sets; give one value for each",
            sets.len()
        ))),
    }
}

#[pyfunction]
pub fn klondike_environment(
    size: Size,
    rules: Option<&str>,
    sight: &str,
    reward: &str,
    #[pyo3(from_py_with = plain)] max_moves: i128,
    changes: Keywords<'_>,
) -> PyResult<Environment> {
    let metric = ["win", "foundation"]
        .iter()
        .position(|&name| name == reward);
    let unknown = || value_error(format!("unknown reward {reward:?}; give foundation or win"));
    let task = Task::<Klondike> {
        rules: Setup::new(read_rules(rules, Some(changes), &[])?, parse(sight)?),
        max_moves: move_limit(max_moves)?,
        seat: 0,
        metric: metric.ok_or_else(unknown)?,
    };
    let mut environment = Environment::new(size, task, None)?;
    environment.has_default_rules = rules.is_none();
    Ok(environment)
}

#[pyfunction]
pub fn action_names() -> Vec<String> {
    (0..)
        .map_while(Action::new)
        .map(|action| action.to_string())
        .collect()
}
