//! The names of the 13 piles.

use std::fmt;
use std::str::FromStr;

use cardlab_core::cards::{CardSet, Suit};
use cardlab_core::text;

use super::SettingError;

/// One of the 13 piles. They sort as `stock`, `waste`, `t1` to `t7`, `fC`, `fD`, `fH`, `fS`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pile(u8);

const NAMES: [&str; 13] = [
    "stock", "waste", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "fC", "fD", "fH", "fS",
];
/// The tableau piles. A pile's place among them, from 0, is its column.
pub(super) const COLUMNS: usize = 7;
const FIRST_TABLEAU: u8 = 2;
const FIRST_FOUNDATION: u8 = 9;

impl Pile {
    /// The cards not yet drawn.
    pub const STOCK: Pile = Pile(0);
    /// The cards drawn and not yet played.
    pub const WASTE: Pile = Pile(1);
    /// `t1` to `t7`, from left to right.
    pub const TABLEAU: [Pile; 7] = Pile::consecutive(FIRST_TABLEAU);
    /// Clubs, diamonds, hearts, spades.
    pub const FOUNDATIONS: [Pile; 4] = Pile::consecutive(FIRST_FOUNDATION);
    /// Every pile in order.
    pub const ALL: [Pile; 13] = Pile::consecutive(0);

    const fn consecutive<const N: usize>(first: u8) -> [Pile; N] {
        let mut piles = [Pile(first); N];
        let mut index = 0;
        while index < N {
            piles[index].0 += index as u8;
            index += 1;
        }
        piles
    }

    /// The foundation of `suit`.
    #[inline]
    pub const fn foundation(suit: Suit) -> Pile {
        Pile(FIRST_FOUNDATION + suit as u8)
    }

    /// The pile's place in [`Pile::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder tells the compiler that arrays of 16 need no bounds check.
        self.0 as usize % 16
    }

    #[inline(always)]
    pub(super) const fn of_index(index: u8) -> Pile {
        Pile(index)
    }

    #[inline(always)]
    pub(super) const fn of_column(column: usize) -> Pile {
        Pile(FIRST_TABLEAU + column as u8)
    }

    /// The column of a tableau pile.
    #[inline(always)]
    pub(super) const fn column(self) -> usize {
        (self.0 as usize).wrapping_sub(FIRST_TABLEAU as usize)
    }

    /// The cards that belong on a foundation.
    #[inline(always)]
    pub(super) const fn suit_cards(self) -> CardSet {
        CardSet::of_suit(Suit::ALL[(self.0 - FIRST_FOUNDATION) as usize % 4])
    }

    /// True for `t1` to `t7`.
    #[inline]
    pub const fn is_tableau(self) -> bool {
        self.0 >= FIRST_TABLEAU && self.0 < FIRST_FOUNDATION
    }

    /// True for the four foundations.
    #[inline]
    pub const fn is_foundation(self) -> bool {
        self.0 >= FIRST_FOUNDATION
    }

    /// Its name in traces.
    pub const fn name(self) -> &'static str {
        NAMES[self.index()]
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Pile {
    type Err = SettingError;

    fn from_str(typed: &str) -> Result<Pile, SettingError> {
        match NAMES.iter().position(|&name| name == typed) {
            Some(index) => Ok(Pile::ALL[index]),
            None => Err(SettingError(text::unknown("pile", typed, NAMES))),
        }
    }
}
