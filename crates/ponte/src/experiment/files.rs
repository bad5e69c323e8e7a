//! The files that sum up a Ponte tournament.

use cardlab_lab::experiment::summary_csv::{self, SweptColumns, push_row};
use cardlab_lab::experiment::tournament::{View, metric_cells, metric_columns};
use cardlab_lab::stats::{Moments, format};

use super::details::{Scope, Standings};
use super::lead::mean_cells;
use crate::SEATS;

const SUMMARY: &str =
    "entrant,rules,follow_suit,strategy,seat,deals,games,tricks_mean,tricks_low,tricks_high,failed";

/// A row for each entrant, rule and seat. A strategy's own metrics are in the entrant's last row,
/// which covers all its games.
pub(super) fn summary(standings: &Standings<'_>) -> Vec<u8> {
    let (settings, totals) = (standings.settings, standings.view.totals);
    let swept = SweptColumns::new(settings.entrants.iter().map(|entrant| &entrant.swept));
    let own = || settings.metrics.iter().enumerate().skip(Scope::ALL.len());
    let first: Vec<String> = SUMMARY.split(',').map(str::to_owned).collect();
    let last: Vec<String> = own()
        .flat_map(|(_, metric)| metric_columns(metric))
        .collect();
    let follows_suit = u8::from(settings.values("follow-suit") == ["yes"]);
    let mut file = Vec::new();
    push_row(&mut file, swept.header(&first, &last));
    for (place, entrant) in settings.entrants.iter().enumerate() {
        let seats = match standings.rotates() {
            true => (0..SEATS).map(Some).chain([None]).collect(),
            false => vec![Some(place)],
        };
        let scopes = standings.scopes().into_iter();
        let mut rows = scopes
            .flat_map(|scope| seats.iter().map(move |&seat| (scope, seat)))
            .peekable();
        while let Some((scope, seat)) = rows.next() {
            let games = totals.deals * standings.games_per_deal(scope, seat);
            let mut row = vec![
                entrant.label.clone(),
                scope.name().to_owned(),
                follows_suit.to_string(),
                entrant.strategy.clone(),
                seat.map_or("all".to_owned(), |seat| seat.to_string()),
                totals.deals.to_string(),
                games.to_string(),
            ];
            row.extend(mean_cells(&standings.mean(place, scope, seat)));
            row.push(standings.failed(place, scope, seat).to_string());
            row.extend(swept.cells(&entrant.swept));
            for (index, metric) in own() {
                let counted = totals.tally.entrants[place].metrics[index].moments;
                row.extend(metric_cells(
                    metric,
                    rows.peek().map_or(counted, |_| Moments::default()),
                ));
            }
            push_row(&mut file, row);
        }
    }
    file
}

pub(super) fn histograms(standings: &Standings<'_>) -> Vec<u8> {
    let mut rows = Vec::new();
    for (place, entrant) in standings.settings.entrants.iter().enumerate() {
        for &variant in &standings.variants {
            let counts = standings.distribution(place, variant).into_iter();
            rows.extend(counts.enumerate().map(|(tricks, games)| {
                let cells: [&dyn ToString; 5] =
                    [&entrant.label, &variant, &entrant.strategy, &tricks, &games];
                cells.map(ToString::to_string).to_vec()
            }));
        }
    }
    summary_csv::file("entrant,rules,strategy,tricks,games", rows)
}

pub(super) fn timing(view: &View<'_>) -> Vec<u8> {
    let rows = view
        .settings
        .entrants
        .iter()
        .enumerate()
        .map(|(place, entrant)| {
            let time = view.time(place);
            vec![
                entrant.label.clone(),
                entrant.strategy.clone(),
                time.games.to_string(),
                format::fraction(time.seconds),
                format::fraction(time.per_game().unwrap_or(0.0) * 1e6),
                time.clock().to_owned(),
            ]
        });
    summary_csv::file(
        "entrant,strategy,games,seconds,microseconds_per_game,clock",
        rows,
    )
}
