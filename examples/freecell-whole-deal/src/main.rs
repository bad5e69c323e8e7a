//! FreeCell as a game of cardlab: `cargo run --release -- freecell run --cells 3,4`

mod rules;
mod strategies;

use std::collections::HashSet;

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::catalog::{Parameter, StrategyError};
use cardlab::game::{Description, Game, Metric, Options, Scorecard, Seat};
use rules::Position;
use strategies::Player;

const WON: usize = 0;
const FOUNDATION: usize = 1;
const MOVES: usize = 2;
const MAX_MOVES: i64 = 300;

struct FreeCell;

impl Game for FreeCell {
    type Player = Player;
    type Table = (Seat<Player>, Player);

    fn describe(&self) -> Description {
        Description::new("freecell", "FreeCell solitaire")
            .with_option(Parameter::integer("cells", 4, 0..=10, "Free cells"))
            .with_metric(Metric::rate("won", "Win rate"))
            .with_metric(Metric::mean("foundation", "Cards").with_histogram())
            .with_metric(Metric::mean("moves", "Moves").lower_is_better())
    }

    fn setup(&self, options: &Options) -> Result<usize, StrategyError> {
        options.parse("cells")
    }

    fn table(&self, mut seats: Vec<Seat<Player>>) -> Result<Self::Table, StrategyError> {
        let seat = seats.remove(0);
        let player = seat.player()?;
        Ok((seat, player))
    }

    fn play(&self, (seat, player): &mut Self::Table, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        let mut position = Position::deal(deck, seat.setup());
        let mut context = seat.context(&deck.top_first().map(|card| card.deck_index()));
        let mut seen = HashSet::new();
        let mut moves_made = 0;
        loop {
            seen.insert(position.clone());
            let mut moves = position.moves();
            moves.retain(|&mv| !seen.contains(&position.after(mv)));
            let end = match position.foundation_cards() {
                52 => Some("won"),
                _ if moves.is_empty() => Some("stuck"),
                _ => (moves_made == MAX_MOVES).then_some("move-limit"),
            };
            if let Some(end) = end {
                break scorecard.set_end(0, end);
            }
            let choice = (player.0)(&position, &moves, &mut context);
            if !moves.contains(&choice) {
                break scorecard.illegal_move(0, format!("{choice:?} is not on offer"));
            }
            position = position.after(choice);
            moves_made += 1;
        }
        scorecard.set(0, WON, (position.foundation_cards() == 52).into());
        scorecard.set(0, FOUNDATION, position.foundation_cards().into());
        scorecard.set(0, MOVES, moves_made);
        scorecard.add_counts(0, &context);
    }
}

fn main() -> std::process::ExitCode {
    let strategies = [strategies::random(), strategies::scorer()];
    cardlab::cli::main(Registry::builtin().with_game(FreeCell, strategies))
}
