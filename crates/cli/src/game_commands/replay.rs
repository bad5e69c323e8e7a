//! `cardlab GAME replay`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::command::split_list;
use cardlab_lab::experiment::replay::ReplayRequest;
use cardlab_lab::experiment::tournament::SEATS_OPTION;
use cardlab_lab::game::{Description, OptionLists};
use clap::{ArgMatches, Args as _, Command, FromArgMatches};

use super::options::{settings, strategy_seed};
use crate::deal_args::OneDealArgs;
use crate::exit::{CommandResult, Stop};
use crate::outcome;

#[derive(clap::Args)]
struct Args {
    /// Take the settings from this run folder, and read strategies as its entrants' labels
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    #[command(flatten)]
    deal: OneDealArgs,

    /// The strategy that plays
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: Option<String>,

    /// Show only the first move that differs when this strategy plays instead
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,

    /// List each move with its player's reasons
    #[arg(long)]
    explain: bool,

    /// Let the run folder start the programs of its exec: strategies; only if you trust it
    #[arg(long, requires = "folder")]
    allow_exec: bool,
}

pub(super) fn command(game: &Description) -> Command {
    let command = Args::augment_args(Command::new("replay")).about("Show one deal move by move");
    if game.seats == 1 {
        return command;
    }
    let against = "Show only the first move that differs when this strategy takes seat 0; a list replaces every seat";
    (command.mut_arg("strategy", |arg| arg.help("The strategy of every seat")))
        .mut_arg("against", |arg| {
            arg.value_name("STRATEGY,...").help(against)
        })
}

pub(super) fn run(
    game: &Description,
    matches: &ArgMatches,
    registry: &Arc<Registry>,
) -> CommandResult {
    let args = Args::from_arg_matches(matches)?;
    let mut options = OptionLists::from_iter(settings(game, matches).options);
    let (players, substitutes) = match game.seats {
        1 => (Vec::from_iter(args.strategy), Vec::from_iter(args.against)),
        _ => {
            let seats = options.remove(SEATS_OPTION).unwrap_or_default();
            let players = seats.iter().flat_map(|list| split_list(list));
            let substitutes = args.against.iter().flat_map(|list| split_list(list));
            (
                players.chain(args.strategy).collect(),
                substitutes.collect(),
            )
        }
    };
    let mut request = ReplayRequest {
        game: game.name.clone(),
        options,
        strategy_seed: strategy_seed(matches),
        players,
        substitutes,
        explains: args.explain,
        ..ReplayRequest::default()
    };
    let deal = match &args.folder {
        Some(folder) => {
            let results = outcome::open(folder, registry)?;
            request.complete_from(&results, args.allow_exec)?;
            (args.deal).deal_of_run(folder, results.all_deals()?, None)?
        }
        None => args.deal.deal()?.ok_or_else(|| {
            Stop::bad_input("say which deal to show, with --seed N or --deck FILE")
        })?,
    };
    let text = request.play(registry, &deal)?.text;
    Ok(io::stdout().lock().write_all(text.as_bytes())?)
}
