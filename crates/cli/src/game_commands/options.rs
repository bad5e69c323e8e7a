//! A flag for each of a game's options.

use cardlab_core::catalog::{Domain, Parameter};
use cardlab_core::numbers;
use cardlab_lab::experiment::tournament::SEATS_OPTION;
use cardlab_lab::game::{Description, GameOption, Role};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::exit::Stop;
use crate::game_args::{GameSettings, option};

const STRATEGY_SEED: &str = "strategy-seed";

pub(super) fn with_options(command: Command, game: &Description) -> Result<Command, Stop> {
    let takes_seats = matches!(command.get_name(), "run" | "replay");
    let mut command = command.next_help_heading("Game");
    let seed = Arg::new(STRATEGY_SEED)
        .long(STRATEGY_SEED)
        .value_name("N")
        .value_parser(numbers::parse::<u64>)
        .allow_negative_numbers(true)
        .help("Give the strategies other random numbers [default: 0]");
    for option in &game.options {
        let (name, is_seats) = (&*option.name, game.seats > 1 && option.name == SEATS_OPTION);
        let is_named = |arg: &Arg| arg.get_id() == name || arg.get_long() == Some(name);
        if command.get_arguments().chain([&seed]).any(is_named) {
            return Err(Stop::bad_input(format!(
                "--{name} is a flag already; rename that option of {}",
                game.name
            )));
        }
        if !is_seats {
            command = command.arg(flag(option));
        } else if takes_seats {
            let letters = Vec::from_iter(('A'..).take(game.seats).map(String::from));
            let seats = flag(option)
                .value_name(letters.join(","))
                .action(ArgAction::Set);
            command = command.arg(seats.conflicts_with("strategy"));
        }
    }
    Ok(command.arg(seed))
}

fn flag(option: &GameOption) -> Arg {
    let arg = Arg::new(option.name.clone()).long(option.name.clone());
    if let Some(parameter) = option.parameter.as_ref().filter(|_| option.is_switch()) {
        return arg
            .action(ArgAction::SetTrue)
            .help(parameter.help().to_owned());
    }
    let value = match option.parameter.as_ref().map(Parameter::domain) {
        Some(Domain::Integer(_)) => "N",
        _ => "VALUE",
    };
    let arg = match (option.role, &option.parameter) {
        (Role::Fixed, Some(_)) => arg.value_name(value),
        _ => (arg.value_name(format!("{value},..."))).action(ArgAction::Append),
    };
    arg.allow_negative_numbers(true)
        .help(match &*option.default {
            "" => option.help.clone(),
            default => format!("{} [default: {default}]", option.help),
        })
}

/// `None` if the flag was not given.
pub(super) fn strategy_seed(matches: &ArgMatches) -> Option<u64> {
    matches.get_one(STRATEGY_SEED).copied()
}

/// An option that was not given has no value.
pub(super) fn settings<'a>(game: &'a Description, matches: &ArgMatches) -> GameSettings<'a> {
    let given = |GameOption { name, .. }: &GameOption| {
        let is_typed = matches.try_contains_id(name).is_ok()
            && matches.value_source(name) == Some(ValueSource::CommandLine);
        let values = is_typed.then(|| matches.get_raw(name)).flatten();
        option(
            name,
            values
                .into_iter()
                .flatten()
                .map(|value| value.to_string_lossy()),
        )
    };
    GameSettings {
        game: &game.name,
        options: game.options.iter().map(given).collect(),
        strategy_seed: strategy_seed(matches).unwrap_or(0),
    }
}
