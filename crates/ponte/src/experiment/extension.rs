//! Ponte's own flags, seats and columns in a tournament.

use cardlab_core::catalog::{Attachments, StrategyError};
use cardlab_lab::experiment::command::{flag, flag_unless, join_list};
use cardlab_lab::experiment::kind::RowLayout;
use cardlab_lab::experiment::tournament::{
    Entrant, EntrantTally, Extension, OptionLists, Setting, Settings, View,
};
use cardlab_lab::findings::{Findings, Table};
use cardlab_lab::game::Game;
use cardlab_lab::stats::PairRow;

use super::details::{Scope, Standings};
use super::game::Ponte;
use super::lead::{self, SEAT_COLUMNS};
use super::seating::{Seating, has_fixed_seats, parse_tricks, variants};
use super::{files, report};
use crate::{SEATS, Sight, Variant};

const HEADER: &str =
    "seed,rules,follow_suit,player0,player1,player2,player3,seat0,seat1,seat2,seat3,end";
/// A deal takes `8 n (n - 1)` games between `n` strategies: here about 8,000.
const MAX_STRATEGIES: usize = 32;

/// The values of an option as results spell them.
fn spelt(name: &str, values: &[String]) -> Result<Vec<String>, String> {
    let typed = values.join(",");
    let one = match name {
        "rules" => {
            let parsed: Result<Vec<Variant>, _> = values.iter().map(|name| name.parse()).collect();
            let parsed = parsed.map_err(|error| error.to_string())?;
            let played = Variant::ALL
                .into_iter()
                .filter(|variant| parsed.contains(variant));
            return Ok(played.map(|variant| variant.to_string()).collect());
        }
        "follow-suit" => (if cardlab_core::text::yes_or_no(&typed)? {
            "yes"
        } else {
            "no"
        })
        .to_owned(),
        "tricks" => parse_tricks(&typed)?.to_string(),
        "sight" => typed
            .parse::<Sight>()
            .map_err(|error| error.to_string())?
            .to_string(),
        "seats" if values.len() != SEATS => {
            let example = "search,cheap,cheap,cheap";
            return Err(format!(
                "name four strategies, not {}, as in {example}",
                values.len()
            ));
        }
        _ => return Ok(values.to_vec()),
    };
    Ok(vec![one])
}

/// Labels each entrant with its seat, and records the strategies under `--seats`.
fn fix_seats(settings: &mut Settings) -> Result<(), String> {
    if settings.entrants.len() != SEATS {
        return Err("--seats takes one strategy a seat; give each key one value".to_owned());
    }
    for (seat, entrant) in settings.entrants.iter_mut().enumerate() {
        entrant.label = format!("seat{seat} {}", entrant.strategy);
        entrant.options.set("seat", seat);
    }
    let strategies: Vec<String> = settings
        .entrants
        .iter()
        .map(|of| of.strategy.clone())
        .collect();
    let option = settings
        .options
        .iter_mut()
        .filter(|option| option.name == "seats");
    option.for_each(|option| option.values.clone_from(&strategies));
    settings.strategies.clear();
    Ok(())
}

/// Sets how many games each metric adds up, when an entrant meets this many rivals.
fn count_games(settings: &mut Settings, rivals: usize) {
    let scored = if has_fixed_seats(settings) {
        1
    } else {
        (SEATS * rivals) as u64
    };
    let played = variants(settings);
    for scope in Scope::ALL {
        let metric = &mut settings.metrics[scope.metric()];
        metric.games = scope.covers(&played) * scored;
        metric.is_minor = scope != Scope::Both && played.len() == 1;
    }
}

impl Ponte {
    /// `ponte replay` with the flags of the game, but no seats.
    fn replay_start(&self, settings: &Settings) -> Vec<String> {
        let mut words = self.command("ponte", "replay");
        for (option, setting) in self.describe().options.iter().zip(&settings.options) {
            if option.name != "seats" && setting.values.join(",") != option.default {
                words.extend(self.flag(setting));
            }
        }
        [
            words,
            flag_unless("strategy-seed", settings.strategy_seed, 0),
        ]
        .concat()
    }
}

impl Extension for Ponte {
    fn normalize(
        &self,
        options: &mut OptionLists,
        strategies: &mut Vec<String>,
        _: &mut Attachments,
    ) -> Result<(), StrategyError> {
        for (name, values) in options.iter_mut() {
            *values = spelt(name, values).map_err(StrategyError::new)?;
        }
        match options.get("seats") {
            Some(_) if !strategies.is_empty() => {
                return Err(StrategyError::new("give either --seats or -s, not both"));
            }
            Some(seats) => strategies.clone_from(seats),
            None => {}
        }
        Ok(())
    }

    fn complete(&self, settings: &mut Settings, opponents: usize) -> Result<(), StrategyError> {
        let count = settings.entrants.len();
        let checked = match count {
            _ if has_fixed_seats(settings) => fix_seats(settings),
            2..=MAX_STRATEGIES => Ok(()),
            _ if opponents > 0 => Ok(()),
            0 | 1 => Err(
                "a tournament takes two strategies or more; add another -s, \
                or let one play itself with --seats A,A,A,A"
                    .to_owned(),
            ),
            _ => Err(format!(
                "every pair meets, so a tournament takes at most {MAX_STRATEGIES} strategies, \
                 not {count}; split it into several"
            )),
        };
        checked.map_err(StrategyError::new)?;
        count_games(settings, opponents.max(count.saturating_sub(1)));
        Ok(())
    }

    fn check_metric(&self, settings: &Settings, name: &str) -> Result<(), StrategyError> {
        match settings
            .metric_index(name)
            .map(|index| settings.metrics[index].games)
        {
            Some(0) => Err(StrategyError::new(format!(
                "the metric {name} needs its rule in --rules"
            ))),
            _ => Ok(()),
        }
    }

    fn flag(&self, setting: &Setting) -> Vec<String> {
        match &*setting.name {
            "follow-suit" => vec!["--follow-suit".to_owned()],
            name => flag(name, join_list(&setting.values)),
        }
    }

    fn replay_command(&self, settings: &Settings, _: &Entrant) -> Option<Vec<String>> {
        Some(self.replay_start(settings))
    }

    fn divergence_command(
        &self,
        settings: &Settings,
        _: &str,
        _: bool,
        [a, b]: [&Entrant; 2],
    ) -> Option<Vec<String>> {
        let seats = join_list(&[a, b, b, b].map(|entrant| entrant.strategy.clone()));
        let words = [
            self.replay_start(settings),
            flag("seats", seats),
            flag("against", &b.strategy),
        ];
        (!has_fixed_seats(settings)).then(|| words.concat())
    }

    /// There is no limit, and the details are others.
    fn move_limits(&self, _: &EntrantTally) -> u64 {
        0
    }

    fn own_header(&self, settings: &Settings, has_deck_column: bool) -> Option<String> {
        let mut columns = vec![HEADER];
        columns.extend(has_deck_column.then_some("deck"));
        columns.extend((!settings.legacy.has_short_rows).then_some("sight,tricks"));
        columns.extend(
            settings
                .metrics
                .iter()
                .skip(Scope::ALL.len())
                .map(|metric| &*metric.name),
        );
        Some(columns.join(","))
    }

    /// An entrant's tricks are in its seat's column, in every game in which it is scored.
    fn adapt_row_layout<'a>(&self, settings: &'a Settings, layout: &mut RowLayout<'a>) {
        let (seatings, played) = (Seating::all(settings), variants(settings));
        let games = seatings
            .iter()
            .flat_map(|&seating| played.iter().map(move |&of| (seating, of)));
        let games: Vec<(Seating, Variant)> = games.collect();
        let scope_of = |metric: &str| Scope::ALL.into_iter().find(|of| of.metric_name() == metric);
        layout.rows_per_deal = games.len();
        layout.metrics.retain(|metric| match scope_of(metric) {
            Some(scope) => scope.covers(&played) > 0,
            None => metric != "end" && !has_fixed_seats(settings),
        });
        layout.cells = Box::new(move |entrant, metric| {
            let cell = |(row, &(seating, variant)): (usize, &(Seating, Variant))| {
                let seat = seating.lone_seat.unwrap_or(entrant);
                let column = match scope_of(metric) {
                    Some(scope) => SEAT_COLUMNS
                        .get(seat)
                        .filter(|_| scope.covers(&[variant]) > 0)?,
                    None => metric,
                };
                (seating.players.get(seat) == Some(&entrant)).then(|| (row, column.to_owned()))
            };
            games.iter().enumerate().filter_map(cell).collect()
        });
    }

    fn own_pairs(&self, view: &View<'_>) -> Option<(Vec<PairRow>, Vec<String>)> {
        let (standings, mut labels) = (Standings::new(view), view.settings.labels());
        let mut rows = standings.pair_rows();
        rows.extend(
            standings
                .seats()
                .iter()
                .flat_map(|seats| lead::pair_rows(seats, labels.len())),
        );
        labels.extend(Variant::ALL.map(|variant| variant.to_string()));
        Some((rows, labels))
    }

    fn own_files(&self, view: &View<'_>) -> Option<[Table; 3]> {
        let standings = Standings::new(view);
        Some([
            files::summary(&standings),
            files::histograms(&standings),
            files::timing(view),
        ])
    }

    /// Alone, or as one of three.
    fn seats_per_deal(&self, settings: &Settings) -> u64 {
        let seats = variants(settings).len() * Seating::all(settings).len() * SEATS;
        (seats / settings.entrants.len().max(1)) as u64
    }

    /// Alone, an entrant takes all four seats under each variant.
    fn work_alone(&self, settings: &Settings) -> Option<f64> {
        Some((variants(settings).len() * SEATS) as f64 / self.seats_per_deal(settings) as f64)
    }

    fn more_findings(&self, view: &View<'_>, out: &mut Findings) -> Option<(String, f64)> {
        report::add_tournament(&Standings::new(view), out);
        None
    }
}
