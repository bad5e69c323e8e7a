//! The flags that a tournament of any game takes.

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::{Deals, Tournament};

use super::deal_args::DealsArgs;
use super::exit::CommandResult;
use super::game_args::GameSettings;
use super::outcome;
use super::runner_args::{RunnerArgs, StopArgs};

#[derive(clap::Args)]
pub(super) struct TournamentArgs {
    /// A strategy, as name or name:key=value,key=value; key=1|2|3 makes an entrant of each value,
    /// and LABEL=name names it. Repeat for more. See `cardlab strategies`
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: Vec<String>,

    /// Compare the others with this entrant only, given by its label in the table
    #[arg(long, value_name = "ENTRANT")]
    baseline: Option<String>,

    /// Rank the entrants, and stop early, by this metric [default: the game's first, or a cost if only the arena varies; where entrants meet, their head-to-head results]
    #[arg(long, value_name = "METRIC")]
    rank_by: Option<String>,

    /// Make the Nth entrant play this strategy, whatever its alias means today; recorded commands
    /// use it
    #[arg(long, value_name = "N=STRATEGY", value_parser = parse_pin)]
    pin: Vec<(usize, String)>,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

fn parse_pin(typed: &str) -> Result<(usize, String), &'static str> {
    let parts = typed
        .split_once('=')
        .and_then(|(number, text)| Some((number.parse().ok()?, text.to_owned())));
    parts.ok_or("write the entrant's number and its strategy, as in 2=greedy")
}

impl TournamentArgs {
    /// Without a flag for the deals, the seeds below `default_seeds` are played.
    pub(super) fn run(
        &self,
        settings: GameSettings<'_>,
        opponents: &[String],
        positions: &[PathBuf],
        default_seeds: u64,
        registry: &Arc<Registry>,
    ) -> CommandResult {
        let deals = self
            .deals
            .deals_or(positions)?
            .map_or_else(|| Deals::seeds(0..default_seeds), Ok)?;
        let mut tournament = Tournament::new(settings.game, deals)
            .with_strategies(&self.strategy)
            .with_opponents(opponents)
            .with_strategy_seed(settings.strategy_seed);
        for (name, values) in &settings.options {
            tournament = tournament.with_option(name, values);
        }
        for (entrant, strategy) in &self.pin {
            tournament = tournament.with_pin(*entrant, strategy);
        }
        if let Some(entrant) = &self.baseline {
            tournament = tournament.with_baseline(entrant);
        }
        if let Some(metric) = &self.rank_by {
            tournament = tournament.with_rank_by(metric);
        }
        if let Some(rule) = self.stop.rule() {
            tournament = tournament.with_stop_rule(rule);
        }
        outcome::run(&tournament, "tournament", &self.runner, registry)
    }
}
