//! `cardlab report`: an HTML page and its plots.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::exit::{CommandResult, Stop, note};
use super::study::OrStop;
use crate::render::report::{Report, SIGNATURE, plot_files};
use crate::runner::{Folder, replace_file};

const PAGE: &str = "index.html";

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

pub(super) fn run(args: &Args) -> CommandResult {
    let folders = args.folders.iter().map(|path| Folder::open(path));
    let folders = folders.collect::<Result<Vec<_>, _>>().or_stop()?;
    let report = Report::of(&args.title, &folders).or_stop()?;
    for warning in &report.warnings {
        note(format_args!("warning: {warning}"));
    }
    let out = (args.out.clone()).unwrap_or_else(|| args.folders[0].join("report"));
    if out == Path::new("-") {
        return Ok(io::stdout().write_all(report.html.as_bytes())?);
    }
    let outdated = replaceable_plots(&out, &report)?;
    write(&out, &report, &outdated)?;
    Ok(writeln!(io::stdout(), "{}", out.join(PAGE).display())?)
}

/// The plots of an earlier report in `out`. Any other file in the new report's way is refused.
fn replaceable_plots(out: &Path, report: &Report) -> Result<Vec<String>, Stop> {
    let earlier = fs::read_to_string(out.join(PAGE)).ok();
    let earlier = earlier.filter(|page| page.contains(SIGNATURE));
    let plots = earlier.as_deref().map(plot_files).unwrap_or_default();
    let page = earlier.is_none().then_some(PAGE);
    let new_plots =
        (report.plots.iter().map(|(name, _)| name)).filter(|name| !plots.contains(name));
    let mut needed = page.into_iter().chain(new_plots.map(String::as_str));
    match needed.find(|name| out.join(name).exists()) {
        Some(name) => Err(Stop::bad_input(format!(
            "{} is not part of an earlier report; move it, or choose another --out",
            out.join(name).display()
        ))),
        None => Ok(plots),
    }
}

fn write(out: &Path, report: &Report, outdated: &[String]) -> anyhow::Result<()> {
    fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    for name in outdated {
        let _ = fs::remove_file(out.join(name));
    }
    // The page comes first, since it is what lets the next report replace the plots.
    replace_file(out, PAGE, report.html.as_bytes())?;
    for (name, svg) in &report.plots {
        replace_file(out, name, svg.as_bytes())?;
    }
    Ok(())
}
