//! Results as files' bytes, which `cardlab._results` reads with pandas.

use std::io::Read;
use std::path::{Path, PathBuf};

use cardlab::Registry;
use cardlab::experiment::{self, Runner};
use cardlab_lab::experiment::diff::Diff;
use pyo3::prelude::*;

use crate::convert::{note, python_error, with_keywords};

const WIDTH: usize = 80;

/// The name and type of each column of a CSV file.
type Columns = Vec<(String, &'static str)>;

#[pyclass(frozen, module = "cardlab._native")]
pub struct Results(pub experiment::Results);

fn inner<'a>(runs: &'a [Bound<'_, Results>]) -> Vec<&'a experiment::Results> {
    runs.iter().map(|results| &results.get().0).collect()
}

#[pymethods]
impl Results {
    /// Opens a run folder.
    #[new]
    fn new(py: Python<'_>, folder: PathBuf) -> PyResult<Results> {
        let results = py.detach(|| Runner::new(Registry::builtin()).open(folder));
        results.map(Results).map_err(python_error)
    }

    #[getter]
    fn file_names(&self) -> Vec<&'static str> {
        self.0.file_names()
    }

    #[getter]
    fn deals(&self) -> u64 {
        self.0.deals()
    }

    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete()
    }

    #[getter]
    fn stop_reason(&self) -> Option<&str> {
        self.0.stop_reason()
    }

    #[getter]
    fn failed_games(&self) -> u64 {
        self.0.failed_games()
    }

    #[getter]
    fn move_limits(&self) -> u64 {
        self.0.move_limits()
    }

    /// What the command line says after the tables, with a traceback's lines kept apart.
    #[getter]
    fn notes(&self) -> Vec<String> {
        let mut notes = self.0.unescaped_notes();
        if let Some(folder) = self.0.folder().filter(|_| self.0.is_complete()) {
            notes.extend(self.0.hint(folder).map(with_keywords));
        }
        notes
    }

    #[getter]
    fn reproducible(&self) -> bool {
        self.0.is_reproducible()
    }

    /// Its deal, its entrant and the reason.
    #[getter]
    fn first_failure(&self) -> Option<(String, Option<String>, String)> {
        (self.0.first_failure()).map(|game| (game.deal, game.entrant, game.reason))
    }

    #[getter]
    fn command(&self) -> &str {
        self.0.command()
    }

    #[getter]
    fn folder(&self) -> Option<&Path> {
        self.0.folder()
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_spelled_text(WIDTH, |text| with_keywords(text))
    }

    /// Each entrant's strategy, as it is recorded.
    #[getter]
    fn strategies(&self) -> Vec<String> {
        let standings = self.0.standings().into_iter();
        standings.map(|entrant| entrant.strategy).collect()
    }

    /// The position of the card file or position that rows call `name`.
    fn position_of(&self, name: PathBuf) -> PyResult<Option<u64>> {
        let deals = self.0.all_deals();
        (deals.and_then(|deals| deals.position_of_name(&name))).map_err(python_error)
    }

    /// The CSV of `cardlab diff`.
    fn diff(
        &self,
        py: Python<'_>,
        names: Option<[String; 2]>,
        metric: Option<&str>,
    ) -> PyResult<Vec<u8>> {
        let (names, mut csv) = (names.as_ref().map(|[a, b]| [&**a, &**b]), Vec::new());
        let written =
            py.detach(|| Diff::new(&self.0, names, metric)?.write_csv(&mut csv, &mut |_| ()));
        written.map_err(python_error)??;
        Ok(csv)
    }

    fn column_types(&self, name: &str) -> Columns {
        self.0.column_types(name)
    }

    /// Calls `write` with each piece of a file, so that a large one is never in memory twice.
    fn copy_file(&self, name: &str, write: &Bound<'_, PyAny>) -> PyResult<()> {
        let (mut file, mut piece) = (self.0.file(name).map_err(python_error)?, vec![0; 1 << 20]);
        while let length @ 1.. = file.read(&mut piece)? {
            write.call1((&piece[..length],))?;
        }
        Ok(())
    }
}

/// The bytes and columns of `pairs.csv` between the entrants of different runs.
#[pyfunction]
pub fn compare(py: Python<'_>, runs: Vec<Bound<'_, Results>>) -> PyResult<(Vec<u8>, Columns)> {
    let runs = inner(&runs);
    let comparison = py.detach(|| experiment::compare(&runs));
    let comparison = comparison.map_err(python_error)?;
    for text in comparison.notes() {
        note(py, &format!("note: {text}"))?;
    }
    Ok((comparison.to_csv(), comparison.column_types()))
}

#[pyclass(frozen, module = "cardlab._native")]
pub struct Report(experiment::Report);

#[pymethods]
impl Report {
    #[new]
    fn new(py: Python<'_>, title: &str, runs: Vec<Bound<'_, Results>>) -> PyResult<Report> {
        let runs = inner(&runs);
        let report = py.detach(|| experiment::Report::new(title, &runs));
        let report = report.map_err(python_error)?;
        for text in report.warnings() {
            note(py, &format!("warning: {text}"))?;
        }
        Ok(Report(report))
    }

    #[getter]
    fn html(&self) -> &str {
        self.0.html()
    }

    fn write(&self, folder: PathBuf) -> PyResult<PathBuf> {
        self.0.write(folder).map_err(python_error)
    }
}
