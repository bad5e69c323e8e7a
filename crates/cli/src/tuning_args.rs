//! The flags that a tuning of any game takes.

use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_lab::Registry;
use cardlab_lab::experiment::{Tuning, tuning};

use super::exit::CommandResult;
use super::game_args::GameSettings;
use super::outcome;
use super::runner_args::SearchArgs;

#[derive(clap::Args)]
pub(super) struct TuningArgs {
    /// The strategy with its starting parameters, or a parameter file
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: String,

    /// The metric to improve [default: the game's first]
    #[arg(long, value_name = "METRIC")]
    objective: Option<String>,

    /// Make the objective as small as possible [default for a cost]
    #[arg(long, alias = "minimize")]
    minimise: bool,

    /// Make the objective as large as possible, even if it is a cost
    #[arg(long, alias = "maximize", conflicts_with = "minimise")]
    maximise: bool,

    /// Tune only these, such as depth, base.* or depth=1..5 [default: every number that sets no effort]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,

    /// Leave these as they are
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    except: Vec<String>,

    /// Rounds of the search
    #[arg(long, value_name = "N", default_value = "50", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    generations: u64,

    /// Candidates in a generation [default: 8 for one parameter, 20 for ten, 34 for a hundred]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    population: Option<u64>,

    /// Training deals in a generation, which every candidate plays
    #[arg(long, value_name = "N", default_value = "10k", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    deals: u64,

    /// Fresh deals for the final result [default: ten times --deals]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    test_deals: Option<u64>,

    /// How far the first candidates stray, as a share of each parameter's range
    #[arg(
        long,
        value_name = "SHARE",
        default_value = "0.1",
        allow_negative_numbers = true
    )]
    step: f64,

    /// Give the search other candidates and other training deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::parse::<u32>, allow_negative_numbers = true)]
    tuning_seed: u32,

    #[command(flatten)]
    search: SearchArgs,

    /// End with status 1 if a strategy crashed, moved illegally or timed out
    #[arg(long)]
    strict: bool,
}

impl TuningArgs {
    pub(super) fn run(
        &self,
        settings: GameSettings<'_>,
        opponents: &[String],
        registry: &Arc<Registry>,
    ) -> CommandResult {
        let mut tuning = Tuning::new(settings.game, &self.strategy)
            .with_strategy_seed(settings.strategy_seed)
            .with_opponents(opponents)
            .only(&self.only)
            .except(&self.except)
            .with_generations(self.generations)
            .with_deals(self.deals)
            .with_step(self.step)
            .with_tuning_seed(self.tuning_seed);
        for (name, values) in settings
            .options
            .iter()
            .filter(|(_, values)| !values.is_empty())
        {
            tuning = tuning.with_option(name, values.join(","));
        }
        if let Some(metric) = &self.objective {
            tuning = tuning.with_objective(metric);
        }
        if let Some(candidates) = self.population {
            tuning = tuning.with_population(candidates);
        }
        if let Some(deals) = self.test_deals {
            tuning = tuning.with_test_deals(deals);
        }
        if self.minimise {
            tuning = tuning.minimise();
        } else if self.maximise {
            tuning = tuning.maximise();
        }
        outcome::run(
            &tuning,
            tuning::KIND,
            &self.search.runner_args(self.strict),
            registry,
        )
    }
}
