//! `cardlab ponte score`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use cardlab_core::cards::{TrickFile, list_files, row_names};
use cardlab_ponte::experiment::{SCORE_HEADER, push_score_rows};
use cardlab_ponte::render::scored_file;

use super::format::Format;
use crate::exit::{CommandResult, OrBadInput, Stop, note};

const DEFAULT_FILE: &str = "carte.txt";

/// Show who wins each trick of a trick file, under both rules
#[derive(clap::Args)]
#[command(after_help = "\
A trick file lists cards in the order played, in lines such as `picche 1`.

Examples:
  cardlab ponte score
  cardlab ponte score game1.txt game2.txt
  cardlab ponte score games/ --format csv")]
pub(super) struct Args {
    /// Trick files, or folders of them; - is standard input [default: carte.txt]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Every trick as text, or two CSV rows for each file
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub(super) fn run(args: &Args) -> CommandResult {
    let default = [PathBuf::from(DEFAULT_FILE)];
    let given = match &args.files[..] {
        [] if !Path::new(DEFAULT_FILE).exists() => {
            return Err(Stop::bad_input(format!(
                "there is no {DEFAULT_FILE} here; name a trick file, or make one with \
                 `cardlab ponte generate --seed 0 --out games`"
            )));
        }
        [] => &default,
        files => files,
    };
    let files = list_files(given).or_bad_input()?;
    files.notes.iter().for_each(note);
    // Everything is read first, so that a bad file never leaves output that looks complete.
    let read = files.paths.iter().map(|path| read_trick_file(path));
    let read = read.collect::<Result<Vec<_>, Stop>>()?;

    let mut out = BufWriter::new(io::stdout().lock());
    if let Format::Csv = args.format {
        writeln!(out, "{SCORE_HEADER}")?;
    }
    for (index, (name, file)) in row_names(&files.paths).zip(&read).enumerate() {
        let mut text = Vec::new();
        match args.format {
            Format::Csv => {
                push_score_rows(&mut text, &name, None, cardlab_ponte::score(file.cards()))
            }
            Format::Text => {
                text.extend((index > 0).then_some(b'\n'));
                text.extend(scored_file(&name, file.cards()).bytes());
            }
        }
        out.write_all(&text)?;
    }
    Ok(out.flush()?)
}

fn read_trick_file(path: &Path) -> Result<TrickFile, Stop> {
    let file = TrickFile::read(path).or_bad_input()?;
    file.notes().iter().for_each(note);
    Ok(file)
}
