//! A review as `run.toml` holds it.

use cardlab_klondike::{DEFAULT_MAX_MOVES, SettingError, Setup};
use cardlab_lab::experiment::command::{flag, flag_unless};
use cardlab_lab::runner::wide_integer;
use cardlab_lab::stats::Tail;
use cardlab_learn::trained::{built_in, nearest_specialist};
use serde::{Deserialize, Serialize};

/// All that is needed to play and review the games again, without the tournament's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewSettings {
    /// The tournament's folder, for the commands that are shown.
    pub(super) tournament: Option<String>,
    /// Whether these are only some of its entrants.
    pub(super) is_selection: bool,
    pub(super) max_nodes: u64,
    pub(super) max_moves: u32,
    #[serde(with = "wide_integer")]
    pub strategy_seed: u64,
    /// Of the regret. `None` in the folders of earlier releases.
    pub(super) tail: Option<Tail>,
    pub entrants: Vec<ReviewedEntrant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewedEntrant {
    pub label: String,
    pub strategy: String,
    pub(super) rules: String,
    pub(super) sight: String,
    /// The built-in network that judges its moves. Without one, that is the nearest specialist.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) judge: Option<String>,
}

impl ReviewedEntrant {
    pub(super) fn setup(&self) -> Result<Setup, SettingError> {
        Ok(Setup::new(self.rules.parse()?, self.sight.parse()?))
    }

    pub(super) fn judge(&self, setup: Setup) -> Result<&str, String> {
        match self.judge.as_deref() {
            None => Ok(nearest_specialist(setup)),
            Some(name) if built_in(name).is_some() => Ok(name),
            Some(name) => Err(format!("this cardlab has no network {name:?} to judge by")),
        }
    }

    /// Whether the two differ at most in their arena, and so make the same moves.
    pub(super) fn plays_like(&self, other: &ReviewedEntrant) -> bool {
        (&self.strategy, &self.rules, &self.sight) == (&other.strategy, &other.rules, &other.sight)
    }
}

impl ReviewSettings {
    pub(super) fn labels(&self) -> Vec<String> {
        self.entrants
            .iter()
            .map(|entrant| entrant.label.clone())
            .collect()
    }

    /// The words after `cardlab` that show an entrant's game, without the deal.
    pub(super) fn replay_command(&self, entrant: &ReviewedEntrant) -> Vec<String> {
        let words = match &self.tournament {
            Some(folder) => vec![vec![folder.clone()], flag("strategy", &entrant.label)],
            None => vec![
                flag("strategy", &entrant.strategy),
                flag("rules", &entrant.rules),
                flag("sight", &entrant.sight),
                flag_unless("max-moves", self.max_moves, DEFAULT_MAX_MOVES),
                flag_unless("strategy-seed", self.strategy_seed, 0),
            ],
        };
        [vec!["replay".to_owned()], words.concat()].concat()
    }
}
