//! A strategy's choices as training data.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::encoding::{ACTIONS, Action, OBSERVATION_SIZE, encode};
use cardlab::klondike::{Player, Position, Referee, Setup, Storage};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::view::Choice;
use crate::convert::{array_of, encoded_rows, integer, parse, value_error};
use crate::function::Entrant;
use crate::interrupt::Interrupt;

/// One game's choices, each of which has an action.
#[derive(Clone, Default)]
struct Record {
    choices: Vec<Choice>,
    is_won: bool,
}

struct Recorder<'a> {
    registry: Registry,
    strategy: &'a str,
    setup: Setup,
    max_moves: u32,
    strategy_seed: u64,
    seeds: &'a [u64],
    next: AtomicUsize,
    interrupt: Interrupt,
}

impl Recorder<'_> {
    /// Plays deals until none is left, and returns each with its index.
    fn work(&self) -> PyResult<Vec<(usize, Record)>> {
        let catalog = self.registry.klondike();
        let mut player = (catalog.player(self.strategy, self.setup)).map_err(value_error)?;
        let mut referee = (Referee::new(self.setup).with_storage(Storage::NONE))
            .with_max_moves(self.max_moves)
            .with_strategy_seed(self.strategy_seed);
        let mut records = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.seeds.len() || self.interrupt.is_over() {
                return Ok(records);
            }
            records.push((
                index,
                self.play(&mut referee, &mut player, self.seeds[index])?,
            ));
        }
    }

    fn play(&self, referee: &mut Referee, player: &mut Player, seed: u64) -> PyResult<Record> {
        let deck = Deck::from_seed(seed);
        let outcome = referee.play(&deck, player);
        if let Some(fault) = referee.fault() {
            return Err(PyRuntimeError::new_err(format!(
                "{} failed on seed {seed}: {fault}",
                self.strategy
            )));
        }
        let mut choices: Vec<Choice> = referee.choices().iter().copied().map(Some).collect();
        if outcome.end == cardlab::klondike::End::Resigned {
            let mut position = Position::deal(&deck, self.setup.rules);
            for &mv in referee.choices() {
                position.play(mv).map_err(value_error)?;
            }
            choices.extend(Action::of(&position.view(self.setup.sight), None).map(|_| None));
        }
        Ok(Record {
            choices,
            is_won: outcome.is_won(),
        })
    }

    fn record(&self, py: Python<'_>, threads: usize) -> PyResult<Vec<Record>> {
        let mut records = vec![Record::default(); self.seeds.len()];
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        py.detach(|| {
            std::thread::scope(|scope| {
                for sender in vec![sender; threads] {
                    scope.spawn(move || sender.send(self.work()));
                }
                let receiver = crate::seat::lock(&receiver);
                let mut collect = || loop {
                    match receiver.recv_timeout(Duration::from_millis(50)) {
                        Ok(played) => played?.into_iter().for_each(|(at, one)| records[at] = one),
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(|py| self.interrupt.check(py))?
                        }
                        Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                    }
                };
                let result = collect();
                self.interrupt.end();
                result
            })
        })?;
        Ok(records)
    }
}

/// Returns observations, masks, actions, seeds and won.
#[pyfunction]
#[expect(clippy::too_many_arguments)]
pub fn record_decisions<'py>(
    py: Python<'py>,
    strategy: &str,
    entrant: Option<Entrant>,
    seeds: Vec<u64>,
    rules: &str,
    sight: &str,
    max_moves: i128,
    strategy_seed: i128,
    threads: usize,
) -> PyResult<[Bound<'py, PyAny>; 5]> {
    let interrupt = Interrupt::default();
    let mut registry = Registry::builtin();
    if let Some(entrant) = entrant {
        registry = registry.with_klondike(entrant.into_entry::<_, Choice>(&interrupt));
    }
    let setup = Setup::new(parse(rules)?, parse(sight)?);
    let recorder = Recorder {
        registry,
        strategy,
        setup,
        max_moves: integer("max_moves", max_moves)?,
        strategy_seed: integer("strategy_seed", strategy_seed)?,
        seeds: &seeds,
        next: AtomicUsize::new(0),
        interrupt,
    };
    let records = recorder.record(py, threads)?;

    // The games are played again, straight into arrays whose size is now known.
    let count = records.iter().map(|record| record.choices.len()).sum();
    let (mut actions, mut row_seeds, mut won) = (Vec::new(), Vec::new(), Vec::new());
    let sizes = [OBSERVATION_SIZE, ACTIONS];
    let (observations, masks) = encoded_rows(py, count, sizes, |observations, masks| {
        let mut rows = (observations.as_chunks_mut().0.iter_mut()).zip(masks.as_chunks_mut().0);
        for (record, &seed) in records.iter().zip(&seeds) {
            py.check_signals()?;
            let mut position = Position::deal(&Deck::from_seed(seed), setup.rules);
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
