//! Many games of one kind, stepped together. `cardlab.envs` gives them Gymnasium's interface.

use cardlab::cards::Deck;
use pyo3::prelude::*;

use crate::convert::{self, array_of, card_names, encoded_rows, value_error};

/// One game as an agent plays it. Its deck and the actions since decide its state.
pub trait Episode: Send + Sync + 'static {
    /// The largest value of each cell of an observation.
    const OBSERVATION_MAX: &[u8];
    /// At most 256.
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
    /// Deals one game, and plays `actions` in it.
    fn start(&mut self, game: usize, deck: Deck, actions: &[u8]) -> PyResult<()>;

    fn observe<'py>(&self, py: Python<'py>, games: &[usize]) -> PyResult<(Array<'py>, Array<'py>)>;

    fn step<'py>(&mut self, actions: &Array<'py>, seeds: &[u64]) -> PyResult<[Array<'py>; 5]>;

    fn render(&self, py: Python<'_>) -> PyResult<Vec<String>>;

    fn histories(&self) -> Vec<(Vec<String>, Vec<u8>)>;
}

struct Slot<E> {
    episode: E,
    deck: Deck,
    actions: Vec<u8>,
    last_step: Step,
}

impl<E: Episode> Slot<E> {
    const SIZES: [usize; 2] = [E::OBSERVATION_MAX.len(), E::ACTIONS];

    fn has_ended(&self) -> bool {
        self.last_step.is_terminated | self.last_step.is_truncated
    }

    fn start(&mut self, deck: Deck) -> PyResult<()> {
        (self.deck, self.last_step) = (deck, Step::default());
        self.actions.clear();
        self.episode.start(&deck)
    }

    fn play(&mut self, action: u8, choice: E::Choice, max_steps: usize) -> PyResult<()> {
        self.last_step = self.episode.play(choice)?;
        self.actions.push(action);
        self.last_step.is_truncated |= self.actions.len() >= max_steps;
        Ok(())
    }

    /// A masked policy fails on an empty mask, so a game that is over allows every action. One
    /// that was only cut off keeps its mask, since a learner estimates its value.
    fn encode(&self, observation: &mut [u8], mask: &mut [u8]) {
        self.episode.encode(observation, mask);
        if self.last_step.is_terminated {
            mask.fill(1);
        }
    }

    fn rows<'a>(
        observations: &'a mut [u8],
        masks: &'a mut [u8],
    ) -> impl Iterator<Item = (&'a mut [u8], &'a mut [u8])> {
        (observations.chunks_exact_mut(Self::SIZES[0])).zip(masks.chunks_exact_mut(E::ACTIONS))
    }
}

struct Batch<E> {
    slots: Vec<Slot<E>>,
    max_steps: usize,
}

impl<E: Episode> AnyBatch for Batch<E> {
    fn start(&mut self, game: usize, deck: Deck, actions: &[u8]) -> PyResult<()> {
        let slot = &mut self.slots[game];
        slot.start(deck)?;
        actions.iter().try_for_each(|&action| {
            let choice = slot.episode.choice(action.into()).map_err(value_error)?;
            slot.play(action, choice, self.max_steps)
        })
    }

    fn observe<'py>(&self, py: Python<'py>, games: &[usize]) -> PyResult<(Array<'py>, Array<'py>)> {
        encoded_rows(py, games.len(), Slot::<E>::SIZES, |observations, masks| {
            for (&game, (observation, mask)) in
                games.iter().zip(Slot::<E>::rows(observations, masks))
            {
                self.slots[game].encode(observation, mask);
            }
            Ok(())
        })
    }

    fn step<'py>(&mut self, actions: &Array<'py>, seeds: &[u64]) -> PyResult<[Array<'py>; 5]> {
        enum Turn<C> {
            Play(u8, C),
            Deal(u64),
        }
        let (py, count, mut seeds) = (actions.py(), self.slots.len(), seeds.iter());
        // All actions are checked first, so that an illegal one leaves every game as it was.
        let mut turns = Vec::with_capacity(count);
        for (slot, action) in self
            .slots
            .iter()
            .zip(convert::actions(actions, Some(count))?)
        {
            let turn = match slot.has_ended() {
                true => (seeds.next().map(|&seed| Turn::Deal(seed)))
                    .ok_or_else(|| "the game has ended; call reset()".to_owned()),
                false => {
                    (slot.episode.choice(action)).map(|choice| Turn::Play(action as u8, choice))
                }
            };
            turns.push(turn.map_err(|reason| match count {
                1 => value_error(reason),
                _ => value_error(format!("game {}: {reason}", turns.len())),
            })?);
        }
        let mut rewards = vec![[0; 4]; count];
        let (mut terminated, mut truncated) = (vec![0; count], vec![0; count]);
        // Each game is encoded right after its move, while it is in the cache.
        let play_and_encode = |observations: &mut [u8], masks: &mut [u8]| {
            let slots = (self.slots.iter_mut()).zip(Slot::<E>::rows(observations, masks));
            for (game, (slot, (observation, mask))) in slots.enumerate() {
                match turns[game] {
                    Turn::Play(action, choice) => slot.play(action, choice, self.max_steps)?,
                    Turn::Deal(seed) => slot.start(Deck::from_seed(seed))?,
                }
                slot.encode(observation, mask);
                rewards[game] = slot.last_step.reward.to_ne_bytes();
                terminated[game] = slot.last_step.is_terminated.into();
                truncated[game] = slot.last_step.is_truncated.into();
            }
            Ok(())
        };
        let (observations, masks) = encoded_rows(py, count, Slot::<E>::SIZES, play_and_encode)?;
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

    fn histories(&self) -> Vec<(Vec<String>, Vec<u8>)> {
        let history = |slot: &Slot<E>| (card_names(&slot.deck), slot.actions.clone());
        self.slots.iter().map(history).collect()
    }
}

/// The number of games, and the steps after which one is truncated.
#[derive(FromPyObject)]
pub struct Size(
    #[pyo3(from_py_with = convert::plain)] i128,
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
    pub fn new<E: Episode>(size: Size, episode: impl Fn() -> E) -> PyResult<Environment> {
        const MAX_GAMES: i128 = 1 << 20;
        let Size(games, max_steps) = size;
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
        let slot = |_| Slot {
            episode: episode(),
            deck,
            actions: Vec::new(),
            last_step: Step::default(),
        };
        Ok(Environment {
            batch: Box::new(Batch {
                slots: (0..games).map(slot).collect(),
                max_steps,
            }),
            observation_max: E::OBSERVATION_MAX,
            actions: E::ACTIONS,
            has_default_rules: false,
        })
    }
}

#[pymethods]
impl Environment {
    /// Gives each of `games` its deal. If a deal is wrong, no game changes.
    fn deal(&mut self, games: Vec<usize>, deals: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        let decks: PyResult<Vec<Deck>> = (deals.iter())
            .map(|deal| convert::deck(deal, self.has_default_rules))
            .collect();
        (games.into_iter().zip(decks?))
            .try_for_each(|(game, deck)| self.batch.start(game, deck, &[]))
    }

    /// The observations and masks of `games`.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        games: Vec<usize>,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        self.batch.observe(py, &games)
    }

    /// Returns observations, masks, rewards, terminated and truncated. Each game that has ended
    /// ignores its action, and is dealt the next of `seeds`.
    fn step<'py>(&mut self, actions: &Array<'py>, seeds: Vec<u64>) -> PyResult<[Array<'py>; 5]> {
        self.batch.step(actions, &seeds)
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
            self.batch
                .start(game, convert::deck(cards, false)?, actions)
        })
    }
}
