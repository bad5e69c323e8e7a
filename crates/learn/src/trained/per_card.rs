//! A small number for every card at once, in loops that the compiler turns into vector instructions.

use std::ops::{Add, Index};

use cardlab_core::cards::{Card, CardSet};

/// The 52 card codes, rounded up to whole vectors.
pub const LANES: usize = 64;

/// By card code.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct PerCard(pub [u8; LANES]);

impl PerCard {
    /// From 0 for an ace to 12 for a king.
    pub const RANKS: PerCard = {
        let (mut ranks, mut code) = ([0; LANES], 0);
        while code < LANES {
            ranks[code] = code as u8 / 4;
            code += 1;
        }
        PerCard(ranks)
    };

    #[inline(always)]
    pub fn all(value: u8) -> PerCard {
        PerCard([value; LANES])
    }

    /// Gives each card the value of its suit.
    #[inline(always)]
    pub fn by_suit(values: [u8; 4]) -> PerCard {
        PerCard::all(0).map_ranks(|_| u32::from_le_bytes(values))
    }

    /// 1 for the cards of the set, and 0 for the rest.
    #[inline(always)]
    pub fn indicator(cards: CardSet) -> PerCard {
        PerCard::from_planes([cards])
    }

    /// Bit `i` of a card's number tells whether it is in `planes[i]`.
    #[inline(always)]
    pub fn from_planes<const N: usize>(planes: [CardSet; N]) -> PerCard {
        let mut numbers = PerCard::all(0);
        for (chunk, eight) in numbers.0[..56].as_chunks_mut().0.iter_mut().enumerate() {
            let mut bytes = 0;
            for (bit, plane) in planes.iter().enumerate() {
                bytes |= SPREAD[usize::from((plane.bits() >> (8 * chunk)) as u8)] << bit;
            }
            *eight = bytes.to_le_bytes();
        }
        numbers
    }

    /// For each card, the entry of `table` at its number, or 0 past the end.
    #[inline(always)]
    pub fn look_up<const N: usize>(self, table: [u8; N]) -> PerCard {
        let mut found = PerCard::all(0);
        for (index, entry) in (0..).zip(table) {
            found = found + self.map(|value| if value == index { entry } else { 0 });
        }
        found
    }

    #[inline(always)]
    pub fn map(self, f: impl Fn(u8) -> u8) -> PerCard {
        self.zip(self, |value, _| f(value))
    }

    #[inline(always)]
    pub fn zip(mut self, other: PerCard, f: impl Fn(u8, u8) -> u8) -> PerCard {
        for code in 0..LANES {
            self.0[code] = f(self.0[code], other.0[code]);
        }
        self
    }

    #[inline(always)]
    pub fn at_most(self, most: u8) -> PerCard {
        self.map(|value| value.min(most))
    }

    /// The difference, or 0 if it would be negative.
    #[inline(always)]
    pub fn minus(self, other: PerCard) -> PerCard {
        self.zip(other, u8::saturating_sub)
    }

    /// For each card, the number of its twin.
    #[inline(always)]
    pub fn of_twin(self) -> PerCard {
        self.map_ranks(u32::swap_bytes)
    }

    /// For each card, the number of one card of its rank and the other colour.
    #[inline(always)]
    pub fn of_other_colour(self) -> PerCard {
        self.map_ranks(|suits| suits.rotate_left(16))
    }

    /// For each card, the number of the next higher card of its suit.
    #[inline(always)]
    pub fn of_successor(self) -> PerCard {
        let mut moved = PerCard::all(0);
        moved.0[..LANES - 4].copy_from_slice(&self.0[4..]);
        moved
    }

    /// For each card, the number of the next lower card of its suit.
    #[inline(always)]
    pub fn of_predecessor(self) -> PerCard {
        let mut moved = PerCard::all(0);
        moved.0[4..].copy_from_slice(&self.0[..LANES - 4]);
        moved
    }

    /// Changes the four numbers of each rank together.
    #[inline(always)]
    fn map_ranks(mut self, f: impl Fn(u32) -> u32) -> PerCard {
        for suits in self.0.as_chunks_mut().0 {
            *suits = f(u32::from_le_bytes(*suits)).to_le_bytes();
        }
        self
    }
}

impl Add for PerCard {
    type Output = PerCard;

    #[inline(always)]
    fn add(self, other: PerCard) -> PerCard {
        self.zip(other, u8::wrapping_add)
    }
}

impl Index<Card> for PerCard {
    type Output = u8;

    #[inline(always)]
    fn index(&self, card: Card) -> &u8 {
        &self.0[usize::from(card.code()) % LANES]
    }
}

/// Bit `i` of the index, as byte `i`.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};
