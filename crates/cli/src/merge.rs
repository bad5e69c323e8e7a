//! `cardlab merge`: joins shards into one run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_lab::Registry;

use super::console::Console;
use super::exit::{CommandResult, Stop};
use super::outcome;
use super::runner_args::RestoreArgs;

/// Join the shards of an experiment into one run folder
///
/// The CSV files get the same bytes as those of a single run. The shards are left as they are.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab run --seeds 0..10M --shard 0/2 --out parts/0
  cardlab run --seeds 0..10M --shard 1/2 --out parts/1
  cardlab merge parts/* --out whole")]
pub(super) struct Args {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// A new folder for the merged run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    restore: RestoreArgs,

    /// End with status 1 if a strategy crashed, moved illegally or timed out
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    if args.out == Path::new("-") {
        return Err(Stop::bad_input(
            "merge writes a run folder; give --out a folder's name",
        ));
    }
    let console = Console::new();
    let mut runner = args.restore.configure(console.runner(registry));
    let results = runner.merge(&args.shards, &args.out);
    outcome::conclude(results, &runner, &console, args.strict)
}
