//! A board as the network reads it: for each card, some rows of the network's table.

use cardlab_core::cards::{Card, CardSet};

use super::simd::{Bytes, LANES, PerCard};
use super::{features, outlook};

/// The areas in which a card may be, unless it is on a foundation.
pub const AREAS: usize = 3;
pub const UNSEEN: usize = 0;
pub const FACE_UP: usize = 1;
pub const IN_TALON: usize = 2;

/// The features that differ from card to card.
const FEATURES: usize = outlook::FEATURES;
const MAX_CONTEXT: usize = 11;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct BoardDescription {
    /// For each feature, each card's row from the feature's start. Only the numbers of the cards that
    /// have the feature mean anything.
    offsets: [Bytes; FEATURES],
    /// The cards of each area.
    pub areas: [CardSet; AREAS],
    pub has_talon_order: bool,
    pub has_outlook: bool,
    /// The rows that all cards share.
    context: [u16; MAX_CONTEXT],
    context_len: usize,
}

impl BoardDescription {
    pub const EMPTY: BoardDescription = BoardDescription {
        offsets: [[0; LANES]; FEATURES],
        areas: [CardSet::EMPTY; AREAS],
        has_talon_order: false,
        has_outlook: false,
        context: [0; MAX_CONTEXT],
        context_len: 0,
    };

    /// Starts again with these cards.
    #[inline(always)]
    pub fn reset(&mut self, areas: [CardSet; AREAS]) {
        (self.areas, self.context_len) = (areas, 0);
        (self.has_talon_order, self.has_outlook) = (false, false);
    }

    /// Gives each card its values of a feature. They must lead to one of its first 256 rows.
    #[inline(always)]
    pub fn set<P: PerCard, const N: usize>(&mut self, feature: Feature<N>, values: [P; N]) {
        let mut offsets = values[0];
        for (&values, &size) in values.iter().zip(&feature.block.sizes).skip(1) {
            offsets = offsets.times(size as u8) + values;
        }
        self.offsets[feature.number] = offsets.bytes();
    }

    #[inline(always)]
    pub fn add_context<const N: usize>(&mut self, rows: [usize; N]) {
        for row in rows {
            self.context[self.context_len] = row as u16;
            self.context_len += 1;
        }
    }

    #[inline(always)]
    pub fn context(&self) -> impl Iterator<Item = usize> {
        (self.context[..self.context_len].iter()).map(|&row| row.into())
    }

    /// Calls `visit` with each row of a card. With a constant `area` this is straight code, in which
    /// every feature's start is a constant.
    #[inline(always)]
    pub fn rows(&self, area: usize, card: Card, mut visit: impl FnMut(usize)) {
        let lane = usize::from(card.code()) % LANES;
        let mut visit = Visitor(
            #[inline(always)]
            |number: usize, start: usize| visit(start + usize::from(self.offsets[number][lane])),
        );
        features::list(area, self.has_talon_order, &mut visit);
        if self.has_outlook {
            outlook::list(area, &mut visit);
        }
    }
}

/// Is shown the features of an area.
pub struct Visitor<F>(F);

impl<F: FnMut(usize, usize)> Visitor<F> {
    #[inline(always)]
    pub fn all<const N: usize>(&mut self, feature: Feature<N>) {
        self.part(feature, 0);
    }

    /// For a feature whose first value counts from `first` in this area.
    #[inline(always)]
    pub fn part<const N: usize>(&mut self, feature: Feature<N>, first: usize) {
        let mut values = [0; N];
        values[0] = first;
        self.0(feature.number, feature.block.row(values));
    }
}

/// A block from which each card takes a row of its own.
#[derive(Clone, Copy)]
pub struct Feature<const N: usize> {
    pub number: usize,
    block: Block<N>,
}

impl<const N: usize> Feature<N> {
    pub const fn new(number: usize, start: usize, sizes: [usize; N]) -> Feature<N> {
        let block = Block::new(start, sizes);
        Feature { number, block }
    }

    /// The feature whose rows follow these.
    pub const fn then<const M: usize>(self, sizes: [usize; M]) -> Feature<M> {
        Feature::new(self.number + 1, self.end(), sizes)
    }

    pub const fn end(self) -> usize {
        self.block.end()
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
