//! The learning curve: how the training games went.

use cardlab_klondike::solver::Objective;
use cardlab_lab::findings::{Table, Unit};
use cardlab_learn::trained::Round;
use serde::{Deserialize, Serialize};

const MAX_POINTS: u64 = 50;
/// Sums are kept as whole thousandths, since a float may not come back from JSON as it went in.
const ONE: f64 = 1000.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Curve(pub(super) Vec<Point>);

/// Sums over the games with the numbers `start..end`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Point {
    start: u64,
    pub(super) end: u64,
    wins: u64,
    cards: u64,
}

impl Point {
    pub(super) fn mean(&self, objective: Objective) -> f64 {
        let sum = match objective {
            Objective::Win => self.wins,
            Objective::Foundation => self.cards,
        };
        sum as f64 / ONE / self.end.saturating_sub(self.start) as f64
    }
}

impl Curve {
    /// Adds the next round of a run of `games` games.
    pub(super) fn add(&mut self, round: &Round, games: u64) {
        let start = self.0.last().map_or(0, |last| last.end);
        let part = |game: u64| game * MAX_POINTS / games;
        let open = self.0.pop_if(|last| part(last.start) == part(start));
        let mut point = open.unwrap_or(Point {
            start,
            ..Point::default()
        });
        point.end = start + round.games;
        point.wins += (round.wins * ONE).round() as u64;
        point.cards += (round.cards * ONE).round() as u64;
        self.0.push(point);
    }

    pub(super) fn table(&self) -> Table {
        let mean = |objective| move |point: &Point| point.mean(objective);
        Table::of(&self.0)
            .count("games", |point| point.end)
            .number("win_rate", Unit::Percent, mean(Objective::Win))
            .number("foundation_mean", Unit::Plain, mean(Objective::Foundation))
            .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_are_gathered_into_fifty_points() {
        let mut curve = Curve::default();
        for number in 0..100 {
            let (games, wins, cards) = (10, f64::from(number % 2), 55.0);
            curve.add(&Round { games, wins, cards }, 1000);
        }
        let text = String::from_utf8(curve.table().to_csv()).unwrap();
        let rows = (1..=50).map(|row| format!("{},0.050000,5.500000", 20 * row));
        assert!(text.lines().skip(1).eq(rows), "{text}");
    }
}
