//! `cardlab train`: trains a network for any rules.

use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_experiments::solving::parse_objective;
use cardlab_experiments::{Train, training};
use cardlab_klondike::Sight;
use cardlab_klondike::solver::Objective;
use cardlab_lab::Registry;

use super::exit::CommandResult;
use super::game_args::{RulesListArgs, SIGHT_HELP, option};
use super::outcome;
use super::runner_args::SearchArgs;

/// Train a Klondike player for any rules and sight, by self-play
///
/// The folder gets weights.bin, which -s learned:weights=FILE plays, and a learning curve. At the
/// end the result plays fresh deals beside what it started from. After Ctrl-C, `cardlab resume` goes
/// on. With lists of rules or sights, the games take every combination in turn.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab train --rules draw3 --draw 2 --games 300k --out runs/draw2
  cardlab run --rules draw3 --draw 2 -s learned:weights=runs/draw2/weights.bin
  cardlab train --rules vegas3 --objective foundation --games 1M --from random")]
pub(super) struct Args {
    /// Training games to play
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    games: u64,

    /// Play for wins, or for cards on the foundations
    #[arg(long, value_name = "win|foundation", default_value = "win", value_parser = parse_objective)]
    objective: Objective,

    /// Start from a weight file, a built-in network's name, or random [default: that of the nearest rules]
    #[arg(long, value_name = "WEIGHTS")]
    from: Option<String>,

    /// Train a policy for `reflex` instead, to choose as this weight file or built-in network does
    #[arg(long, value_name = "WEIGHTS")]
    teacher: Option<String>,

    /// Units in the network's first layer: 64, 128, 192 or 256, and no fewer than the start has
    /// [default: 64, or the start's]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u32>, allow_negative_numbers = true)]
    width: Option<u32>,

    /// The first learning rate, which falls to nothing by the last game [default: 0.001; 0.003 with
    /// --teacher]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    rate: Option<f32>,

    /// Skip this many training seeds, to train on other deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    offset: u64,

    /// Fresh deals for the final test [default: a tenth of --games, from 1k to 100k]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    test_deals: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesListArgs,

    #[arg(long, value_name = "S,...", value_delimiter = ',', help = SIGHT_HELP)]
    sight: Vec<Sight>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let mut train = Train::new(args.games)
        .with_objective(args.objective)
        .with_offset(args.offset);
    let mut options = args.rules.options();
    options.push(option("sight", &args.sight));
    for (name, values) in options.iter().filter(|(_, values)| !values.is_empty()) {
        train = train.with_option(name, values.join(","));
    }
    if let Some(weights) = &args.from {
        train = train.with_start(weights);
    }
    if let Some(weights) = &args.teacher {
        train = train.with_teacher(weights);
    }
    if let Some(width) = args.width {
        train = train.with_width(width);
    }
    if let Some(rate) = args.rate {
        train = train.with_rate(rate);
    }
    if let Some(deals) = args.test_deals {
        train = train.with_test_deals(deals);
    }
    outcome::run(
        &train,
        training::KIND,
        &args.search.runner_args(false),
        registry,
    )
}
