//! The known cards of a board's talon, as sets of cards and as sets of indexes.

use cardlab_core::cards::CardSet;

use super::board::{Board, TALON};
use super::simd::{Bytes, LANES, PerCard};

/// Stands for the index of a card outside the talon, and for the card at an index past its end.
pub const ABSENT: u8 = LANES as u8 - 1;

#[repr(align(32))]
pub struct TalonOrder {
    /// The card's code at each index.
    cards: Bytes,
    /// Each card's index.
    pub indexes: Bytes,
}

impl TalonOrder {
    #[inline(always)]
    pub fn of(board: &Board) -> TalonOrder {
        let (mut cards, mut indexes) = ([ABSENT; LANES], [ABSENT; LANES]);
        // A fixed number of steps, so that no branch depends on the length.
        for (index, (code, card)) in cards.iter_mut().zip(&board.talon).enumerate() {
            let is_known = index < board.talon_known.into();
            *code = if is_known { card.code() } else { ABSENT };
        }
        for (index, &code) in cards[..TALON].iter().enumerate() {
            indexes[usize::from(code) % LANES] = index as u8;
        }
        TalonOrder { cards, indexes }
    }

    /// The indexes of `cards`, which are in the talon, as bits.
    #[inline(always)]
    pub fn indexes_of<P: PerCard>(&self, cards: CardSet) -> u32 {
        P::permute_bits(cards.bits(), &self.indexes, &self.cards) as u32
    }

    /// The cards at those of `indexes` that the talon has.
    #[inline(always)]
    pub fn cards_at<P: PerCard>(&self, indexes: u32) -> CardSet {
        CardSet::from_bits(P::permute_bits(indexes.into(), &self.cards, &self.indexes))
    }
}
