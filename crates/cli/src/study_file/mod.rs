//! `cardlab study`: a command line kept as a TOML file.
//!
//! The keys are not listed anywhere. They are read off clap's definition of the command, so every
//! flag is a key from the day that it is added.

mod entries;
mod flags;

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use cardlab_core::decode::decode;
use cardlab_core::text::{abridge, line_number};
use cardlab_lab::runner::shell_command;
use clap::{ArgMatches, Command};

use super::exit::Stop;

const MAX_BYTES: usize = 1 << 20;

/// Run the experiment that a TOML file describes
#[derive(clap::Args)]
#[command(after_help = "\
A study file names a command (run, solve, tune, train, ponte run, ponte tune or ponte compare) and
has one key for each long flag. Paths count from the current folder, as they do in flags.

  command = \"run\"
  seeds = \"0..100k\"
  rules = [\"paciencia\", \"draw3\"]
  strategy = [\"greedy\", { name = \"heuristic\", label = \"ours\" }]

Examples:
  cardlab study rules.toml
  cardlab study rules.toml --seeds 0..1000 --out runs/trial
  cardlab study --print rules.toml")]
pub(super) struct Args {
    /// Print the command that the file stands for, and run nothing
    #[arg(long)]
    print: bool,

    /// The study file
    file: PathBuf,

    /// Flags of the study's command, which replace the same keys in the file
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<OsString>,
}

/// What is wrong with a study file, and where.
#[derive(Debug)]
struct Fault {
    /// A byte offset into the file.
    at: Option<usize>,
    message: String,
}

impl Fault {
    fn at(offset: usize, message: impl Into<String>) -> Fault {
        let (at, message) = (Some(offset), message.into());
        Fault { at, message }
    }

    fn describe(&self, name: &str, text: &str) -> String {
        let line = |at| format!(", line {}", line_number(text, at));
        let place = self.at.map_or_else(String::new, line);
        format!("{name}{place}: {}", abridge(&self.message))
    }
}

/// The command line to run next, or `None` if it was only to be printed.
pub(super) fn expand(args: &Args, root: Command) -> Result<Option<ArgMatches>, Stop> {
    let name = args.file.display().to_string();
    let text = read(&args.file).map_err(|error| Stop::bad_input(format!("{name}: {error}")))?;
    let words = entries::parse(&text)
        .and_then(|entries| flags::command_line(root.clone(), entries, &args.flags))
        .map_err(|fault| Stop::bad_input(fault.describe(&name, &text)))?;
    // The file's own flags have been checked, so any error left is in those after it.
    let matches = root.get_matches_from(&words);
    if !args.print {
        return Ok(Some(matches));
    }
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    writeln!(std::io::stdout(), "{}", shell_command(&words[1..]))?;
    Ok(None)
}

fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() > MAX_BYTES {
        return Err("it is over the limit of 1 MiB for a study file; is it the right file?".into());
    }
    let text = decode(&bytes).map_err(|error| error.to_string())?;
    Ok(text.into_owned())
}
