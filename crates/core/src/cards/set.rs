//! A set of cards in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use super::{Card, Suit};

/// A set of cards. Each rank is four adjacent bits, so a shift by four changes the rank.
///
/// ```
/// use cardlab::cards::{CardSet, Suit};
///
/// let red_kings = CardSet::of_rank(13) - CardSet::of_suit(Suit::Clubs) - CardSet::of_suit(Suit::Spades);
/// assert_eq!(format!("{:?}", red_kings.children()), "{QC, QS}");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

const CLUBS: u64 = 0x1_1111_1111_1111;

impl CardSet {
    /// No cards.
    pub const EMPTY: CardSet = CardSet(0);
    /// All 52 cards.
    pub const ALL: CardSet = CardSet((1 << 52) - 1);

    /// The set of one card.
    #[inline]
    pub const fn of(card: Card) -> CardSet {
        CardSet(1 << (card.code() & 63))
    }

    /// The 13 cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> CardSet {
        CardSet(CLUBS << suit.index())
    }

    /// The four cards of a rank; empty unless `rank` is 1 to 13.
    #[inline]
    pub const fn of_rank(rank: u8) -> CardSet {
        if rank >= Card::ACE && rank <= Card::KING {
            CardSet(0xF << (4 * (rank - 1)))
        } else {
            CardSet::EMPTY
        }
    }

    /// The cards whose [codes](Card::code) are the set bits. Bits from 52 up are ignored.
    #[inline]
    pub const fn from_bits(bits: u64) -> CardSet {
        CardSet(bits & CardSet::ALL.0)
    }

    /// For bits that are known to be cards.
    #[inline]
    #[doc(hidden)]
    pub const fn from_known_bits(bits: u64) -> CardSet {
        debug_assert!(bits <= CardSet::ALL.0);
        CardSet(bits)
    }

    /// One bit per card, at its [code](Card::code).
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// One byte per card, at its [code](Card::code): 1 if the set holds it, else 0.
    #[inline]
    #[doc(hidden)]
    pub fn to_flags(self) -> [u8; 52] {
        static FLAGS_OF_BYTE: [[u8; 8]; 256] = {
            let mut table = [[0; 8]; 256];
            let mut cell = 0;
            while cell < 256 * 8 {
                table[cell / 8][cell % 8] = ((cell / 8) >> (cell % 8)) as u8 & 1;
                cell += 1;
            }
            table
        };
        let mut flags = [0; 52];
        for (eight, byte) in flags.chunks_mut(8).zip(self.0.to_le_bytes()) {
            eight.copy_from_slice(&FLAGS_OF_BYTE[usize::from(byte)][..eight.len()]);
        }
        flags
    }

    /// How many cards the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `card`.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 & CardSet::of(card).0 != 0
    }

    /// Adds `card`, if it is not there.
    #[inline]
    pub const fn insert(&mut self, card: Card) {
        self.0 |= CardSet::of(card).0;
    }

    /// Takes `card` out, if it is there.
    #[inline]
    pub const fn remove(&mut self, card: Card) {
        self.0 &= !CardSet::of(card).0;
    }

    /// The card of lowest rank; among equals, the first suit.
    #[inline]
    pub const fn lowest(self) -> Option<Card> {
        match self.0 {
            0 => None,
            bits => Some(Card::from_known_code(bits.trailing_zeros() as u8)),
        }
    }

    /// The card of highest rank; among equals, the last suit.
    #[inline]
    pub const fn highest(self) -> Option<Card> {
        match self.0.checked_ilog2() {
            Some(code) => Some(Card::from_known_code(code as u8)),
            None => None,
        }
    }

    /// The cards that stack on a card of this set: one rank lower, of the other colour.
    #[inline]
    pub const fn children(self) -> CardSet {
        CardSet(self.other_colour() >> 4)
    }

    /// The cards that a card of this set stacks on: one rank higher, of the other colour.
    #[inline]
    pub const fn parents(self) -> CardSet {
        CardSet::from_bits(self.other_colour() << 4)
    }

    /// Both cards of the other colour, at each rank that has a card in the set.
    #[inline]
    const fn other_colour(self) -> u64 {
        // A rank's four bits are black, red, red, black. Each colour is gathered in its higher bit.
        let has_black = (self.0 | self.0 << 3) & CLUBS << 3;
        let has_red = (self.0 | self.0 << 1) & CLUBS << 2;
        (has_black * 0b11 + has_red * 0b1001) >> 2
    }

    /// The cards from the lowest to the highest.
    #[inline]
    pub const fn iter(self) -> Cards {
        Cards(self)
    }
}

/// The cards of a [`CardSet`], from the lowest to the highest.
#[derive(Clone, Debug)]
pub struct Cards(CardSet);

impl Iterator for Cards {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let bits = self.0.0;
        if bits == 0 {
            return None;
        }
        self.0.0 = bits & (bits - 1);
        Some(Card::from_known_code(bits.trailing_zeros() as u8))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Cards {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        let card = self.0.highest()?;
        self.0.remove(card);
        Some(card)
    }
}

impl ExactSizeIterator for Cards {}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Cards;

    #[inline]
    fn into_iter(self) -> Cards {
        self.iter()
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards
            .into_iter()
            .fold(CardSet::EMPTY, |set, card| set | CardSet::of(card))
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = CardSet;

    #[inline]
    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = CardSet;

    #[inline]
    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl Not for CardSet {
    type Output = CardSet;

    #[inline]
    fn not(self) -> CardSet {
        CardSet::ALL - self
    }
}

impl BitAndAssign for CardSet {
    #[inline]
    fn bitand_assign(&mut self, other: CardSet) {
        *self = *self & other;
    }
}

impl BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: CardSet) {
        *self = *self | other;
    }
}

impl SubAssign for CardSet {
    #[inline]
    fn sub_assign(&mut self, other: CardSet) {
        *self = *self - other;
    }
}

impl serde::Serialize for CardSet {
    /// As a list, from the lowest card.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn children_and_parents_follow_the_stacking_rule() {
        for card in CardSet::ALL {
            let all = || CardSet::ALL.iter();
            let children: CardSet = all().filter(|other| other.stacks_on(card)).collect();
            let parents: CardSet = all().filter(|&other| card.stacks_on(other)).collect();
            assert_eq!(CardSet::of(card).children(), children);
            assert_eq!(CardSet::of(card).parents(), parents);
        }
    }
}
