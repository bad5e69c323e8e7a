//! The files that are derived from a tournament's totals.

use std::collections::HashMap;

use super::columns::{entrant_cell, entrant_columns, metric_columns, summary_columns};
use super::extension::Extension;
use super::view::View;
use crate::experiment::summary_csv::{SweptColumns, push_row};
use crate::game::Metric;
use crate::stats::format::{fraction, optional};
use crate::stats::{self, Moments, PairRow};

pub(super) fn files(view: &View<'_>, extension: &dyn Extension) -> Vec<(&'static str, Vec<u8>)> {
    let shared = || [summary(view, extension), histograms(view), timing(view)];
    let [summary, histograms, timing] = extension.own_files(view).unwrap_or_else(shared);
    let (pairs, labels) = pairs(view, extension);
    vec![
        ("summary.csv", summary),
        ("histograms.csv", histograms),
        ("pairs.csv", stats::pairs_csv(&pairs, &labels)),
        ("timing.csv", timing),
    ]
}

/// The rows of `pairs.csv`, and the labels that they index.
pub(super) fn pairs(view: &View<'_>, extension: &dyn Extension) -> (Vec<PairRow>, Vec<String>) {
    (extension.own_pairs(view)).unwrap_or_else(|| (view.pair_rows(), view.settings.labels()))
}

/// The cells of a metric's [`metric_columns`]. They are empty if no game had the metric.
pub fn metric_cells(metric: &Metric, totals: Moments) -> Vec<String> {
    let sample = (totals.count() > 0).then(|| metric.sample(totals));
    let interval = sample.and_then(|sample| sample.interval());
    let figures = [
        sample.map(|sample| sample.value()),
        interval.map(|interval| interval.low),
        interval.map(|interval| interval.high),
    ];
    let count = (metric_columns(metric).len() > figures.len()).then(|| totals.sum().to_string());
    count.into_iter().chain(figures.map(optional)).collect()
}

fn summary(view: &View<'_>, extension: &dyn Extension) -> Vec<u8> {
    let settings = view.settings;
    let swept = SweptColumns::new(settings.entrants.iter().map(|entrant| &entrant.swept));
    let [first, last] = summary_columns(settings, extension);
    let mut file = Vec::new();
    push_row(&mut file, swept.header(&first, &last));
    for (entrant, tally) in settings.entrants.iter().zip(&view.totals.tally.entrants) {
        let mut cells = HashMap::from([
            ("games".to_owned(), view.totals.deals.to_string()),
            ("failures".to_owned(), tally.failures.to_string()),
        ]);
        for (metric, series) in settings.metrics.iter().zip(&tally.metrics) {
            let figures = metric_cells(metric, series.moments);
            cells.extend(metric_columns(metric).into_iter().zip(figures));
        }
        for (index, &name) in extension.details().iter().enumerate() {
            cells.insert(
                name.to_owned(),
                tally.detail(index).moments.sum().to_string(),
            );
        }
        let cell = |column: &String| {
            (cells.get(column).cloned()).unwrap_or_else(|| entrant_cell(entrant, column).to_owned())
        };
        let row = first.iter().map(cell).chain(swept.cells(&entrant.swept));
        push_row(&mut file, row.chain(last.iter().map(cell)));
    }
    file
}

fn histograms(view: &View<'_>) -> Vec<u8> {
    let mut file = b"entrant,metric,value,games\n".to_vec();
    for (entrant, tally) in view
        .settings
        .entrants
        .iter()
        .zip(&view.totals.tally.entrants)
    {
        for (metric, series) in view.settings.metrics.iter().zip(&tally.metrics) {
            for (value, games) in series.histogram.iter() {
                let (value, games) = (value.to_string(), games.to_string());
                push_row(&mut file, [&entrant.label, &metric.name, &value, &games]);
            }
        }
    }
    file
}

fn timing(view: &View<'_>) -> Vec<u8> {
    let mut names = entrant_columns(view.settings);
    names.push("entrant".to_owned());
    let figures = "games,seconds,microseconds_per_game,games_per_second,clock";
    let mut file = format!("{},{figures}\n", names.join(",")).into_bytes();
    for (index, entrant) in view.settings.entrants.iter().enumerate() {
        let time = view.time(index);
        let figures = [
            time.games.to_string(),
            fraction(time.seconds),
            optional(time.per_game().map(|seconds| seconds * 1e6)),
            optional(time.per_game().map(f64::recip)),
            time.clock().to_owned(),
        ];
        let names = names
            .iter()
            .map(|column| entrant_cell(entrant, column).to_owned());
        push_row(&mut file, names.chain(figures));
    }
    file
}
