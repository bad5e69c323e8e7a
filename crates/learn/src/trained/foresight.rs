//! The cards that the sight shows early.
//!
//! A network that was trained without them gets a [`Board`] that still counts them as unseen. The search
//! turns them up as soon as a line gets there, and goes on.

use cardlab_core::cards::{Card, CardSet};

use super::board::{BLANK, Board, PILES, Spot, TALON};

#[derive(Clone, Copy, Default)]
pub struct Foresight {
    /// Each pile's face-down cards, from the bottom up.
    pub piles: Option<[[Card; PILES]; PILES]>,
    /// From the bottom up.
    pub stock: Option<[Card; TALON]>,
}

impl Foresight {
    /// Turns up the pending cards of `board`, if they are known.
    #[inline(always)]
    pub fn reveal(&self, board: &mut Board) {
        if self.piles.is_some() || (self.stock.is_some() && board.pending_draw()) {
            board.reveal(|spot, _| match spot {
                Spot::Tableau { pile, beneath } => {
                    self.piles.map_or(BLANK, |all| all[pile][beneath])
                }
                Spot::Stock { beneath } => self.stock.map_or(BLANK, |stock| stock[beneath]),
            });
        }
    }

    /// The cards that `board` counts as unseen, but that are known to be in the stock.
    pub fn in_stock(&self, board: &Board) -> CardSet {
        let count = usize::from(board.talon_len - board.talon_known);
        self.stock
            .iter()
            .flat_map(|stock| &stock[..count])
            .copied()
            .collect()
    }
}
