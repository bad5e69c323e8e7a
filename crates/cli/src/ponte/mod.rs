//! `cardlab ponte`: one file for each command beyond those that any game gets.

mod compare;
mod format;
mod generate;
mod odds;
mod score;

use std::sync::Arc;

use cardlab_lab::Registry;

use super::exit::CommandResult;

pub(super) const NAME: &str = "ponte";
pub(super) const DEFAULT_SEEDS: u64 = 100;

const EXAMPLES: [(&str, &str); 4] = [
    (
        "run",
        "\
Examples:
  cardlab ponte run -s cheap -s counter --seeds 0..10k
  cardlab ponte run -s 'search:samples=4|16' --against counter --follow-suit
  cardlab ponte run -s search -s counter --rules ponte++ --tricks 5 --sight all
  cardlab ponte run --seats counter,counter,counter,counter --seeds 0..100k",
    ),
    (
        "tune",
        "\
Examples:
  cardlab ponte tune -s search --only endgame=1..4 --against counter --deals 20",
    ),
    (
        "replay",
        "\
Examples:
  cardlab ponte replay --seed 7 --seats search,cheap,cheap,cheap
  cardlab ponte replay --seed 7 --seats search,counter,cheap,random --explain
  cardlab ponte replay --seed 7 --seats cheap,cheap,cheap,cheap --against search",
    ),
    (
        "solve",
        "\
The default budget decides every deal of up to ten tricks. Many of thirteen stay open.

Examples:
  cardlab ponte solve --against cheap --against counter --tricks 9
  cardlab ponte solve --against counter --rules ponte++ --follow-suit --seed 7",
    ),
];

/// `ponte` with examples in the help of the commands that any game gets.
pub(super) fn with_examples(mut ponte: clap::Command) -> clap::Command {
    for (verb, examples) in EXAMPLES {
        ponte = ponte.mut_subcommand(verb, |command| command.after_help(examples));
    }
    ponte
}

/// Score, compare and play the trick games Ponte and Ponte++
#[derive(clap::Args)]
#[command(after_help = "\
The highest card of the suit led takes a trick. In Ponte seat 0 leads every trick;
in Ponte++ the winner leads the next.

Examples:
  cardlab ponte score carte.txt
  cardlab ponte compare --seeds 0..1M
  cardlab ponte run -s cheap -s counter --seeds 0..1000")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Score(score::Args),
    Generate(generate::Args),
    Compare(compare::Args),
    Odds(odds::Args),
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    match &args.command {
        Command::Score(args) => score::run(args),
        Command::Generate(args) => generate::run(args, registry),
        Command::Compare(args) => compare::run(args, registry),
        Command::Odds(args) => odds::run(args),
    }
}
