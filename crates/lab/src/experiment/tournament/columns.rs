//! The columns of `games.csv` and `summary.csv`, and the writing of a row.

use std::collections::HashSet;
use std::ops::Range;

use cardlab_core::catalog::StrategyError;

use super::extension::Extension;
use super::settings::{Entrant, Settings};
use crate::game::{Metric, Role};
use crate::runner::Deal;
use crate::runner::cells::{push_number, push_number_cell, push_text};

/// The columns that say who an entrant is: the swept options, the strategy, the passive options.
pub(super) fn entrant_columns(settings: &Settings) -> Vec<String> {
    let named = |role| settings.with_role(role).map(|setting| setting.name.clone());
    let strategy = ["strategy".to_owned()];
    (named(Role::Swept)
        .chain(strategy)
        .chain(named(Role::Passive)))
    .collect()
}

/// The cell of a column that describes an entrant, or of `entrant`.
pub fn entrant_cell<'a>(entrant: &'a Entrant, column: &str) -> &'a str {
    match column {
        "strategy" => &entrant.strategy,
        "entrant" => &entrant.label,
        option => entrant.options.text(option).unwrap_or_default(),
    }
}

/// The columns of a metric's mean and its interval. Wins also have their count.
pub fn metric_columns(metric: &Metric) -> Vec<String> {
    match &*metric.name {
        "won" if metric.is_rate => ["wins", "win_rate", "win_low", "win_high"]
            .map(String::from)
            .into(),
        name => ["mean", "low", "high"]
            .map(|part| format!("{name}_{part}"))
            .into(),
    }
}

fn split(columns: &str) -> Vec<String> {
    columns.split(',').map(str::to_owned).collect()
}

pub(super) fn row_columns(settings: &Settings, extension: &dyn Extension) -> Vec<String> {
    let mut columns = extension.row_columns().map(split).unwrap_or_else(|| {
        let of_game = settings
            .metrics
            .iter()
            .filter(|metric| !metric.is_from_strategy);
        let metrics = of_game.map(|metric| metric.name.clone()).collect();
        [
            split("seed"),
            entrant_columns(settings),
            metrics,
            split("end,deck"),
        ]
        .concat()
    });
    if !settings.legacy.has_short_rows {
        let is_new = |metric: &&Metric| metric.is_from_strategy || !columns.contains(&metric.name);
        let later = settings
            .metrics
            .iter()
            .filter(is_new)
            .map(|metric| metric.name.clone());
        let later: Vec<String> = later.collect();
        columns.push("entrant".to_owned());
        columns.extend(later);
    }
    columns
}

/// The columns of `summary.csv` before the swept parameters, and those after them.
pub(super) fn summary_columns(settings: &Settings, extension: &dyn Extension) -> [Vec<String>; 2] {
    let first = extension.summary_columns().map(split).unwrap_or_else(|| {
        let of_game = settings
            .metrics
            .iter()
            .filter(|metric| !metric.is_from_strategy);
        let metrics = of_game.flat_map(metric_columns).collect();
        [
            entrant_columns(settings),
            split("games"),
            metrics,
            split("entrant,failures"),
        ]
        .concat()
    });
    let is_new =
        |metric: &&Metric| metric.is_from_strategy || !first.contains(&metric_columns(metric)[0]);
    let last = settings
        .metrics
        .iter()
        .filter(is_new)
        .flat_map(metric_columns)
        .collect();
    [first, last]
}

/// Refuses a metric or an option whose column the files have already.
pub(super) fn check_names(
    settings: &Settings,
    extension: &dyn Extension,
) -> Result<(), StrategyError> {
    let rows = match extension.own_header(settings, true) {
        Some(header) => split(&header),
        None => row_columns(settings, extension),
    };
    let metrics = settings
        .metrics
        .iter()
        .map(|metric| metric.name.clone())
        .collect();
    for columns in [rows, metrics, summary_columns(settings, extension).concat()] {
        let mut seen = HashSet::new();
        if let Some(name) = columns.iter().find(|&name| !seen.insert(name)) {
            return Err(StrategyError::new(format!(
                "the results have a column {name:?} already; give the metric another name"
            )));
        }
    }
    Ok(())
}

/// A part of a row, with the comma that follows it.
#[repr(u8)]
enum Part {
    /// Cells that are the same on every deal.
    Text(Vec<u8>),
    Seed,
    Deck,
    End,
    /// Metrics that follow each other.
    Metrics(Range<usize>),
}

/// One entrant's row of `games.csv`, with all that does not change written out beforehand.
pub(super) struct RowTemplate(Vec<Part>);

impl RowTemplate {
    pub(super) fn new(settings: &Settings, columns: &[String], entrant: &Entrant) -> RowTemplate {
        let mut parts = Vec::new();
        for column in columns {
            match (&**column, settings.metric_index(column)) {
                ("seed", _) => parts.push(Part::Seed),
                ("deck", _) => parts.push(Part::Deck),
                ("end", _) => parts.push(Part::End),
                (_, Some(metric)) => match parts.last_mut() {
                    Some(Part::Metrics(metrics)) if metrics.end == metric => metrics.end += 1,
                    _ => parts.push(Part::Metrics(metric..metric + 1)),
                },
                (_, None) => {
                    let mut cell = Vec::new();
                    push_text(&mut cell, entrant_cell(entrant, column));
                    cell.push(b',');
                    match parts.last_mut() {
                        Some(Part::Text(text)) => text.extend(cell),
                        _ => parts.push(Part::Text(cell)),
                    }
                }
            }
        }
        RowTemplate(parts)
    }

    #[inline]
    pub(super) fn push(
        &self,
        rows: &mut Vec<u8>,
        deal: &Deal<'_>,
        values: &[Option<i64>],
        end: &str,
    ) {
        for part in &self.0 {
            match *part {
                Part::Text(ref text) => {
                    rows.extend_from_slice(text);
                    continue;
                }
                Part::Metrics(ref metrics) => {
                    for value in &values[metrics.clone()] {
                        match *value {
                            Some(value) => push_number_cell(rows, value),
                            None => rows.push(b','),
                        }
                    }
                    continue;
                }
                Part::Seed => deal
                    .seed()
                    .into_iter()
                    .for_each(|seed| push_number(rows, seed)),
                Part::Deck => deal
                    .name()
                    .into_iter()
                    .for_each(|name| push_text(rows, name)),
                Part::End if end.bytes().all(|byte| byte >= b'a') => {
                    rows.extend_from_slice(end.as_bytes())
                }
                Part::End => push_text(rows, end),
            }
            rows.push(b',');
        }
        rows.pop();
        rows.push(b'\n');
    }
}
