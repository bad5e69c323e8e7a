//! `cardlab verify`: plays a run again and compares.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandResult, Stop, note};
use super::kinds::{self, RestoreArgs, Task};
use super::study::{Kind, OrStop};
use crate::runner::{self, Folder, Verified};
use crate::studies::tuning;
use crate::words::{counted, grouped};
use crate::{Registry, numbers};

/// Play a run again, and report the first difference
///
/// Needs nothing outside the folder, and changes nothing in it. The status is 1 on a difference.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab verify runs/main
  cardlab verify runs/main --sample 1000")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Play only about this many of the deals again
    #[arg(long, value_name = "N", value_parser = parse_sample, allow_negative_numbers = true)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    restore: RestoreArgs,
}

fn parse_sample(typed: &str) -> Result<NonZeroU64, String> {
    let deals = numbers::parse(typed).map_err(|error| error.to_string())?;
    NonZeroU64::new(deals).ok_or_else(|| "a sample needs at least one deal".to_owned())
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let folder = Folder::open(&args.folder).or_stop()?;
    if folder.kind() != tuning::KIND {
        return kinds::dispatch(&folder, Verify(args, registry));
    }
    if args.sample.is_some() {
        return Err(Stop::bad_input(
            "each generation of a tuning run depends on the last, so it has no sample; leave out --sample",
        ));
    }
    super::tune::verify(&folder, registry, &args.restore)
}

struct Verify<'a>(&'a Args, &'a Arc<Registry>);

impl Task for Verify<'_> {
    fn run<S: Kind>(self, folder: &Folder) -> CommandResult {
        let Verify(args, registry) = self;
        let job = args.restore.job::<S>(folder, registry)?;
        if !folder.manifest().reproducible {
            note("note: some games of this run timed out, so they may differ now");
        }
        if !folder.manifest().complete {
            note("note: the run is incomplete, so only its finished deals are checked");
        }
        let sample = args.sample.map(u64::from);
        let verified = runner::verify(&job, folder, sample, &mut Console::new()).or_stop()?;
        Ok(writeln!(
            io::stdout(),
            "{}: {}",
            folder.path().display(),
            in_words(&verified)
        )?)
    }
}

fn in_words(verified: &Verified) -> String {
    let stored = counted(verified.stored_deals, "deal");
    let which = match verified.replayed_deals {
        all if all == verified.stored_deals => stored,
        some => format!("{} of {stored}", grouped(some)),
    };
    let result = match (verified.is_exact, verified.compared_rows) {
        (false, _) => "another revision made the run, and its decided results agree",
        (true, true) => "no difference",
        (true, false) => "no difference from the checksums and totals (there is no per-deal CSV)",
    };
    format!("played {which} again; {result}")
}
