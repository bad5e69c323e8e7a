//! `cardlab resume`: finishes or extends a run.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::exit::CommandResult;
use super::kinds::{self, RestoreArgs, Task};
use super::study::{self, Kind, OrStop};
use crate::Registry;
use crate::runner::{Deals, Folder};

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
    let folder = Folder::open(&args.folder).or_stop()?;
    if folder.kind() == crate::studies::tuning::KIND {
        return super::tune::resume(
            &folder,
            registry,
            &args.restore,
            args.seeds.as_ref(),
            args.strict,
        );
    }
    kinds::dispatch(&folder, Resume(args, registry))
}

struct Resume<'a>(&'a Args, &'a Arc<Registry>);

impl Task for Resume<'_> {
    fn run<S: Kind>(self, folder: &Folder) -> CommandResult {
        let Resume(args, registry) = self;
        let mut job = args.restore.job::<S>(folder, registry)?;
        let mut console = Console::new();
        let outcome = job.resume(folder.path(), args.seeds.as_ref(), &mut console);
        study::conclude(&job, folder.path(), outcome, console, args.strict)
    }
}
