//! The columns of `games.csv` and `summary.csv`, and the writing of a row.

use std::collections::HashSet;
use std::ops::Range;

use cardlab_core::catalog::StrategyError;

use super::seating::{self, Schedule};
use super::settings::{Entrant, TournamentSettings};
use crate::findings::Unit;
use crate::game::{Description, Metric, Role};
use crate::runner::Deal;
use crate::runner::cells::{push_number, push_number_cell, push_text};

/// The columns that say who an entrant is: the swept options, the strategy, the passive options.
pub(super) fn entrant_columns(settings: &TournamentSettings) -> Vec<String> {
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

/// `has_deck` says whether the deals have names, without which a game with seats has no `deck`.
pub(super) fn row_columns(
    settings: &TournamentSettings,
    game: Option<&Description>,
    has_deck: bool,
) -> Vec<String> {
    if let Some(schedule) = Schedule::of(settings) {
        return seating::row_columns(settings, &schedule, game, has_deck);
    }
    let mut columns = game
        .and_then(|game| game.row_columns.clone())
        .unwrap_or_else(|| {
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
        let later = settings.metrics.iter().filter(is_new);
        let later = Vec::from_iter(later.map(|metric| metric.name.clone()));
        columns.push("entrant".to_owned());
        columns.extend(later);
    }
    columns
}

/// The unit of a column of the per-deal CSV.
pub(crate) fn row_unit(settings: &TournamentSettings, column: &str) -> Unit {
    let is_of_seat = |metric: &Metric| {
        let seat = column.strip_prefix(&metric.name).map(str::parse::<u8>);
        settings.seating.is_some() && matches!(seat, Some(Ok(_)))
    };
    let metric = (settings.metrics.iter()).find(|it| it.name == column || is_of_seat(it));
    match metric {
        _ if column == "seed" => Unit::Seed,
        _ if !settings.values(column).is_empty() => Unit::Parameter,
        Some(metric) if metric.is_rate => Unit::Flag,
        Some(_) => Unit::Count,
        None => Unit::Text,
    }
}

/// The columns of `summary.csv` before the swept parameters, and those after them.
pub(super) fn summary_columns(
    settings: &TournamentSettings,
    game: Option<&Description>,
) -> [Vec<String>; 2] {
    let (chosen, schedule) = (
        game.and_then(|game| game.summary_columns.clone()),
        Schedule::of(settings),
    );
    let first = chosen.unwrap_or_else(|| match &schedule {
        Some(schedule) => seating::summary_columns(settings, schedule),
        None => {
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
        }
    });
    // The metrics of single variants have rows, and so no columns.
    let variants = settings
        .seating
        .as_ref()
        .map_or(0, |seating| seating.variants.len());
    let metrics = settings
        .metrics
        .iter()
        .take(1)
        .chain(&settings.metrics[1 + variants..]);
    let is_new =
        |metric: &&Metric| metric.is_from_strategy || !first.contains(&metric_columns(metric)[0]);
    let rank = settings.ranking.map(|_| "rank".to_owned());
    let last = metrics
        .filter(is_new)
        .flat_map(metric_columns)
        .chain(rank)
        .collect();
    [first, last]
}

/// Refuses a metric or an option whose column the files have already.
pub(super) fn check_names(
    settings: &TournamentSettings,
    game: &Description,
) -> Result<(), StrategyError> {
    let (rows, summary) = (
        row_columns(settings, Some(game), true),
        summary_columns(settings, Some(game)),
    );
    let metrics = settings.metrics.iter().map(|metric| metric.name.clone());
    for columns in [rows, metrics.collect(), summary.concat()] {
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
    pub(super) fn new(
        settings: &TournamentSettings,
        columns: &[String],
        entrant: &Entrant,
    ) -> RowTemplate {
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
                Part::Seed => {
                    if let Some(seed) = deal.seed() {
                        push_number(rows, seed);
                    }
                }
                Part::Deck => {
                    if let Some(name) = deal.name() {
                        push_text(rows, name);
                    }
                }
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
