//! Klondike as an environment.

use cardlab::cards::Deck;
use cardlab::klondike::encoding::{ACTIONS, Action, OBSERVATION_MAX, encode};
use cardlab::klondike::{End, Game, Position, PositionBuilder, Setup};
use pyo3::prelude::*;

use super::moves::read_action;
use super::view::Choice;
use crate::convert::{move_limit, parse, parse_or_default, plain, value_error};
use crate::environment::{Environment, Episode, Size, Step};

struct Klondike {
    game: Game,
    setup: Setup,
    max_moves: u32,
    rewards_only_a_win: bool,
    /// The rewards so far. The first step pays for the aces that went up with the deal.
    paid: u8,
}

impl Episode for Klondike {
    const OBSERVATION_MAX: &[u8] = &OBSERVATION_MAX;
    const ACTIONS: usize = ACTIONS;
    type Choice = Choice;

    fn start(&mut self, deck: &Deck) -> PyResult<()> {
        (self.game, self.paid) = (Position::deal(deck, self.setup.rules).into(), 0);
        Ok(())
    }

    #[inline]
    fn encode(&self, observation: &mut [u8], mask: &mut [u8]) {
        let view = self.game.view(self.setup.sight);
        encode(
            &view,
            &mut observation.as_chunks_mut().0[0],
            &mut mask.as_chunks_mut().0[0],
        );
    }

    #[inline]
    fn choice(&self, action: i64) -> Result<Choice, String> {
        read_action(&self.game.view(self.setup.sight), action)
    }

    #[inline]
    fn play(&mut self, choice: Choice) -> PyResult<Step> {
        let end = match (self.game.end(self.max_moves), choice) {
            // The deal's automatic moves alone can end a game.
            (Some(end), _) => Some(end),
            (None, None) => Some(End::Resigned),
            (None, Some(mv)) => {
                self.game.play(mv).map_err(value_error)?;
                self.game.end(self.max_moves)
            }
        };
        let earned = match self.rewards_only_a_win {
            true => self.game.is_won().into(),
            false => self.game.foundation(),
        };
        Ok(Step {
            reward: f32::from(earned) - f32::from(std::mem::replace(&mut self.paid, earned)),
            is_terminated: end.is_some_and(|end| end != End::MoveLimit),
            is_truncated: end == Some(End::MoveLimit),
        })
    }

    fn render(&self, _: Python<'_>) -> PyResult<String> {
        Ok(PositionBuilder::from_view(&self.game.view(self.setup.sight)).to_string())
    }
}

#[pyfunction]
pub fn klondike_environment(
    size: Size,
    rules: Option<&str>,
    sight: &str,
    reward: &str,
    #[pyo3(from_py_with = plain)] max_moves: i128,
) -> PyResult<Environment> {
    if !["foundation", "win"].contains(&reward) {
        return Err(value_error(format!(
            "unknown reward {reward:?}; give foundation or win"
        )));
    }
    let setup = Setup::new(parse_or_default(rules)?, parse(sight)?);
    let max_moves = move_limit(max_moves)?;
    let undealt = Position::deal(&Deck::from_seed(0), setup.rules);
    let mut environment = Environment::new(size, || Klondike {
        game: undealt.into(),
        setup,
        max_moves,
        rewards_only_a_win: reward == "win",
        paid: 0,
    })?;
    environment.has_default_rules = rules.is_none();
    Ok(environment)
}

#[pyfunction]
pub fn action_names() -> Vec<String> {
    (0..)
        .map_while(Action::new)
        .map(|action| action.to_string())
        .collect()
}
