//! One HTML page about some runs, with its plots.

use std::fs;
use std::path::{Path, PathBuf};

use cardlab_core::Reason;
use cardlab_core::words::{counted, duration};

use super::location::FolderState;
use super::results::{Location, Results};
use crate::findings::Findings;
use crate::report::{Page, SIGNATURE, plot_files};
use crate::runner::{Error, replace_file};

const PAGE: &str = "index.html";

/// A page that needs no network and no other file.
#[derive(Clone, Debug)]
pub struct Report {
    html: String,
    plots: Vec<(String, String)>,
    warnings: Vec<String>,
}

impl Report {
    /// A section for each run. A tournament is set against any solve of the same deals.
    ///
    /// # Errors
    /// If a run folder is damaged.
    pub fn new(title: &str, runs: &[&Results]) -> Result<Report, Error> {
        let mut page = Page::default();
        for (number, results) in (1..).zip(runs) {
            let folder = match &results.location {
                Location::Folder(state) => Some(&**state),
                Location::Memory(_) => None,
            };
            let name = folder.map_or(format!("Run {number}"), FolderState::name);
            page.section(&name, if runs.len() > 1 { &name } else { "" });
            let mut findings = Findings::default();
            (findings.run, findings.report) = (Some(*results), runs);
            add_facts(&mut findings, &name, results, folder);
            if results.deals() > 0 {
                findings.set_conditions(results.deals(), Vec::new());
                results.summary.findings(&mut findings);
            }
            if let Some(error) = findings.error {
                return Err(error);
            }
            if !results.command().is_empty() {
                findings.heading("To repeat it");
                findings.command(results.command().to_owned());
            }
            for block in findings.into_blocks() {
                page.add(block);
            }
        }
        Ok(Report {
            html: page.to_html(title),
            plots: page.plots,
            warnings: page.warnings,
        })
    }

    /// The whole page.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// Reasons to doubt the figures, such as an unfinished run.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Writes `index.html` and the plots into `folder`, and returns the page's path.
    ///
    /// # Errors
    /// If a file is in the way that is not part of an earlier report, or writing fails.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        let folder = folder.as_ref();
        let outdated = self.replaceable_plots(folder)?;
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        for name in outdated {
            let _ = fs::remove_file(folder.join(name));
        }
        // The page comes first, since it is what lets the next report replace the plots.
        replace_file(folder, PAGE, self.html.as_bytes())?;
        for (name, svg) in &self.plots {
            replace_file(folder, name, svg.as_bytes())?;
        }
        Ok(folder.join(PAGE))
    }

    /// The plots of an earlier report in `folder`. Any other file in the way is refused.
    fn replaceable_plots(&self, folder: &Path) -> Result<Vec<String>, Error> {
        let earlier = fs::read_to_string(folder.join(PAGE)).ok();
        let earlier = earlier.filter(|page| page.contains(SIGNATURE));
        let plots = earlier.as_deref().map(plot_files).unwrap_or_default();
        let page = earlier.is_none().then_some(PAGE);
        let new_plots =
            (self.plots.iter().map(|(name, _)| name)).filter(|name| !plots.contains(name));
        let mut needed = page.into_iter().chain(new_plots.map(String::as_str));
        match needed.find(|name| folder.join(name).exists()) {
            Some(name) => Err(Reason::Exists.refuse(format!(
                "{} is not part of an earlier report; move it, or choose another [`out`]",
                folder.join(name).display()
            ))),
            None => Ok(plots),
        }
    }
}

/// Says what was played and by which program, and warns of reasons to doubt the figures.
fn add_facts(out: &mut Findings, name: &str, results: &Results, folder: Option<&FolderState>) {
    let deals = counted(results.deals(), "deal");
    let seeds = (results.range_text()).map_or_else(String::new, |seeds| format!(", seeds {seeds}"));
    let provenance = folder.map_or_else(String::new, provenance);
    out.paragraph(format!("{deals}{seeds}.{provenance}"));
    if let Some(reason) = results.stop_reason() {
        out.paragraph(format!("The run stopped by its rule: {reason}."));
    }
    if !results.is_complete() {
        out.warning(format!(
            "{name} is incomplete: `cardlab resume` finishes it."
        ));
    }
    if let Some(shard) = folder.and_then(|folder| folder.manifest.shard) {
        out.warning(format!(
            "{name} is only shard {shard}: `cardlab merge` joins them all."
        ));
    }
    if !results.is_reproducible() {
        out.warning(format!(
            "{name} is not reproducible: some games timed out or depended on chance."
        ));
    }
}

fn provenance(folder: &FolderState) -> String {
    let manifest = &folder.manifest;
    let machine = &manifest.machine;
    format!(
        " Played by {} on {}, from {}, in {} of CPU time.",
        manifest.program,
        machine.cpu.as_ref().unwrap_or(&machine.arch),
        manifest.times.started,
        duration(manifest.times.cpu_seconds),
    )
}
