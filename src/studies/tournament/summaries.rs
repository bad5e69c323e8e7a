//! The files that are derived from a tournament's totals.

use std::ops::Range;

use super::{Settings, Tally};
use crate::runner::{Timing, Totals};
use crate::stats::format::{fraction, optional};
use crate::stats::{self, Moments};
use crate::studies::sheet::{SweptColumns, push_row};

const ENTRANT_COLUMNS: [&str; 5] = ["rules", "sight", "strategy", "arena", "slots"];
const SUMMARY_COLUMNS: [&str; 15] = [
    "games",
    "wins",
    "win_rate",
    "win_low",
    "win_high",
    "foundation_mean",
    "collisions_mean",
    "reallocations_mean",
    "cards_moved_mean",
    "entrant",
    "foundation_low",
    "foundation_high",
    "moves_mean",
    "move_limits",
    "failures",
];

/// What one entrant's games took.
#[derive(Clone, Copy)]
pub(crate) struct TimeTaken {
    pub(crate) seconds: f64,
    /// True for a strategy in another process, whose CPU time cardlab cannot see.
    pub(crate) is_wall_time: bool,
}

impl Settings {
    /// A team of several has a clock of its own for the game that they share.
    #[inline]
    pub(super) fn clock_of_team(&self, index: usize, entrants: &Range<usize>) -> usize {
        match entrants.len() {
            1 => entrants.start,
            _ => self.entrants.len() + index,
        }
    }

    /// For each entrant. A game that was shared counts in full for each that shared it.
    pub(crate) fn times(&self, timing: &Timing) -> Vec<TimeTaken> {
        let mut times = Vec::new();
        for (index, team) in self.teams().into_iter().enumerate() {
            let clock = self.clock_of_team(index, &team);
            times.extend(team.map(|entrant| TimeTaken {
                seconds: timing.entrant_time(entrant, clock).as_secs_f64(),
                is_wall_time: timing.wall_time(clock).is_some(),
            }));
        }
        times
    }
}

pub(super) fn files(settings: &Settings, totals: &Totals<Tally>) -> Vec<(&'static str, Vec<u8>)> {
    let labels: Vec<&str> = settings
        .entrants
        .iter()
        .map(|entrant| &*entrant.label)
        .collect();
    vec![
        ("summary.csv", summary(settings, &totals.tally)),
        ("histograms.csv", histograms(&labels, &totals.tally)),
        (
            "pairs.csv",
            stats::pairs_csv(&totals.tally.pair_rows(settings), &labels),
        ),
        ("timing.csv", timing(settings, totals)),
    ]
}

fn summary(settings: &Settings, tally: &Tally) -> Vec<u8> {
    let swept = SweptColumns::new(settings.entrants.iter().map(|entrant| &entrant.swept));
    let mut file = Vec::new();
    let fixed = ENTRANT_COLUMNS.into_iter().chain(SUMMARY_COLUMNS);
    push_row(&mut file, swept.header(fixed));
    for (entrant, counted) in settings.entrants.iter().zip(&tally.entrants) {
        let (rate, cards) = (counted.win_rate(), counted.foundation.interval());
        let mean = |of: &Moments| fraction(of.mean());
        let [collisions, reallocations, cards_moved] = counted.mean_costs().map(optional);
        let figures = [
            counted.games().to_string(),
            counted.wins.to_string(),
            fraction(rate.value()),
            fraction(rate.interval().low),
            fraction(rate.interval().high),
            mean(&counted.foundation),
            collisions,
            reallocations,
            cards_moved,
            entrant.label.clone(),
            optional(cards.map(|interval| interval.low)),
            optional(cards.map(|interval| interval.high)),
            mean(&counted.moves),
            counted.move_limits.to_string(),
            counted.failures.to_string(),
        ];
        let values = swept.cells(&entrant.swept);
        push_row(
            &mut file,
            entrant.cells().into_iter().chain(figures).chain(values),
        );
    }
    file
}

fn histograms(labels: &[&str], tally: &Tally) -> Vec<u8> {
    let mut file = b"entrant,metric,value,games\n".to_vec();
    for (label, counted) in labels.iter().zip(&tally.entrants) {
        let histograms = [
            ("foundation", &counted.by_foundation),
            ("collisions", &counted.by_collisions),
        ];
        for (metric, histogram) in histograms {
            for (value, games) in histogram.iter() {
                push_row(
                    &mut file,
                    [label, metric, &value.to_string(), &games.to_string()],
                );
            }
        }
    }
    file
}

fn timing(settings: &Settings, totals: &Totals<Tally>) -> Vec<u8> {
    let columns = [
        "entrant",
        "games",
        "seconds",
        "microseconds_per_game",
        "games_per_second",
        "clock",
    ];
    let mut file = Vec::new();
    push_row(&mut file, ENTRANT_COLUMNS.into_iter().chain(columns));
    for (entrant, time) in settings.entrants.iter().zip(settings.times(&totals.timing)) {
        let per_game = (time.seconds > 0.0).then(|| time.seconds / totals.deals as f64);
        let figures = [
            entrant.label.clone(),
            totals.deals.to_string(),
            fraction(time.seconds),
            optional(per_game.map(|seconds| seconds * 1e6)),
            optional(per_game.map(f64::recip)),
            (if time.is_wall_time { "wall" } else { "cpu" }).to_owned(),
        ];
        push_row(&mut file, entrant.cells().into_iter().chain(figures));
    }
    file
}
