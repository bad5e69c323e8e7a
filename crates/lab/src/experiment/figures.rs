//! The typed figures of an experiment's results.

use std::collections::BTreeMap;

use crate::stats::{Estimate, PairRow};

/// What one entrant achieved: its row of `summary.csv`.
#[derive(Clone, Debug)]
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
    /// game of your own.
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
    pub fn new(label: impl Into<String>) -> Standing {
        Standing {
            label: label.into(),
            strategy: String::new(),
            options: BTreeMap::new(),
            parameters: BTreeMap::new(),
            metrics: BTreeMap::new(),
            failures: 0,
            move_limits: 0,
            seconds_per_game: None,
        }
    }
}

/// One metric of two entrants on the same deals: a row of `pairs.csv`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PairedTest {
    /// The label of one entrant.
    pub a: String,
    /// The label of the other.
    pub b: String,
    /// The name of the metric.
    pub metric: String,
    /// The deals on which both have the metric.
    pub deals: u64,
    /// `a` minus `b`, per game.
    pub difference: Estimate,
    /// Two-sided: McNemar's exact test for a rate, and the paired t-test for a mean.
    pub p_value: f64,
    /// After Holm's correction for all the pairs of this metric.
    pub p_adjusted: f64,
}

impl PairedTest {
    /// `labels` names the entrants by index.
    #[doc(hidden)]
    pub fn all(rows: &[PairRow], labels: &[String]) -> Vec<PairedTest> {
        let test = |row: &PairRow| PairedTest {
            a: labels[row.comparison.a].clone(),
            b: labels[row.comparison.b].clone(),
            metric: row.comparison.metric.clone(),
            deals: row.comparison.paired.deals(),
            difference: row.comparison.paired.into(),
            p_value: row.p_value,
            p_adjusted: row.p_adjusted,
        };
        rows.iter().map(test).collect()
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
