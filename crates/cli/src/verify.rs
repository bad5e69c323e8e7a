//! `cardlab verify`: plays a run again and compares.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_core::words::{counted, grouped};
use cardlab_lab::Registry;
use cardlab_lab::experiment::Verified;

use super::console::Console;
use super::exit::CommandResult;
use super::runner_args::RestoreArgs;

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
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    sample: Option<u64>,

    #[command(flatten)]
    restore: RestoreArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let console = Console::new();
    let verified =
        (args.restore.configure(console.runner(registry))).verify(&args.folder, args.sample);
    console.clear();
    let (folder, result) = (args.folder.display(), in_words(&verified?));
    Ok(writeln!(io::stdout(), "{folder}: {result}")?)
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
