//! `cardlab ponte generate`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::parse_tricks;
use super::seats::TableArgs;
use crate::Registry;
use crate::cli::console::Console;
use crate::cli::deal_args::SeedsArgs;
use crate::cli::exit::{CommandResult, Stop, note};
use crate::cli::runner_args::ThreadsArgs;
use crate::cli::study::OrStop;
use crate::ponte::{TRICKS, Variant};
use crate::runner::{Error, in_memory};
use crate::studies::ponte::Generation;
use crate::words::counted;

/// Write a trick file for each seed: the shuffled deck, or the play of four strategies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte generate --seeds 0..1000 --out games
  cardlab ponte generate --seed 7 --tricks 2 --out short
  cardlab ponte generate --seeds 0..100 --seats search,cheap,cheap,cheap --rules ponte++ --out played")]
pub(super) struct Args {
    /// The folder for SEED.txt; a file that is there already is never changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Write only the first N tricks
    #[arg(long, value_name = "N", default_value_t = TRICKS, value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: usize,

    /// The rule that the strategies play by [default: ponte]
    #[arg(long, value_name = "ponte|ponte++", requires = "seats")]
    rules: Option<Variant>,

    #[command(flatten)]
    table: TableArgs,

    #[command(flatten)]
    threads: ThreadsArgs,

    #[command(flatten)]
    seeds: SeedsArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let seats = args.table.lineup(registry)?;
    if seats.is_none() && (args.table.follow_suit || args.table.strategy_seed != 0) {
        return Err(Stop::bad_input(
            "--follow-suit and --strategy-seed apply to strategies; name four with --seats",
        ));
    }
    if args.out == Path::new("-") {
        return Err(Stop::bad_input(
            "each seed makes a file, so --out takes a folder",
        ));
    }
    let deals = (args.seeds.deals()?).ok_or_else(|| {
        Stop::bad_input("say which files to write, with --seeds A..B or --seed N")
    })?;
    let generation = Arc::new(Generation {
        folder: args.out.clone(),
        tricks: args.tricks,
        seats,
        variant: args.rules.unwrap_or(Variant::Ponte),
        strategy_seed: args.table.strategy_seed,
    });
    let written = in_memory(
        &generation,
        &deals,
        args.threads.count(),
        &mut Console::new(),
    );
    if let Err(Error::Interrupted) = written {
        note("interrupted; the same command writes the files that are missing");
    }
    let files = counted(written.or_stop()?.deals, "trick file");
    note(format_args!("{files} in {}", args.out.display()));
    Ok(())
}
