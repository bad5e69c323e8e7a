//! `cardlab review`: where the games of a tournament were lost.

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_experiments::Review;
use cardlab_klondike::solver::DEFAULT_MAX_NODES;
use cardlab_lab::Registry;

use super::exit::CommandResult;
use super::outcome;
use super::runner_args::RunnerArgs;

/// Tell bad luck from bad play in a Klondike tournament
///
/// Plays its games again. Finds the move that lost each deal that could be won, and adds up the
/// chance to win that each kind of move gave away.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab review runs/main
  cardlab review runs/main -s heuristic --out runs/main-review
  cardlab review runs/main --out - | grep gave-up")]
pub(super) struct Args {
    /// The tournament's run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Review only this entrant, given by its label or its strategy. Repeat for more
    #[arg(short, long, value_name = "ENTRANT")]
    strategy: Vec<String>,

    /// Let the solver give up on a position after this many nodes [default: 100M]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    max_nodes: Option<u64>,

    /// Let the folder start the programs of its exec: strategies; only for folders that you trust
    #[arg(long)]
    allow_exec: bool,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let tournament = outcome::open(&args.folder, registry)?;
    let mut review = Review::new(&tournament)?
        .with_entrants(&args.strategy)
        .with_max_nodes(args.max_nodes.unwrap_or(DEFAULT_MAX_NODES));
    if args.allow_exec {
        review = review.allow_exec();
    }
    outcome::run(&review, "review", &args.runner, registry)
}
