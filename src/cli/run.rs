//! `cardlab run`: a Klondike tournament.

use std::sync::Arc;

use super::deal_args::DealsArgs;
use super::exit::{CommandResult, OrBadInput};
use super::game_args::{RefereeArgs, RulesListArgs, SweepArgs};
use super::runner_args::{RunnerArgs, StopArgs};
use super::{console, study};
use crate::catalog::Attachments;
use crate::runner::{Deals, Recorded, SeedRange, Totals};
use crate::studies::tournament::{Request, Settings, Tally, Tournament};
use crate::{Registry, render};

const DEFAULT_SEEDS: u64 = 1_000_000;

/// Play Klondike strategies on the same deals, and rank them
///
/// Every combination of the rules, sights, strategies, arenas and slots is one entrant. With no
/// arguments, the quick built-in strategies play the seeds 0..1M.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab run
  cardlab run -s greedy -s heuristic --rules draw3,vegas3 --seeds 0..100k --out runs/draw3
  cardlab run -s greedy --arena garwick,shift --slots 52..=80
  cardlab run -s old=greedy -s new=heuristic --seeds 0..100M --until-settled
  cardlab run -s greedy --deck decks/ --out -")]
pub(super) struct Args {
    /// A strategy, as name or name:key=value,key=value; key=1|2|3 makes an entrant of each value,
    /// and LABEL=name names it. Repeat for more. See `cardlab strategies`
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: Vec<String>,

    /// Compare the others with this entrant only, given by its label in the table
    #[arg(long, value_name = "ENTRANT")]
    baseline: Option<String>,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesListArgs,

    #[command(flatten)]
    sweep: SweepArgs,

    #[command(flatten)]
    referee: RefereeArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let request = Request {
        strategies: args.strategy.clone(),
        rules: args.rules.rules(),
        sights: args.sweep.sights(),
        storages: args.sweep.storages(),
        max_moves: args.referee.max_moves(),
        strategy_seed: args.referee.strategy_seed(),
        baseline: args.baseline.clone(),
        stop: args.stop.rule(),
    };
    let tournament = Tournament::new(&request, registry).or_bad_input()?;
    let million = SeedRange::new(0, DEFAULT_SEEDS).expect("a million seeds fit");
    let deals = args.deals.deals()?.unwrap_or(Deals::from(million));
    study::run(tournament, deals, &args.runner)
}

impl study::Kind for Tournament {
    fn restore(
        settings: Settings,
        registry: &Arc<Registry>,
        attachments: Attachments,
    ) -> anyhow::Result<Tournament> {
        Ok(Tournament::from_settings(settings, registry, attachments)?)
    }

    fn results(&self, totals: &Totals<Tally>, deals: &Deals) -> String {
        render::tournament::results(&self.settings(), totals, deals, console::width())
    }
}
