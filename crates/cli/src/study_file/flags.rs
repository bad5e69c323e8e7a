//! From a study file's keys to the words of a command line.

use std::ffi::OsString;

use cardlab_core::text;
use cardlab_klondike::Rules;
use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Command};

use super::Fault;
use super::entries::{Entry, Value};

const FORMAT: &str = "1";
/// Besides `run` and `tune` of each other game. The first is the default.
const COMMANDS: [&str; 5] = ["run", "solve", "tune", "train", "ponte compare"];

/// One key of the file, as words for the command.
struct Setting<'a> {
    arg: &'a Arg,
    at: usize,
    words: Vec<String>,
}

/// The whole command line, from the program's name on. `after` wins over the file.
pub(super) fn command_line(
    mut root: Command,
    mut entries: Vec<Entry>,
    after: &[OsString],
) -> Result<Vec<OsString>, Fault> {
    if entries.is_empty() {
        let message = "it sets nothing; `cardlab study --help` shows an example".to_owned();
        return Err(Fault { at: None, message });
    }
    if let Some((at, format)) = take(&mut entries, "format")?
        && format != FORMAT
    {
        let format = text::excerpt(&format);
        let known = format!("this cardlab reads format {FORMAT}, not {format:?}; upgrade it");
        return Err(Fault::at(at, known));
    }
    let (at, name) = take(&mut entries, "command")?.unwrap_or((0, COMMANDS[0].to_owned()));
    root.build();
    let games = root
        .get_subcommands()
        .filter(|game| game.find_subcommand("tune").is_some() && game.get_name() != "help");
    let of_games =
        games.flat_map(|game| ["run", "tune"].map(|verb| format!("{} {verb}", game.get_name())));
    let known: Vec<String> = COMMANDS
        .map(String::from)
        .into_iter()
        .chain(of_games)
        .collect();
    let command = (name.split(' '))
        .try_fold(&root, |command, word| command.find_subcommand(word))
        .filter(|_| known.contains(&name))
        .ok_or_else(|| {
            Fault::at(
                at,
                text::unknown("command", &name, known.iter().map(String::as_str)),
            )
        })?;

    // A study file has default rules even for deals and positions that have none on a command line.
    if ["run", "solve"].contains(&&*name) && !entries.iter().any(|entry| entry.key == "rules") {
        entries.push(Entry {
            key: "rules".to_owned(),
            at,
            values: Ok(vec![Value::Text(Rules::default().to_string())]),
        });
    }
    let mut settings: Vec<Setting> = Vec::new();
    for entry in entries {
        let setting = setting(command, entry)?;
        if settings.iter().any(|other| other.arg == setting.arg) {
            let twice = format!("{} is given twice", key_of(setting.arg));
            return Err(Fault::at(setting.at, twice));
        }
        settings.push(setting);
    }
    check(command, &settings)?;
    let replaced = given_in(command, after);
    settings.retain(|setting| {
        !replaced
            .iter()
            .any(|arg| excludes(command, arg, setting.arg))
    });

    let program = [root.get_name()].into_iter().chain(name.split(' '));
    Ok((program.map(OsString::from))
        .chain(words(&settings, after))
        .collect())
}

/// Removes a key that is not a flag, and gives its place and its one value.
fn take(entries: &mut Vec<Entry>, key: &str) -> Result<Option<(usize, String)>, Fault> {
    let Some(index) = entries.iter().position(|entry| entry.key == key) else {
        return Ok(None);
    };
    let Entry { at, values, .. } = entries.remove(index);
    match &values?[..] {
        [value] => Ok(Some((at, value.as_typed().to_owned()))),
        _ => Err(Fault::at(at, format!("{key} takes one value, not a list"))),
    }
}

fn key_of(arg: &Arg) -> String {
    (arg.get_long().unwrap_or(arg.get_id().as_str())).replace('_', "-")
}

fn setting(command: &Command, Entry { key, at, values }: Entry) -> Result<Setting<'_>, Fault> {
    let args = || (command.get_arguments()).filter(|arg| arg.get_id() != "help");
    let Some(arg) = args().find(|arg| key_of(arg) == key) else {
        let keys: Vec<String> = args().map(key_of).collect();
        let known = ["command"]
            .into_iter()
            .chain(keys.iter().map(String::as_str));
        return Err(Fault::at(at, text::unknown("key", &key, known)));
    };
    let values = values?;
    let typed: Vec<&str> = values.iter().map(Value::as_typed).collect();
    let flag = |value: &str| format!("--{key}={value}");
    let words = match (arg.get_action(), &values[..], arg.get_value_delimiter()) {
        (ArgAction::Append | ArgAction::Set, ..) if arg.is_positional() => {
            typed.into_iter().map(String::from).collect()
        }
        (ArgAction::Append | ArgAction::Set, _, Some(delimiter)) => {
            vec![flag(&typed.join(&delimiter.to_string()))]
        }
        (ArgAction::Append, ..) | (ArgAction::Set, [_], _) => typed.into_iter().map(flag).collect(),
        (ArgAction::Set, ..) => {
            return Err(Fault::at(at, format!("{key} takes one value, not a list")));
        }
        (_, [Value::Switch(true)], _) => vec![format!("--{key}")],
        (_, [Value::Switch(false)], _) => Vec::new(),
        _ => {
            return Err(Fault::at(
                at,
                format!("{key} is true or false, without quotes"),
            ));
        }
    };
    Ok(Setting { arg, at, words })
}

/// The flags, then `after`, then the positional values behind `--`.
fn words(settings: &[Setting], after: &[OsString]) -> Vec<OsString> {
    let words_where = |positional: bool| -> Vec<OsString> {
        (settings.iter())
            .filter(|setting| setting.arg.is_positional() == positional)
            .flat_map(|setting| setting.words.iter().map(OsString::from))
            .collect()
    };
    let (flags, values) = (words_where(false), words_where(true));
    let separator = Vec::from_iter(values.first().map(|_| OsString::from("--")));
    [flags, after.to_vec(), separator, values].concat()
}

/// Parses the file's flags alone, so that an error can name its line.
fn check(command: &Command, settings: &[Setting]) -> Result<(), Fault> {
    let parser = command.clone().no_binary_name(true);
    let error = match parser.try_get_matches_from(words(settings, &[])) {
        // What is missing may still come after the file.
        Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => error,
        _ => return Ok(()),
    };
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        return Ok(());
    }
    let blamed = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    let culprit = (settings.iter()).find(|setting| Some(setting.arg.to_string()) == blamed);
    let rendered = error.to_string();
    let is_boilerplate = |part: &&str| part.starts_with("Usage:") || part.starts_with("For more");
    let parts: Vec<&str> = (rendered.trim_start_matches("error: ").split("\n\n"))
        .take_while(|part| !is_boilerplate(part))
        .collect();
    Err(Fault {
        at: culprit.map(|setting| setting.at),
        message: parts.join("\n"),
    })
}

/// The arguments that `words` give.
fn given_in<'a>(command: &'a Command, words: &[OsString]) -> Vec<&'a Arg> {
    let parser = command.clone().no_binary_name(true).ignore_errors(true);
    let matches = parser.try_get_matches_from(words).ok();
    let source = |arg: &Arg| matches.as_ref()?.value_source(arg.get_id().as_str());
    (command.get_arguments())
        .filter(|arg| source(arg) == Some(ValueSource::CommandLine))
        .collect()
}

/// Whether two arguments are the same or cannot go together, as `--seed` and `--seeds` cannot.
fn excludes(command: &Command, a: &Arg, b: &Arg) -> bool {
    let conflicts = |a, b| command.get_arg_conflicts_with(a).contains(&b);
    let share_a_choice = command.get_groups().any(|group| {
        let has = |arg: &Arg| group.get_args().any(|id| id == arg.get_id());
        has(a) && has(b) && !group.clone().is_multiple()
    });
    a == b || conflicts(a, b) || conflicts(b, a) || share_a_choice
}
