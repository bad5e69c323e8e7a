//! One playing card.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::CardSet;

/// One of the four suits, in the order of the unshuffled deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣, black.
    Clubs,
    /// ♦, red.
    Diamonds,
    /// ♥, red.
    Hearts,
    /// ♠, black.
    Spades,
}

impl Suit {
    /// Clubs, diamonds, hearts, spades.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// The suit's place in [`Suit::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// True for diamonds and hearts.
    #[inline]
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    /// `C`, `D`, `H` or `S`.
    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self.index()]
    }

    /// `♣`, `♦`, `♥` or `♠`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self.index()]
    }
}

/// A playing card. Cards sort by rank, then by suit.
///
/// ```
/// use cardlab::cards::{Card, Suit};
///
/// let card: Card = "10D".parse()?;
/// assert_eq!((card.rank(), card.suit()), (10, Suit::Diamonds));
/// assert!(card.stacks_on("JS".parse()?));
/// # Ok::<(), cardlab::cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

const RANK_NAMES: [&str; 13] = [
    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
];

impl Card {
    /// The rank of an ace.
    pub const ACE: u8 = 1;
    /// The rank of a king.
    pub const KING: u8 = 13;

    /// The card of `rank` 1 (ace) to 13 (king), or `None` for any other rank.
    #[inline]
    pub const fn new(rank: u8, suit: Suit) -> Option<Card> {
        if rank >= Card::ACE && rank <= Card::KING {
            Some(Card(4 * (rank - 1) + suit as u8))
        } else {
            None
        }
    }

    /// The card whose [`code`](Card::code) is `code`, or `None` from 52 up.
    #[inline]
    pub const fn from_code(code: u8) -> Option<Card> {
        if code < 52 { Some(Card(code)) } else { None }
    }

    /// For codes that came from a card, such as the cells of a pile.
    #[inline]
    #[doc(hidden)]
    pub const fn from_known_code(code: u8) -> Card {
        debug_assert!(code < 52);
        Card(code)
    }

    /// `4 * (rank - 1) + suit.index()`: an index for tables, and the card's bit in a
    /// [`CardSet`](super::CardSet).
    #[inline]
    pub const fn code(self) -> u8 {
        self.0
    }

    /// The card's place in the unshuffled deck: clubs ace to king, then diamonds, hearts, spades.
    #[inline]
    pub const fn deck_index(self) -> u8 {
        13 * (self.0 & 3) + (self.0 >> 2)
    }

    /// 1 (ace) to 13 (king).
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 >> 2) + 1
    }

    /// `A`, `2` to `10`, `J`, `Q` or `K`.
    pub const fn rank_name(self) -> &'static str {
        RANK_NAMES[(self.0 >> 2) as usize]
    }

    /// The rank as PySol writes it, with `T` for ten.
    #[doc(hidden)]
    pub fn rank_letter(self) -> &'static str {
        match self.rank_name() {
            "10" => "T",
            name => name,
        }
    }

    /// The card as PySol writes it, such as `TD`.
    #[doc(hidden)]
    pub fn two_letter_name(self) -> String {
        format!("{}{}", self.rank_letter(), self.suit().letter())
    }

    /// The card's suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        match self.0 & 3 {
            0 => Suit::Clubs,
            1 => Suit::Diamonds,
            2 => Suit::Hearts,
            _ => Suit::Spades,
        }
    }

    /// True for diamonds and hearts.
    #[inline]
    pub const fn is_red(self) -> bool {
        self.suit().is_red()
    }

    /// The other card of the same rank and colour.
    #[inline]
    pub const fn twin(self) -> Card {
        Card(self.0 ^ 3)
    }

    /// Whether `other` is one rank higher and of the other colour.
    #[inline]
    pub const fn stacks_on(self, other: Card) -> bool {
        other.rank() == self.rank() + 1 && other.is_red() != self.is_red()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rank_name(), self.suit().letter()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Card {
    /// As its text, such as `"10D"`.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A message to a program holds dozens of cards, too many to format one by one.
        static NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| CardSet::ALL.iter().map(|card| card.to_string()).collect());
        serializer.serialize_str(&NAMES[usize::from(self.code())])
    }
}

/// The text is not a card as cardlab writes them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write the rank, then the suit, as in AC, 10D, QH or KS")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    /// Reads exactly what `Display` writes. Card files have a far more lenient reader.
    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        Suit::ALL
            .into_iter()
            .find_map(|suit| {
                let name = text.strip_suffix(suit.letter())?;
                let rank = RANK_NAMES.iter().position(|&known| known == name)?;
                Card::new(rank as u8 + 1, suit)
            })
            .ok_or_else(|| ParseCardError(crate::text::excerpt(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_its_text() {
        for card in CardSet::ALL {
            assert_eq!(card.to_string().parse(), Ok(card));
        }
    }

    #[test]
    fn other_text_is_not_a_card() {
        for text in ["", "C", "1C", "11S", "ah", "10", "AC ", "é"] {
            assert!(text.parse::<Card>().is_err(), "{text:?}");
        }
    }
}
