//! `cardlab tune`: searches a strategy's numeric parameters.

use std::sync::Arc;

use cardlab_lab::Registry;

use super::exit::CommandResult;
use super::game_args::SweepArgs;
use super::tuning_args::TuningArgs;

/// Search a Klondike strategy's numeric parameters for more wins, or for any other metric
///
/// The method is CMA-ES. The candidates of a generation play the same training deals, and at the
/// end the result plays fresh deals beside the starting parameters. The folder gets a learning
/// curve, and a parameter file that -s loads. After Ctrl-C, `cardlab resume` goes on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab tune -s heuristic --out runs/tuned
  cardlab run -s heuristic -s runs/tuned/parameters.toml
  cardlab tune -s heuristic --rules vegas3 --objective foundation --deals 50k
  cardlab tune -s uct --rules draw3 --only exploration=0..2,cards --deals 200
  cardlab tune -s greedy --arena garwick --objective cards_moved")]
pub(super) struct Args {
    #[command(flatten)]
    tuning: TuningArgs,

    #[command(flatten)]
    game: SweepArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    args.tuning.run(args.game.settings(), &[], registry)
}
