//! `cardlab discover`: searches for the best short priority list.

use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_experiments::{Discover, discovery};
use cardlab_lab::Registry;

use super::exit::CommandResult;
use super::game_args::{RulesArgs, SightArgs};
use super::outcome;
use super::runner_args::SearchArgs;

/// Search for the best short priority list: Klondike advice that a person can follow
///
/// The folder gets best.priorities, which -s plays, and lines.csv, which says what each line is
/// worth. At the end the list plays fresh deals beside the one that the search started from. After
/// Ctrl-C, `cardlab resume` goes on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab discover --rules draw3 --sight stock --out found
  cardlab run --rules draw3 --sight stock -s found/best.priorities
  cardlab discover --rules vegas3 --objective profit --lines 6 --from mine.priorities")]
pub(super) struct Args {
    /// The most lines that the list may have, each of at most three conditions
    #[arg(long, value_name = "N", default_value = "12", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    lines: u64,

    /// Training games to play
    #[arg(long, value_name = "N", default_value = "10M", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    games: u64,

    /// The metric to raise: won, foundation or, under Vegas rules, profit
    #[arg(long, value_name = "METRIC", default_value = "won")]
    objective: String,

    /// Start from this .priorities file [default: a simple list]
    #[arg(long, value_name = "FILE")]
    from: Option<String>,

    /// Search with other deals and other random edits
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    search_seed: u64,

    /// Fresh deals for the final test [default: a hundredth of --games, from 1k to 1M]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    test_deals: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesArgs,

    #[command(flatten)]
    sight: SightArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let mut discover = Discover::default()
        .with_option("rules", args.rules.rules())
        .with_option("sight", args.sight.sight.unwrap_or_default())
        .with_objective(&args.objective)
        .with_lines(args.lines)
        .with_games(args.games)
        .with_search_seed(args.search_seed);
    if let Some(file) = &args.from {
        discover = discover.with_start(file);
    }
    if let Some(deals) = args.test_deals {
        discover = discover.with_test_deals(deals);
    }
    outcome::run(
        &discover,
        discovery::KIND,
        &args.search.runner_args(false),
        registry,
    )
}
