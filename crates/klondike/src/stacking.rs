//! Which cards the tableau piles take, in a form that compares a card with all seven at once.
//!
//! A card's *class* is its rank and colour, which is all that stacking looks at. The four kings share
//! one class, since an empty pile takes any.

use cardlab_core::cards::{Card, CardSet};

use super::pile::{COLUMNS, Pile};

const KING_CLASS: u8 = 48;
/// What an ace takes.
const NO_CLASS: u8 = 64;

/// By card code.
const CLASSES: &[u8; 64] = &{
    let mut classes = [KING_CLASS; 64];
    let mut code = 0;
    while code < KING_CLASS {
        classes[code as usize] = code / 4 * 4 + Card::from_known_code(code).is_red() as u8;
        code += 1;
    }
    classes
};

/// The class that a pile takes, by the trailing zeros of its run: the code of its top card, or 64.
const TAKEN: &[u8; 65] = &{
    let mut taken = [NO_CLASS; 65];
    let mut code = 4;
    while code < 52 {
        // One rank lower, and a suit of the other colour.
        taken[code] = CLASSES[(code - 4) ^ 1];
        code += 1;
    }
    taken[64] = KING_CLASS;
    taken
};

pub(super) const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
pub(super) const HIGH_BITS: u64 = LOW_BITS << 7;

/// The class that each tableau pile takes.
#[derive(Clone, Copy)]
pub(super) struct Openings([u8; COLUMNS + 1]);

impl Openings {
    pub(super) const OF_EMPTY_PILES: Openings = {
        let mut classes = [KING_CLASS; COLUMNS + 1];
        classes[COLUMNS] = NO_CLASS;
        Openings(classes)
    };

    /// Notes that the top of a pile is now that of `run`.
    #[inline(always)]
    pub(super) fn set(&mut self, column: usize, run: CardSet) {
        self.0[column] = TAKEN[run.bits().trailing_zeros() as usize];
    }

    #[inline(always)]
    pub(super) fn takes(&self, pile: Pile, card: Card) -> bool {
        self.0[pile.column() % 8] == class_of(card)
    }

    /// The piles that take `card`.
    #[inline(always)]
    pub(super) fn targets(&self, card: Card) -> PileSet {
        /// By card code: its class in every byte.
        const REPEATED: &[u64; 64] = &{
            let (mut words, mut code) = ([0; 64], 0);
            while code < 64 {
                words[code] = LOW_BITS * CLASSES[code] as u64;
                code += 1;
            }
            words
        };
        self.taking(REPEATED[usize::from(card.code()) % 64])
    }

    #[inline(always)]
    pub(super) fn empty_piles(&self) -> PileSet {
        self.taking(LOW_BITS * u64::from(KING_CLASS))
    }

    #[inline(always)]
    fn taking(&self, class_in_each_byte: u64) -> PileSet {
        // Classes are below 128, so a byte of 128 keeps its high bit only if 0 is taken from it.
        let differences = u64::from_le_bytes(self.0) ^ class_in_each_byte;
        PileSet((HIGH_BITS - differences) & HIGH_BITS)
    }
}

#[inline(always)]
fn class_of(card: Card) -> u8 {
    CLASSES[usize::from(card.code()) % 64]
}

/// A set of tableau piles, a byte for each, which yields them from left to right.
#[derive(Clone, Copy)]
pub(super) struct PileSet(u64);

impl PileSet {
    pub(super) const EMPTY: PileSet = PileSet(0);
}

impl Iterator for PileSet {
    type Item = Pile;

    #[inline(always)]
    fn next(&mut self) -> Option<Pile> {
        let pile = (self.0 != 0).then(|| Pile::of_column(self.0.trailing_zeros() as usize / 8))?;
        self.0 &= self.0 - 1;
        Some(pile)
    }
}
