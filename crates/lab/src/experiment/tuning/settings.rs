//! All that a tuning run's results depend on.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::experiment::command::flag;
use crate::experiment::{stepwise, tournament};
use crate::game::Metric;
use crate::runner::SeedRange;

const FIRST_TRAINING_SEED: u64 = 1 << 40;
/// Each tuning seed starts this much further on, and so has deals of its own.
const SEEDS_BETWEEN_RUNS: u64 = 1 << 30;

const MAX_GENERATIONS: u64 = 10_000;
const MAX_POPULATION: u64 = 1000;
const MAX_DEALS: u64 = 1_000_000_000;

/// The `[study]` table of `run.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TuningSettings {
    pub(super) strategy: String,
    /// The opponents, in a multiplayer game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) against: Vec<String>,
    /// The name of a metric.
    pub(super) objective: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) minimise: bool,
    pub(super) only: Vec<String>,
    pub(super) except: Vec<String>,
    pub(super) generations: u64,
    /// `None` leaves it to the number of parameters.
    pub(super) population: Option<u64>,
    pub(super) deals: u64,
    pub(super) test_deals: u64,
    pub(super) step: f64,
    pub(super) tuning_seed: u32,
    /// The ranges and starting values that the strategy declared, to notice if they change.
    pub(super) searched: Vec<String>,
    /// The game, its options and its metrics, without entrants. Format 1 has them in other keys.
    pub(super) game: Option<tournament::TournamentSettings>,
}

impl TuningSettings {
    pub(super) fn new(strategy: &str) -> TuningSettings {
        TuningSettings {
            strategy: strategy.to_owned(),
            against: Vec::new(),
            objective: String::new(),
            minimise: false,
            only: Vec::new(),
            except: Vec::new(),
            generations: 50,
            population: None,
            deals: 10_000,
            test_deals: 0,
            step: 0.1,
            tuning_seed: 0,
            searched: Vec::new(),
            game: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let limits = [
            ("generations", self.generations, 1, MAX_GENERATIONS),
            (
                "population",
                self.population.unwrap_or(4),
                4,
                MAX_POPULATION,
            ),
            ("deals", self.deals, 1, MAX_DEALS),
            ("test_deals", self.test_deals, 1, stepwise::MAX_TEST_DEALS),
        ];
        for (name, value, least, most) in limits {
            if !(least..=most).contains(&value) {
                return Err(format!("[`{name}`] must be {least} to {most}, not {value}"));
            }
        }
        if !(self.step >= 1e-6 && self.step <= 0.5) {
            return Err(format!(
                "[`step`] is a share of each range, from 0.000001 to 0.5, not {}",
                self.step
            ));
        }
        Ok(())
    }

    /// The deals of `count` generations, from the one with this index on.
    pub(super) fn training_seeds(&self, generation: u64, count: u64) -> SeedRange {
        let first = FIRST_TRAINING_SEED + u64::from(self.tuning_seed) * SEEDS_BETWEEN_RUNS;
        SeedRange::new(first + generation * self.deals, count * self.deals)
            .expect("the limits keep the seeds in range")
    }

    /// The flags of the search.
    pub(super) fn flags(&self, objective: &Metric) -> Vec<String> {
        let values = [
            ("objective", self.objective.clone()),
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
        ];
        let against = self.against.iter().map(|text| ("against", text.clone()));
        let given = against.chain(values).filter(|(_, value)| !value.is_empty());
        let words = given.flat_map(|(name, value)| flag(name, value));
        let direction = match self.minimise {
            true => Some("--minimise"),
            false => objective.is_lower_better.then_some("--maximise"),
        };
        words.chain(direction.map(String::from)).collect()
    }
}
