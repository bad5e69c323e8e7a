//! `cardlab ponte run`

use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::command::join_list;
use cardlab_ponte::SEATS;

use super::seats::{GameArgs, SEATS_HELP, parse_seats};
use crate::exit::CommandResult;
use crate::game_args::option;
use crate::tournament_args::TournamentArgs;

const DEFAULT_SEEDS: u64 = 100;

/// Play a tournament: each strategy takes each seat against three of each other, under both rules
#[derive(clap::Args)]
#[command(after_help = "\
Without --seeds it plays seeds 0..100.

Examples:
  cardlab ponte run -s cheap -s counter --seeds 0..10k
  cardlab ponte run -s 'search:samples=4|16' -s counter --follow-suit
  cardlab ponte run -s search -s counter --rules ponte++ --tricks 5 --sight all
  cardlab ponte run --seats counter,counter,counter,counter --seeds 0..100k")]
pub(super) struct Args {
    #[arg(long, value_name = "A,B,C,D", value_parser = parse_seats, conflicts_with = "strategy", help = SEATS_HELP)]
    seats: Option<[String; SEATS]>,

    #[command(flatten)]
    tournament: TournamentArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let mut settings = args.game.settings();
    (settings.options).push(option(
        "seats",
        args.seats.as_ref().map(|seats| join_list(seats)),
    ));
    args.tournament.run(settings, DEFAULT_SEEDS, registry)
}
