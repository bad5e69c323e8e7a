//! A review as `run.toml` holds it.

use serde::{Deserialize, Serialize};

use crate::experiment::command::{flag, flag_unless};
use crate::klondike::{DEFAULT_MAX_MOVES, SettingError, Setup};
use crate::runner::wide_integer;

/// All that is needed to play and review the games again, without the tournament's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The tournament's folder, for the commands that are shown.
    pub(super) tournament: Option<String>,
    /// Whether these are only some of its entrants.
    pub(super) is_selection: bool,
    pub(super) max_nodes: u64,
    pub(super) max_moves: u32,
    #[serde(with = "wide_integer")]
    pub(super) strategy_seed: u64,
    pub(super) entrants: Vec<Entrant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub(super) label: String,
    pub(super) strategy: String,
    pub(super) rules: String,
    pub(super) sight: String,
}

impl Entrant {
    pub(super) fn setup(&self) -> Result<Setup, SettingError> {
        Ok(Setup::new(self.rules.parse()?, self.sight.parse()?))
    }

    /// Whether the two differ at most in their arena, and so make the same moves.
    pub(super) fn plays_like(&self, other: &Entrant) -> bool {
        (&self.strategy, &self.rules, &self.sight) == (&other.strategy, &other.rules, &other.sight)
    }
}

impl Settings {
    pub(super) fn labels(&self) -> Vec<String> {
        self.entrants.iter().map(|of| of.label.clone()).collect()
    }

    /// The words after `cardlab` that show an entrant's game, without the deal.
    pub(super) fn replay_command(&self, entrant: &Entrant) -> Vec<String> {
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
