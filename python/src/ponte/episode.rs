//! Ponte as an environment: the agent has one seat, and a built-in strategy the other three.

use cardlab::cards::{Card, Deck};
use cardlab::ponte::encoding::{ACTIONS, OBSERVATION_MAX, encode, encode_end};
use cardlab::ponte::{self, Context, Player, Position, Rules, SEATS, Strategy};
use cardlab::sequential::Referee;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::game::{PonteGame, read_rules};
use super::view::read_action;
use crate::convert::{BUILTIN, display, integer, plain, value_error};
use crate::environment::{Environment, Episode, Size, Step};
use crate::thread_bound::ThreadBound;

struct Ponte {
    position: Position,
    seat: usize,
    against: String,
    contexts: [Context; SEATS],
    /// The strategy as it was built, and its clone for each seat of this game.
    opponents: ThreadBound<(Option<Player>, [Option<Player>; SEATS])>,
}

impl Ponte {
    fn rules(&self) -> Rules {
        self.position.view().rules()
    }

    /// Lets the others play until it is the agent's turn, or the game is over.
    fn play_opponents(&mut self) -> PyResult<()> {
        let rules = self.rules();
        self.opponents.with(|(fresh, seated)| {
            let fresh = match fresh {
                Some(fresh) => fresh,
                None => fresh.insert(opponent(&self.against, rules)?),
            };
            while !self.position.is_over() && self.position.view().seat() != self.seat {
                let view = self.position.view();
                let player = seated[view.seat()].get_or_insert_with(|| fresh.clone());
                let context = &mut self.contexts[view.seat()];
                let card = player.choose(&view, context);
                let failed =
                    |why: &str| PyRuntimeError::new_err(format!("{} failed: {why}", self.against));
                if let Some(failure) = context.failure() {
                    return Err(failed(failure));
                }
                (self.position.play(card)).map_err(|illegal| failed(&illegal.to_string()))?;
            }
            Ok(())
        })
    }
}

fn opponent(name: &str, rules: Rules) -> PyResult<Player> {
    BUILTIN.ponte().player(name, rules).map_err(value_error)
}

fn contexts(start: &Position) -> [Context; SEATS] {
    std::array::from_fn(|seat| Referee::<ponte::Ponte>::context(start, seat, 0))
}

impl Episode for Ponte {
    const OBSERVATION_MAX: &[u8] = &OBSERVATION_MAX;
    const ACTIONS: usize = ACTIONS;
    type Choice = Card;

    fn start(&mut self, deck: &Deck) -> PyResult<()> {
        self.position = Position::deal(deck, self.rules());
        self.contexts = contexts(&self.position);
        self.opponents
            .with(|(_, seated)| *seated = Default::default());
        self.play_opponents()
    }

    fn encode(&self, observation: &mut [u8], mask: &mut [u8]) {
        let observation = &mut observation.as_chunks_mut().0[0];
        if self.position.is_over() {
            encode_end(&self.position, self.seat, observation);
        } else {
            encode(
                &self.position.view(),
                observation,
                &mut mask.as_chunks_mut().0[0],
            );
        }
    }

    fn choice(&self, action: i64) -> Result<Card, String> {
        read_action(&self.position.view(), action)
    }

    fn play(&mut self, card: Card) -> PyResult<Step> {
        let before = self.position.view().tricks_won()[self.seat];
        self.position.play(card).map_err(value_error)?;
        self.play_opponents()?;
        Ok(Step {
            reward: (self.position.view().tricks_won()[self.seat] - before).into(),
            is_terminated: self.position.is_over(),
            is_truncated: false,
        })
    }

    fn render(&self, py: Python<'_>) -> PyResult<String> {
        display(py, "ponte_text", PonteGame::at(self.position, 0).view())
    }
}

#[pyfunction]
pub fn ponte_environment(
    size: Size,
    rules: &str,
    sight: &str,
    #[pyo3(from_py_with = plain)] follow_suit: bool,
    #[pyo3(from_py_with = plain)] tricks: i128,
    #[pyo3(from_py_with = plain)] seat: i128,
    against: &str,
) -> PyResult<Environment> {
    let rules = read_rules(rules, follow_suit, tricks, sight)?;
    let seat = integer("seat", seat)?;
    if seat >= SEATS {
        return Err(value_error(format!("the seats are 0 to 3, not {seat}")));
    }
    opponent(against, rules)?;
    let position = Position::deal(&Deck::from_seed(0), rules);
    Environment::new(size, || Ponte {
        position,
        seat,
        against: against.to_owned(),
        contexts: contexts(&position),
        opponents: ThreadBound::default(),
    })
}
