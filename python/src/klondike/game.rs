//! A game that Python steps, copies, samples, solves and pickles.

use cardlab::cards::{Deck, Random};
use cardlab::klondike::solver::{DEFAULT_MAX_NODES, Revision, Solver};
use cardlab::klondike::{self, Context, Position, Referee, Setup, Sight};
use cardlab_klondike::Klondike;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::advice::read_position;
use super::binding::read_rules;
use super::moves::Move;
use super::view::View;
use crate::convert::{self, card_names, integer, move_limit, parse, value_error};
use crate::interrupt::interruptible;
use crate::keywords::Keywords;
use crate::stepped::game::game_methods;
use crate::stepped::view::move_list;
use crate::stepped::{Binding, Stepped};

/// A game of Klondike. `deal` is a seed, a name such as "pysol:1", the `Path` of a deck file, or
/// 52 cards in dealing order. The default rules are "paciencia", but another program's deal has none.
/// `draw`, `passes`, `runs` and `worry_back` change the rules.
///
/// `str` gives the text of a position file, with `??` for the cards that the sight hides. A game can
/// be pickled, which restarts its random generator.
#[pyclass(module = "cardlab.klondike")]
pub struct Game(pub Stepped<Klondike>);

pub enum Origin {
    Deal { deck: Deck, strategy_seed: u64 },
    Position(Box<klondike::Game>),
}

pub fn in_progress(
    game: klondike::Game,
    sight: Sight,
    max_moves: u32,
    random: Random,
) -> Stepped<Klondike> {
    let origin = Origin::Position(Box::new(game.clone()));
    Stepped::new((game, sight), max_moves, [Context::new(random)], origin)
}

game_methods!(Klondike, View, impl Game {
    #[new]
    #[pyo3(signature = (deal, rules=None, sight="table", *, max_moves=2000, strategy_seed=0, **changes))]
    fn new(
        deal: &Bound<'_, PyAny>,
        rules: Option<&str>,
        sight: &str,
        #[pyo3(from_py_with = plain)] max_moves: i128,
        #[pyo3(from_py_with = plain)] strategy_seed: i128,
        changes: Option<Keywords<'_>>,
    ) -> PyResult<Game> {
        let deck = convert::deck(deal, rules.is_none())?;
        let rules = read_rules(rules, changes, &["sight", "max_moves", "strategy_seed"])?;
        let setup = Setup::new(rules, parse(sight)?);
        let strategy_seed = integer("strategy_seed", strategy_seed)?;
        let referee = Referee::new(setup).with_strategy_seed(strategy_seed);
        Ok(Game(Stepped::new(
            Klondike::deal(&deck, setup),
            move_limit(max_moves)?,
            [referee.context(&deck)],
            Origin::Deal { deck, strategy_seed },
        )))
    }

    /// A game in progress, from a position file's path or its text. Every card must be known, and
    /// `rules` must be given.
    #[staticmethod]
    #[pyo3(signature = (position, rules=None, sight="table", *, max_moves=2000, **changes))]
    fn from_position(
        position: &Bound<'_, PyAny>,
        rules: Option<&str>,
        sight: &str,
        #[pyo3(from_py_with = plain)] max_moves: i128,
        changes: Option<Keywords<'_>>,
    ) -> PyResult<Game> {
        let (file, _) = read_position(position, rules)?;
        let rules = read_rules(rules, changes, &["sight", "max_moves"])?;
        let position = file.position(rules).map_err(value_error)?;
        Ok(Game(in_progress(
            position.into(),
            parse(sight)?,
            move_limit(max_moves)?,
            Random::from_seed(0),
        )))
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> String {
        self.0.view().rules().to_string()
    }

    /// "table", "stock" or "all".
    #[getter]
    fn sight(&self) -> &'static str {
        self.0.view().sight().name()
    }

    /// How many cards are on the foundations.
    #[getter]
    fn foundation(&self) -> u8 {
        self.0.position.0.foundation()
    }

    /// Rows of the trace so far, automatic moves included.
    #[getter]
    fn moves_made(&self) -> u32 {
        self.0.view().moves_made()
    }

    /// The moves of known stock and waste cards that draws and turn-overs can bring up.
    fn requests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let requests = self.0.end().is_none().then(|| self.0.view().requests());
        move_list::<Klondike>(py, requests.into_iter().flatten())
    }

    /// As `View.values`.
    #[pyo3(signature = (strategy="learned", *, objective="win"))]
    fn values<'py>(
        &self,
        py: Python<'py>,
        strategy: &str,
        objective: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        self.view().values(py, strategy, objective)
    }

    /// Searches the position with every card known, whatever the sight.
    #[pyo3(signature = (*, objective="win", max_nodes=None))]
    fn solve(
        &self,
        py: Python<'_>,
        objective: &str,
        #[pyo3(from_py_with = plain)] max_nodes: Option<i128>,
    ) -> PyResult<Solution> {
        let objective = convert::objective(objective)?;
        let max_nodes = max_nodes.map_or(Ok(DEFAULT_MAX_NODES), |n| integer("max_nodes", n))?;
        let position = self.0.position.0.position();
        interruptible(py, move |_| {
            let mut solver = Solver::new(Revision::LATEST);
            let solution = solver.solve(&position, objective, max_nodes);
            Ok(Solution {
                verdict: solution.verdict.name().to_owned(),
                foundation: solution.foundation,
                nodes: solution.nodes,
                line: single_moves(position, &solver.short_line()),
            })
        })
    }

    /// As a position file, with every card.
    fn _position(&self) -> String {
        klondike::PositionBuilder::from_view(&self.0.position.0.view(Sight::All)).to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (start, strategy_seed, past) = match &*self.0.origin {
            Origin::Deal {
                deck,
                strategy_seed,
            } => (
                card_names(deck).into_pyobject(py)?,
                *strategy_seed,
                Vec::new(),
            ),
            Origin::Position(game) => {
                let text = klondike::PositionBuilder::from_view(&game.view(Sight::All));
                (
                    text.to_string().into_pyobject(py)?.into_any(),
                    0,
                    game.past(),
                )
            }
        };
        let steps = Vec::from_iter(self.0.played.iter().map(ToString::to_string));
        let restore = py.import("cardlab._native")?.getattr("restore_game")?;
        let state = (
            start,
            self.rules(),
            self.sight(),
            self.0.max_moves,
            strategy_seed,
            steps,
            past,
        );
        (restore, state).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (rules, sight, moves) = (self.rules(), self.sight(), self.moves_made());
        let end = self
            .end()
            .map_or_else(String::new, |end| format!(": {end}"));
        format!("<Game of {rules} with sight {sight}, after {moves} moves{end}>")
    }
});

/// Reads a pickle back. A step is a move, or the seed of a sample.
#[pyfunction]
#[pyo3(signature = (start, rules, sight, max_moves, strategy_seed, steps, past=Vec::new()))]
pub fn restore_game(
    start: &Bound<'_, PyAny>,
    rules: Option<&str>,
    sight: &str,
    max_moves: i128,
    strategy_seed: i128,
    steps: Vec<String>,
    past: Vec<u64>,
) -> PyResult<Game> {
    let mut game = match start.is_instance_of::<PyList>() {
        true => Game::new(start, rules, sight, max_moves, strategy_seed, None)?.0,
        false => {
            let start = Game::from_position(start, rules, sight, max_moves, None)?.0;
            let (mut game, sight) = *start.position;
            game.restore_past(&past);
            in_progress(game, sight, start.max_moves, Random::from_seed(0))
        }
    };
    for step in steps {
        match step.parse() {
            Ok(seed) => game = Klondike::sample_game(&game.view(), game.max_moves, seed),
            Err(_) => game.play(parse(&step)?)?,
        }
    }
    Ok(Game(game))
}

/// `line` with its requests expanded to single moves, so that it can be played under any sight.
fn single_moves(mut position: Position, line: &[klondike::Move]) -> Vec<klondike::Move> {
    let mut moves = Vec::new();
    for &planned in line {
        loop {
            let view = position.view(Sight::All);
            let mv = (planned.card()).and_then(|card| view.move_to(card, planned.to()));
            let mv = mv.unwrap_or(planned);
            let draw = view
                .stock_move()
                .filter(|_| mv.kind() == klondike::MoveKind::Request);
            moves.push(draw.unwrap_or(mv));
            position
                .play(draw.unwrap_or(mv))
                .expect("the solver's line is legal");
            if draw.is_none() {
                break;
            }
        }
    }
    moves
}

/// What `Game.solve` found.
#[pyclass(frozen, module = "cardlab.klondike")]
pub struct Solution {
    /// "winnable", "unwinnable" or "unknown".
    #[pyo3(get)]
    verdict: String,
    /// The most cards that can be on the foundations, if that was proven.
    #[pyo3(get)]
    foundation: Option<u8>,
    /// The positions expanded.
    #[pyo3(get)]
    nodes: u64,
    line: Vec<klondike::Move>,
}

#[pymethods]
impl Solution {
    #[new]
    fn new(
        verdict: String,
        foundation: Option<u8>,
        nodes: u64,
        line: Vec<PyRef<'_, Move>>,
    ) -> Self {
        Solution {
            verdict,
            foundation,
            nodes,
            line: line.iter().map(|mv| mv.0).collect(),
        }
    }

    /// The moves to the win, or to the most cards found.
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list::<Klondike>(py, self.line.iter().copied())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.verdict, self.foundation, self.nodes, self.line(py)?).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (verdict, nodes, moves) = (&self.verdict, self.nodes, self.line.len());
        format!("<Solution: {verdict}, in {nodes} nodes, with a line of {moves} moves>")
    }
}
