//! `cardlab ponte compare`

use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::Deals;
use cardlab_ponte::Compare;
use cardlab_ponte::parse_tricks;

use crate::deal_args::{SeedsArgs, noted};
use crate::exit::{CommandResult, Stop};
use crate::outcome;
use crate::runner_args::{RunnerArgs, StopArgs};

/// Compare Ponte with Ponte++ on many trick files or shuffled decks
///
/// Both versions score the same cards in the same order. To compare how strategies fare under
/// each, use `ponte run --seats`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte compare games/
  cardlab ponte compare --seeds 0..10M --summary-only
  cardlab ponte compare --seeds 0..100 --tricks 5 --out -")]
pub(super) struct Args {
    /// Trick files, or folders of them; - is standard input
    #[arg(value_name = "PATH", conflicts_with_all = ["seeded", "tricks"])]
    paths: Vec<PathBuf>,

    /// Cut each seed's deck to this many tricks [default: 13]
    #[arg(long, value_name = "N", value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: Option<usize>,

    #[command(flatten)]
    seeds: SeedsArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let deals = match args.seeds.deals()? {
        Some(deals) => deals,
        None if args.paths.is_empty() => {
            let cure = "name trick files or a folder of them, or give --seeds A..B";
            return Err(Stop::bad_input(format!("nothing to compare: {cure}")));
        }
        None => noted(Deals::trick_files(&args.paths))?,
    };
    let mut compare = Compare::new(deals);
    if let Some(tricks) = args.tricks {
        compare = compare.with_tricks(tricks);
    }
    if let Some(rule) = args.stop.rule() {
        compare = compare.with_stop_rule(rule);
    }
    outcome::run(&compare, "ponte-compare", &args.runner, registry)
}
