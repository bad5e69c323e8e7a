//! A board as the network reads it: for each card, some rows of the network's table.

use crate::cards::{Card, CardSet};

/// The areas in which a card may be, unless it is on a foundation.
pub const AREAS: usize = 3;
pub const UNSEEN: usize = 0;
pub const FACE_UP: usize = 1;
pub const IN_TALON: usize = 2;

const MAX_ROWS: usize = 16;

pub struct Description {
    /// The cards of each area.
    pub areas: [CardSet; AREAS],
    /// How many rows a card has in each area.
    pub lengths: [usize; AREAS],
    /// By card code.
    cards: [[u16; MAX_ROWS]; 52],
    /// The rows that all cards share.
    context: [u16; MAX_ROWS],
    context_len: usize,
}

impl Description {
    pub const EMPTY: Description = Description {
        areas: [CardSet::EMPTY; AREAS],
        lengths: [0; AREAS],
        cards: [[0; MAX_ROWS]; 52],
        context: [0; MAX_ROWS],
        context_len: 0,
    };

    /// Sets the rows of `card` from the place `start` on.
    #[inline(always)]
    pub fn set<const N: usize>(&mut self, card: Card, start: usize, rows: [usize; N]) {
        fill(&mut self.cards[usize::from(card.code())][start..], rows);
    }

    #[inline(always)]
    pub fn add_context<const N: usize>(&mut self, rows: [usize; N]) {
        fill(&mut self.context[self.context_len..], rows);
        self.context_len += N;
    }

    #[inline(always)]
    pub fn context(&self) -> &[u16] {
        &self.context[..self.context_len]
    }

    #[inline(always)]
    pub fn rows(&self, area: usize, card: Card) -> &[u16] {
        &self.cards[usize::from(card.code())][..self.lengths[area]]
    }
}

#[inline(always)]
fn fill<const N: usize>(places: &mut [u16], rows: [usize; N]) {
    for (place, row) in places[..N].iter_mut().zip(rows) {
        *place = row as u16;
    }
}

/// A block of rows, one for each combination of `N` small numbers.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    start: usize,
    sizes: [usize; N],
}

impl<const N: usize> Block<N> {
    pub const fn new(start: usize, sizes: [usize; N]) -> Block<N> {
        Block { start, sizes }
    }

    pub const fn end(self) -> usize {
        let (mut rows, mut i) = (1, 0);
        while i < N {
            rows *= self.sizes[i];
            i += 1;
        }
        self.start + rows
    }

    #[inline(always)]
    pub fn row(self, values: [usize; N]) -> usize {
        let mut row = 0;
        for (&value, &size) in values.iter().zip(&self.sizes) {
            debug_assert!(value < size);
            row = row * size + value;
        }
        self.start + row
    }
}

/// One byte for each card code, whose bit `i` tells whether the card is in `planes[i]`.
#[inline(always)]
pub fn bytes_of<const N: usize>(planes: [CardSet; N]) -> [u8; 64] {
    let mut bytes = [0; 64];
    for chunk in 0..7 {
        let mut eight = 0;
        for (bit, plane) in planes.iter().enumerate() {
            eight |= SPREAD[usize::from((plane.bits() >> (8 * chunk)) as u8)] << bit;
        }
        bytes[8 * chunk..][..8].copy_from_slice(&eight.to_le_bytes());
    }
    bytes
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
