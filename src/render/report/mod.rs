//! One HTML page about some run folders, with its plots.

mod ceilings;
mod page;
mod parts;
mod ponte;
mod sweeps;
mod tournament;
mod tuning;

use page::Page;
pub(crate) use page::{SIGNATURE, plot_files};

use crate::runner::{Error, Folder, Recorded, Totals};
use crate::studies::ponte::{Comparison, Tournament as PonteTournament};
use crate::studies::solving::Solving;
use crate::studies::tournament::Tournament;
use crate::studies::tuning::KIND as TUNING;
use crate::words::{counted, duration};

pub(crate) struct Report {
    pub(crate) html: String,
    /// Each file's name and its SVG. The page holds a copy of each.
    pub(crate) plots: Vec<(String, String)>,
    pub(crate) warnings: Vec<String>,
}

/// What a folder's manifest and checkpoint hold. No section reads more, unless it joins two runs.
struct Run<'a, S: Recorded> {
    folder: &'a Folder,
    settings: S::Settings,
    totals: Totals<S::Tally>,
}

impl<'a, S: Recorded> Run<'a, S> {
    /// Hands the run to `section`, unless no deal is finished.
    fn show(
        folder: &'a Folder,
        section: impl FnOnce(&Run<'a, S>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let run = Run {
            folder,
            settings: folder.settings::<S>()?,
            totals: folder.totals::<S>()?,
        };
        if run.totals.deals == 0 {
            Ok(())
        } else {
            section(&run)
        }
    }
}

impl Report {
    pub(crate) fn of(title: &str, folders: &[Folder]) -> Result<Report, Error> {
        let solves: Vec<&Folder> = (folders.iter())
            .filter(|folder| folder.kind() == Solving::KIND)
            .collect();
        let mut page = Page::default();
        for folder in folders {
            let name = folder.name();
            page.section(&name, if folders.len() > 1 { &name } else { "" });
            add_facts(&mut page, folder)?;
            add_results(&mut page, folder, &solves)?;
            page.heading("To repeat it");
            page.command(&folder.manifest().command);
        }
        Ok(Report {
            html: page.to_html(title),
            plots: page.plots,
            warnings: page.warnings,
        })
    }
}

fn add_results(page: &mut Page, folder: &Folder, solves: &[&Folder]) -> Result<(), Error> {
    match folder.kind() {
        Tournament::KIND => Run::<Tournament>::show(folder, |run| run.add_to(page, solves)),
        Solving::KIND => Run::<Solving>::show(folder, |run| run.add_to(page)),
        Comparison::KIND => Run::<Comparison>::show(folder, |run| run.add_to(page)),
        PonteTournament::KIND => Run::<PonteTournament>::show(folder, |run| run.add_to(page)),
        TUNING => tuning::add(page, folder),
        _ => Err(folder.unknown_kind()),
    }
}

/// What was played, by what, and whatever makes the figures less than they seem.
fn add_facts(page: &mut Page, folder: &Folder) -> Result<(), Error> {
    let (manifest, name) = (folder.manifest(), folder.name());
    let positions = folder.finished_positions()?;
    let deals = counted(positions.end - positions.start, "deal");
    let seeds =
        (folder.finished_seeds()?).map_or_else(String::new, |seeds| format!(", seeds {seeds}"));
    let (program, machine) = (&manifest.program, &manifest.machine);
    page.paragraph(&format!(
        "{deals}{seeds}. Played by {program} on {}, from {}, in {} of CPU time.",
        machine.cpu.as_ref().unwrap_or(&machine.arch),
        manifest.times.started,
        duration(manifest.times.cpu_seconds),
    ));
    if let Some(reason) = &manifest.stopped {
        page.paragraph(&format!("The run stopped by its rule: {reason}."));
    }
    if !manifest.complete {
        page.warning(&format!(
            "{name} is incomplete: `cardlab resume` finishes it."
        ));
    }
    if let Some(shard) = manifest.shard {
        page.warning(&format!(
            "{name} is only shard {shard}: `cardlab merge` joins them all."
        ));
    }
    if !manifest.reproducible {
        page.warning(&format!(
            "{name} is not reproducible: some games timed out."
        ));
    }
    Ok(())
}
