//! Plays the games of `cardlab.decisions`.

use cardlab::klondike::encoding::Action;
use cardlab::klondike::{DEFAULT_MAX_MOVES, End, Move, MoveKind, Position, Referee, Setup, Sight};
use cardlab_klondike::Klondike;
use pyo3::prelude::*;

use super::binding::read_rules;
use super::stoppable::stoppable;
use crate::convert::{move_limit, parse_or_default, value_error};
use crate::experiment::Deals;
use crate::function::Entrant;
use crate::keywords::Keywords;
use crate::stepped::decisions::{Record, Recorder};

#[derive(Clone)]
struct Job {
    strategy: String,
    is_built_in: bool,
    setup: Setup,
    max_moves: u32,
    merges_draws: bool,
}

impl Job {
    /// Plays deals until none is left.
    fn work(&self, recorder: &Recorder) -> PyResult<Vec<Record<Klondike>>> {
        let catalog = recorder.registry.klondike();
        let mut player = (catalog.player(&self.strategy, self.setup)).map_err(value_error)?;
        if self.is_built_in {
            player = stoppable(player, &recorder.interrupt);
        }
        let mut referee = (Referee::new(self.setup).without_arena())
            .with_max_moves(self.max_moves)
            .with_strategy_seed(recorder.strategy_seed);
        let mut records = Vec::new();
        for deal in std::iter::from_fn(|| recorder.next_deals(1)).flatten() {
            let deck = &recorder.decks[deal];
            let end = referee.play(deck, &mut player).end;
            if let Some(fault) = referee.fault() {
                return Err(recorder.failure(&self.strategy, deal, fault));
            }
            let mut position = Position::deal(deck, self.setup.rules);
            let (mut choices, mut rest) = (Vec::new(), referee.choices());
            while let Some(&first) = rest.first() {
                let merged =
                    (self.merges_draws).then(|| as_request(&position, self.setup.sight, rest));
                let (mv, length) = merged.flatten().unwrap_or((first, 1));
                position.play(mv).map_err(value_error)?;
                choices.push((Some(mv), true));
                rest = &rest[length..];
            }
            if end == End::Resigned {
                let has_action = Action::of(&position.view(self.setup.sight), None).is_some();
                choices.push((None, has_action));
            }
            records.push(Record { deal, choices });
        }
        Ok(records)
    }
}

/// The request that the first of `moves` spell out, if they are its draws and then its card's move,
/// and how many they are.
fn as_request(position: &Position, sight: Sight, moves: &[Move]) -> Option<(Move, usize)> {
    let draws = moves.iter().position(|mv| mv.card().is_some())?;
    let request = (position
        .view(sight)
        .move_to(moves[draws].card()?, moves[draws].to()))
    .filter(|mv| draws > 0 && mv.kind() == MoveKind::Request)?;
    let rows_after = |moves: &[Move]| {
        let mut after = *position;
        moves.iter().try_for_each(|&mv| after.play(mv)).ok()?;
        Some(after.view(sight).moves_made())
    };
    (rows_after(&[request]) == rows_after(&moves[..=draws])).then_some((request, draws + 1))
}

#[pyfunction]
pub fn record_decisions<'py>(
    py: Python<'py>,
    strategy: String,
    entrants: Vec<Entrant>,
    deals: &Deals,
    keywords: Keywords<'py>,
) -> PyResult<[Bound<'py, PyAny>; 6]> {
    let recorder = Recorder::new(&entrants, deals, &keywords)?;
    let sight = parse_or_default(keywords.text("sight")?.as_deref())?;
    let max_moves = keywords.take("max_moves")?.map(move_limit);
    let merges_draws = keywords.take("merge_draws")?.unwrap_or(true);
    let others = [
        "seeds",
        "deck",
        "sight",
        "max_moves",
        "merge_draws",
        "strategy_seed",
        "threads",
    ];
    let job = Job {
        strategy,
        is_built_in: entrants.is_empty(),
        setup: Setup::new(read_rules(None, Some(keywords), &others)?, sight),
        max_moves: max_moves.unwrap_or(Ok(DEFAULT_MAX_MOVES))?,
        merges_draws,
    };
    recorder.record(py, job.setup, move |recorder| job.work(recorder))
}
