//! Many games of one kind, stepped together. `cardlab.envs` gives them Gymnasium's interface.

use cardlab::cards::{Deck, TRAINING_SEEDS_START};
use pyo3::prelude::*;

use crate::convert::{self, array_of, encoded_rows, value_error};

/// One game as an agent plays it.
pub trait Episode: Send + Sync + 'static {
    /// The largest value of each cell of an observation.
    const OBSERVATION_MAX: &[u8];
    const ACTIONS: usize;
    type Choice: Copy;

    fn start(&mut self, deck: &Deck) -> PyResult<()>;

    fn encode(&self, observation: &mut [u8], mask: &mut [u8]);

    /// What `action` stands for, or why it is not legal.
    fn choice(&self, action: i64) -> Result<Self::Choice, String>;

    fn play(&mut self, choice: Self::Choice) -> PyResult<Step>;

    /// The game as text.
    fn render(&self, py: Python<'_>) -> PyResult<String>;
}

#[derive(Clone, Copy, Default)]
pub struct Step {
    pub reward: f32,
    pub is_terminated: bool,
    pub is_truncated: bool,
}

pub fn out_of_range(action: i64, actions: usize) -> String {
    format!("action {action} is not one of 0 to {}", actions - 1)
}

type Array<'py> = Bound<'py, PyAny>;

/// A [`Batch`] of either game.
trait AnyBatch: Send + Sync {
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        first: u64,
        decks: Option<Vec<Deck>>,
    ) -> PyResult<[Array<'py>; 2]>;

    fn step<'py>(&mut self, actions: &Array<'py>) -> PyResult<[Array<'py>; 5]>;

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>>;

    fn seeds(&self) -> Vec<Option<u64>>;
}

struct Slot<E> {
    episode: E,
    /// `None` if the caller gave the deal.
    seed: Option<u64>,
    has_ended: bool,
}

struct Batch<E> {
    slots: Vec<Slot<E>>,
    /// Whether the step after a game's last deals the next game.
    autoreset: bool,
    next_seed: u64,
}

impl<E: Episode> Slot<E> {
    fn deal(&mut self, next_seed: &mut u64) -> PyResult<()> {
        self.episode.start(&Deck::from_seed(*next_seed))?;
        (self.seed, self.has_ended) = (Some(*next_seed), false);
        *next_seed += 1;
        Ok(())
    }
}

impl<E: Episode> Batch<E> {
    /// Calls `advance` on each game and encodes it at once, while it is in the cache.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        mut advance: impl FnMut(usize, &mut Slot<E>, &mut u64) -> PyResult<()>,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        let sizes = [E::OBSERVATION_MAX.len(), E::ACTIONS];
        encoded_rows(py, self.slots.len(), sizes, |observations, masks| {
            let rows =
                (observations.chunks_exact_mut(sizes[0])).zip(masks.chunks_exact_mut(sizes[1]));
            for (index, (slot, (observation, mask))) in self.slots.iter_mut().zip(rows).enumerate()
            {
                advance(index, slot, &mut self.next_seed)?;
                slot.episode.encode(observation, mask);
                if slot.has_ended {
                    mask.fill(self.autoreset.into());
                }
            }
            Ok(())
        })
    }
}

impl<E: Episode> AnyBatch for Batch<E> {
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        first: u64,
        decks: Option<Vec<Deck>>,
    ) -> PyResult<[Array<'py>; 2]> {
        if let Some(decks) = decks
            .as_ref()
            .filter(|decks| decks.len() != self.slots.len())
        {
            let (deals, games) = (decks.len(), self.slots.len());
            return Err(value_error(format!("{deals} deals for {games} games")));
        }
        self.next_seed = TRAINING_SEEDS_START + first;
        let rows = self.advance(py, |index, slot, next_seed| match &decks {
            None => slot.deal(next_seed),
            Some(decks) => {
                (slot.seed, slot.has_ended) = (None, false);
                slot.episode.start(&decks[index])
            }
        });
        rows.map(Into::into)
    }

    fn step<'py>(&mut self, actions: &Array<'py>) -> PyResult<[Array<'py>; 5]> {
        let (py, count) = (actions.py(), self.slots.len());
        // All actions are checked first, so that an illegal one leaves every game as it was.
        let mut choices = Vec::with_capacity(count);
        for (slot, action) in self.slots.iter().zip(convert::actions(actions, count)?) {
            choices.push(match (slot.has_ended, self.autoreset) {
                (true, true) => None,
                (true, false) => return Err(value_error("the game has ended; call reset()")),
                (false, _) => {
                    Some(
                        slot.episode
                            .choice(action)
                            .map_err(|reason| match self.autoreset {
                                true => value_error(format!("game {}: {reason}", choices.len())),
                                false => value_error(reason),
                            })?,
                    )
                }
            });
        }
        let mut rewards = vec![[0; 4]; count];
        let (mut terminated, mut truncated) = (vec![0; count], vec![0; count]);
        let (observations, masks) = self.advance(py, |index, slot, next_seed| {
            let Some(choice) = choices[index] else {
                return slot.deal(next_seed);
            };
            let step = slot.episode.play(choice)?;
            slot.has_ended = step.is_terminated | step.is_truncated;
            rewards[index] = step.reward.to_ne_bytes();
            terminated[index] = step.is_terminated.into();
            truncated[index] = step.is_truncated.into();
            Ok(())
        })?;
        Ok([
            observations,
            masks,
            array_of(py, rewards.as_flattened(), "float32")?,
            array_of(py, &terminated, "bool")?,
            array_of(py, &truncated, "bool")?,
        ])
    }

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.slots
            .iter()
            .map(|slot| slot.episode.render(py))
            .collect()
    }

    fn seeds(&self) -> Vec<Option<u64>> {
        self.slots.iter().map(|slot| slot.seed).collect()
    }
}

#[pyclass(module = "cardlab._native")]
pub struct Environment {
    batch: Box<dyn AnyBatch>,
    #[pyo3(get)]
    observation_max: &'static [u8],
    #[pyo3(get)]
    actions: usize,
}

impl Environment {
    /// `count` games that reset themselves, or with `None` one game that does not.
    pub fn new<E: Episode>(count: Option<i128>, episode: impl Fn() -> E) -> PyResult<Environment> {
        const MAX_GAMES: i128 = 1 << 20;
        let games = count.unwrap_or(1);
        if !(1..=MAX_GAMES).contains(&games) {
            return Err(value_error(format!(
                "num_envs must be 1 to {MAX_GAMES}, not {games}"
            )));
        }
        let slot = |_| Slot {
            episode: episode(),
            seed: None,
            has_ended: true,
        };
        Ok(Environment {
            batch: Box::new(Batch {
                slots: (0..games).map(slot).collect(),
                autoreset: count.is_some(),
                next_seed: TRAINING_SEEDS_START,
            }),
            observation_max: E::OBSERVATION_MAX,
            actions: E::ACTIONS,
        })
    }
}

#[pymethods]
impl Environment {
    /// Deals `deals`, or else the training seeds from number `first`, which later games follow.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        first: u64,
        deals: Option<Vec<Bound<'py, PyAny>>>,
    ) -> PyResult<[Array<'py>; 2]> {
        let decks = deals.map(|deals| deals.iter().map(convert::deck).collect());
        self.batch.reset(py, first, decks.transpose()?)
    }

    /// Returns observations, masks, rewards, terminated and truncated.
    fn step<'py>(&mut self, actions: &Array<'py>) -> PyResult<[Array<'py>; 5]> {
        self.batch.step(actions)
    }

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.batch.render(py)
    }

    fn seeds(&self) -> Vec<Option<u64>> {
        self.batch.seeds()
    }
}
