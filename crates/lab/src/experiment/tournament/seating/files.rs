//! The files that sum up such a tournament.

use super::detail::{Detail, Scope};
use super::figures::SeatFigures;
use super::rows::{option_cell, option_columns};
use super::schedule::Schedule;
use crate::experiment::command::texts;
use crate::experiment::tournament::{TournamentSettings, metric_columns, metric_table};
use crate::findings::{Cell, Table, Unit};
use crate::game::Description;

/// The columns that `summary.csv` starts with, unless the game names its own.
pub(crate) fn summary_columns(settings: &TournamentSettings, schedule: &Schedule) -> Vec<String> {
    let metrics = (0..schedule.layout.metrics).map(|at| &settings.metrics[schedule.run_metric(at)]);
    let mut columns = [texts(["entrant"]), option_columns(settings, schedule)].concat();
    columns.extend(texts(["strategy", "seat", "deals", "games"]));
    [
        columns,
        metrics.flat_map(metric_columns).collect(),
        texts(["failed"]),
    ]
    .concat()
}

impl SeatFigures<'_> {
    /// Every column that `summary.csv` may have, and the entrant of each row. There is a row for
    /// each entrant, variant and seat. A strategy's own metrics are in the entrant's last row, which
    /// covers all its games.
    pub(crate) fn summary(self, game: Option<&Description>) -> (Table, Vec<usize>) {
        let (board, schedule, settings) = (self.board, self.schedule, self.board.settings);
        let (entrants, deals, mut rows) = (&settings.entrants, board.totals.deals, Vec::new());
        let scopes = schedule.played.len() + usize::from(schedule.played.len() > 1);
        for at in 0..entrants.len() {
            let seats = match schedule.rotates {
                true => (0..schedule.layout.seats).map(Some).chain([None]).collect(),
                false => vec![Some(at % schedule.entrants)],
            };
            for scope in schedule.scopes().take(scopes) {
                rows.extend(seats.iter().map(|&seat| (at, scope, seat)));
            }
        }
        let mut table = Table::of(&rows)
            .text("entrant", |&(at, ..)| &entrants[at].label)
            .text("strategy", |&(at, ..)| &entrants[at].strategy)
            .text("seat", |(.., seat)| {
                seat.map_or("all".to_owned(), |seat| seat.to_string())
            })
            .count("deals", |_| deals)
            .count("games", |&(_, scope, seat)| {
                deals * schedule.games_per_deal(scope, seat)
            })
            .count("failed", |&(at, scope, seat)| self.failed(at, scope, seat));
        if let Some(option) = &schedule.seating.variant_option {
            table = table.text(option, |&(_, scope, _)| self.scope_name(scope));
        }
        let names = settings.options.iter().map(|option| &option.name);
        for column in names.flat_map(|name| [name.clone(), name.replace('-', "_")]) {
            let cell = |at: usize| option_cell(settings, game, &entrants[at], &column);
            table = table.cells(&column, cell(0).1, |&(at, ..)| Cell::Text(cell(at).0));
        }
        for metric in 0..schedule.layout.metrics {
            let totals = rows.iter().map(|&(at, scope, seat)| {
                (
                    self.totals(at, metric, scope, seat),
                    schedule.games_per_deal(scope, seat),
                )
            });
            table = table.and(metric_table(
                &self.metric(metric, 1),
                &Vec::from_iter(totals),
            ));
        }
        for (index, metric) in settings
            .metrics
            .iter()
            .enumerate()
            .filter(|(_, metric)| metric.is_from_strategy)
        {
            let mut totals = vec![(Default::default(), metric.games); rows.len()];
            let by_entrant = totals.chunks_mut(rows.len() / entrants.len());
            for (rows, tally) in by_entrant.zip(&board.totals.tally.entrants) {
                rows[rows.len() - 1].0 = tally.metrics[index].moments;
            }
            table = table.and(metric_table(metric, &totals));
        }
        (table.into(), rows.iter().map(|&(at, ..)| at).collect())
    }

    fn scope_name(self, scope: Scope) -> String {
        let variants = &self.schedule.seating.variants;
        match scope {
            Scope::Only(variant) => variants[variant].name.clone(),
            Scope::All if variants.len() == 2 => "both".to_owned(),
            Scope::All => "all".to_owned(),
        }
    }

    /// An entrant's scored games by their value of the first metric, if that has a histogram.
    pub(super) fn distribution(self, entrant: usize, variant: usize) -> Vec<(u64, u64)> {
        let Some(end) = self.schedule.seating.histogram_end else {
            return Vec::new();
        };
        let histogram = self.series(entrant, Detail::Histogram(variant)).histogram;
        let listed = (0..=end).map(|value| (value, histogram.count_of(value)));
        listed
            .chain(histogram.iter().filter(|&(value, _)| value > end))
            .collect()
    }

    pub(crate) fn histograms(self) -> Table {
        let (settings, mut rows) = (self.board.settings, Vec::new());
        for (at, entrant) in settings.entrants.iter().enumerate() {
            for &variant in &self.schedule.played {
                let bars = self.distribution(at, variant).into_iter();
                rows.extend(bars.map(|bar| (entrant, Scope::Only(variant), bar)));
            }
        }
        let mut table = Table::of(&rows).text("entrant", |(entrant, ..)| &entrant.label);
        if let Some(option) = &self.schedule.seating.variant_option {
            table = table.text(option, |&(_, scope, _)| self.scope_name(scope));
        }
        (table.text("strategy", |(entrant, ..)| &entrant.strategy))
            .count(&settings.metrics[0].name, |&(.., (value, _))| value)
            .count("games", |&(.., (_, games))| games)
            .into()
    }

    pub(crate) fn timing(self) -> Table {
        let entrants = self.board.settings.entrants.iter().enumerate();
        let rows = Vec::from_iter(entrants.map(|(at, entrant)| (entrant, self.board.time(at))));
        Table::of(&rows)
            .text("entrant", |(entrant, _)| &entrant.label)
            .text("strategy", |(entrant, _)| &entrant.strategy)
            .count("games", |(_, time)| time.games)
            .number("seconds", Unit::Seconds, |(_, time)| time.seconds)
            .number("microseconds_per_game", Unit::Plain, |(_, time)| {
                time.per_game().unwrap_or(0.0) * 1e6
            })
            .text("clock", |(_, time)| time.clock())
            .into()
    }
}
