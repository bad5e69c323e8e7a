//! The rules of FreeCell, one card at a time.

use std::fmt;

use cardlab::cards::{Card, CardSet, Deck, Suit};
use serde::Serialize;

const COLUMNS: usize = 8;

#[derive(Clone, Copy, Serialize)]
pub struct Rules {
    pub cells: usize,
}

/// Where a card goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Column(u8),
    Cell,
    Foundation,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub card: Card,
    pub to: Place,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Place::Column(at) => write!(f, "{}>{at}", self.card),
            Place::Cell => write!(f, "{}>cell", self.card),
            Place::Foundation => write!(f, "{}>foundation", self.card),
        }
    }
}

/// Every card is face up, so a strategy may see all of this.
#[derive(Clone, Serialize)]
pub struct Position {
    /// Each ends with the card that can move.
    pub columns: [Vec<Card>; COLUMNS],
    pub in_cells: CardSet,
    pub free_cells: usize,
    /// The top rank of each suit.
    pub foundations: [u8; 4],
    pub moves_made: u32,
}

impl Position {
    /// Row by row, from left to right, as Microsoft's FreeCell deals.
    pub fn deal(deck: &Deck, rules: Rules) -> Position {
        let mut columns: [Vec<Card>; COLUMNS] = Default::default();
        for (index, card) in deck.top_first().into_iter().enumerate() {
            columns[index % COLUMNS].push(card);
        }
        Position {
            columns,
            in_cells: CardSet::EMPTY,
            free_cells: rules.cells,
            foundations: [0; 4],
            moves_made: 0,
        }
    }

    pub fn foundation_cards(&self) -> u8 {
        self.foundations.iter().sum()
    }

    /// Whether no card could still need to lie on this one. An ace never needs a two.
    fn is_safe(&self, card: Card) -> bool {
        let is_up = |suit: Suit| self.foundations[suit.index()] + 1 >= card.rank();
        let is_no_use = |suit: Suit| suit.is_red() == card.is_red() || is_up(suit);
        card.rank() <= 2 || Suit::ALL.into_iter().all(is_no_use)
    }

    /// A safe card must go to its foundation at once, which never loses a game. Of several empty
    /// columns, only the first is offered.
    pub fn moves(&self) -> Vec<Move> {
        let tops = self.columns.iter().filter_map(|column| column.last());
        let empty_column = self.columns.iter().position(Vec::is_empty);
        let mut moves = Vec::new();
        for card in tops.copied().chain(self.in_cells) {
            let mut offer = |to| moves.push(Move { card, to });
            if self.foundations[card.suit().index()] + 1 == card.rank() {
                if self.is_safe(card) {
                    let to = Place::Foundation;
                    return vec![Move { card, to }];
                }
                offer(Place::Foundation);
            }
            for (at, column) in self.columns.iter().enumerate() {
                let fits = column.last().is_some_and(|&top| card.stacks_on(top));
                if fits || empty_column == Some(at) {
                    offer(Place::Column(at as u8));
                }
            }
            if self.free_cells > 0 && !self.in_cells.contains(card) {
                offer(Place::Cell);
            }
        }
        moves
    }

    /// Makes one of the [`Position::moves`].
    pub fn play(&mut self, Move { card, to }: Move) {
        if self.in_cells.contains(card) {
            self.in_cells.remove(card);
            self.free_cells += 1;
        }
        for column in &mut self.columns {
            column.pop_if(|top| *top == card);
        }
        match to {
            Place::Column(at) => self.columns[usize::from(at)].push(card),
            Place::Cell => {
                self.in_cells.insert(card);
                self.free_cells -= 1;
            }
            Place::Foundation => self.foundations[card.suit().index()] += 1,
        }
        self.moves_made += 1;
    }
}
