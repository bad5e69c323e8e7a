//! The files that sum up a Ponte tournament.

use cardlab_lab::experiment::tournament::{View, metric_columns, metric_table};
use cardlab_lab::findings::{Cell, Table, Unit};
use cardlab_lab::stats::{Estimate, Moments};

use super::details::{Scope, Standings};
use crate::SEATS;

/// A row for each entrant, rule and seat. A strategy's own metrics are in the entrant's last row,
/// which covers all its games.
pub(super) fn summary(standings: &Standings<'_>) -> Table {
    let (settings, totals) = (standings.settings, standings.view.totals);
    let (entrants, mut rows) = (&settings.entrants, Vec::new());
    for place in 0..entrants.len() {
        let seats = match standings.rotates() {
            true => (0..SEATS).map(Some).chain([None]).collect(),
            false => vec![Some(place)],
        };
        for scope in standings.scopes() {
            rows.extend(seats.iter().map(|&seat| (place, scope, seat)));
        }
    }
    let follows_suit = u64::from(settings.values("follow-suit") == ["yes"]);
    let first: Table = Table::of(&rows)
        .text("entrant", |&(at, ..)| &entrants[at].label)
        .text("rules", |(_, scope, _)| scope.name())
        .cells("follow_suit", Unit::Flag, |_| Cell::Count(follows_suit))
        .text("strategy", |&(at, ..)| &entrants[at].strategy)
        .text("seat", |(.., seat)| {
            seat.map_or("all".to_owned(), |seat| seat.to_string())
        })
        .count("deals", |_| totals.deals)
        .count("games", |&(_, scope, seat)| {
            totals.deals * standings.games_per_deal(scope, seat)
        })
        .estimate("tricks_mean", Unit::Plain, |&(at, scope, seat)| {
            Estimate::from(standings.mean(at, scope, seat))
        })
        .count("failed", |&(at, scope, seat)| {
            standings.failed(at, scope, seat) as u64
        })
        .into();
    let own = || settings.metrics.iter().enumerate().skip(Scope::ALL.len());
    let mut taken = Vec::from_iter(first.csv_header().into_iter().map(|(name, _)| name));
    taken.extend(own().flat_map(|(_, metric)| metric_columns(metric)));
    let swept = Vec::from_iter(rows.iter().map(|&(at, ..)| &entrants[at].swept));
    let mut table = (Table::of(&rows).and(first)).and(Table::of_parameters(&swept, &taken));
    for (index, metric) in own() {
        let mut counted = vec![Moments::default(); rows.len()];
        let by_entrant = counted.chunks_mut(rows.len() / entrants.len());
        for (rows, tally) in by_entrant.zip(&totals.tally.entrants) {
            rows[rows.len() - 1] = tally.metrics[index].moments;
        }
        table = table.and(metric_table(metric, &counted));
    }
    table.into()
}

pub(super) fn histograms(standings: &Standings<'_>) -> Table {
    let mut rows = Vec::new();
    for (place, entrant) in standings.settings.entrants.iter().enumerate() {
        for &variant in &standings.variants {
            let bars = (0..).zip(standings.distribution(place, variant));
            rows.extend(bars.map(|bar: (u64, u64)| (entrant, variant, bar)));
        }
    }
    Table::of(&rows)
        .text("entrant", |(entrant, ..)| &entrant.label)
        .text("rules", |(_, variant, _)| variant)
        .text("strategy", |(entrant, ..)| &entrant.strategy)
        .count("tricks", |&(.., (tricks, _))| tricks)
        .count("games", |&(.., (_, games))| games)
        .into()
}

pub(super) fn timing(view: &View<'_>) -> Table {
    let entrants = view.settings.entrants.iter().enumerate();
    let rows = Vec::from_iter(entrants.map(|(place, entrant)| (entrant, view.time(place))));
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
