//! The commands that any game gets from its description, such as `cardlab GAME run`.

mod options;
mod replay;
mod solve;

use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::game::Description;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::exit::{CommandResult, Stop};
use super::tournament_args::TournamentArgs;
use super::tuning_args::TuningArgs;
use options::{settings, with_options};

const DEFAULT_SEEDS: u64 = 1000;

/// The flag of a multiplayer game.
#[derive(Args)]
struct OpponentArgs {
    #[arg(long, value_name = "STRATEGY")]
    against: Vec<String>,
}

/// `root` with the commands of each game but the main one.
pub(super) fn add_to(mut root: Command, registry: &Registry) -> Result<Command, Stop> {
    let games = registry.games().iter().map(|game| game.description());
    for game in games.filter(|game| !game.is_main) {
        let verbs = verbs(game)?;
        root = match root.find_subcommand(&game.name) {
            Some(_) if game.name == super::ponte::NAME => root.mut_subcommand(&game.name, |own| {
                super::ponte::with_examples(own.subcommands(verbs))
            }),
            Some(_) => {
                return Err(Stop::bad_input(format!(
                    "{} is a command already; rename the game",
                    game.name
                )));
            }
            None => {
                let command = Command::new(game.name.clone()).about(&game.summary);
                root.subcommand(command.arg_required_else_help(true).subcommands(verbs))
            }
        };
    }
    Ok(root)
}

fn default_seeds(game: &Description) -> u64 {
    match &*game.name {
        super::ponte::NAME => super::ponte::DEFAULT_SEEDS,
        _ => DEFAULT_SEEDS,
    }
}

fn verbs(game: &Description) -> Result<Vec<Command>, Stop> {
    let with_opponents = |command, default: &str| match game.is_multiplayer {
        true => OpponentArgs::augment_args(command).mut_arg("against", |arg| {
            arg.help(format!(
                "Play against this strategy; repeat for more [default: {default}]"
            ))
        }),
        false => command,
    };
    let how = match game.seating() {
        Some(_) => "Play each strategy in each seat against copies of each rival",
        None => "Play strategies on the same deals",
    };
    let run =
        TournamentArgs::augment_args(with_opponents(Command::new("run"), "each other entrant"))
            .about(format!(
                "{how}, by default on seeds 0..{}, and rank them",
                default_seeds(game)
            ));
    let tune = TuningArgs::augment_args(with_opponents(Command::new("tune"), "the starting one"))
        .about("Search a strategy's numeric parameters");
    let mut verbs = vec![run, tune];
    if game.is_sequential {
        verbs.extend([replay::command(game), solve::command(game)]);
    }
    verbs
        .into_iter()
        .map(|verb| with_options(verb, game))
        .collect()
}

/// `None` if `matches` is not for one of those commands.
pub(super) fn run(matches: &ArgMatches, registry: &Arc<Registry>) -> Option<CommandResult> {
    let (name, matches) = matches.subcommand()?;
    let (game, (verb, matches)) = (registry.game(name).ok()?, matches.subcommand()?);
    let run_verb = match verb {
        "run" => tournament,
        "tune" => tuning,
        "replay" => replay::run,
        "solve" => solve::run,
        _ => return None,
    };
    Some(run_verb(game.description(), matches, registry))
}

fn opponents(game: &Description, matches: &ArgMatches) -> Result<Vec<String>, Stop> {
    Ok(match game.is_multiplayer {
        true => OpponentArgs::from_arg_matches(matches)?.against,
        false => Vec::new(),
    })
}

fn tournament(game: &Description, matches: &ArgMatches, registry: &Arc<Registry>) -> CommandResult {
    let (args, opponents) = (
        TournamentArgs::from_arg_matches(matches)?,
        opponents(game, matches)?,
    );
    args.run(
        settings(game, matches),
        &opponents,
        &[],
        default_seeds(game),
        registry,
    )
}

fn tuning(game: &Description, matches: &ArgMatches, registry: &Arc<Registry>) -> CommandResult {
    let (args, opponents) = (
        TuningArgs::from_arg_matches(matches)?,
        opponents(game, matches)?,
    );
    args.run(settings(game, matches), &opponents, registry)
}
