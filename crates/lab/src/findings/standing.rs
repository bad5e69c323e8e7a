//! What one entrant achieved, and a game that it failed.

use std::collections::BTreeMap;

use crate::stats::Estimate;

/// What one entrant achieved: its row of `summary.csv`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// Its name in tables and in `pairs.csv`.
    pub label: String,
    /// The strategy behind the label, with its parameters. Empty if no strategy played.
    pub strategy: String,
    /// The game's options that belong to it, such as `rules`.
    pub options: BTreeMap<String, String>,
    /// Its value of each parameter that was swept or tuned.
    pub parameters: BTreeMap<String, String>,
    /// The mean of each metric that it has, such as `won`: per game, or per deal in a multiplayer
    /// [`Game`](crate::game::Game) that does its own seating.
    pub metrics: BTreeMap<String, Estimate>,
    /// The games that it lost by a crash, an illegal move or a timeout.
    pub failures: u64,
    /// The games that were cut off at the move limit.
    pub move_limits: u64,
    /// CPU time, or wall time for a strategy in another program.
    pub seconds_per_game: Option<f64>,
}

impl Standing {
    #[doc(hidden)]
    pub fn new(label: &str, means: &[(&str, Estimate)]) -> Standing {
        Standing {
            label: label.to_owned(),
            metrics: BTreeMap::from_iter(means.iter().map(|&(name, mean)| (name.to_owned(), mean))),
            ..Standing::default()
        }
    }
}

/// A game that a strategy lost by a crash, an illegal move or a timeout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FailedGame {
    /// Such as `seed 7`.
    pub deal: String,
    /// The label of the entrant that failed.
    pub entrant: Option<String>,
    /// What went wrong.
    pub reason: String,
    /// The shell command that shows the game.
    pub replay: Option<String>,
}
