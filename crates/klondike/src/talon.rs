//! Which cards of the stock and the waste, together the talon, draws would show.
//!
//! The talon keeps its order, so the size of the waste says which card is on top. A set of sizes is a
//! mask with one bit for each.

use cardlab_core::arena::{Arena, Piles};
use cardlab_core::cards::{Card, CardSet};

use super::Pile;
use super::stacking::{HIGH_BITS, LOW_BITS};
use super::table::{TALON_CARDS, Table, set_of_code};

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

#[inline(always)]
pub(super) fn sizes_below(size: u8) -> u32 {
    (1 << size) - 1
}

#[inline(always)]
pub(super) fn sizes_up_to(size: u8) -> u32 {
    (2 << size) - 1
}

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
        whole_draws & sizes_below(self.talon_len) | last_draw
    }

    /// The size of the waste when `card` is on top, if the talon holds it.
    #[inline(always)]
    pub(super) fn waste_size_showing(&self, card: Card, piles: Option<&Piles>) -> Option<u8> {
        if piles.is_some() {
            return (1..=self.talon_len).find(|&size| self.talon_code(size, piles) == card.code());
        }
        let mut index = TALON_CARDS as u32;
        for (at, &word) in self.talon.as_chunks::<8>().0.iter().enumerate().rev() {
            // Codes are below 64, so the lowest byte to borrow into its top bit is the first match.
            let differences = u64::from_le_bytes(word) ^ (LOW_BITS * u64::from(card.code()));
            let matches = differences.wrapping_sub(LOW_BITS) & HIGH_BITS;
            let first = 8 * at as u32 + matches.trailing_zeros() / 8;
            index = std::hint::select_unpredictable(matches != 0, first, index);
        }
        (index < self.talon_len.into()).then_some(index as u8 + 1)
    }

    /// Draws from a stock that is not empty until one of `cards` shows or the stock is empty.
    /// Returns the sizes that the waste had before each draw.
    #[inline(always)]
    pub(super) fn draw_until(&mut self, cards: CardSet, mut arena: Option<&mut Arena>) -> u32 {
        let end = usize::from(self.talon_len);
        let (mut size, mut sizes_before) = (usize::from(self.waste_len), 0_u32);
        let top = loop {
            sizes_before |= 1 << (size % 32);
            let before = size;
            size = end.min(size + usize::from(self.rules.draw));
            let top = set_of_code(match &mut arena {
                Some(arena) => arena.pour(
                    Pile::STOCK.index(),
                    Pile::WASTE.index(),
                    (size - before) as u8,
                ),
                None => self.talon[size - 1],
            });
            if !(cards & top).is_empty() || size == end {
                break top;
            }
        };
        (self.waste_len, self.waste_top) = (size as u8, top);
        self.moves += sizes_before.count_ones();
        sizes_before
    }
}
