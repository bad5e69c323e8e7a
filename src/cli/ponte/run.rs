//! `cardlab ponte run`

use std::sync::Arc;

use super::seats::TableArgs;
use crate::catalog::Attachments;
use crate::cli::console;
use crate::cli::deal_args::DealsArgs;
use crate::cli::exit::{CommandResult, OrBadInput};
use crate::cli::runner_args::{RunnerArgs, StopArgs};
use crate::cli::study::{self, Kind};
use crate::runner::{Deals, SeedRange, Totals};
use crate::studies::ponte::{Lineup, Options, Standings, Tournament, TournamentSettings};
use crate::{Registry, render};

const DEFAULT_SEEDS: &str = "0..100";

/// Play a tournament: each strategy takes each seat against three of each other, under both rules
#[derive(clap::Args)]
#[command(after_help = "\
Without --seeds it plays seeds 0..100.

Examples:
  cardlab ponte run -s cheap -s counter --seeds 0..10k
  cardlab ponte run -s 'search:samples=4|16' -s counter --follow-suit
  cardlab ponte run --seats counter,counter,counter,counter --seeds 0..100k")]
pub(super) struct Args {
    /// A strategy, as [LABEL=]NAME[:KEY=VALUE,...]; KEY=1|2 enters one for each value
    /// [default: the built-in ones]
    #[arg(short, long, value_name = "STRATEGY", conflicts_with = "seats")]
    strategy: Vec<String>,

    #[command(flatten)]
    table: TableArgs,

    /// Compare each entrant with this one, instead of every pair
    #[arg(long, value_name = "ENTRANT")]
    baseline: Option<String>,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let lineup = match args.table.lineup(registry)? {
        Some(fixed) => fixed,
        None => {
            Lineup::rotating(registry, &args.strategy, args.table.follow_suit).or_bad_input()?
        }
    };
    let options = Options {
        strategy_seed: args.table.strategy_seed,
        baseline: args.baseline.clone(),
        stop: args.stop.rule(),
    };
    let tournament = Tournament::new(lineup, options).or_bad_input()?;
    let deals = match args.deals.deals()? {
        Some(deals) => deals,
        None => Deals::from(
            DEFAULT_SEEDS
                .parse::<SeedRange>()
                .map_err(anyhow::Error::msg)?,
        ),
    };
    study::run(tournament, deals, &args.runner)
}

impl Kind for Tournament {
    fn restore(
        settings: TournamentSettings,
        registry: &Arc<Registry>,
        attachments: Attachments,
    ) -> anyhow::Result<Tournament> {
        Ok(Tournament::from_settings(settings, registry, attachments)?)
    }

    fn results(&self, totals: &Totals<Standings>, _: &Deals) -> String {
        render::ponte::results::tournament(&self.lineup().roster, totals, console::width())
    }
}
