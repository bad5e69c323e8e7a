//! Many games of one kind, stepped together. `cardlab.envs` gives them Gymnasium's interface.

use std::sync::Mutex;
use std::thread;

use cardlab::cards::Deck;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::rows::{Array, Rows, encoded_rows};
use super::slot::{Slot, Step};
use super::{Binding, Rivals, Stepped, Task};
use crate::convert::{self, array_of, card_names, thread_count, value_error};
use crate::seat::lock;

/// With fewer games than this, a thread would take longer to start than it saves.
const GAMES_FOR_A_THREAD: usize = 2048;
/// What a thread takes at a time.
const GAMES_IN_A_PART: usize = 256;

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

    /// Deals one game, and plays `actions` in it.
    fn replay(&mut self, py: Python<'_>, game: usize, deck: Deck, actions: &[u8]) -> PyResult<()>;
}

struct Batch<G: Binding> {
    slots: Vec<Slot<G>>,
    task: Task<G>,
    rivals: Option<Rivals<G>>,
    max_steps: usize,
    threads: usize,
}

/// Does `work` for each of `parts`. The threads last for one call, so a fork finds none missing.
fn share<T>(threads: usize, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let parts = Mutex::new(parts);
    let work_on = || std::iter::from_fn(|| lock(&parts).next()).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads {
            // If it cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work_on);
        }
        work_on();
    });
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

    /// Makes each game's move, if there are `actions`. Then, if it `reports`, it writes the game's
    /// row and step, while the game is in the cache. Returns the first game that refused its move.
    fn pass(
        &mut self,
        actions: Option<&[i64]>,
        deals_again: bool,
        reports: bool,
        (rows, steps): (&mut Rows<'_, G>, &mut [Step]),
    ) -> Option<(usize, String)> {
        let (task, max_steps, refusals) = (&self.task, self.max_steps, Mutex::new(Vec::new()));
        let slots = (self.slots.chunks_mut(GAMES_IN_A_PART)).zip(steps.chunks_mut(GAMES_IN_A_PART));
        let parts = slots.zip(rows.parts(GAMES_IN_A_PART)).enumerate();
        share(self.threads, parts, |(part, ((slots, steps), mut rows))| {
            let games = slots.iter_mut().zip(steps).zip(rows.each());
            for (((slot, step), (observation, mask)), game) in games.zip(part * GAMES_IN_A_PART..) {
                if let Some(actions) = actions {
                    let played = match slot.has_ended {
                        true if deals_again => Ok(()),
                        true => Err("the game has ended; call reset()".to_owned()),
                        false if slot.rival_to_move(task).is_some() => {
                            Err("a rival has failed; call reset()".to_owned())
                        }
                        false => slot.play(actions[game], task),
                    };
                    slot.has_moved = played.is_ok() && !slot.has_ended;
                    if let Err(reason) = played {
                        lock(&refusals).push((game, reason));
                    }
                }
                if reports {
                    *step = slot.report(task, max_steps, observation, mask);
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
        (rows, steps): (&mut Rows<'_, G>, &mut [Step]),
    ) -> PyResult<()> {
        let is_alone = self.rivals.is_none();
        if let Some((game, reason)) =
            self.pass(Some(actions), !due.is_empty(), is_alone, (rows, steps))
        {
            // This is rare, so it may be slow. Checking first would take a pass of its own.
            for slot in self.slots.iter_mut().filter(|slot| slot.has_moved) {
                slot.undo(&self.task);
                slot.settle(&self.task, self.max_steps);
            }
            return Err(match self.slots.len() {
                1 => value_error(reason),
                _ => value_error(format!("game {game}: {reason}")),
            });
        }
        for &(game, seed) in due {
            self.start(game, Deck::from_seed(seed));
            if is_alone {
                let (observation, mask) = rows.each().nth(game).expect("each game has a row");
                steps[game] =
                    self.slots[game].report(&self.task, self.max_steps, observation, mask);
            }
        }
        if !is_alone {
            self.play_rivals(py)?;
            self.pass(None, false, true, (rows, steps));
        }
        Ok(())
    }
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
            for (&game, (observation, mask)) in games.iter().zip(rows.each()) {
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
        let mut steps = vec![Step::default(); count];
        let (observations, masks) = encoded_rows::<G>(py, count, |rows| {
            self.advance(py, &actions, due, (rows, &mut steps))
        })?;
        let rewards = Vec::from_iter(steps.iter().map(|step| step.reward.to_ne_bytes()));
        let terminated = Vec::from_iter(steps.iter().map(|step| u8::from(step.is_terminated)));
        let truncated = Vec::from_iter(steps.iter().map(|step| u8::from(step.is_truncated)));
        Ok([
            observations,
            masks,
            array_of(py, rewards.as_flattened(), "float32")?,
            array_of(py, &terminated, "bool")?,
            array_of(py, &truncated, "bool")?,
        ])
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
        let history = |slot: &Slot<G>| (card_names(&slot.deck), slot.actions.clone());
        self.slots.iter().map(history).collect()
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
            slots: Vec::from_iter((0..games).map(|_| Slot::new(deck, &task, Vec::new()))),
            threads: thread_count(threads)?.min(games as usize / GAMES_FOR_A_THREAD),
            task,
            rivals,
            max_steps,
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

    /// Returns observations, masks, rewards, terminated and truncated. `due` is empty, or has each
    /// game that has ended, with the seed that it is dealt in place of its action. An illegal action
    /// leaves every game as it was.
    fn step<'py>(
        &mut self,
        actions: &Array<'py>,
        due: Vec<(usize, u64)>,
    ) -> PyResult<[Array<'py>; 5]> {
        self.batch.step(actions, &due)
    }

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.batch.render(py)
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
