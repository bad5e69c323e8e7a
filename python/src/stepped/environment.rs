//! Many games of one kind, stepped together. `cardlab.envs` gives them Gymnasium's interface.

use std::sync::Mutex;

use cardlab::cards::Deck;
use cardlab_core::cpu::prefetch;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::buffers::Buffers;
use super::reports::Reports;
use super::rows::{Array, encoded_rows};
use super::slot::{History, Slot};
use super::threads::Threads;
use super::{Binding, Rivals, Stepped, Task};
use crate::convert::{self, card_names, thread_count, value_error};
use crate::seat::lock;

/// With fewer games than this, a thread would take longer to wake than it saves.
const GAMES_FOR_A_THREAD: usize = 2048;
/// What a thread takes at a time.
const GAMES_IN_A_PART: usize = 256;
/// How far ahead a game is fetched into the cache.
const GAMES_AHEAD: usize = 4;

/// A [`Batch`] of any game.
trait AnyBatch: Send + Sync {
    fn deal(&mut self, py: Python<'_>, games: &[usize], decks: Vec<Deck>) -> PyResult<()>;

    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        games: &[usize],
    ) -> PyResult<(Array<'py>, Array<'py>)>;

    fn step<'py>(
        &mut self,
        actions: &Array<'py>,
        due: &[(usize, u64)],
    ) -> PyResult<[Array<'py>; 5]>;

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>>;

    fn histories(&self) -> Vec<(Vec<String>, Vec<u8>)>;

    fn stop_threads(&mut self);

    /// Deals one game, and plays `actions` in it.
    fn replay(&mut self, py: Python<'_>, game: usize, deck: Deck, actions: &[u8]) -> PyResult<()>;
}

struct Batch<G: Binding> {
    slots: Vec<Slot<G>>,
    task: Task<G>,
    rivals: Option<Rivals<G>>,
    max_steps: usize,
    threads: Threads,
    buffers: Buffers,
}

impl<G: Binding> Batch<G> {
    fn start(&mut self, game: usize, deck: Deck) {
        self.slots[game].deal(deck, &self.task);
        if let Some(rivals) = &mut self.rivals {
            rivals.restart(game, &self.slots[game].position);
        }
    }

    fn play_rivals(&mut self, py: Python<'_>) -> PyResult<()> {
        (self.rivals.as_mut()).map_or(Ok(()), |rivals| {
            rivals.play(py, &mut self.slots, &self.task)
        })
    }

    /// Makes each game's move or deals it again, if there are `actions`. The step's last pass also
    /// writes each game's rows, while the game is in the cache. Returns the first game that refused.
    fn pass(
        &mut self,
        actions: Option<&[i64]>,
        due: &[(usize, u64)],
        is_last: bool,
        reports: &mut Reports<'_, G>,
    ) -> Option<(usize, String)> {
        let (task, max_steps, refusals) = (&self.task, self.max_steps, Mutex::new(Vec::new()));
        let slots = self.slots.chunks_mut(GAMES_IN_A_PART);
        let parts = slots.zip(reports.parts(GAMES_IN_A_PART)).enumerate();
        self.threads.share(parts, |(part, (slots, mut reports))| {
            for row in 0..slots.len() {
                // Thousands of games do not fit in the cache, and the processor fetches them too late.
                slots.get(row + GAMES_AHEAD).into_iter().for_each(prefetch);
                let (game, slot) = (part * GAMES_IN_A_PART + row, &mut slots[row]);
                if let Some(actions) = actions {
                    let played = match slot.has_ended {
                        true => deal_again(slot, game, due, task),
                        false if slot.rival_to_move(task).is_some() => {
                            Err("a rival has failed; call reset()".to_owned())
                        }
                        false => slot.play(actions[game], task),
                    };
                    slot.has_changed = played.is_ok();
                    if let Err(reason) = played {
                        lock(&refusals).push((game, reason));
                    }
                }
                if is_last {
                    reports.write(row, |observation, mask| {
                        slot.report(task, max_steps, observation, mask)
                    });
                }
            }
        });
        lock(&refusals).drain(..).min()
    }

    fn advance(
        &mut self,
        py: Python<'_>,
        actions: &[i64],
        due: &[(usize, u64)],
        reports: &mut Reports<'_, G>,
    ) -> PyResult<()> {
        let is_alone = self.rivals.is_none();
        if let Some((game, reason)) = self.pass(Some(actions), due, is_alone, reports) {
            // This is rare, so it may be slow. Checking first would take a pass of its own.
            for slot in self.slots.iter_mut().filter(|slot| slot.has_changed) {
                slot.undo(&self.task);
                slot.settle(&self.task, self.max_steps);
            }
            return Err(match self.slots.len() {
                1 => value_error(reason),
                _ => value_error(format!("game {game}: {reason}")),
            });
        }
        if let Some(rivals) = &mut self.rivals {
            for &(game, _) in due {
                rivals.restart(game, &self.slots[game].position);
            }
            self.play_rivals(py)?;
            self.pass(None, &[], true, reports);
        }
        Ok(())
    }
}

/// Deals a game that has ended, if it is `due`.
fn deal_again<G: Binding>(
    slot: &mut Slot<G>,
    game: usize,
    due: &[(usize, u64)],
    task: &Task<G>,
) -> Result<(), String> {
    let place = due.binary_search_by_key(&game, |&(game, _)| game);
    let (_, seed) = due[place.map_err(|_| "the game has ended; call reset()")?];
    slot.deal(Deck::from_seed(seed), task);
    Ok(())
}

impl<G: Binding> AnyBatch for Batch<G> {
    fn deal(&mut self, py: Python<'_>, games: &[usize], decks: Vec<Deck>) -> PyResult<()> {
        for (&game, deck) in games.iter().zip(decks) {
            self.start(game, deck);
        }
        self.play_rivals(py)
    }

    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        games: &[usize],
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        encoded_rows::<G>(py, games.len(), |rows| {
            for (&game, (observation, mask)) in games.iter().zip(rows) {
                self.slots[game].report(&self.task, self.max_steps, observation, mask);
            }
            Ok(())
        })
    }

    fn step<'py>(
        &mut self,
        actions: &Array<'py>,
        due: &[(usize, u64)],
    ) -> PyResult<[Array<'py>; 5]> {
        let (py, count) = (actions.py(), self.slots.len());
        let actions = convert::actions(actions, Some(count))?;
        let mut buffers = std::mem::take(&mut self.buffers);
        let arrays = Reports::collect(py, &mut buffers, count, |reports| {
            self.advance(py, &actions, due, reports)
        });
        self.buffers = buffers;
        arrays
    }

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let text = |slot: &Slot<G>| {
            let view = G::view(&slot.position, G::seat(&slot.position));
            let game: Stepped<G> = G::sample_game(&view, self.task.max_moves, 0);
            let shown = G::PyView::from(game.shown()).into_bound_py_any(py)?;
            shown.str()?.extract()
        };
        self.slots.iter().map(text).collect()
    }

    fn histories(&self) -> Vec<(Vec<String>, Vec<u8>)> {
        let history = |slot: &Slot<G>| {
            let History { deck, actions } = &slot.history;
            (card_names(deck), actions.clone())
        };
        self.slots.iter().map(history).collect()
    }

    fn stop_threads(&mut self) {
        self.threads.stop();
    }

    fn replay(&mut self, py: Python<'_>, game: usize, deck: Deck, actions: &[u8]) -> PyResult<()> {
        self.start(game, deck);
        let slot = &mut self.slots[game];
        for &action in actions {
            if let Some((rivals, seat)) = self.rivals.as_mut().zip(slot.rival_to_move(&self.task)) {
                rivals.remind(py, game, seat, &slot.position)?;
            }
            slot.play(action.into(), &self.task).map_err(value_error)?;
        }
        slot.settle(&self.task, self.max_steps);
        // They have heard of its end already.
        if let Some(rivals) = self.rivals.as_mut().filter(|_| slot.has_ended) {
            rivals.restart(game, &slot.position);
        }
        Ok(())
    }
}

/// The number of games, the steps after which one is truncated, and the most threads.
#[derive(FromPyObject)]
pub struct Size(
    #[pyo3(from_py_with = convert::plain)] i128,
    #[pyo3(from_py_with = convert::plain)] Option<i128>,
    #[pyo3(from_py_with = convert::plain)] Option<i128>,
);

#[pyclass(module = "cardlab._native")]
pub struct Environment {
    batch: Box<dyn AnyBatch>,
    #[pyo3(get)]
    observation_max: &'static [u8],
    #[pyo3(get)]
    actions: usize,
    /// Whether it plays Klondike under rules that nobody chose.
    pub has_default_rules: bool,
}

impl Environment {
    pub fn new<G: Binding>(
        Size(games, max_steps, threads): Size,
        task: Task<G>,
        rivals: Option<Rivals<G>>,
    ) -> PyResult<Environment> {
        const MAX_GAMES: i128 = 1 << 20;
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(value_error(format!(
                "num_envs must be 1 to {MAX_GAMES}, not {games}"
            )));
        }
        let max_steps = match max_steps {
            // Gymnasium's two ways to ask for no limit.
            None | Some(-1) => usize::MAX,
            Some(steps @ 1..) => convert::integer("max_episode_steps", steps)?,
            Some(steps) => {
                return Err(value_error(format!(
                    "max_episode_steps must be at least 1, not {steps}"
                )));
            }
        };
        let deck = Deck::from_seed(0);
        let batch = Batch {
            slots: Vec::from_iter((0..games).map(|_| Slot::new(deck, &task))),
            threads: Threads::new(thread_count(threads)?.min(games as usize / GAMES_FOR_A_THREAD)),
            task,
            rivals,
            max_steps,
            buffers: Buffers::default(),
        };
        Ok(Environment {
            batch: Box::new(batch),
            observation_max: G::OBSERVATION_MAX,
            actions: G::ACTIONS,
            has_default_rules: false,
        })
    }
}

#[pymethods]
impl Environment {
    /// Gives each of `games` its deal. If a deal is wrong, no game changes.
    fn deal(
        &mut self,
        py: Python<'_>,
        games: Vec<usize>,
        deals: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let decks: PyResult<Vec<Deck>> = (deals.iter())
            .map(|deal| convert::deck(deal, self.has_default_rules))
            .collect();
        self.batch.deal(py, &games, decks?)
    }

    /// The observations and masks of `games`.
    fn observe<'py>(
        &mut self,
        py: Python<'py>,
        games: Vec<usize>,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        self.batch.observe(py, &games)
    }

    /// Returns observations, masks, rewards, terminated and truncated. The games that have ended
    /// and are `due`, in rising order, are dealt `seeds` in place of their actions. Both are the
    /// bytes of NumPy arrays. An illegal action leaves every game as it was.
    fn step<'py>(
        &mut self,
        actions: &Array<'py>,
        due: &[u8],
        seeds: &[u8],
    ) -> PyResult<[Array<'py>; 5]> {
        let games = due.as_chunks().0.iter().copied().map(usize::from_ne_bytes);
        let seeds = seeds.as_chunks().0.iter().copied().map(u64::from_ne_bytes);
        self.batch.step(actions, &Vec::from_iter(games.zip(seeds)))
    }

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.batch.render(py)
    }

    fn stop_threads(&mut self) {
        self.batch.stop_threads();
    }

    /// Each game's cards and actions, which is what a copy or a pickle keeps.
    fn histories(&self) -> Vec<(Vec<String>, Vec<u8>)> {
        self.batch.histories()
    }

    fn replay(&mut self, histories: Vec<(Bound<'_, PyAny>, Vec<u8>)>) -> PyResult<()> {
        (histories.iter().enumerate()).try_for_each(|(game, (cards, actions))| {
            (self.batch).replay(cards.py(), game, convert::deck(cards, false)?, actions)
        })
    }
}
