//! Positions from files or text, and each move's chances.

use std::num::NonZeroU32;
use std::path::PathBuf;

use cardlab::klondike::{Advice, Advisor, PositionFile, Rules, Setup, StrategyError};
use pyo3::prelude::*;

use super::stoppable::stoppable;
use super::view::View;
use crate::convert::{BUILTIN, integer, note, parse, parse_or_default, plain, value_error};
use crate::interrupt::interruptible;

/// `source` is a position file's path, or its text.
pub fn read_position(
    source: &Bound<'_, PyAny>,
    rules: Option<&str>,
) -> PyResult<(PositionFile, Rules)> {
    let file = match source.extract::<&str>() {
        Ok(text) if text.contains(['\n', '{']) => PositionFile::parse("position", text.as_bytes()),
        _ => PositionFile::read(&source.extract::<PathBuf>()?),
    };
    let file = file.map_err(value_error)?;
    file.notes()
        .iter()
        .try_for_each(|text| note(source.py(), text))?;
    let rules = rules.ok_or_else(|| value_error(file.missing_rules()))?;
    Ok((file, parse(rules)?))
}

/// What `ask` gets from the advisor for `strategy`, unless Ctrl-C comes first.
pub fn advice(
    py: Python<'_>,
    (strategy, setup): (Option<&str>, Setup),
    samples: Option<NonZeroU32>,
    ask: impl FnOnce(&mut Advisor) -> Result<Advice, StrategyError> + Clone + Send + 'static,
) -> PyResult<Advice> {
    let strategy = strategy.map(str::to_owned);
    interruptible(py, move |interrupt| {
        let catalog = BUILTIN.klondike();
        let advisor = match &strategy {
            Some(text) => {
                (catalog.player(text, setup)).map(|player| Advisor::with_player(player, setup))
            }
            None => Advisor::new(catalog, setup),
        };
        let mut advisor =
            (advisor.map_err(value_error)?).map_players(|player| stoppable(player, interrupt));
        if let Some(samples) = samples {
            advisor = advisor.with_samples(samples);
        }
        ask(&mut advisor).map_err(value_error)
    })
}

/// The CSV of `cardlab advise`, for a view or for a position file under these rules and sight.
#[pyfunction]
pub fn advise(
    position: &Bound<'_, PyAny>,
    rules: Option<&str>,
    sight: Option<&str>,
    strategy: Option<&str>,
    #[pyo3(from_py_with = plain)] samples: Option<i128>,
) -> PyResult<String> {
    let py = position.py();
    let samples = samples.map(|count| {
        let count = NonZeroU32::new(integer("samples", count)?);
        (count.filter(|count| count.get() <= 1_000_000)).ok_or(value_error("give 1 to 1M samples"))
    });
    let samples = samples.transpose()?;
    let advice = if let Ok(view) = position.cast::<View>() {
        let (game, own_sight) = (*view.get().0.position).clone();
        let setup = Setup::new(
            rules.map_or(Ok(game.view(own_sight).rules()), parse)?,
            sight.map_or(Ok(own_sight), parse)?,
        );
        advice(py, (strategy, setup), samples, move |advisor| {
            advisor.advise(&game.view(own_sight))
        })?
    } else {
        let (file, rules) = read_position(position, rules)?;
        let setup = Setup::new(rules, parse_or_default(sight)?);
        let partial = file.partial(rules).map_err(value_error)?;
        advice(py, (strategy, setup), samples, move |advisor| {
            advisor.advise_partial(&partial)
        })?
    };
    advice.notes().iter().try_for_each(|text| note(py, text))?;
    Ok(advice.to_csv())
}
