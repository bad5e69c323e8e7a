//! `cardlab ponte tune`

use std::sync::Arc;

use cardlab_lab::Registry;

use super::seats::GameArgs;
use crate::exit::CommandResult;
use crate::tuning_args::{OpponentArgs, TuningArgs};

/// Search a strategy's numeric parameters for more tricks
///
/// Each candidate takes each seat against three of each opponent. Otherwise it is `cardlab tune`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte tune -s search --only endgame=1..4 --against counter --deals 20")]
pub(super) struct Args {
    #[command(flatten)]
    tuning: TuningArgs,

    #[command(flatten)]
    opponents: OpponentArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    args.tuning
        .run(args.game.settings(), &args.opponents.against, registry)
}
