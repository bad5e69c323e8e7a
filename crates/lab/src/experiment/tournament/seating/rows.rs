//! `games.csv`, with a row for each game and a column for each seat.

use std::ops::Range;

use cardlab_core::catalog::Domain;

use super::detail::Scope;
use super::schedule::{Fixture, Schedule};
use crate::experiment::results::RowLayout;
use crate::experiment::tournament::{Entrant, TournamentSettings};
use crate::findings::Unit;
use crate::game::{Description, Role, Scores, SeatPlan};
use crate::runner::Deal;
use crate::runner::cells::{push_number, push_number_cell, push_text};

/// The variants' option and then the swept ones, which tell the rows of a deal apart.
pub(super) fn option_columns(settings: &TournamentSettings, schedule: &Schedule) -> Vec<String> {
    let swept = settings
        .with_role(Role::Swept)
        .map(|option| option.name.clone());
    Vec::from_iter(schedule.seating.variant_option.iter().cloned().chain(swept))
}

/// The cell of the option that `column` names. A column such as `follow_suit`, for the flag
/// `follow-suit`, holds 1 or 0.
pub(super) fn option_cell(
    settings: &TournamentSettings,
    game: Option<&Description>,
    entrant: &Entrant,
    column: &str,
) -> (String, Unit) {
    let (options, name) = (
        settings.all_options(&entrant.options),
        column.replace('_', "-"),
    );
    let option = game.and_then(|game| game.option(&name)?.parameter.as_ref());
    match option.filter(|parameter| *parameter.domain() == Domain::Flag && name != column) {
        Some(_) => (u8::from(options.flag(&name)).to_string(), Unit::Flag),
        None => {
            let text = options
                .text(column)
                .or(options.text(&name))
                .unwrap_or_default();
            (
                text.to_owned(),
                text.parse::<i64>().map_or(Unit::Text, |_| Unit::Count),
            )
        }
    }
}

pub(crate) fn row_columns(
    settings: &TournamentSettings,
    schedule: &Schedule,
    game: Option<&Description>,
    has_deck: bool,
) -> Vec<String> {
    let for_seats =
        |name: &str| Vec::from_iter((0..schedule.layout.seats).map(|at| format!("{name}{at}")));
    let mut columns = game
        .and_then(|game| game.row_columns.clone())
        .unwrap_or_else(|| {
            let mut columns = vec!["seed".to_owned()];
            columns.extend(option_columns(settings, schedule));
            columns.extend(for_seats("player"));
            for metric in 0..schedule.layout.metrics {
                columns.extend(for_seats(
                    &settings.metrics[schedule.run_metric(metric)].name,
                ));
            }
            [columns, vec!["end".to_owned(), "deck".to_owned()]].concat()
        });
    if settings.legacy.has_short_rows {
        columns.truncate(columns.iter().take_while(|&name| name != "deck").count() + 1);
    }
    columns.retain(|name| has_deck || name != "deck");
    let own = settings
        .metrics
        .iter()
        .filter(|metric| metric.is_from_strategy);
    columns.extend(own.map(|metric| metric.name.clone()));
    columns
}

/// A part of a row.
enum Part {
    Seed,
    /// Left out for a deal that has no name.
    Deck,
    End,
    Variant,
    /// The same in every row of a table.
    Text(String),
    Player(usize),
    /// A seat's value of one of the game's metrics.
    Score(usize, usize),
    /// A metric of the strategies, by its number in the run.
    Counted(usize),
}

impl Part {
    /// `None` for the column of an option.
    fn of(column: &str, settings: &TournamentSettings, schedule: &Schedule) -> Option<Part> {
        let seat_after = |name: &str| {
            (0..schedule.layout.seats)
                .find(|seat| column.strip_prefix(name) == Some(&seat.to_string()))
        };
        let score = |metric| {
            let seat = seat_after(&settings.metrics[schedule.run_metric(metric)].name);
            Some(Part::Score(
                seat.or(seat_after("seat").filter(|_| metric == 0))?,
                metric,
            ))
        };
        let counted = settings.metric_index(column);
        match (
            column,
            counted.filter(|&at| settings.metrics[at].is_from_strategy),
        ) {
            (_, Some(metric)) => Some(Part::Counted(metric)),
            ("seed", _) => Some(Part::Seed),
            ("deck", _) => Some(Part::Deck),
            ("end", _) => Some(Part::End),
            _ if schedule.seating.variant_option.as_deref() == Some(column) => Some(Part::Variant),
            _ => (seat_after("player").map(Part::Player))
                .or((0..schedule.layout.metrics).find_map(score)),
        }
    }
}

/// How one table's rows are written.
pub(crate) struct RowFormat {
    parts: Vec<Part>,
    /// The cell of each of the table's strategies.
    players: Vec<Vec<u8>>,
}

impl RowFormat {
    /// `entrant` is any of those at the table.
    pub(crate) fn new(
        settings: &TournamentSettings,
        schedule: &Schedule,
        game: Option<&Description>,
        (entrant, seats): (&Entrant, &[SeatPlan]),
    ) -> RowFormat {
        let part = |column: &String| {
            Part::of(column, settings, schedule)
                .unwrap_or_else(|| Part::Text(option_cell(settings, game, entrant, column).0))
        };
        let cell = |seat: &SeatPlan| {
            let mut cell = Vec::new();
            push_text(&mut cell, &seat.spec.to_string());
            cell
        };
        RowFormat {
            parts: Vec::from_iter(row_columns(settings, schedule, game, true).iter().map(part)),
            players: seats.iter().map(cell).collect(),
        }
    }

    pub(crate) fn push(
        &self,
        rows: &mut Vec<u8>,
        schedule: &Schedule,
        deal: &Deal<'_>,
        scores: &Scores,
    ) {
        for (fixture, game) in schedule.fixtures.iter().zip(&scores.games) {
            for part in &self.parts {
                match *part {
                    Part::Seed => deal
                        .seed()
                        .into_iter()
                        .for_each(|seed| push_number(rows, seed)),
                    Part::Deck => match deal.name() {
                        Some(name) => push_text(rows, name),
                        None => continue,
                    },
                    Part::End => rows.extend_from_slice(game.end.name().as_bytes()),
                    Part::Variant => {
                        push_text(rows, &schedule.seating.variants[fixture.variant].name)
                    }
                    Part::Text(ref text) => push_text(rows, text),
                    Part::Player(seat) => {
                        rows.extend_from_slice(&self.players[fixture.players[seat]])
                    }
                    Part::Score(seat, metric) => {
                        push_number_cell(rows, game.score(seat, metric));
                        continue;
                    }
                    // The sum over the scored seats whose strategies have the metric.
                    Part::Counted(metric) => {
                        let count = |(seat, place): (usize, usize)| {
                            let name = &scores.metrics[metric].name;
                            let found = game.counts[seat].iter().find(|(known, _)| known == name);
                            scores.of_seat(place)[metric].map(|_| found.map_or(0, |&(_, sum)| sum))
                        };
                        if let Some(sum) = fixture
                            .scored()
                            .filter_map(count)
                            .reduce(i64::saturating_add)
                        {
                            push_number(rows, sum);
                        }
                    }
                }
                rows.push(b',');
            }
            rows.pop();
            rows.push(b'\n');
        }
    }
}

impl Schedule {
    /// An entrant's value of a metric is in its seat's column, in every game in which it is scored.
    pub(crate) fn adapt_row_layout<'a>(
        &'a self,
        settings: &'a TournamentSettings,
        game: Option<&Description>,
        layout: &mut RowLayout<'a>,
    ) {
        let (tables, columns): (Vec<Range<usize>>, _) =
            (settings.tables(), row_columns(settings, self, game, true));
        let parts = Vec::from_iter(columns.iter().map(|name| Part::of(name, settings, self)));
        layout.rows_per_deal = tables.len() * self.fixtures.len();
        layout.metrics.retain(|name| {
            let metric = settings.metric_index(name).map(|at| &settings.metrics[at]);
            metric.is_some_and(|metric| {
                metric.games > 0 && (self.rotates || !metric.is_from_strategy)
            })
        });
        layout.cells = Box::new(move |entrant, name| {
            let (table, place) = (entrant / self.entrants, entrant % self.entrants);
            let wanted = settings.metric_index(name);
            let cell = |(row, fixture): (usize, &Fixture)| {
                let (own_seat, _) = fixture.scored().find(|&(_, scored)| scored == place)?;
                let of_variant = (self.variant(fixture.variant))
                    .map(|_| self.first_metric(Scope::Only(fixture.variant)));
                let holds_it = |part: &Option<Part>| match *part {
                    Some(Part::Score(seat, metric)) if seat == own_seat => {
                        wanted == Some(self.run_metric(metric))
                            || (metric == 0 && wanted == of_variant)
                    }
                    Some(Part::Counted(metric)) => wanted == Some(metric),
                    _ => false,
                };
                let column = &columns[parts.iter().position(holds_it)?];
                Some((table * self.fixtures.len() + row, column.clone()))
            };
            self.fixtures.iter().enumerate().filter_map(cell).collect()
        });
    }
}
