//! `cardlab advise`: what to play in a position.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use cardlab_core::numbers;
use cardlab_core::words::printable;
use cardlab_klondike::{Klondike, PositionBuilder, Rules, Setup};
use cardlab_lab::Registry;
use cardlab_learn::Advisor;

use super::console::Console;
use super::deal_args::OneDealArgs;
use super::exit::{CommandResult, OrBadInput, Stop, note};
use super::game_args::{RulesArgs, SightArgs};
use super::one_game::read_strategy;
use super::position_args::{end_of_trace, read_position};
use super::signals;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
}

/// Give each Klondike move its chance to win, from only what the player can see
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab advise --position game.txt --rules draw3
  cardlab advise --seed 7 --rules vegas3            the first move of a deal
  cardlab advise --trace game-7.csv                 a saved game's next move
  cardlab advise --seed 7 -s greedy --format csv    if greedy plays on")]
pub(super) struct Args {
    /// A game in progress, in which ?? is an unknown card; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "deck", "trace"])]
    position: Option<PathBuf>,

    #[command(flatten)]
    deal: OneDealArgs,

    /// Advise after the moves of a trace; a game saved by `play` needs no other flag
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Give the chances of this strategy [default: best, or the solver if every card is seen]
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: Option<String>,

    /// Sample the unknown cards this often, where samples are needed [default: 200]
    #[arg(long, value_name = "N", value_parser = parse_samples, allow_negative_numbers = true)]
    samples: Option<NonZeroU32>,

    /// The position and a table, or CSV
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesArgs,

    #[command(flatten)]
    sight: SightArgs,
}

fn parse_samples(typed: &str) -> Result<NonZeroU32, String> {
    let samples = numbers::parse(typed).ok().filter(|&n: &u32| n <= 1_000_000);
    (samples.and_then(NonZeroU32::new)).ok_or_else(|| "give 1 to 1M samples".to_owned())
}

pub(super) fn run(args: &Args, registry: &Registry) -> CommandResult {
    let sight = args.sight.sight.unwrap_or_default();
    // Dropping it ends an external strategy's program.
    let _console = args.strategy.is_some().then(Console::new);
    signals::exit_even_if_blocked();
    let (advice, piles, rules) = match &args.position {
        Some(path) => {
            let position = read_position(path, &args.rules)?;
            let rules = args.rules.rules();
            let advice = advisor(args, rules, registry)?.advise_partial(&position)?;
            (advice, position.seen_with(sight), rules)
        }
        None => {
            let position = end_of_trace(&args.deal, args.trace.as_deref(), &args.rules)?;
            let view = position.view(sight);
            let advice = advisor(args, view.rules(), registry)?.advise(&view)?;
            (advice, PositionBuilder::from_view(&view), view.rules())
        }
    };
    for text in advice.notes() {
        note(format_args!("note: {}", printable(text)));
    }
    let text = match args.format {
        Format::Text => format!("# {rules}, sight {sight}\n{piles}\n{advice}"),
        Format::Csv => advice.to_csv(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn advisor(args: &Args, rules: Rules, registry: &Registry) -> Result<Advisor, Stop> {
    let setup = Setup::new(rules, args.sight.sight.unwrap_or_default());
    let catalog = registry.catalog::<Klondike>();
    let advisor = match &args.strategy {
        Some(text) => {
            let spec = read_strategy(text, setup, registry)?;
            Advisor::with_player(catalog.build(&spec, setup).or_bad_input()?, setup)
        }
        None => Advisor::new(catalog, setup)?,
    };
    Ok(match args.samples {
        Some(samples) => advisor.with_samples(samples),
        None => advisor,
    })
}
