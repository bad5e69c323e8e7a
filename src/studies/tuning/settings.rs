//! All that a tuning run's results depend on.

use serde::{Deserialize, Serialize};

use crate::klondike::{SettingError, Setup};
use crate::runner::SeedRange;

const FIRST_TRAINING_SEED: u64 = 1 << 40;
/// Each tuning seed starts this much further on, and so has deals of its own.
const SEEDS_BETWEEN_RUNS: u64 = 1 << 30;
/// Below every training seed, and far above those of an ordinary tournament.
const FIRST_TEST_SEED: u64 = 1 << 39;

const MOST_GENERATIONS: u64 = 10_000;
const MOST_POPULATION: u64 = 1000;
const MOST_DEALS: u64 = 1_000_000_000;

/// What is made as large as possible. The other measure breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Objective {
    Win,
    Foundation,
}

impl Objective {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Objective::Win => "win",
            Objective::Foundation => "foundation",
        }
    }
}

/// The `[study]` table of `run.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) strategy: String,
    pub(crate) rules: String,
    pub(crate) sight: String,
    pub(crate) max_moves: u32,
    #[serde(with = "crate::runner::wide_integer")]
    pub(crate) strategy_seed: u64,
    pub(crate) objective: Objective,
    pub(crate) only: Vec<String>,
    pub(crate) except: Vec<String>,
    pub(crate) generations: u64,
    /// `None` leaves it to the number of parameters.
    pub(crate) population: Option<u64>,
    pub(crate) deals: u64,
    pub(crate) test_deals: u64,
    pub(crate) step: f64,
    pub(crate) tuning_seed: u32,
    /// The ranges and starting values that the strategy declared, to notice if they change.
    pub(crate) searched: Vec<String>,
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), String> {
        let limits = [
            ("generations", self.generations, 1, MOST_GENERATIONS),
            (
                "population",
                self.population.unwrap_or(4),
                4,
                MOST_POPULATION,
            ),
            ("deals", self.deals, 1, MOST_DEALS),
            ("test-deals", self.test_deals, 1, 10 * MOST_DEALS),
        ];
        for (flag, value, least, most) in limits {
            if !(least..=most).contains(&value) {
                return Err(format!("--{flag} must be {least} to {most}, not {value}"));
            }
        }
        if !(self.step >= 1e-6 && self.step <= 0.5) {
            return Err(format!(
                "--step is a share of each range, from 0.000001 to 0.5, not {}",
                self.step
            ));
        }
        Ok(())
    }

    pub(super) fn setup(&self) -> Result<Setup, SettingError> {
        Ok(Setup::new(self.rules.parse()?, self.sight.parse()?))
    }

    /// The deals of `count` generations, from the one with this index on.
    pub(super) fn training_seeds(&self, generation: u64, count: u64) -> SeedRange {
        let first = FIRST_TRAINING_SEED + u64::from(self.tuning_seed) * SEEDS_BETWEEN_RUNS;
        SeedRange::new(first + generation * self.deals, count * self.deals)
            .expect("the limits keep the seeds in range")
    }

    pub(crate) fn test_seeds(&self) -> SeedRange {
        SeedRange::new(FIRST_TEST_SEED, self.test_deals)
            .expect("the limits keep the seeds in range")
    }

    /// The flags of the game, as `tune` and `replay` both take them.
    pub(crate) fn game_flags(&self) -> Vec<String> {
        flags([
            ("rules", self.rules.clone()),
            ("sight", self.sight.clone()),
            ("max-moves", self.max_moves.to_string()),
            ("strategy-seed", self.strategy_seed.to_string()),
        ])
    }

    /// The words after `cardlab` that repeat the run.
    pub(super) fn command(&self) -> Vec<String> {
        let search = flags([
            ("objective", self.objective.name().to_owned()),
            ("only", self.only.join(",")),
            ("except", self.except.join(",")),
            ("generations", self.generations.to_string()),
            (
                "population",
                (self.population).map_or_else(String::new, |n| n.to_string()),
            ),
            ("deals", self.deals.to_string()),
            ("test-deals", self.test_deals.to_string()),
            ("step", self.step.to_string()),
            ("tuning-seed", self.tuning_seed.to_string()),
        ]);
        let start = ["tune", "-s", &self.strategy].map(str::to_owned);
        [start.to_vec(), self.game_flags(), search].concat()
    }
}

/// Leaves out those with no value.
fn flags<const N: usize>(values: [(&str, String); N]) -> Vec<String> {
    let given = values.into_iter().filter(|(_, value)| !value.is_empty());
    given
        .flat_map(|(flag, value)| [format!("--{flag}"), value])
        .collect()
}
