//! The deals of an experiment.

use std::path::PathBuf;

use cardlab::experiment::{self, Error};
use cardlab::klondike::{self, PositionFile};
use pyo3::prelude::*;

use crate::convert::{deck_of_cards, integer, python_error, value_error};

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

    /// Each deck is its seed or name, if it has one, and its cards in dealing order.
    #[staticmethod]
    fn of_decks(decks: Vec<(Option<String>, Vec<String>)>) -> PyResult<Deals> {
        let mut read = Vec::new();
        for (place, (name, cards)) in (1_u64..).zip(decks) {
            let deck = deck_of_cards(&cards)
                .map_err(|error| value_error(format!("deck#{place}: {error}")));
            read.push((name, deck?));
        }
        checked(experiment::Deals::of_decks(&read))
    }

    #[staticmethod]
    fn position_files(paths: Vec<PathBuf>) -> PyResult<Deals> {
        checked(klondike::positions(paths))
    }

    #[staticmethod]
    fn position_texts(texts: Vec<String>) -> PyResult<Deals> {
        let mut files = Vec::new();
        for (place, text) in (1_u64..).zip(texts) {
            let name = format!("position#{place}");
            let file = PositionFile::parse(&name, text.as_bytes()).map_err(value_error)?;
            files.push((name, String::new(), file));
        }
        checked(PositionFile::suite(files, Vec::new()))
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
