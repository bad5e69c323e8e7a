//! A board as the network reads it: for each card, some rows of the network's table.

use cardlab_core::cards::{Card, CardSet};

use super::per_card::{LANES, PerCard};

/// The areas in which a card may be, unless it is on a foundation.
pub const AREAS: usize = 3;
pub const UNSEEN: usize = 0;
pub const FACE_UP: usize = 1;
pub const IN_TALON: usize = 2;

pub const EVERYWHERE: &[usize] = &[UNSEEN, FACE_UP, IN_TALON];

/// A talon card has the most: 11 basic rows and 2 of the outlook.
const MAX_ROWS: usize = 13;

/// One feature's row for each card, by its code.
pub type Feature = [u16; LANES];

pub struct BoardDescription {
    /// The cards of each area.
    pub areas: [CardSet; AREAS],
    /// By area. Only the rows of the area's own cards mean anything.
    features: [[Feature; MAX_ROWS]; AREAS],
    lengths: [usize; AREAS],
    /// The rows that all cards share.
    context: [u16; MAX_ROWS],
    context_len: usize,
}

impl BoardDescription {
    pub const EMPTY: BoardDescription = BoardDescription {
        areas: [CardSet::EMPTY; AREAS],
        features: [[[0; LANES]; MAX_ROWS]; AREAS],
        lengths: [0; AREAS],
        context: [0; MAX_ROWS],
        context_len: 0,
    };

    /// Gives the cards of `areas` one more row each.
    #[inline(always)]
    pub fn add(&mut self, areas: &[usize], feature: Feature) {
        for &area in areas {
            self.features[area][self.lengths[area]] = feature;
            self.lengths[area] += 1;
        }
    }

    #[inline(always)]
    pub fn add_context<const N: usize>(&mut self, rows: [usize; N]) {
        for row in rows {
            self.context[self.context_len] = row as u16;
            self.context_len += 1;
        }
    }

    #[inline(always)]
    pub fn context(&self) -> impl Iterator<Item = u16> {
        self.context[..self.context_len].iter().copied()
    }

    #[inline(always)]
    pub fn rows(&self, area: usize, card: Card) -> impl Iterator<Item = u16> {
        let features = self.features[area][..self.lengths[area]].iter();
        features.map(move |feature| feature[usize::from(card.code()) % LANES])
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

    /// [`Block::row`] for every card. Values are not checked, since those of cards outside the
    /// feature's areas may be out of range.
    #[inline(always)]
    pub fn rows(self, values: [PerCard; N]) -> Feature {
        let mut rows = [0; LANES];
        for (code, row) in rows.iter_mut().enumerate() {
            for (values, size) in values.iter().zip(self.sizes) {
                *row = *row * size as u16 + u16::from(values.0[code]);
            }
            *row += self.start as u16;
        }
        rows
    }
}
