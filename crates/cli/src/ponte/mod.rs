//! `cardlab ponte`: one file per command.

mod compare;
mod format;
mod generate;
mod odds;
mod replay;
mod run;
mod score;
mod seats;
mod tune;

use std::sync::Arc;

use cardlab_lab::Registry;

use super::exit::CommandResult;

/// Score, compare and play the trick games Ponte and Ponte++
#[derive(clap::Args)]
#[command(after_help = "\
The highest card of the suit led takes a trick. In Ponte seat 0 leads every trick;
in Ponte++ the winner leads the next.

Examples:
  cardlab ponte score carte.txt
  cardlab ponte compare --seeds 0..1M
  cardlab ponte run -s cheap -s counter --seeds 0..1000")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Score(score::Args),
    Generate(generate::Args),
    Compare(compare::Args),
    Odds(odds::Args),
    Run(Box<run::Args>),
    Tune(Box<tune::Args>),
    Replay(replay::Args),
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    match &args.command {
        Command::Score(args) => score::run(args),
        Command::Generate(args) => generate::run(args, registry),
        Command::Compare(args) => compare::run(args, registry),
        Command::Odds(args) => odds::run(args),
        Command::Run(args) => run::run(args, registry),
        Command::Tune(args) => tune::run(args, registry),
        Command::Replay(args) => replay::run(args, registry),
    }
}
