//! FreeCell as a game of cardlab: `cargo run --release -- freecell run --cells 3,4`

mod rules;
mod scorer;

use std::hash::Hash;

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::catalog::{Parameter, StrategyError};
use cardlab::game::{Description, Metric, Options};
use cardlab::sequential::{Player, Sequential};
use rules::{Move, Position, Rules};
use scorer::Weights;

const MAX_MOVES: u32 = 300;

struct FreeCell;

impl Sequential for FreeCell {
    type Rules = Rules;
    type Position = Position;
    type View<'a> = &'a Position;
    type Move = Move;
    type Moves = Vec<Move>;
    type Player = Player<FreeCell>;

    fn describe(&self) -> Description {
        let moves = Metric::mean("moves", "Moves").lower_is_better();
        Description::new("freecell", "FreeCell solitaire")
            .with_option(Parameter::integer("cells", 4, 0..=10, "Free cells"))
            .with_metric(Metric::rate("won", "Win rate"))
            .with_metric(Metric::mean("foundation", "Cards").with_histogram())
            .with_metric(moves.with_worst(MAX_MOVES.into()))
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        let cells = options.parse("cells")?;
        Ok(Rules { cells })
    }

    fn deal(deck: &Deck, rules: Rules) -> Position {
        Position::deal(deck, rules)
    }

    fn turn(position: &Position) -> Option<usize> {
        (position.foundation_cards() < 52).then_some(0)
    }

    fn view(position: &Position, _: usize) -> &Position {
        position
    }

    fn moves(view: &&Position) -> Vec<Move> {
        view.moves()
    }

    fn sample(&view: &&Position, _: &mut Random) -> Position {
        view.clone()
    }

    fn play(position: &mut Position, mv: Move) {
        position.play(mv);
    }

    fn score(position: &Position, _: usize, metric: usize) -> i64 {
        match metric {
            0 => (position.foundation_cards() == 52).into(),
            1 => position.foundation_cards().into(),
            _ => position.moves_made.into(),
        }
    }

    /// The order of the columns does not matter, and the cells hold the other cards.
    fn key(position: &Position) -> Option<impl Hash> {
        let mut columns = position.columns.each_ref();
        columns.sort_unstable_by_key(|column| column.first());
        Some((columns, position.foundations))
    }

    fn heuristic(position: &Position) -> Option<i64> {
        Some(Weights::DEFAULT.worth(position))
    }

    fn max_moves(_: Rules) -> u32 {
        MAX_MOVES
    }
}

fn main() -> std::process::ExitCode {
    cardlab::cli::main(Registry::builtin().with_sequential(FreeCell, [scorer::entry()]))
}

#[test]
fn a_view_shows_only_what_it_should() {
    let no_card = |_: &Position, _| cardlab::cards::CardSet::EMPTY;
    cardlab::sequential::assert_hidden(&FreeCell, Rules { cells: 4 }, no_card);
}
