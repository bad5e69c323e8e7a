//! The CSV files that sum up a tournament, and its standings.

use super::columns::{entrant_cell, entrant_columns, metric_columns, summary_columns};
use super::scoreboard::Scoreboard;
use super::seating::SeatFigures;
use super::settings::{Entrant, TournamentSettings};
use crate::findings::{Cell, Findings, Standing, Table, Unit, histograms_table};
use crate::game::{Description, Metric};
use crate::stats::{Estimate, Moments};

pub(super) fn add(board: &Scoreboard<'_>, game: Option<&Description>, out: &mut Findings) {
    let (seated, entrants) = (board.seat_figures(), 0..board.settings.entrants.len());
    let (columns, rows) = match seated {
        Some(seated) => seated.summary(game),
        None => (summary_figures(board), entrants.clone().collect()),
    };
    let (pairs, labels) = match seated {
        Some(seated) => seated.pair_rows(),
        None => (board.pair_rows(), board.settings.labels()),
    };
    out.csv("summary.csv", summary(board, game, columns, &rows));
    out.csv(
        "histograms.csv",
        seated.map_or_else(|| histograms(board), SeatFigures::histograms),
    );
    out.pairs_csv(&pairs, &labels);
    out.csv(
        "timing.csv",
        seated.map_or_else(|| timing(board), SeatFigures::timing),
    );
    out.standings = entrants.map(|at| standing(board, at)).collect();
}

fn standing(board: &Scoreboard<'_>, at: usize) -> Standing {
    let (entrant, tally) = (
        &board.settings.entrants[at],
        &board.totals.tally.entrants[at],
    );
    let metrics = board.settings.metrics.iter().enumerate();
    let means =
        metrics.filter_map(|(index, metric)| Some((metric.name.clone(), board.mean(at, index)?)));
    Standing {
        label: entrant.label.clone(),
        strategy: entrant.strategy.clone(),
        options: entrant.options.0.clone(),
        parameters: entrant.swept.clone(),
        metrics: means.collect(),
        failures: tally.failures,
        move_limits: board.settings.move_limits(tally),
        seconds_per_game: board.time(at).per_game(),
    }
}

/// A metric's [`metric_columns`], from each row's totals and the games that a deal adds up there.
/// A row with no games is empty.
pub fn metric_table(metric: &Metric, rows: &[(Moments, u64)]) -> Table {
    let mean = |&(totals, games): &(Moments, u64)| {
        let metric = Metric {
            games,
            ..metric.clone()
        };
        (totals.count() > 0).then(|| Estimate::from(metric.sample(totals)))
    };
    let (names, mut table) = (metric_columns(metric), Table::of(rows));
    if let [wins, _, _, _] = &names[..] {
        table = table.count(wins, |(totals, _)| totals.sum() as u64);
    }
    (table.estimate(&names[names.len() - 3], metric.scale().unit, mean)).into()
}

/// The columns with these names that describe entrants: `entrant`, `strategy` and options.
pub fn entrant_table(
    settings: &TournamentSettings,
    entrants: &[Entrant],
    names: &[String],
) -> Table {
    let mut table = Table::of(entrants);
    for name in names {
        let unit = match settings.values(name) {
            values @ [_, ..] if values.iter().all(|value| value.parse::<i64>().is_ok()) => {
                Unit::Count
            }
            _ => Unit::Text,
        };
        table = table.cells(name, unit, |entrant| {
            Cell::Text(entrant_cell(entrant, name).into())
        });
    }
    table.into()
}

/// Every column that describes the tournament's entrants.
fn names(settings: &TournamentSettings) -> Table {
    let names = [entrant_columns(settings), vec!["entrant".to_owned()]].concat();
    entrant_table(settings, &settings.entrants, &names)
}

/// Every column that `summary.csv` may have, in a game without seating.
fn summary_figures(board: &Scoreboard<'_>) -> Table {
    let (settings, tallies) = (board.settings, &board.totals.tally.entrants);
    let mut all = Table::of(tallies)
        .count("games", |_| board.totals.deals)
        .count("failures", |tally| tally.failures)
        .count("move_limits", |tally| settings.move_limits(tally));
    for (index, metric) in settings.metrics.iter().enumerate() {
        let totals = tallies
            .iter()
            .map(|tally| (tally.metrics[index].moments, metric.games));
        all = all.and(metric_table(metric, &Vec::from_iter(totals)));
    }
    all.and(names(settings)).into()
}

/// `rows` has the entrant of each row of `figures`.
fn summary(
    board: &Scoreboard<'_>,
    game: Option<&Description>,
    figures: Table,
    rows: &[usize],
) -> Table {
    let (columns, ranks) = (summary_columns(board.settings, game), board.ranks());
    let all = Table::from(Table::of(rows).and(figures).count("rank", |&at| ranks[at]));
    let swept = Vec::from_iter(rows.iter().map(|&at| &board.settings.entrants[at].swept));
    Table::of(rows)
        .and(all.select(&columns[0]))
        .and(Table::of_parameters(&swept, &columns.concat()))
        .and(all.select(&columns[1]))
        .into()
}

fn histograms(board: &Scoreboard<'_>) -> Table {
    let (settings, mut histograms) = (board.settings, Vec::new());
    for (entrant, tally) in settings.entrants.iter().zip(&board.totals.tally.entrants) {
        for (metric, series) in settings.metrics.iter().zip(&tally.metrics) {
            histograms.push((&*entrant.label, &*metric.name, &series.histogram));
        }
    }
    histograms_table(&histograms)
}

fn timing(board: &Scoreboard<'_>) -> Table {
    let times = Vec::from_iter((0..board.settings.entrants.len()).map(|at| board.time(at)));
    Table::of(&times)
        .and(names(board.settings))
        .count("games", |time| time.games)
        .number("seconds", Unit::Seconds, |time| time.seconds)
        .number("microseconds_per_game", Unit::Plain, |time| {
            time.per_game().map(|seconds| seconds * 1e6)
        })
        .number("games_per_second", Unit::Plain, |time| time.per_second())
        .text("clock", |time| time.clock())
        .into()
}
