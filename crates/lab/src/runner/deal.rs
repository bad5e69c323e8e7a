//! One deal of an experiment.

use cardlab_core::cards::{Card, DealNumber, Deck};

use super::file_deals::FileDeal;

/// One deal: its cards, and the seed or the name that results call it by.
#[derive(Debug)]
pub struct Deal<'a>(pub(super) Origin<'a>);

#[derive(Debug)]
pub(super) enum Origin<'a> {
    Seed(u64),
    /// With the number as text.
    Number(&'a DealNumber, &'a str),
    File(&'a FileDeal),
}

impl Deal<'_> {
    /// Its seed, unless it has a [name](Deal::name).
    #[inline]
    pub fn seed(&self) -> Option<u64> {
        match self.0 {
            Origin::Seed(seed) => Some(seed),
            Origin::Number(..) | Origin::File(_) => None,
        }
    }

    /// What the column `deck` holds, such as `a.txt`, `many.txt#2` or `pysol:12345`, unless it has
    /// a [seed](Deal::seed).
    #[inline]
    pub fn name(&self) -> Option<&str> {
        match self.0 {
            Origin::Seed(_) => None,
            Origin::Number(_, name) => Some(name),
            Origin::File(file) => Some(&file.name),
        }
    }

    /// The cards of a file, as its reader gave them.
    #[inline]
    pub fn cards(&self) -> Option<&[Card]> {
        match self.0 {
            Origin::Seed(_) | Origin::Number(..) => None,
            Origin::File(file) => Some(&file.cards),
        }
    }

    /// The text of the position that the game starts from, if it does not start from the deck.
    #[doc(hidden)]
    #[inline]
    pub fn start(&self) -> Option<&str> {
        match self.0 {
            Origin::Seed(_) | Origin::Number(..) => None,
            Origin::File(file) => file.start.as_deref(),
        }
    }

    /// Its 52 cards. Each call shuffles again, so keep the deck.
    ///
    /// # Panics
    /// If it is a trick file with fewer cards. An experiment turns that into an error.
    pub fn deck(&self) -> Deck {
        match self.0 {
            Origin::Seed(seed) => Deck::from_seed(seed),
            Origin::Number(number, _) => number.deck(),
            Origin::File(file) => Deck::from_top(&file.cards).expect("a deck file holds a deck"),
        }
    }
}
