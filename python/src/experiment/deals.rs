//! The deals of an experiment.

use std::path::PathBuf;

use cardlab::experiment::{self, Error};
use pyo3::prelude::*;

use crate::convert::{integer, python_error};

#[pyclass(frozen, module = "cardlab._native")]
pub struct Deals(pub experiment::Deals);

fn checked(deals: Result<experiment::Deals, Error>) -> PyResult<Deals> {
    deals.map(Deals).map_err(python_error)
}

#[pymethods]
impl Deals {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Deals> {
        checked(text.parse())
    }

    #[staticmethod]
    fn listed(seeds: Vec<i128>) -> PyResult<Deals> {
        let seeds: PyResult<Vec<u64>> = seeds.iter().map(|&seed| integer("seed", seed)).collect();
        checked(experiment::Deals::list(seeds?))
    }

    #[staticmethod]
    fn seeds_file(path: PathBuf) -> PyResult<Deals> {
        checked(experiment::Deals::seeds_file(path))
    }

    #[staticmethod]
    fn decks(paths: Vec<PathBuf>) -> PyResult<Deals> {
        checked(experiment::Deals::decks(paths))
    }

    #[staticmethod]
    fn trick_files(paths: Vec<PathBuf>) -> PyResult<Deals> {
        checked(experiment::Deals::trick_files(paths))
    }

    #[getter]
    fn notes(&self) -> &[String] {
        self.0.notes()
    }

    fn to_csv(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let mut csv = Vec::new();
        py.detach(|| self.0.write_csv(&mut csv))
            .map_err(python_error)?;
        Ok(csv)
    }
}
