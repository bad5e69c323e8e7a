//! The files that sum up a Ponte tournament.

use super::{Roster, Scope, Standings, lead, mean_cells};
use crate::ponte::{SEATS, Variant};
use crate::runner::Totals;
use crate::stats::{self, format};
use crate::studies::sheet::{self, SweptColumns};

const SUMMARY: &str =
    "entrant,rules,follow_suit,strategy,seat,deals,games,tricks_mean,tricks_low,tricks_high,failed";

pub(super) fn files(roster: &Roster, totals: &Totals<Standings>) -> Vec<(&'static str, Vec<u8>)> {
    let mut labels = roster.labels();
    let mut pairs = totals.tally.pair_rows();
    pairs.extend(lead::pair_rows(&totals.tally.seats(), labels.len()));
    labels.extend(Variant::ALL.map(|variant| variant.to_string()));
    vec![
        ("summary.csv", summary(roster, totals)),
        ("histograms.csv", histograms(roster, &totals.tally)),
        ("pairs.csv", stats::pairs_csv(&pairs, &labels)),
        ("timing.csv", timing(roster, totals)),
    ]
}

fn summary(roster: &Roster, totals: &Totals<Standings>) -> Vec<u8> {
    let swept = SweptColumns::new(roster.entrants.iter().map(|entrant| &entrant.swept));
    let mut file = Vec::new();
    sheet::push_row(&mut file, swept.header(SUMMARY.split(',')));
    for (place, entrant) in roster.entrants.iter().enumerate() {
        let seats = match roster.fixed_seats {
            true => vec![Some(place)],
            false => (0..SEATS).map(Some).chain([None]).collect(),
        };
        for scope in Scope::ALL {
            for &seat in &seats {
                let games = totals.deals * totals.tally.games_per_deal(scope, seat);
                let mut row = vec![
                    entrant.label.clone(),
                    scope.name().to_owned(),
                    u8::from(roster.follow_suit).to_string(),
                    entrant.strategy.clone(),
                    seat.map_or("all".to_owned(), |seat| seat.to_string()),
                    totals.deals.to_string(),
                    games.to_string(),
                ];
                row.extend(mean_cells(&totals.tally.mean(place, scope, seat)));
                row.push(totals.tally.failed(place, scope, seat).to_string());
                row.extend(swept.cells(&entrant.swept));
                sheet::push_row(&mut file, row);
            }
        }
    }
    file
}

fn histograms(roster: &Roster, standings: &Standings) -> Vec<u8> {
    let mut rows = Vec::new();
    for (place, entrant) in roster.entrants.iter().enumerate() {
        for variant in Variant::ALL {
            let counts = standings.distribution(place, variant).into_iter();
            rows.extend(counts.enumerate().map(|(tricks, games)| {
                let cells: [&dyn ToString; 5] =
                    [&entrant.label, &variant, &entrant.strategy, &tricks, &games];
                cells.map(ToString::to_string).to_vec()
            }));
        }
    }
    sheet::file("entrant,rules,strategy,tricks,games", rows)
}

impl Roster {
    /// An entrant's time for each seat that it filled, alone or as one of three.
    pub(crate) fn seconds_per_game(&self, totals: &Totals<Standings>, place: usize) -> f64 {
        let time = totals.timing.entrant_time(place, place);
        time.as_secs_f64() / seats_filled(totals).max(1) as f64
    }
}

fn seats_filled(totals: &Totals<Standings>) -> u64 {
    totals.deals * totals.tally.seats_per_deal()
}

fn timing(roster: &Roster, totals: &Totals<Standings>) -> Vec<u8> {
    let games = seats_filled(totals);
    let rows = roster.entrants.iter().enumerate().map(|(place, entrant)| {
        let per_game = roster.seconds_per_game(totals, place);
        let waited = totals.timing.wall_time(place);
        vec![
            entrant.label.clone(),
            entrant.strategy.clone(),
            games.to_string(),
            format::fraction(per_game * games as f64),
            format::fraction(per_game * 1e6),
            waited.map_or("cpu", |_| "wall").to_owned(),
        ]
    });
    let header = "entrant,strategy,games,seconds,microseconds_per_game,clock";
    sheet::file(header, rows)
}
