//! A game that Python steps, copies, samples, solves and pickles.

use std::sync::Arc;

use cardlab::cards::{Deck, Random};
use cardlab::klondike::solver::{DEFAULT_MAX_NODES, Revision, Solver};
use cardlab::klondike::{self, Context, End, Player, Position, Referee, Setup, Sight};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::advice::read_position;
use super::moves::{Move, move_list, read_move};
use super::view::{Choice, View};
use crate::convert::{
    self, card_names, display, integer, move_limit, parse, parse_or_default, plain, value_error,
};
use crate::interrupt::interruptible;
use crate::seat::OwnedSeat;

/// A game of Klondike. `deal` is a seed, a name such as "pysol:1", the `Path` of a deck file, or
/// 52 cards in dealing order. The default rules are "paciencia", but another program's deal has none.
#[pyclass(module = "cardlab.klondike")]
pub struct Game {
    game: Box<klondike::Game>,
    sight: Sight,
    max_moves: u32,
    seat: OwnedSeat<Player, Choice>,
    previous: Option<(u32, Choice)>,
    /// With `steps`, all that a pickle holds.
    origin: Arc<Origin>,
    steps: Vec<Step>,
}

enum Origin {
    Deal { deck: Deck, strategy_seed: u64 },
    Position(Box<klondike::Game>),
}

#[derive(Clone, Copy)]
enum Step {
    Play(klondike::Move),
    Sample(u64),
}

impl Game {
    pub fn in_progress(game: klondike::Game, sight: Sight, max_moves: u32, random: Random) -> Game {
        Game {
            origin: Arc::new(Origin::Position(Box::new(game.clone()))),
            game: Box::new(game),
            sight,
            max_moves,
            seat: OwnedSeat::new(Context::new(random)),
            previous: None,
            steps: Vec::new(),
        }
    }

    fn apply(&mut self, step: Step) -> PyResult<()> {
        let view = self.game.view(self.sight);
        match step {
            Step::Sample(seed) => {
                let mut random = Random::from_seed(seed);
                *self.game = view.sample_game(&mut random);
                self.seat = OwnedSeat::new(Context::new(random));
            }
            Step::Play(mv) => {
                if let Some(end) = self.end() {
                    return Err(value_error(format!("the game has ended: {end}")));
                }
                // `play` knows every card, so it would grant a request for an unseen one.
                if mv.kind() == klondike::MoveKind::Request && !view.is_legal(mv) {
                    return Err(value_error(format!(
                        "{mv} is not among the requests on offer"
                    )));
                }
                let number = view.moves_made();
                self.game.play(mv).map_err(value_error)?;
                self.previous = Some((number, Some(mv)));
            }
        }
        self.steps.push(step);
        Ok(())
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (deal, rules=None, sight="table", *, max_moves=2000, strategy_seed=0))]
    fn new(
        deal: &Bound<'_, PyAny>,
        rules: Option<&str>,
        sight: &str,
        #[pyo3(from_py_with = plain)] max_moves: i128,
        #[pyo3(from_py_with = plain)] strategy_seed: i128,
    ) -> PyResult<Game> {
        let (deck, setup) = (
            convert::deck(deal, rules.is_none())?,
            Setup::new(parse_or_default(rules)?, parse(sight)?),
        );
        let strategy_seed = integer("strategy_seed", strategy_seed)?;
        let referee = Referee::new(setup).with_strategy_seed(strategy_seed);
        Ok(Game {
            game: Box::new(Position::deal(&deck, setup.rules).into()),
            sight: setup.sight,
            max_moves: move_limit(max_moves)?,
            seat: OwnedSeat::new(referee.context(&deck)),
            previous: None,
            origin: Arc::new(Origin::Deal {
                deck,
                strategy_seed,
            }),
            steps: Vec::new(),
        })
    }

    /// A game in progress, from a position file's path or its text. Every card must be known, and
    /// `rules` must be given.
    #[staticmethod]
    #[pyo3(signature = (position, rules=None, sight="table", *, max_moves=2000))]
    fn from_position(
        position: &Bound<'_, PyAny>,
        rules: Option<&str>,
        sight: &str,
        #[pyo3(from_py_with = plain)] max_moves: i128,
    ) -> PyResult<Game> {
        let (file, rules) = read_position(position, rules)?;
        let position = file.position(rules).map_err(value_error)?;
        Ok(Game::in_progress(
            position.into(),
            parse(sight)?,
            move_limit(max_moves)?,
            Random::from_seed(0),
        ))
    }

    /// The name of the rule set.
    #[getter]
    fn rules(&self) -> String {
        self.game.view(self.sight).rules().to_string()
    }

    /// "table", "stock" or "all".
    #[getter]
    fn sight(&self) -> &'static str {
        self.sight.name()
    }

    /// "won", "stuck" or "move-limit", or None while the game goes on.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.game.end(self.max_moves).map(End::name)
    }

    /// How many cards are on the foundations.
    #[getter]
    fn foundation(&self) -> u8 {
        self.game.foundation()
    }

    /// Rows of the trace so far, automatic moves included.
    #[getter]
    fn moves_made(&self) -> u32 {
        self.game.view(self.sight).moves_made()
    }

    /// What a strategy would be shown now.
    fn view(&self) -> View {
        View {
            game: self.game.clone(),
            sight: self.sight,
            max_moves: self.max_moves,
            seat: Arc::clone(&self.seat.0),
            previous: self.previous,
        }
    }

    /// The single moves on offer, in the documented order. Empty once the game has ended.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = self.game.view(self.sight).moves();
        move_list(py, if self.end().is_some() { &[] } else { &moves })
    }

    /// The moves of known stock and waste cards that draws and turn-overs can bring up.
    fn requests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let requests = self.game.view(self.sight).requests();
        move_list(py, if self.end().is_some() { &[] } else { &requests })
    }

    /// Makes a move or request, and the automatic moves that follow.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.apply(Step::Play(read_move(r#move)?))
    }

    /// An independent game in the same position.
    fn copy(&self) -> Game {
        Game {
            game: self.game.clone(),
            seat: OwnedSeat::new(self.seat.0.context()),
            origin: Arc::clone(&self.origin),
            steps: self.steps.clone(),
            ..*self
        }
    }

    /// A copy with the unseen cards dealt at random: by `seed`, or else by the game's generator.
    #[pyo3(signature = (seed=None))]
    fn sample(&self, #[pyo3(from_py_with = plain)] seed: Option<i128>) -> PyResult<Game> {
        let seed =
            seed.map_or_else(|| Ok(self.seat.0.next_seed()), |seed| integer("seed", seed))?;
        let mut sample = self.copy();
        sample.apply(Step::Sample(seed))?;
        Ok(sample)
    }

    /// The move of a built-in strategy, or None if it resigns or the game has ended.
    fn ask(&self, py: Python<'_>, strategy: &str) -> PyResult<Option<Move>> {
        Ok(self
            .view()
            .ask(py, strategy)?
            .filter(|_| self.end().is_none()))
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
        let position = self.game.position();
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

    fn __copy__(&self) -> Game {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (start, strategy_seed, past) = match &*self.origin {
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
        let text = |step: &Step| match step {
            Step::Play(mv) => mv.to_string(),
            Step::Sample(seed) => seed.to_string(),
        };
        let steps: Vec<String> = self.steps.iter().map(text).collect();
        let restore = py.import("cardlab._native")?.getattr("restore_game")?;
        let state = (
            start,
            self.rules(),
            self.sight(),
            self.max_moves,
            strategy_seed,
            steps,
            past,
        );
        (restore, state).into_pyobject(py)
    }

    /// The text of a position file, with `??` for the unseen cards.
    fn __str__(&self) -> String {
        self.view().__str__()
    }

    fn __repr__(&self) -> String {
        let (rules, sight, moves) = (self.rules(), self.sight, self.moves_made());
        let end = self
            .end()
            .map_or_else(String::new, |end| format!(": {end}"));
        format!("<Game of {rules} with sight {sight}, after {moves} moves{end}>")
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        display(py, "klondike_html", self.view())
    }
}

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
        true => Game::new(start, rules, sight, max_moves, strategy_seed)?,
        false => {
            let mut start = Game::from_position(start, rules, sight, max_moves)?;
            start.game.restore_past(&past);
            Game::in_progress(
                *start.game,
                start.sight,
                start.max_moves,
                Random::from_seed(0),
            )
        }
    };
    for step in steps {
        game.apply(match step.parse() {
            Ok(seed) => Step::Sample(seed),
            Err(_) => Step::Play(parse(&step)?),
        })?;
    }
    Ok(game)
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
        move_list(py, &self.line)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.verdict, self.foundation, self.nodes, self.line(py)?).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (verdict, nodes, moves) = (&self.verdict, self.nodes, self.line.len());
        format!("<Solution: {verdict}, in {nodes} nodes, with a line of {moves} moves>")
    }
}
