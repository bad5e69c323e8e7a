//! The rules of FreeCell, one card at a time.

use cardlab::cards::{Card, Deck};

const COLUMNS: usize = 8;

/// Where a card lies or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Column(usize),
    Cell(usize),
    Foundation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub card: Card,
    pub from: Place,
    pub to: Place,
}

/// Every card is face up, so a strategy may see all of this.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each ends with the card that can move.
    pub columns: [Vec<Card>; COLUMNS],
    pub cells: Vec<Option<Card>>,
    /// The top rank of each suit.
    pub foundations: [u8; 4],
}

impl Position {
    pub fn deal(deck: &Deck, cells: usize) -> Position {
        let mut columns: [Vec<Card>; COLUMNS] = Default::default();
        for (index, card) in deck.top_first().into_iter().enumerate() {
            columns[index % COLUMNS].push(card);
        }
        Position {
            columns,
            cells: vec![None; cells],
            foundations: [0; 4],
        }
    }

    pub fn foundation_cards(&self) -> u8 {
        self.foundations.iter().sum()
    }

    /// Of several empty cells or columns, only the first is offered.
    pub fn moves(&self) -> Vec<Move> {
        let tops = (0..COLUMNS).map(|at| (Place::Column(at), self.columns[at].last().copied()));
        let held = self.cells.iter().enumerate();
        let sources = tops.chain(held.map(|(at, &card)| (Place::Cell(at), card)));
        let empty_column = self.columns.iter().position(Vec::is_empty);
        let empty_cell = self.cells.iter().position(Option::is_none);
        let mut moves = Vec::new();
        for (from, card) in sources.filter_map(|(from, card)| Some((from, card?))) {
            let mut offer = |to| moves.push(Move { card, from, to });
            if self.foundations[card.suit().index()] + 1 == card.rank() {
                offer(Place::Foundation);
            }
            for (at, column) in self.columns.iter().enumerate() {
                let fits = |&top: &Card| card.stacks_on(top);
                if column.last().is_some_and(fits) || empty_column == Some(at) {
                    offer(Place::Column(at));
                }
            }
            if let (Place::Column(_), Some(at)) = (from, empty_cell) {
                offer(Place::Cell(at));
            }
        }
        moves
    }

    /// The position after one of the [`Position::moves`].
    pub fn after(&self, Move { card, from, to }: Move) -> Position {
        let mut next = self.clone();
        match from {
            Place::Column(at) => next.columns[at].truncate(self.columns[at].len() - 1),
            Place::Cell(at) => next.cells[at] = None,
            Place::Foundation => unreachable!("no card leaves a foundation"),
        }
        match to {
            Place::Column(at) => next.columns[at].push(card),
            Place::Cell(at) => next.cells[at] = Some(card),
            Place::Foundation => next.foundations[card.suit().index()] += 1,
        }
        next
    }
}
