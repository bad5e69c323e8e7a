//! `cardlab GAME run` and `cardlab GAME tune`, for the games that a user has registered.

use std::sync::Arc;

use cardlab_core::numbers;
use cardlab_lab::Registry;
use cardlab_lab::game::Description;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::exit::{CommandResult, Stop};
use super::game_args::{GameSettings, option};
use super::tournament_args::TournamentArgs;
use super::tuning_args::{OpponentArgs, TuningArgs};

const DEFAULT_SEEDS: u64 = 1000;
const BUILT_IN: [&str; 2] = ["klondike", "ponte"];

#[derive(Args)]
struct SeedArgs {
    /// Give the strategies other random numbers
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = numbers::parse::<u64>)]
    strategy_seed: u64,
}

/// `root` with a command for each of the user's games.
pub(super) fn add_to(mut root: Command, registry: &Registry) -> Result<Command, Stop> {
    for game in registry.games().iter().map(|game| game.description()) {
        if BUILT_IN.contains(&&*game.name) {
            continue;
        }
        if root.find_subcommand(&game.name).is_some() {
            return Err(Stop::bad_input(format!(
                "{} is a command already; rename the game",
                game.name
            )));
        }
        let run = TournamentArgs::augment_args(Command::new("run"))
            .about("Play strategies on the same deals, by default 0..1000, and rank them");
        let mut tune = TuningArgs::augment_args(Command::new("tune"));
        if game.is_multiplayer {
            tune = OpponentArgs::augment_args(tune);
        }
        let tune = tune.about("Search a strategy's numeric parameters");
        let command = Command::new(game.name.clone())
            .about(&game.summary)
            .arg_required_else_help(true);
        root = root
            .subcommand(command.subcommands([with_options(run, game)?, with_options(tune, game)?]));
    }
    Ok(root)
}

fn with_options(command: Command, game: &Description) -> Result<Command, Stop> {
    let mut command = SeedArgs::augment_args(command.next_help_heading("Game"));
    for parameter in game
        .options
        .iter()
        .filter_map(|option| option.parameter.as_ref())
    {
        let name = parameter.name();
        if command
            .get_arguments()
            .any(|arg| arg.get_id() == name || arg.get_long() == Some(name))
        {
            return Err(Stop::bad_input(format!(
                "--{name} is a flag already; rename that option of {}",
                game.name
            )));
        }
        let default = parameter.default_text().unwrap_or_default();
        let arg = Arg::new(name.to_owned())
            .long(name.to_owned())
            .value_name("VALUE,...")
            .help(format!(
                "{}: {} [default: {default}]",
                parameter.help(),
                parameter.domain()
            ));
        command = command.arg(arg.action(ArgAction::Append).allow_negative_numbers(true));
    }
    Ok(command)
}

/// `None` if `matches` is not for one of those games.
pub(super) fn run(matches: &ArgMatches, registry: &Arc<Registry>) -> Option<CommandResult> {
    let (name, matches) = matches
        .subcommand()
        .filter(|(name, _)| !BUILT_IN.contains(name))?;
    let (game, (verb, matches)) = (registry.game(name).ok()?, matches.subcommand()?);
    Some(run_verb(game.description(), verb, matches, registry))
}

fn run_verb(
    game: &Description,
    verb: &str,
    matches: &ArgMatches,
    registry: &Arc<Registry>,
) -> CommandResult {
    let given = |name: &str| option(name, matches.get_many::<String>(name).unwrap_or_default());
    let settings = GameSettings {
        game: &game.name,
        options: game
            .options
            .iter()
            .map(|option| given(&option.name))
            .collect(),
        strategy_seed: SeedArgs::from_arg_matches(matches)?.strategy_seed,
    };
    if verb == "run" {
        return TournamentArgs::from_arg_matches(matches)?.run(settings, DEFAULT_SEEDS, registry);
    }
    let opponents = game
        .is_multiplayer
        .then(|| OpponentArgs::from_arg_matches(matches))
        .transpose()?;
    let opponents = opponents.map(|args| args.against).unwrap_or_default();
    TuningArgs::from_arg_matches(matches)?.run(settings, &opponents, registry)
}
