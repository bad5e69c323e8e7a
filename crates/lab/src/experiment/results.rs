//! The results of any experiment, in memory or from a run folder.

use std::any::Any;
use std::fmt;
use std::io::{Cursor, Read, Seek};
use std::ops::Range;
use std::path::Path;

use cardlab_core::words::{counted, printable};
use cardlab_core::{Named, Reason};

pub use super::location::Location;
use super::rows::Rows;
use crate::findings::{FailedGame, File, Findings, Standing, Unit};
use crate::runner::{Deals, Error, Failures, SeedRange, with_flags};
use crate::stats::PairedTest;

const DEFAULT_WIDTH: usize = 80;

/// The totals of a run of any kind, and how to show them.
pub trait Summary: Any + Send + Sync {
    fn findings(&self, out: &mut Findings);
    fn first_failure(&self, results: &Results) -> Option<FailedGame>;

    /// What a user may do next with the run in this folder.
    fn hint(&self, _folder: &Path) -> Option<String> {
        None
    }

    /// `None` if there is no per-deal CSV.
    fn row_layout(&self) -> Option<RowLayout<'_>>;
}

/// Where an entrant's result is among a deal's rows, by row and column. Several cells add up.
pub(crate) type Cells = Vec<(usize, String)>;

/// From an entrant and a metric to their cells.
type FindCells<'a> = Box<dyn Fn(usize, &str) -> Cells + 'a>;

/// How to read the per-deal CSV back, entrant by entrant.
pub struct RowLayout<'a> {
    pub(crate) file: &'static str,
    pub rows_per_deal: usize,
    /// Each entrant's label and strategy.
    pub(crate) entrants: Vec<(String, String)>,
    /// What can be compared. The first is the default.
    pub metrics: Vec<String>,
    pub cells: FindCells<'a>,
    /// Each column that the file may have, unless its layout is fixed and documented.
    pub(crate) units: Vec<(String, Unit)>,
}

impl RowLayout<'_> {
    /// One row for each entrant.
    pub fn new(
        file: &'static str,
        entrants: Vec<(String, String)>,
        metrics: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        RowLayout {
            file,
            rows_per_deal: entrants.len(),
            entrants,
            metrics: metrics.into_iter().map(|name| name.to_string()).collect(),
            cells: Box::new(|entrant, metric| vec![(entrant, metric.to_owned())]),
            units: Vec::new(),
        }
    }
}

pub(super) trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// What an experiment found: its figures, its CSV files, and how it ended.
///
/// It prints as the command line does, headed by a warning if the run is incomplete.
///
/// Results in a folder read their per-deal rows from it when asked. They give only the rows that they
/// had, even after the run is extended or the current directory changes. If the folder was moved,
/// deleted or replaced, asking for the rows is an error.
pub struct Results {
    pub(super) summary: Box<dyn Summary>,
    pub(super) location: Location,
    pub(super) command: String,
    /// All the deals of the experiment. A published folder may lack its inputs.
    pub(super) all_deals: Result<Deals, String>,
    /// Where the finished deals are among them.
    pub(super) positions: Range<u64>,
    pub(super) is_complete: bool,
    pub(super) has_stop_rule: bool,
    pub(super) stop_reason: Option<String>,
    pub(super) failures: Failures,
    /// Whether playing it starts another program.
    pub(super) runs_programs: bool,
}

impl Results {
    /// Each entrant's means, in the order that the entrants were given.
    pub fn standings(&self) -> Vec<Standing> {
        self.findings().standings
    }

    /// The paired tests, as in `pairs.csv`.
    pub fn pairs(&self) -> Vec<PairedTest> {
        self.findings().pairs
    }

    /// The per-deal CSV, such as `games.csv`, row by row.
    ///
    /// # Errors
    /// If there is none, it is damaged, or its folder no longer holds this run.
    pub fn rows(&self) -> Result<Rows<'_>, Error> {
        let (source, bytes) = self.per_deal_csv()?;
        Rows::new(Box::new(source.take(bytes)))
    }

    /// The names of the files that a run folder has for these results, without `run.toml` and the
    /// checkpoint.
    pub fn file_names(&self) -> Vec<&'static str> {
        let rows = self.summary.row_layout().filter(|_| self.has_rows());
        let summaries = self.findings().files.into_iter().map(|(name, _)| name);
        rows.map(|rows| rows.file)
            .into_iter()
            .chain(summaries)
            .collect()
    }

    /// The bytes of one of the [files](Results::file_names), such as `summary.csv`.
    ///
    /// # Errors
    /// If there is no such file, or it is damaged.
    pub fn file(&self, name: &str) -> Result<Box<dyn Read + '_>, Error> {
        if (self.summary.row_layout()).is_some_and(|rows| rows.file == name) {
            let (source, bytes) = self.per_deal_csv()?;
            return Ok(Box::new(source.take(bytes)));
        }
        match (self.findings().into_files().into_iter()).find(|(known, _)| *known == name) {
            Some((_, bytes)) => Ok(Box::new(Cursor::new(bytes))),
            None => Err(Named::File.unknown(name, self.file_names()).into()),
        }
    }

    /// One of the CSV [files](Results::file_names), row by row.
    ///
    /// # Errors
    /// As [`Results::file`].
    pub fn table(&self, name: &str) -> Result<Rows<'_>, Error> {
        Rows::new(self.file(name)?)
    }

    /// Each column of a file with its type in a DataFrame. Empty if no typed table is behind it.
    #[doc(hidden)]
    pub fn column_types(&self, name: &str) -> Vec<(String, &'static str)> {
        if let Some(rows) = self.summary.row_layout().filter(|rows| rows.file == name) {
            let typed = |(column, unit): (String, Unit)| (column, unit.column_type());
            return rows.units.into_iter().map(typed).collect();
        }
        match self
            .findings()
            .files
            .iter()
            .find(|(known, _)| *known == name)
        {
            Some((_, File::Csv(table))) => table.column_types(),
            _ => Vec::new(),
        }
    }

    /// How many deals were finished.
    pub fn deals(&self) -> u64 {
        self.positions.end - self.positions.start
    }

    /// False if the run was cancelled or killed. [`Runner::resume`](super::Runner::resume) finishes it.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Why the stopping rule ended the run before its last deal, if it did.
    pub fn stop_reason(&self) -> Option<&str> {
        self.stop_reason.as_deref()
    }

    /// The games that strategies lost by a crash, an illegal move or a timeout.
    pub fn failed_games(&self) -> u64 {
        self.failures.count
    }

    /// The first of those games.
    pub fn first_failure(&self) -> Option<FailedGame> {
        self.summary.first_failure(self)
    }

    /// The games that were cut off at the move limit. They count as lost, but not as failed.
    pub fn move_limits(&self) -> u64 {
        self.standings()
            .iter()
            .map(|entrant| entrant.move_limits)
            .sum()
    }

    /// What the command line says after the tables: why the run stopped, and the games that
    /// failed or were cut off.
    pub fn notes(&self) -> Vec<String> {
        Vec::from_iter(self.unescaped_notes().iter().map(|note| printable(note)))
    }

    #[doc(hidden)]
    pub fn unescaped_notes(&self) -> Vec<String> {
        let (deals, mut notes) = (counted(self.deals(), "deal"), Vec::new());
        match self.stop_reason() {
            Some(reason) => notes.push(format!("stopped after {deals}: {reason}")),
            None if self.has_stop_rule && self.is_complete => {
                notes.push(format!("the stopping rule was not met within {deals}"));
            }
            None => {}
        }
        if let games @ 1.. = self.move_limits() {
            notes.push(format!(
                "warning: the move limit cut off {}; a strategy may be going round in circles",
                counted(games, "game")
            ));
        }
        if let Some(first) = self.first_failure() {
            let by = (first.entrant).map_or_else(String::new, |name| format!(" by {name}"));
            notes.push(format!(
                "warning: {} failed; the first, on {}{by}: {}",
                counted(self.failures.count, "game"),
                first.deal,
                first.reason
            ));
            notes.extend(first.replay.map(|replay| format!("see it with: {replay}")));
        }
        if self.failures.timeouts > 0 {
            notes.push(format!(
                "warning: {} timed out, so this run is not reproducible",
                counted(self.failures.timeouts, "game")
            ));
        }
        notes
    }

    /// False if a game was lost on the clock, or failed once and not when it was played again, or if
    /// a Python strategy drew from a global random generator.
    pub fn is_reproducible(&self) -> bool {
        self.failures.are_reproducible()
    }

    /// The shell command that repeats the experiment. Empty if none can, as when a strategy is not
    /// known to any command line.
    pub fn command(&self) -> &str {
        &self.command
    }

    /// The run folder, unless the results are only in memory.
    pub fn folder(&self) -> Option<&Path> {
        match &self.location {
            Location::Folder(state) => Some(state.path()),
            Location::Memory(_) => None,
        }
    }

    /// The tables that the command line prints, in lines of at most `width` columns.
    pub fn to_text(&self, width: usize) -> String {
        self.to_spelled_text(width, with_flags)
    }

    /// As [`Results::to_text`], for a front end that has another spelling of settings.
    #[doc(hidden)]
    pub fn to_spelled_text(&self, width: usize, spelling: fn(&str) -> String) -> String {
        let mut findings = Findings {
            run: Some(self),
            spelling: Some(spelling),
            ..Findings::default()
        };
        if !self.is_complete {
            let deals = counted(self.deals(), "deal");
            findings.warning(format!("Incomplete run: it has finished only {deals}."));
        }
        if self.deals() > 0 {
            self.summary.findings(&mut findings);
        }
        findings.into_text(width)
    }

    /// The files, standings and pairs, without the blocks.
    #[doc(hidden)]
    pub fn findings(&self) -> Findings<'static> {
        let mut findings = Findings::default();
        self.summary.findings(&mut findings);
        findings
    }

    /// What messages call the run.
    #[doc(hidden)]
    pub fn name(&self) -> String {
        (self.folder()).map_or("the run".to_owned(), |path| path.display().to_string())
    }

    #[doc(hidden)]
    pub fn summary_as<T: Summary>(&self) -> Option<&T> {
        (&*self.summary as &dyn Any).downcast_ref()
    }

    #[doc(hidden)]
    pub fn all_deals(&self) -> Result<&Deals, Error> {
        (self.all_deals.as_ref()).map_err(|reason| Reason::Damaged.refuse(reason.clone()))
    }

    #[doc(hidden)]
    pub fn positions(&self) -> Range<u64> {
        self.positions.clone()
    }

    /// What a user may do next with the run in this folder.
    #[doc(hidden)]
    pub fn hint(&self, folder: &Path) -> Option<String> {
        self.summary.hint(folder)
    }

    #[doc(hidden)]
    pub fn runs_programs(&self) -> bool {
        self.runs_programs
    }

    /// The seeds of the finished deals, if they are a range.
    pub(crate) fn seeds(&self) -> Option<SeedRange> {
        let all = self.all_deals().ok()?.seed_range()?;
        SeedRange::new(all.first() + self.positions.start, self.deals())
    }

    /// The finished deals as `--seeds` names them, if they are a range.
    #[doc(hidden)]
    pub fn range_text(&self) -> Option<String> {
        self.all_deals().ok()?.range_text(self.positions.clone())
    }

    #[doc(hidden)]
    pub fn has_rows(&self) -> bool {
        match &self.location {
            Location::Memory(rows) => rows.is_some(),
            Location::Folder(state) => state.rows.is_some(),
        }
    }

    pub(crate) fn row_layout(&self) -> Result<RowLayout<'_>, Error> {
        (self.summary.row_layout())
            .ok_or_else(|| Reason::NoRows.refuse(format!("{} has no per-deal rows", self.name())))
    }

    /// The per-deal CSV, and how many of its bytes hold finished deals.
    pub(super) fn per_deal_csv(&self) -> Result<(Box<dyn Source + '_>, u64), Error> {
        let name = self.row_layout()?.file;
        let found: Option<(Box<dyn Source>, u64)> = match &self.location {
            Location::Memory(None) => None,
            Location::Memory(Some(rows)) => Some((Box::new(Cursor::new(rows)), rows.len() as u64)),
            Location::Folder(state) => match state.rows {
                Some(rows) => Some((Box::new(state.open_rows(name, rows)?), rows.bytes)),
                None => None,
            },
        };
        found.ok_or_else(|| {
            Reason::NoRows.refuse(format!(
                "{} has no per-deal CSV; make the run again without [`summary_only`]",
                self.name()
            ))
        })
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(DEFAULT_WIDTH))
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Results");
        fields.field("command", &self.command);
        fields.field("deals", &self.deals()).finish_non_exhaustive()
    }
}
