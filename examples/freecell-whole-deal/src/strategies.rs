//! What a FreeCell strategy is, and two simple ones.

use cardlab::catalog::{self, Context, Entry, IntoPlayer, Parameter};

use crate::rules::{Move, Place, Position};

type Choose = dyn Fn(&Position, &[Move], &mut Context) -> Move;

/// A strategy picks one of the moves, of which there is at least one.
pub struct Player(pub Box<Choose>);

impl catalog::Player for Player {
    /// The number of free cells.
    type Setup = usize;
}

impl IntoPlayer<Player> for Player {
    fn into_player(self) -> Player {
        self
    }
}

pub fn random() -> Entry<Player> {
    let choose = |_: &Position, moves: &[Move], context: &mut Context| {
        let home = moves.iter().copied().find(|mv| mv.to == Place::Foundation);
        home.or_else(|| context.random().pick(moves))
            .expect("there is a move")
    };
    let summary = "Plays to a foundation if it can, and otherwise at random";
    Entry::new("random", summary, move |_| Ok(Player(Box::new(choose)))).in_default_tournament()
}

pub fn scorer() -> Entry<Player> {
    let entry = Entry::new("scorer", "Moves to the best-looking position", |settings| {
        let (space, disorder) = (settings.integer("space")?, settings.integer("disorder")?);
        Ok(Player(Box::new(move |position, moves, context| {
            let worth = |&mv: &Move| score(&position.after(mv), space, disorder);
            let best = moves.iter().copied().max_by_key(worth);
            let best = best.expect("there is a move");
            context.count("parked", matches!(best.to, Place::Cell(_)).into());
            best
        })))
    });
    let weight = |name, default, help| Parameter::integer(name, default, 0..=40, help);
    entry
        .parameter(weight("space", 4, "The worth of an empty cell or column"))
        .parameter(weight(
            "disorder",
            5,
            "The cost of a card above a lower one",
        ))
        .with_metric("parked", "Moves to a free cell")
        .in_default_tournament()
}

/// A foundation card is worth 20.
fn score(position: &Position, space: usize, disorder: usize) -> isize {
    let columns = || position.columns.iter();
    let empty = columns().filter(|column| column.is_empty()).count()
        + position.cells.iter().filter(|cell| cell.is_none()).count();
    let misplaced = columns().flat_map(|column| {
        (0..column.len()).filter(|&at| {
            column[..at]
                .iter()
                .any(|low| low.rank() < column[at].rank())
        })
    });
    let gains = 20 * usize::from(position.foundation_cards()) + space * empty;
    gains as isize - (disorder * misplaced.count()) as isize
}
