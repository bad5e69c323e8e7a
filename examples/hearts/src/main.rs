//! Hearts as a game of cardlab: `cargo run --release -- hearts run --pass left,none`

mod careful;
mod rules;
#[cfg(test)]
mod tests;

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::catalog::{Parameter, StrategyError};
use cardlab::game::{Description, Metric, Options};
use cardlab::sequential::{Player, Sequential};
use rules::{ALL_POINTS, Position, Rules, SEATS, View};

const PASSES: [&str; SEATS] = ["none", "left", "across", "right"];
const POINTS: usize = 0;

struct Hearts;

impl Sequential for Hearts {
    type Rules = Rules;
    type Position = Position;
    type View<'a> = View<'a>;
    type Move = Card;
    type Moves = CardSet;
    type Player = Player<Hearts>;

    fn describe(&self) -> Description {
        let pass = Parameter::choice("pass", "left", &PASSES, "Where three cards are passed");
        let points = Metric::mean("points", "Points").lower_is_better();
        Description::new("hearts", "One hand of Hearts")
            .with_seats(SEATS)
            .with_option(pass)
            .with_metric(points.with_worst(ALL_POINTS).with_histogram())
            .with_metric(Metric::rate("won", "Win rate"))
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        let name: String = options.parse("pass")?;
        let pass = PASSES.iter().position(|&pass| pass == name);
        let pass = pass.expect("cardlab checks a choice");
        Ok(Rules { pass })
    }

    fn deal(deck: &Deck, rules: Rules) -> Position {
        Position::deal(deck, rules)
    }

    fn turn(position: &Position) -> Option<usize> {
        (position.table.played != CardSet::ALL).then_some(position.table.to_move)
    }

    fn view(position: &Position, seat: usize) -> View<'_> {
        position.view(seat)
    }

    fn moves(view: &View<'_>) -> CardSet {
        view.legal()
    }

    fn sample(view: &View<'_>, random: &mut Random) -> Position {
        view.sample(random)
    }

    fn play(position: &mut Position, card: Card) {
        position.play(card);
    }

    /// A seat wins if no other has fewer points at the end.
    fn score(position: &Position, seat: usize, metric: usize) -> i64 {
        let points = |seat| position.table.score(seat);
        if metric == POINTS {
            return points(seat);
        }
        let is_lowest = (0..SEATS).all(|other| points(seat) <= points(other));
        (Hearts::turn(position).is_none() && is_lowest).into()
    }

    /// Only shooting the moon takes points away, and that is over once another seat has any.
    fn bound(position: &Position, seat: usize) -> Option<i64> {
        let (own, all) = (position.table.points[seat], position.table.points);
        Some(if own == all.iter().sum::<i64>() {
            0
        } else {
            own
        })
    }
}

fn main() -> std::process::ExitCode {
    cardlab::cli::main(Registry::builtin().with_sequential(Hearts, [careful::entry()]))
}
