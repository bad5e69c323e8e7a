//! Positions from files or text, and each move's chances.

use std::num::NonZeroU32;
use std::path::PathBuf;

use cardlab::klondike::{Advice, Advisor, PositionFile, Setup};
use pyo3::prelude::*;

use super::view::View;
use crate::convert::{BUILTIN, integer, note, parse, value_error};

/// `source` is a position file's path, or its text.
pub fn read_position(source: &Bound<'_, PyAny>) -> PyResult<PositionFile> {
    let file = match source.extract::<&str>() {
        Ok(text) if text.contains(['\n', '{']) => PositionFile::parse("position", text.as_bytes()),
        _ => PositionFile::read(&source.extract::<PathBuf>()?),
    };
    let file = file.map_err(value_error)?;
    file.notes()
        .iter()
        .try_for_each(|text| note(source.py(), text))?;
    Ok(file)
}

pub fn advisor(strategy: Option<&str>, setup: Setup) -> PyResult<Advisor> {
    let catalog = BUILTIN.klondike();
    let advisor = match strategy {
        Some(text) => (catalog.player(text, setup)).map(|of| Advisor::with_player(of, setup)),
        None => Advisor::new(catalog, setup),
    };
    advisor.map_err(value_error)
}

/// The CSV of `cardlab advise`, for a view or for a position file under these rules and sight.
#[pyfunction]
pub fn advise(
    position: &Bound<'_, PyAny>,
    rules: &str,
    sight: &str,
    strategy: Option<&str>,
    samples: Option<i128>,
) -> PyResult<String> {
    let py = position.py();
    let samples = samples.map(|count| {
        let count = NonZeroU32::new(integer("samples", count)?);
        (count.filter(|count| count.get() <= 1_000_000)).ok_or(value_error("give 1 to 1M samples"))
    });
    let (samples, setup) = (
        samples.transpose()?,
        Setup::new(parse(rules)?, parse(sight)?),
    );
    let advisor = || {
        PyResult::Ok(
            samples
                .into_iter()
                .fold(advisor(strategy, setup)?, Advisor::with_samples),
        )
    };
    let advice: Advice = if let Ok(view) = position.cast::<View>() {
        let view = view.get();
        py.detach(|| {
            advisor()?
                .advise(&view.game.view(view.sight))
                .map_err(value_error)
        })?
    } else {
        let partial = read_position(position)?
            .partial(setup.rules)
            .map_err(value_error)?;
        py.detach(|| advisor()?.advise_partial(&partial).map_err(value_error))?
    };
    advice.notes().iter().try_for_each(|text| note(py, text))?;
    Ok(advice.to_csv())
}
