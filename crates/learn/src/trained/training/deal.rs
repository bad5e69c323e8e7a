//! Deals training games onto a [`Board`].

use cardlab_core::cards::{Card, Deck};
use cardlab_klondike::{Position, Rules, Sight};

use super::super::board::{Board, Model};

/// The order in which the unseen cards of one game turn up, wherever the player looks.
///
/// Unseen cards are all alike, so this is a fair game. And two lines that look in different places
/// get the same card, which takes most of the luck out of comparing them.
pub struct Deal([Card; 52]);

impl Deal {
    /// Also returns the first board. If passes are free, the stock is known, since a look through
    /// it costs nothing.
    pub fn of_seed(seed: u64, rules: Rules, model: Model) -> (Deal, Board) {
        let deck = Deck::from_seed(seed);
        let board = Board::of(&Position::deal(&deck, rules).view(Sight::Stock), model);
        (Deal(deck.top_first()), board)
    }

    /// `board` once its pending cards have been seen.
    pub fn reveal(&self, mut board: Board) -> Board {
        board.reveal(|_, unseen| {
            let next = self.0.iter().find(|&&card| unseen.contains(card));
            *next.expect("a pending card is unseen")
        });
        board
    }
}
