//! `cardlab run`: a Klondike tournament.

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;

use super::exit::CommandResult;
use super::game_args::SweepArgs;
use super::tournament_args::TournamentArgs;

const DEFAULT_SEEDS: u64 = 1_000_000;

/// Play Klondike strategies on the same deals, and rank them
///
/// Every combination of the rules, sights, strategies, arenas and slots is one entrant. With no
/// arguments, the quick built-in strategies play the seeds 0..1M.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab run
  cardlab run -s greedy -s heuristic --rules draw3,vegas3 --out runs/draw3
  cardlab run -s greedy --arena garwick,shift --slots 52..=80
  cardlab run -s fast --rules vegas3 --passes 1,2,3 --rank-by profit
  cardlab run -s old=greedy -s new=heuristic --seeds 0..100M --until-settled
  cardlab run -s greedy --deck decks/ --out -
  cardlab run -s greedy -s fast --position endgames/ --rules draw3")]
pub(super) struct Args {
    #[command(flatten)]
    tournament: TournamentArgs,

    /// Start from games in progress instead of deals, without an arena: position files, or folders
    /// of them; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seeded", "deck"], help_heading = "Deals")]
    position: Vec<PathBuf>,

    #[command(flatten)]
    game: SweepArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    args.tournament.run(
        args.game.settings(),
        &[],
        &args.position,
        DEFAULT_SEEDS,
        registry,
    )
}
