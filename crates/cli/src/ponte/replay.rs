//! `cardlab ponte replay`

use std::io::{self, Write};
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::command::split_list;
use cardlab_ponte::{Position, SEATS, render};

use super::seats::{GameArgs, SEATS_HELP, parse_seats};
use crate::deal_args::OneDealArgs;
use crate::exit::{CommandResult, Stop};

/// Show one deal trick by trick, as four strategies play it under both rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte replay --seed 7 --seats search,cheap,cheap,cheap
  cardlab ponte replay --seed 7 --seats search,counter,cheap,random --explain
  cardlab ponte replay --seed 7 --seats cheap,cheap,cheap,cheap --against search")]
pub(super) struct Args {
    #[command(flatten)]
    deal: OneDealArgs,

    #[arg(long, value_name = "A,B,C,D", value_parser = parse_seats, help = SEATS_HELP)]
    seats: [String; SEATS],

    /// Show only the first card that differs when this strategy takes seat 0, or these four the table
    #[arg(long, value_name = "STRATEGY|A,B,C,D")]
    against: Option<String>,

    /// List each card with its player's reasons
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let Some(deal) = args.deal.deal()? else {
        return Err(Stop::bad_input(
            "say which deal to show, with --seed N or --deck FILE",
        ));
    };
    let play = |seats: &[String; SEATS]| {
        let (mut games, mut names) = (Vec::new(), Vec::new());
        for rules in args.game.each_rules() {
            let foursome = args
                .game
                .table
                .foursome(seats, rules, args.explain, registry)?;
            games.push(foursome.play(&deal.deck));
            names = foursome.names;
        }
        Ok::<_, String>((games, names))
    };
    let (games, names) = play(&args.seats).map_err(Stop::bad_input)?;
    let rival = args
        .against
        .as_ref()
        .map(|typed| play(&rival_seats(&args.seats, typed)?));
    let rival = rival.transpose().map_err(Stop::bad_input)?;
    let mut out = io::stdout().lock();
    let hands = Position::deal(&deal.deck, games[0].rules()).hands();
    writeln!(out, "{}", render::hands(&names, hands))?;
    if let Some((other_games, other_names)) = rival {
        for games in games.iter().zip(&other_games) {
            write!(
                out,
                "{}",
                render::divergence(games.into(), [&names, &other_names])
            )?;
        }
        return Ok(());
    }
    for game in games.iter().filter(|_| args.explain) {
        writeln!(out, "{}", render::explained(game))?;
    }
    Ok(write!(out, "{}", render::games(&games))?)
}

fn rival_seats(seats: &[String; SEATS], typed: &str) -> Result<[String; SEATS], String> {
    let mut seats = seats.clone();
    match &split_list(typed)[..] {
        [one] => seats[0].clone_from(one),
        _ => seats = parse_seats(typed)?,
    }
    Ok(seats)
}
