//! One trick, and the score of a list of them.

use cardlab_core::cards::{Card, CardSet, Suit};

use super::rules::{SEATS, TRICKS, Variant};

/// Four cards, and the seat that played the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trick {
    leader: usize,
    cards: [Card; SEATS],
}

impl Trick {
    /// The seat that played first.
    pub const fn leader(&self) -> usize {
        self.leader
    }

    /// The cards in the order played.
    pub const fn cards(&self) -> [Card; SEATS] {
        self.cards
    }

    /// Each seat with its card, in the order played.
    pub fn plays(&self) -> [(usize, Card); SEATS] {
        std::array::from_fn(|turn| ((self.leader + turn) % SEATS, self.cards[turn]))
    }

    /// The seat that played the highest card of the suit led.
    pub fn winner(&self) -> usize {
        (self.leader + winning_turn(self.cards)) % SEATS
    }
}

/// The cards that beat `card` when its suit is led: the higher ones of that suit.
#[inline]
pub const fn beating(card: Card) -> CardSet {
    // Shifted by a card's code, the clubs from the two up become its suit from the next rank up.
    let clubs_above_ace = CardSet::of_suit(Suit::Clubs).bits() << 4;
    CardSet::from_bits(clubs_above_ace << (card.code() & 63))
}

/// The whole tricks in `played`, which lists cards in the order played.
pub fn tricks(played: &[Card], variant: Variant) -> impl Iterator<Item = Trick> {
    let mut leader = 0;
    played.as_chunks().0.iter().map(move |&cards| {
        let trick = Trick { leader, cards };
        leader = variant.next_leader(trick.winner());
        trick
    })
}

/// The tricks that each seat takes in `played`, under each of [`Variant::ALL`]. Cards past the last
/// whole trick, or past the 52nd, do not count.
///
/// ```
/// use cardlab::cards::Deck;
///
/// let [ponte, plus_plus] = cardlab::ponte::score(&Deck::from_seed(0).top_first());
/// assert_eq!((ponte, plus_plus), ([7, 1, 2, 3], [6, 2, 5, 0]));
/// ```
#[inline]
pub fn score(played: &[Card]) -> [[u8; SEATS]; 2] {
    // The same turn wins a trick under both variants; they differ only in whose turn that is.
    // Each count is one byte of a word, so that the loop stays in registers.
    let (mut ponte, mut plus_plus, mut leader) = (0u32, 0u32, 0);
    for &cards in played.as_chunks().0.iter().take(TRICKS) {
        let turn = winning_turn(cards);
        leader = (leader + turn) % SEATS;
        ponte += 1 << (8 * turn);
        plus_plus += 1 << (8 * leader);
    }
    [ponte.to_le_bytes(), plus_plus.to_le_bytes()]
}

/// The place in `cards` of the highest card of the first card's suit.
#[inline]
fn winning_turn(cards: [Card; SEATS]) -> usize {
    // Shuffled cards defeat branch prediction, so take the least of four keys instead. A key sorts
    // by suit (the one led is 0), then by falling rank, and carries the turn in its lowest bits.
    let led = u32::from(cards[0].code());
    let key = |turn: usize| {
        let code = u32::from(cards[turn].code());
        ((code ^ led) & 0b11) << 8 | (!code & 0b11_1100) | turn as u32
    };
    (key(0).min(key(1)).min(key(2).min(key(3))) & 0b11) as usize
}
