//! A strategy's choices as training data.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cardlab::Registry;
use cardlab::cards::Deck;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::rows::{Array, encoded_rows};
use super::{Binding, Choice};
use crate::convert::{array_of, seeded_decks, thread_count, value_error};
use crate::experiment::Deals;
use crate::function::{Entrant, registry};
use crate::interrupt::Interrupt;
use crate::keywords::Keywords;

/// One game, in which each choice has an action.
pub struct Record<G: Binding> {
    /// Its place among the deals.
    pub deal: usize,
    /// Each with whether it gets a row.
    pub choices: Vec<(Choice<G>, bool)>,
}

/// What the threads that play the games share.
pub struct Recorder {
    pub registry: Registry,
    pub interrupt: Interrupt,
    pub strategy_seed: u64,
    pub decks: Vec<Deck>,
    seeds: Vec<u64>,
    threads: usize,
    next: AtomicUsize,
}

impl Recorder {
    pub fn new(entrants: &[Entrant], deals: &Deals, keywords: &Keywords<'_>) -> PyResult<Recorder> {
        let (seeds, decks): (Vec<_>, _) = seeded_decks(&deals.0)?.into_iter().unzip();
        let seeds = match deals.0.are_card_files() && deals.0.likely_rules().is_none() {
            true => Some((0..deals.0.count()).collect()),
            false => seeds.into_iter().collect(),
        };
        let interrupt = Interrupt::new();
        Ok(Recorder {
            registry: registry(entrants, &interrupt),
            interrupt,
            strategy_seed: keywords.integer("strategy_seed")?.unwrap_or(0),
            decks,
            seeds: seeds.ok_or_else(|| {
                value_error("decisions takes cardlab's own seeds, or plain decks")
            })?,
            threads: thread_count(keywords.take("threads")?)?,
            next: AtomicUsize::new(0),
        })
    }

    /// Up to `count` deals that no thread has had.
    pub fn next_deals(&self, count: usize) -> Option<Range<usize>> {
        let first = self.next.fetch_add(count, Relaxed);
        let deals = first..self.decks.len().min(first + count);
        (!deals.is_empty() && !self.interrupt.has_run_ended()).then_some(deals)
    }

    pub fn failure(&self, strategy: &str, deal: usize, reason: &str) -> PyErr {
        let seed = self.seeds[deal];
        PyRuntimeError::new_err(format!("{strategy} failed on seed {seed}: {reason}"))
    }

    /// Calls `play` on each thread. Returns observations, masks, actions, seeds, seats, and each
    /// seat's first metric at the end of its game.
    pub fn record<'py, G: Binding>(
        self,
        py: Python<'py>,
        rules: G::Rules,
        play: impl FnOnce(&Recorder) -> PyResult<Vec<Record<G>>> + Clone + Send + 'static,
    ) -> PyResult<[Array<'py>; 6]> {
        let recorder = Arc::new(self);
        let shared = Arc::clone(&recorder);
        let played =
            (recorder.interrupt).on_threads(py, recorder.threads, move || play(&shared))?;
        let mut records = Vec::from_iter(played.into_iter().flatten());
        records.sort_by_key(|record| record.deal);

        // The games are played again, straight into arrays whose size is now known.
        let choices = records.iter().flat_map(|record| &record.choices);
        let count = choices.filter(|(_, has_row)| *has_row).count();
        let [mut actions, mut seeds, mut seats, mut scores] = [const { Vec::new() }; 4];
        let (observations, masks) = encoded_rows::<G>(py, count, |mut rows| {
            for record in &records {
                py.check_signals()?;
                let mut position = G::deal(&recorder.decks[record.deal], rules);
                for &(choice, has_row) in &record.choices {
                    if has_row && let Some((observation, mask)) = rows.next() {
                        let seat = G::seat(&position);
                        let view = G::view(&position, seat);
                        G::encode(&view, observation, mask);
                        let action = G::action(&view, choice).expect("the referee accepted it");
                        actions.extend((action as i64).to_ne_bytes());
                        seeds.extend(recorder.seeds[record.deal].to_ne_bytes());
                        seats.push(seat as u8);
                    }
                    if let Some(mv) = choice {
                        G::play_unrecorded(&mut position, mv);
                    }
                }
                let score = |&seat: &u8| G::score(&position, seat.into(), 0) as u8;
                scores.extend(seats[scores.len()..].iter().map(score));
            }
            Ok(())
        })?;
        Ok([
            observations,
            masks,
            array_of(py, &actions, "int64")?,
            array_of(py, &seeds, "uint64")?,
            array_of(py, &seats, "uint8")?,
            array_of(py, &scores, "uint8")?,
        ])
    }
}
