//! `cardlab report`: an HTML page and its plots.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::Report;

use super::exit::{CommandResult, note};
use super::outcome::open_all;

/// Write an HTML page with plots about some runs
///
/// The page needs no network and no other file; each plot is also written as an SVG file. A
/// tournament and a solve of the same deals give each strategy's share of the winnable deals.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab report runs/main
  cardlab report runs/main runs/ceiling --out paper/figures --title 'Draw three'")]
pub(super) struct Args {
    /// Run folders of any kind
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// The folder for index.html and the plots, or - for the page alone on standard output; only an
    /// earlier report is replaced [default: report, inside the first run folder]
    #[arg(long, value_name = "DIR|-")]
    out: Option<PathBuf>,

    /// The page's title
    #[arg(long, value_name = "TEXT", default_value = "cardlab report")]
    title: String,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let runs = open_all(&args.folders, registry)?;
    let report = Report::new(&args.title, &runs.iter().collect::<Vec<_>>())?;
    for warning in report.warnings() {
        note(format_args!("warning: {warning}"));
    }
    let out = (args.out.clone()).unwrap_or_else(|| args.folders[0].join("report"));
    if out == Path::new("-") {
        return Ok(io::stdout().write_all(report.html().as_bytes())?);
    }
    let page = report.write(out)?;
    Ok(writeln!(io::stdout(), "{}", page.display())?)
}
