//! A full deck in a known order.

use std::hash::{BuildHasher, RandomState};

use super::{Card, CardSet, Random};

/// Seeds from here up are for training and tuning. Published results use seeds below it.
pub const TRAINING_SEEDS_START: u64 = 1 << 40;

/// A seed that differs from call to call, short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// The 52 cards in some order, each once.
///
/// ```
/// use cardlab::cards::Deck;
///
/// let deck = Deck::from_seed(0);
/// assert_eq!(Deck::from_top(&deck.top_first()), Ok(deck));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deck(pub(super) [Card; 52]);

pub(super) const UNSHUFFLED: [Card; 52] = {
    let mut cards = [Card::from_known_code(0); 52];
    let mut code = 0;
    while code < 52 {
        let card = Card::from_known_code(code);
        cards[card.deck_index() as usize] = card;
        code += 1;
    }
    cards
};

/// Why a list of cards is not a deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// This card is there more than once.
    #[error("{0} is in the deck twice")]
    Repeated(Card),
    /// These cards are not there.
    #[error("the deck lacks {0:?}")]
    Missing(CardSet),
}

impl Deck {
    /// The deck of `seed`: the same on every platform and in every release.
    #[inline]
    pub fn from_seed(seed: u64) -> Deck {
        let mut words = [0; 64];
        Random::first_words(seed, &mut words);
        let mut cards = UNSHUFFLED;
        for (last, &word) in (1..52).rev().zip(&words) {
            let product = u64::from(word) * (last as u64 + 1);
            // Only such a word can be rejected, and about one deck in 1.6 million has one.
            if (product as u32) < 52 {
                cards = UNSHUFFLED;
                Random::from_seed(seed).shuffle(&mut cards);
                break;
            }
            cards.swap(last, (product >> 32) as usize);
        }
        Deck(cards)
    }

    /// The deck that deals `cards` in the order given.
    ///
    /// # Errors
    /// If a card is repeated or missing.
    pub fn from_top(cards: &[Card]) -> Result<Deck, DeckError> {
        let mut present = CardSet::EMPTY;
        for &card in cards {
            if present.contains(card) {
                return Err(DeckError::Repeated(card));
            }
            present.insert(card);
        }
        if present != CardSet::ALL {
            return Err(DeckError::Missing(!present));
        }
        Ok(Deck(std::array::from_fn(|index| cards[51 - index])))
    }

    /// The cards in dealing order.
    #[inline]
    pub fn top_first(&self) -> [Card; 52] {
        std::array::from_fn(|index| self.0[51 - index])
    }

    /// The cards as they lie, with the top of the deck last.
    #[inline]
    pub fn bottom_first(&self) -> &[Card; 52] {
        &self.0
    }
}
