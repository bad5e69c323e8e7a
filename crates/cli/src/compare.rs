//! `cardlab compare`: paired tests between the entrants of different runs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::words::printable;
use cardlab_lab::runner::{check_destination, replace_file};
use cardlab_lab::{Registry, experiment};

use super::console;
use super::exit::{CommandResult, note};
use super::outcome::open_all;

/// Compare the entrants of different tournaments, on the deals that they share
///
/// Nothing is played: the runs' games.csv files are read. Each entrant is paired with those of the
/// other runs, under the label FOLDER/LABEL.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab compare runs/today runs/yesterday
  cardlab compare runs/today runs/yesterday --out - > pairs.csv")]
pub(super) struct Args {
    /// Run folders of one game
    #[arg(value_name = "DIR", required = true, num_args = 2..)]
    folders: Vec<PathBuf>,

    /// A new folder for pairs.csv, or - for that file alone on standard output
    #[arg(long, value_name = "DIR|-")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let folder = args.out.as_deref().filter(|&out| out != Path::new("-"));
    folder.map(check_destination).transpose()?;
    let runs = open_all(&args.folders, registry)?;
    let comparison = experiment::compare(&runs.iter().collect::<Vec<_>>())?;
    for text in comparison.notes() {
        note(format_args!("note: {}", printable(text)));
    }
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder).map_err(experiment::Error::writing(folder))?;
        replace_file(folder, "pairs.csv", &comparison.to_csv())?;
        note(format_args!("results are in {}", folder.display()));
    } else if args.out.is_some() {
        return Ok(io::stdout().write_all(&comparison.to_csv())?);
    }
    Ok(io::stdout().write_all(comparison.to_text(console::width()).as_bytes())?)
}
