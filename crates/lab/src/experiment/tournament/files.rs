//! The CSV files that sum up a tournament, and its standings.

use super::columns::{entrant_cell, entrant_columns, metric_columns, summary_columns};
use super::settings::{Entrant, Settings};
use super::view::View;
use crate::findings::{Cell, Findings, Standing, Table, Unit, histograms_table};
use crate::game::Metric;
use crate::stats::{Estimate, Moments};

pub(super) fn add(view: &View<'_>, out: &mut Findings) {
    let shared = || [summary(view), histograms(view), timing(view)];
    let [summary, histograms, timing] = view.extension.own_files(view).unwrap_or_else(shared);
    let own_pairs = view.extension.own_pairs(view);
    let (pairs, labels) = own_pairs.unwrap_or_else(|| (view.pair_rows(), view.settings.labels()));
    out.csv("summary.csv", summary);
    out.csv("histograms.csv", histograms);
    out.pairs_csv(&pairs, &labels);
    out.csv("timing.csv", timing);
    out.standings = Vec::from_iter((0..view.settings.entrants.len()).map(|at| standing(view, at)));
}

fn standing(view: &View<'_>, at: usize) -> Standing {
    let (entrant, tally) = (&view.settings.entrants[at], &view.totals.tally.entrants[at]);
    let metrics = view.settings.metrics.iter().enumerate();
    let means = metrics.filter_map(|(index, of)| Some((of.name.clone(), view.mean(at, index)?)));
    Standing {
        label: entrant.label.clone(),
        strategy: entrant.strategy.clone(),
        options: entrant.options.0.clone(),
        parameters: entrant.swept.clone(),
        metrics: means.collect(),
        failures: tally.failures,
        move_limits: view.extension.move_limits(tally),
        seconds_per_game: view.time(at).per_game(),
    }
}

/// A metric's [`metric_columns`], from the totals of each row. A row with no games is empty.
pub fn metric_table(metric: &Metric, totals: &[Moments]) -> Table {
    let mean = |of: &Moments| (of.count() > 0).then(|| Estimate::from(metric.sample(*of)));
    let (names, mut table) = (metric_columns(metric), Table::of(totals));
    if let [wins, _, _, _] = &names[..] {
        table = table.count(wins, |of| of.sum() as u64);
    }
    (table.estimate(&names[names.len() - 3], metric.scale().unit, mean)).into()
}

/// The columns with these names that describe entrants: `entrant`, `strategy` and options.
pub fn entrant_table(settings: &Settings, entrants: &[Entrant], names: &[String]) -> Table {
    let mut table = Table::of(entrants);
    for name in names {
        let unit = match settings.values(name) {
            values @ [_, ..] if values.iter().all(|of| of.parse::<i64>().is_ok()) => Unit::Count,
            _ => Unit::Text,
        };
        table = table.cells(name, unit, |of| Cell::Text(entrant_cell(of, name).into()));
    }
    table.into()
}

/// Every column that describes the tournament's entrants.
fn names(settings: &Settings) -> Table {
    let names = [entrant_columns(settings), vec!["entrant".to_owned()]].concat();
    entrant_table(settings, &settings.entrants, &names)
}

fn summary(view: &View<'_>) -> Table {
    let (settings, tallies) = (view.settings, &view.totals.tally.entrants);
    let mut all = Table::of(tallies)
        .count("games", |_| view.totals.deals)
        .count("failures", |tally| tally.failures);
    for (index, metric) in settings.metrics.iter().enumerate() {
        let totals = Vec::from_iter(tallies.iter().map(|tally| tally.metrics[index].moments));
        all = all.and(metric_table(metric, &totals));
    }
    for (index, name) in view.extension.details().iter().enumerate() {
        all = all.count(name, |tally| tally.detail(index).moments.sum() as u64);
    }
    let all = Table::from(all.and(names(settings)));
    let columns = summary_columns(settings, view.extension);
    let swept = Vec::from_iter(settings.entrants.iter().map(|entrant| &entrant.swept));
    Table::of(tallies)
        .and(all.select(&columns[0]))
        .and(Table::of_parameters(&swept, &columns.concat()))
        .and(all.select(&columns[1]))
        .into()
}

fn histograms(view: &View<'_>) -> Table {
    let (settings, mut histograms) = (view.settings, Vec::new());
    for (entrant, tally) in settings.entrants.iter().zip(&view.totals.tally.entrants) {
        for (metric, series) in settings.metrics.iter().zip(&tally.metrics) {
            histograms.push((&*entrant.label, &*metric.name, &series.histogram));
        }
    }
    histograms_table(&histograms)
}

fn timing(view: &View<'_>) -> Table {
    let times = Vec::from_iter((0..view.settings.entrants.len()).map(|at| view.time(at)));
    Table::of(&times)
        .and(names(view.settings))
        .count("games", |time| time.games)
        .number("seconds", Unit::Seconds, |time| time.seconds)
        .number("microseconds_per_game", Unit::Plain, |time| {
            time.per_game().map(|seconds| seconds * 1e6)
        })
        .number("games_per_second", Unit::Plain, |time| time.per_second())
        .text("clock", |time| time.clock())
        .into()
}
