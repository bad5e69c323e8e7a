//! `cardlab ponte generate`

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_core::words::counted;
use cardlab_lab::Registry;
use cardlab_lab::experiment::command::split_list;
use cardlab_lab::runner::Error;
use cardlab_ponte::experiment::Generation;
use cardlab_ponte::{TRICKS, Variant, parse_tricks};

use crate::console::Console;
use crate::deal_args::SeedsArgs;
use crate::exit::{CommandResult, Stop, note};
use crate::runner_args::ThreadsArgs;

/// Write a trick file for each seed: the shuffled deck, or the play of four strategies
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte generate --seeds 0..1000 --out games
  cardlab ponte generate --seed 7 --tricks 2 --out short
  cardlab ponte generate --seeds 0..9 --seats search,cheap,cheap,cheap --out a")]
pub(super) struct Args {
    /// The folder for SEED.txt; a file that is there already is never changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Write only the first N tricks
    #[arg(long, value_name = "N", default_value_t = TRICKS, value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: usize,

    /// The rule that the strategies play by [default: ponte]
    #[arg(long, value_name = "ponte|ponte++")]
    rules: Option<Variant>,

    /// The strategies in seats 0 to 3; put one that holds a comma in brackets
    #[arg(long, value_name = "A,B,C,D")]
    seats: Option<String>,

    /// A seat that holds the suit led must play it
    #[arg(long)]
    follow_suit: bool,

    /// Give the strategies other random numbers
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    strategy_seed: u64,

    #[command(flatten)]
    threads: ThreadsArgs,

    #[command(flatten)]
    seeds: SeedsArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let deals = args.seeds.deals()?.ok_or_else(|| {
        Stop::bad_input("say which files to write, with --seeds A..B or --seed N")
    })?;
    let generation = Generation {
        folder: args.out.clone(),
        tricks: args.tricks,
        seats: args.seats.as_deref().map(split_list),
        variant: args.rules,
        follow_suit: args.follow_suit,
        strategy_seed: args.strategy_seed,
    };
    let console = Console::new();
    let mut runner = args.threads.configure(console.runner(registry));
    let written = generation.write(&deals, &mut runner);
    console.clear();
    if let Err(Error::Interrupted) = written {
        note("interrupted; the same command writes the files that are missing");
    }
    let files = counted(written?, "trick file");
    note(format_args!("{files} in {}", args.out.display()));
    Ok(())
}
