//! `cardlab merge`: joins shards into one run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandResult, Stop};
use super::kinds::{self, RestoreArgs, Task};
use super::study::{self, Kind, OrStop};
use crate::Registry;
use crate::runner::{self, Folder};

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
    runner::check_destination(&args.out).or_stop()?;
    let folders: Result<_, _> = args.shards.iter().map(|path| Folder::open(path)).collect();
    let shards = folders.and_then(runner::order_shards).or_stop()?;
    kinds::dispatch(&shards[0], Merge(args, registry, &shards))
}

struct Merge<'a>(&'a Args, &'a Arc<Registry>, &'a [Folder]);

impl Task for Merge<'_> {
    fn run<S: Kind>(self, first: &Folder) -> CommandResult {
        let Merge(args, registry, shards) = self;
        let job = args.restore.job::<S>(first, registry)?;
        let mut console = Console::new();
        let outcome = runner::merge(&job, shards, &args.out, &mut console);
        study::conclude(&job, &args.out, outcome, console, args.strict)
    }
}
