//! Failures in a multiplayer game that plays whole deals itself.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::catalog::{self, Entry, FaultKind, IntoPlayer, Parameter, StrategyError};
use cardlab::experiment::{Error, Results, Runner};
use cardlab::game::{Description, Game, Metric, Options, Scorecard, Seat};

use super::{column, tournament};

/// Each seat wins, at the cost of one point, and the game never asks whether it failed.
struct Walkover(Option<i64>);

struct Walker(String);

impl catalog::Player for Walker {
    type Setup = ();
}

impl IntoPlayer<Walker> for Walker {
    fn into_player(self) -> Walker {
        self
    }
}

impl Game for Walkover {
    type Player = Walker;
    type Table = Vec<Seat<Walker>>;

    fn describe(&self) -> Description {
        let points = Metric::mean("points", "Points").lower_is_better();
        let points = match self.0 {
            Some(worst) => points.with_worst(worst),
            None => points,
        };
        let game = Description::new("walkover", "").multiplayer();
        game.with_metric(points)
            .with_metric(Metric::rate("won", "Win rate"))
    }

    fn setup(&self, _: &Options) -> Result<(), StrategyError> {
        Ok(())
    }

    fn table(&self, seats: Vec<Seat<Walker>>) -> Result<Self::Table, StrategyError> {
        Ok(seats)
    }

    fn play(&self, seats: &mut Self::Table, _: &Deck, scorecard: &mut Scorecard<'_>) {
        for (place, seat) in seats.iter().enumerate() {
            scorecard.begin_turn(place);
            match &*seat.player().unwrap().0 {
                "panic" => panic!("tripped"),
                "fail" => seat.context(&[]).fail(FaultKind::Illegal, "cheated"),
                _ => {}
            }
            scorecard.set(place, 0, 1);
            scorecard.set(place, 1, 1);
        }
    }
}

fn play(worst: Option<i64>, how: &str) -> Result<Results, Error> {
    let walker = Entry::new("walker", "", |settings| {
        Ok(Walker(settings.choice("how")?.into()))
    });
    let walker = walker.parameter(Parameter::choice(
        "how",
        "walk",
        &["walk", "panic", "fail"],
        "",
    ));
    let registry = Registry::builtin().with_game(Walkover(worst), [walker]);
    Runner::new(registry).run(&tournament(
        "walkover",
        &["walker", &format!("walker:how={how}")],
        1,
    ))
}

#[test]
fn a_failure_is_charged_to_its_seat_alone_even_if_the_game_does_not_ask() {
    let results = play(Some(26), "fail").unwrap();
    assert_eq!(
        column(&results, "games.csv", "end"),
        ["finished", "illegal"]
    );
    assert_eq!(column(&results, "games.csv", "points"), ["1", "26"]);
    assert_eq!(column(&results, "games.csv", "won"), ["1", "0"]);
    assert_eq!(column(&results, "summary.csv", "failures"), ["0", "1"]);
    assert_eq!(
        results.first_failure().unwrap().entrant.unwrap(),
        "walker:how=fail"
    );
    assert!(results.to_string().contains("totals for each deal"));
}

#[test]
fn a_failure_that_could_pay_ends_the_run() {
    let error = |worst, how| play(worst, how).unwrap_err().to_string();
    assert!(error(None, "fail").contains("with_worst"));
    let panic = error(Some(26), "panic");
    assert!(
        panic.contains("walker:how=panic failed") && panic.contains("tripped"),
        "{panic}"
    );
}
