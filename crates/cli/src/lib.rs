//! The command line: one file per command, which parses, calls the library and prints.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

mod advise;
mod budget_args;
mod compare;
mod completions;
mod console;
mod deal;
mod deal_args;
mod diff;
mod discover;
mod exit;
mod game_args;
mod game_commands;
mod game_of_run;
mod merge;
mod one_game;
mod outcome;
mod play;
mod ponte;
mod position_args;
mod replay;
mod report;
mod resume;
mod review;
mod run;
mod runner_args;
mod signals;
mod solve;
mod strategies;
mod study_file;
mod style_args;
mod tournament_args;
mod train;
mod tune;
mod tuning_args;
mod verify;

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use cardlab_lab::Registry;
use clap::error::{ContextKind, ContextValue};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

/// An experiment harness for card-game strategy research
#[derive(Parser)]
#[command(
    name = "cardlab",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  cardlab run                       the quick strategies on a million deals
  cardlab replay --seed 7           one of those games, move by move
  cardlab ponte compare --seeds 0..1M"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Replay(Box<replay::Args>),
    Play(Box<play::Args>),
    Solve(Box<solve::Args>),
    Advise(Box<advise::Args>),
    Review(review::Args),
    Tune(Box<tune::Args>),
    Train(Box<train::Args>),
    Discover(Box<discover::Args>),
    Ponte(Box<ponte::Args>),
    Study(study_file::Args),
    Report(report::Args),
    Compare(compare::Args),
    Diff(diff::Args),
    Resume(resume::Args),
    Merge(merge::Args),
    Verify(verify::Args),
    Deal(deal::Args),
    Strategies(strategies::Args),
    Completions(completions::Args),
}

/// Runs the command line on `arguments`, of which the first is the program's name. Returns the exit
/// status.
pub fn run(registry: Registry, arguments: Vec<OsString>) -> u8 {
    // Without its folder, which may hold a user's name: run folders get published.
    let path = PathBuf::from(arguments.first().cloned().unwrap_or_default());
    if let Some(name) = path.file_name().map(OsStr::to_string_lossy) {
        let name = name.strip_suffix(EXE_SUFFIX).unwrap_or(&name);
        cardlab_lab::runner::set_command_name(name);
    }
    parse_and_run(&Arc::new(registry), arguments)
}

fn parse_and_run(registry: &Arc<Registry>, arguments: Vec<OsString>) -> u8 {
    let root = match game_commands::add_to(Cli::command(), registry) {
        Ok(root) => root,
        Err(stop) => return exit::status(Err(stop)),
    };
    match root.clone().try_get_matches_from(&arguments) {
        Ok(matches) => exit::status(dispatch(&matches, root, registry)),
        Err(mut error) => {
            if let Some(command) = arguments.get(1).and_then(|name| root.find_subcommand(name)) {
                suggest_rules_flag(&mut error, command);
            }
            // A flag's parser may be the library's. Only clap prints in colour.
            match cardlab_lab::runner::with_flags(&error.to_string()) {
                text if text == error.to_string() => drop(error.print()),
                text => exit::note(text.trim_end()),
            }
            error.exit_code() as u8
        }
    }
}

/// For a line such as `cardlab run draw3`.
fn suggest_rules_flag(error: &mut clap::Error, command: &clap::Command) {
    let takes_rules = (command.get_arguments()).any(|flag| flag.get_long() == Some("rules"));
    let unexpected = error.get(ContextKind::InvalidArg).filter(|_| takes_rules);
    if let Some(advice) =
        unexpected.and_then(|word| game_args::rules_flag_advice(&word.to_string()))
    {
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![advice.into()]),
        );
    }
}

fn dispatch(
    matches: &ArgMatches,
    root: clap::Command,
    registry: &Arc<Registry>,
) -> exit::CommandResult {
    if let Some(result) = game_commands::run(matches, registry) {
        return result;
    }
    match Cli::from_arg_matches(matches)?.command {
        Command::Run(args) => run::run(&args, registry),
        Command::Replay(args) => replay::run(&args, registry),
        Command::Play(args) => play::run(&args, registry),
        Command::Solve(args) => solve::run(&args, registry),
        Command::Advise(args) => advise::run(&args, registry),
        Command::Review(args) => review::run(&args, registry),
        Command::Tune(args) => tune::run(&args, registry),
        Command::Train(args) => train::run(&args, registry),
        Command::Discover(args) => discover::run(&args, registry),
        Command::Ponte(args) => ponte::run(&args, registry),
        Command::Study(args) => match study_file::expand(&args, root.clone())? {
            Some(matches) => dispatch(&matches, root, registry),
            None => Ok(()),
        },
        Command::Report(args) => report::run(&args, registry),
        Command::Compare(args) => compare::run(&args, registry),
        Command::Diff(args) => diff::run(&args, registry),
        Command::Resume(args) => resume::run(&args, registry),
        Command::Merge(args) => merge::run(&args, registry),
        Command::Verify(args) => verify::run(&args, registry),
        Command::Deal(args) => deal::run(&args),
        Command::Strategies(args) => strategies::run(&args, registry),
        Command::Completions(args) => completions::run(&args, root),
    }
}
