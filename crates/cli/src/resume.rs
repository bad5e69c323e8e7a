//! `cardlab resume`: finishes or extends a run.

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::Deals;

use super::console::Console;
use super::exit::CommandResult;
use super::outcome;
use super::runner_args::RestoreArgs;

/// Finish an interrupted run, or extend a finished one
///
/// The CSV files end up with the same bytes as those of an uninterrupted run. Some finished games
/// are played again first, and the run is refused if a strategy has changed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab resume runs/main
  cardlab resume runs/main --seeds 0..10M     go on to ten million deals")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Extend the run to this range, which starts where the run's range does
    #[arg(long, value_name = "A..B", value_parser = Deals::parse_range)]
    seeds: Option<Deals>,

    #[command(flatten)]
    restore: RestoreArgs,

    /// End with status 1 if a strategy crashed, moved illegally or timed out
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let console = Console::new();
    let mut runner = args.restore.configure(console.runner(registry));
    let results = match &args.seeds {
        Some(seeds) => runner.extend(&args.folder, seeds),
        None => runner.resume(&args.folder),
    };
    outcome::conclude(results, &runner, &console, args.strict)
}
