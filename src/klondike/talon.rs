//! Which cards of the stock and the waste, together the talon, draws would show.
//!
//! The talon keeps its order, so the size of the waste says which card is on top. A set of sizes is a
//! mask with one bit for each.

use super::Pile;
use super::table::{TALON_CARDS, Table};
use crate::arena::Piles;
use crate::cards::{Card, CardSet};

/// By the cards in a draw: its multiples above 0.
const MULTIPLES: &[u32; 32] = &{
    let mut multiples = [0; 32];
    let mut draw = 1;
    while draw <= TALON_CARDS {
        let mut size = draw;
        while size <= TALON_CARDS {
            multiples[draw] |= 1 << size;
            size += draw;
        }
        draw += 1;
    }
    multiples
};

/// The sizes in a mask, from the smallest up.
#[inline(always)]
pub(super) fn each_size(mut sizes: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let size = (sizes != 0).then(|| sizes.trailing_zeros() as u8)?;
        sizes &= sizes - 1;
        Some(size)
    })
}

impl Table {
    /// The sizes that a waste of `size` cards goes through, a draw at a time, until the stock is empty.
    #[inline(always)]
    pub(super) fn waste_sizes_after(&self, size: u8) -> u32 {
        let whole_draws = MULTIPLES[usize::from(self.rules.draw()) % 32] << size;
        let last_draw = u32::from(size < self.talon_len) << self.talon_len;
        whole_draws & ((1 << self.talon_len) - 1) | last_draw
    }

    /// The size of the waste when `card` is on top, if the talon holds it.
    #[inline(always)]
    pub(super) fn waste_size_showing(&self, card: Card, piles: Option<&Piles>) -> Option<u8> {
        if piles.is_some() {
            return (1..=self.talon_len).find(|&size| self.talon_code(size, piles) == card.code());
        }
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let mut index = TALON_CARDS as u32;
        for (at, &word) in self.talon.as_chunks::<8>().0.iter().enumerate().rev() {
            // Codes are below 64, so the lowest byte to borrow into its top bit is the first match.
            let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(card.code()));
            let matches = differences.wrapping_sub(ONES) & ONES << 7;
            let first = 8 * at as u32 + matches.trailing_zeros() / 8;
            index = std::hint::select_unpredictable(matches != 0, first, index);
        }
        (index < self.talon_len.into()).then_some(index as u8 + 1)
    }

    /// Looks ahead from a stock that is not empty to the first draw that shows one of `cards` or empties
    /// the stock.
    #[inline(always)]
    pub(super) fn draws_to_show(&self, cards: CardSet, piles: Option<&Piles>) -> Draws {
        match piles {
            None => self.scan(cards, |size| self.talon[size - 1]),
            Some(piles) => self.scan(cards, |size| {
                piles.get(Pile::STOCK.index(), self.talon_len - size as u8)
            }),
        }
    }

    #[inline(always)]
    fn scan(&self, cards: CardSet, code_at: impl Fn(usize) -> u8) -> Draws {
        let last = usize::from(self.talon_len).min(TALON_CARDS);
        let (mut count, mut size, mut sizes_before) = (0, usize::from(self.waste_len), 0_u32);
        loop {
            sizes_before |= 1 << (size % 32);
            (count, size) = (count + 1, size + usize::from(self.rules.draw));
            if size >= last || cards.contains(Card::from_known_code(code_at(size))) {
                let waste_len = size.min(last) as u8;
                return Draws {
                    count,
                    waste_len,
                    sizes_before,
                };
            }
        }
    }
}

/// Several draws in a row.
pub(super) struct Draws {
    pub(super) count: u32,
    /// After the last.
    pub(super) waste_len: u8,
    /// The size of the waste before each.
    pub(super) sizes_before: u32,
}
