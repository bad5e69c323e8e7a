//! A strategy's choices as training data.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::available_parallelism;

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::encoding::{ACTIONS, Action, OBSERVATION_SIZE, encode};
use cardlab::klondike::{
    DEFAULT_MAX_MOVES, End, Move, MoveKind, Player, Position, Referee, Setup, Sight,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::stoppable::stoppable;
use super::view::Choice;
use crate::convert::{
    array_of, encoded_rows, move_limit, parse_or_default, seeded_decks, value_error,
};
use crate::experiment::Deals;
use crate::function::{Entrant, registry};
use crate::interrupt::Interrupt;
use crate::keywords::Keywords;

/// One game's choices, each of which has an action.
#[derive(Clone, Default)]
struct Record {
    choices: Vec<Choice>,
    is_won: bool,
}

struct Recorder {
    registry: Registry,
    strategy: String,
    is_built_in: bool,
    setup: Setup,
    max_moves: u32,
    strategy_seed: u64,
    merges_draws: bool,
    deals: Vec<(u64, Deck)>,
    next: AtomicUsize,
    interrupt: Interrupt,
}

impl Recorder {
    /// Plays deals until none is left, and returns each with its index.
    fn work(&self) -> PyResult<Vec<(usize, Record)>> {
        let catalog = self.registry.klondike();
        let mut player = (catalog.player(&self.strategy, self.setup)).map_err(value_error)?;
        if self.is_built_in {
            player = stoppable(player, &self.interrupt);
        }
        let mut referee = (Referee::new(self.setup).without_arena())
            .with_max_moves(self.max_moves)
            .with_strategy_seed(self.strategy_seed);
        let mut records = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.deals.len() || self.interrupt.has_run_ended() {
                return Ok(records);
            }
            records.push((
                index,
                self.play(&mut referee, &mut player, &self.deals[index])?,
            ));
        }
    }

    fn play(
        &self,
        referee: &mut Referee,
        player: &mut Player,
        (seed, deck): &(u64, Deck),
    ) -> PyResult<Record> {
        let outcome = referee.play(deck, player);
        if let Some(fault) = referee.fault() {
            return Err(PyRuntimeError::new_err(format!(
                "{} failed on seed {seed}: {fault}",
                self.strategy
            )));
        }
        let mut position = Position::deal(deck, self.setup.rules);
        let (mut choices, mut rest) = (Vec::new(), referee.choices());
        while let Some(&first) = rest.first() {
            let merged = self
                .merges_draws
                .then(|| as_request(&position, self.setup.sight, rest));
            let (mv, length) = merged.flatten().unwrap_or((first, 1));
            position.play(mv).map_err(value_error)?;
            choices.push(Some(mv));
            rest = &rest[length..];
        }
        if outcome.end == End::Resigned {
            choices.extend(Action::of(&position.view(self.setup.sight), None).map(|_| None));
        }
        Ok(Record {
            choices,
            is_won: outcome.is_won(),
        })
    }

    fn record(self: &Arc<Self>, py: Python<'_>, threads: usize) -> PyResult<Vec<Record>> {
        let recorder = Arc::clone(self);
        let played = (self.interrupt).on_threads(py, threads, move || recorder.work())?;
        let mut records = vec![Record::default(); self.deals.len()];
        for (index, record) in played.into_iter().flatten() {
            records[index] = record;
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

/// Returns observations, masks, actions, seeds and won.
#[pyfunction]
pub fn record_decisions<'py>(
    py: Python<'py>,
    strategy: &str,
    entrants: Vec<Entrant>,
    deals: &Deals,
    keywords: Keywords<'py>,
) -> PyResult<[Bound<'py, PyAny>; 5]> {
    let threads = keywords.integer("threads")?;
    let threads = threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
    if !(1..=4096).contains(&threads) {
        return Err(value_error(
            "give 1 to 4096 threads, or leave it out to use every core",
        ));
    }
    let setup = Setup::new(
        parse_or_default(keywords.text("rules")?.as_deref())?,
        parse_or_default(keywords.text("sight")?.as_deref())?,
    );
    let seeded = |(seed, deck): (Option<u64>, Deck)| {
        Ok((
            seed.ok_or_else(|| value_error("decisions takes cardlab's own seeds"))?,
            deck,
        ))
    };
    let interrupt = Interrupt::new();
    let recorder = Arc::new(Recorder {
        registry: registry(&entrants, &interrupt),
        strategy: strategy.to_owned(),
        is_built_in: entrants.is_empty(),
        setup,
        max_moves: keywords
            .take("max_moves")?
            .map_or(Ok(DEFAULT_MAX_MOVES), move_limit)?,
        strategy_seed: keywords.integer("strategy_seed")?.unwrap_or(0),
        deals: seeded_decks(&deals.0)?
            .into_iter()
            .map(seeded)
            .collect::<PyResult<_>>()?,
        merges_draws: keywords.take("merge_draws")?.unwrap_or(true),
        next: AtomicUsize::new(0),
        interrupt,
    });
    keywords.finish()?;
    let records = recorder.record(py, threads)?;

    // The games are played again, straight into arrays whose size is now known.
    let count = records.iter().map(|record| record.choices.len()).sum();
    let (mut actions, mut row_seeds, mut won) = (Vec::new(), Vec::new(), Vec::new());
    let sizes = [OBSERVATION_SIZE, ACTIONS];
    let (observations, masks) = encoded_rows(py, count, sizes, |observations, masks| {
        let mut rows = (observations.as_chunks_mut().0.iter_mut()).zip(masks.as_chunks_mut().0);
        for (record, (seed, deck)) in records.iter().zip(&recorder.deals) {
            py.check_signals()?;
            let mut position = Position::deal(deck, setup.rules);
            for (&choice, (observation, mask)) in record.choices.iter().zip(&mut rows) {
                let view = position.view(setup.sight);
                encode(&view, observation, mask);
                let action = Action::of(&view, choice).expect("the referee accepted it");
                actions.extend((action.index() as i64).to_ne_bytes());
                row_seeds.extend(seed.to_ne_bytes());
                won.push(record.is_won.into());
                choice
                    .map_or(Ok(()), |mv| position.play(mv))
                    .map_err(value_error)?;
            }
        }
        Ok(())
    })?;
    Ok([
        observations,
        masks,
        array_of(py, &actions, "int64")?,
        array_of(py, &row_seeds, "uint64")?,
        array_of(py, &won, "bool")?,
    ])
}
