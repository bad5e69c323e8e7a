//! The public description of a tuning.

use std::fmt::Display;

use cardlab_core::words::counted;

use super::settings::TuningSettings;
use super::steps;
use super::tuner::Tuner;
use crate::experiment::command::texts;
use crate::experiment::plan::{Experiment, Plan};
use crate::experiment::registry::Registry;
use crate::experiment::tournament::Request;
use crate::runner::Error;

/// A search for the best values of a strategy's numeric parameters, by CMA-ES.
///
/// Its [results](crate::experiment::Results) have the entrants `start` and `tuned`, on deals that
/// the search never saw. Nothing is checked until a [`Runner`](crate::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Tuning {
    game: String,
    request: Request,
    settings: TuningSettings,
    test_deals: Option<u64>,
    /// `None` leaves the direction to the metric.
    minimise: Option<bool>,
}

impl Tuning {
    /// Tunes `strategy`, with its starting parameters, for the first metric of `game`.
    pub fn new(game: &str, strategy: &str) -> Tuning {
        Tuning {
            game: game.to_owned(),
            request: Request::default(),
            settings: TuningSettings::new(strategy),
            test_deals: None,
            minimise: None,
        }
    }

    /// Sets one of the game's options, by the name of its flag.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl Display) -> Tuning {
        self.request
            .options
            .insert(name.to_owned(), vec![value.to_string()]);
        self
    }

    /// In a multiplayer game, plays against these, and not against the starting strategy.
    #[must_use]
    pub fn with_opponents(mut self, strategies: impl IntoIterator<Item: Display>) -> Tuning {
        self.settings.against.extend(texts(strategies));
        self
    }

    /// Tunes for this metric. For a cost of Klondike's arena, the arena's parameters are searched.
    #[must_use]
    pub fn with_objective(mut self, metric: &str) -> Tuning {
        metric.clone_into(&mut self.settings.objective);
        self
    }

    /// Makes the objective as small as possible. That is the default where lower is better, as for
    /// a cost.
    #[must_use]
    pub fn minimise(mut self) -> Tuning {
        self.minimise = Some(true);
        self
    }

    /// Makes the objective as large as possible, even if lower is better.
    #[must_use]
    pub fn maximise(mut self) -> Tuning {
        self.minimise = Some(false);
        self
    }

    /// Tunes only these parameters, such as `depth`, `base.*` or `depth=1..5`.
    #[must_use]
    pub fn only(mut self, parameters: impl IntoIterator<Item: Display>) -> Tuning {
        self.settings.only.extend(texts(parameters));
        self
    }

    /// Leaves these parameters as they are.
    #[must_use]
    pub fn except(mut self, parameters: impl IntoIterator<Item: Display>) -> Tuning {
        self.settings.except.extend(texts(parameters));
        self
    }

    /// The rounds of the search: 50 by default.
    #[must_use]
    pub fn with_generations(mut self, generations: u64) -> Tuning {
        self.settings.generations = generations;
        self
    }

    /// The candidates in a generation. By default that follows from the number of parameters.
    #[must_use]
    pub fn with_population(mut self, candidates: u64) -> Tuning {
        self.settings.population = Some(candidates);
        self
    }

    /// The training deals in a generation, which every candidate plays: 10,000 by default.
    #[must_use]
    pub fn with_deals(mut self, deals: u64) -> Tuning {
        self.settings.deals = deals;
        self
    }

    /// The fresh deals of the final test: by default ten times those of a generation.
    #[must_use]
    pub fn with_test_deals(mut self, deals: u64) -> Tuning {
        self.test_deals = Some(deals);
        self
    }

    /// How far the first candidates stray, as a share of each parameter's range: 0.1 by default.
    #[must_use]
    pub fn with_step(mut self, share: f64) -> Tuning {
        self.settings.step = share;
        self
    }

    /// Gives the search other candidates and other training deals.
    #[must_use]
    pub fn with_tuning_seed(mut self, tuning_seed: u32) -> Tuning {
        self.settings.tuning_seed = tuning_seed;
        self
    }

    /// Gives the strategies other random numbers.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Tuning {
        self.request.strategy_seed = strategy_seed;
        self
    }
}

impl Experiment for Tuning {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let mut settings = self.settings.clone();
        settings.test_deals = self.test_deals.unwrap_or(settings.deals.saturating_mul(10));
        let tuner = Tuner::new(
            settings,
            self.minimise,
            self.request.clone(),
            registry.game(&self.game)?,
        )?;
        let (settings, scoring) = (tuner.settings.clone(), tuner.scoring.clone());
        let mut notes = vec![format!(
            "tuning {} to {} {}: {} of {} candidates, on {} each",
            counted(tuner.axes.len() as u64, "parameter"),
            if settings.minimise { "lower" } else { "raise" },
            scoring.objective().name,
            counted(settings.generations, "generation"),
            tuner.population,
            counted(settings.deals, "deal")
        )];
        if settings.only.is_empty() && !tuner.fixed_efforts.is_empty() {
            let efforts = tuner.fixed_efforts.join(", ");
            notes.push(format!(
                "efforts are tuned only if [`only`] names them: {efforts}"
            ));
        }
        notes.extend_from_slice(tuner.attachments.notes());
        let command = tuner.command.clone();
        let search = steps::search(settings, scoring, Ok(tuner), command)?;
        Ok(Plan::search(search).with_notes(&notes))
    }
}
