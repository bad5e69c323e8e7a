//! Sets of cards as bare words, in an order that suits the search.
//!
//! A rank is four adjacent bits: clubs, spades, diamonds, hearts. So a shift by four steps along a
//! suit, and *twins* (the two cards of one rank and colour) share a pair of bits, their *class*.

use cardlab_core::cards::Card;

pub const ALL: u64 = (1 << 52) - 1;
pub const ACES: u64 = 0xF;
pub const KINGS: u64 = 0xF << 48;
const CLUBS: u64 = 0x1_1111_1111_1111;
const BLACK: u64 = CLUBS * 0b0011;
/// The first card of every class.
pub const FIRST_TWINS: u64 = CLUBS * 0b0101;

/// The bit of `card`.
pub fn bit(card: Card) -> u64 {
    const PLACE_OF_SUIT: [u8; 4] = [0, 2, 3, 1];
    1 << (4 * (card.rank() - 1) + PLACE_OF_SUIT[card.suit().index()])
}

/// The card of a one-bit set.
pub fn card_of(bit: u64) -> Card {
    const SUIT_AT_PLACE: [u8; 4] = [0, 3, 1, 2];
    let place = place(bit);
    Card::from_known_code((place & !3) as u8 + SUIT_AT_PLACE[place & 3])
}

/// The place of a set's lowest bit, as an index that needs no bounds check in a table of 64.
#[inline]
pub fn place(set: u64) -> usize {
    (set.trailing_zeros() & 63) as usize
}

#[inline]
pub fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// The one-bit subsets of `set`, lowest first.
#[inline]
pub fn each(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let one = lowest(set);
        set ^= one;
        (one != 0).then_some(one)
    })
}

/// All 13 cards of the suit of `card`.
#[inline]
pub fn suit_of(card: u64) -> u64 {
    CLUBS << (place(card) & 3)
}

#[inline]
pub fn twins(set: u64) -> u64 {
    (set & FIRST_TWINS) << 1 | (set >> 1) & FIRST_TWINS
}

/// The classes that have a card in `set`.
#[inline]
pub fn either_twin(set: u64) -> u64 {
    ((set | set >> 1) & FIRST_TWINS) * 3
}

/// The classes that have both cards in `set`.
#[inline]
pub fn both_twins(set: u64) -> u64 {
    (set & set >> 1 & FIRST_TWINS) * 3
}

/// Takes each card to one of its two parents (first twin to first twin). Kings have none.
#[inline]
pub fn to_parents(set: u64) -> u64 {
    ((set & BLACK) << 6 | (set & !BLACK) << 2) & ALL
}

/// The inverse of [`to_parents`]. Aces have no children.
#[inline]
pub fn to_children(set: u64) -> u64 {
    (set >> 2) & !BLACK | (set >> 6) & BLACK
}

/// The classes in which `more` has more cards than `fewer`.
#[inline]
pub fn outnumbers(more: u64, fewer: u64) -> u64 {
    let one_to_none = (more | more >> 1) & !(fewer | fewer >> 1);
    let two_to_one = (more & more >> 1) & !(fewer & fewer >> 1);
    ((one_to_none | two_to_one) & FIRST_TWINS) * 3
}

/// The cards that the foundations would take next.
#[inline]
pub fn next_up(foundation: u64) -> u64 {
    (foundation << 4 | ACES) & !foundation & ALL
}

/// The cards both of whose children are in `set`, and the aces.
#[inline]
pub fn with_children_in(set: u64) -> u64 {
    to_parents(both_twins(set)) | ACES
}

#[inline]
pub fn count_kings(cards: u64) -> i8 {
    const BITS_IN_NIBBLE: u64 = 0x4332_3221_3221_2110;
    (BITS_IN_NIBBLE >> (4 * (cards >> 48 & 0xF)) & 0xF) as i8
}

/// `foundation` with all that it can take from `cards`, one after another. A loop over the ranks
/// would be mispredicted, so each step here doubles the reach.
#[inline]
pub fn raise_all(foundation: u64, cards: u64) -> u64 {
    let (mut raised, mut passable) = (next_up(foundation) & cards, cards);
    for ranks in [1, 2, 4, 8] {
        raised |= passable & raised << (4 * ranks);
        passable &= passable << (4 * ranks);
    }
    foundation | raised
}

#[cfg(test)]
mod tests {
    use cardlab_core::cards::CardSet;

    use super::*;

    #[test]
    fn a_suit_goes_up_as_far_as_its_first_missing_card() {
        let ranks_below = |rank: u32| suit_of(1) & ((1 << (4 * rank)) - 1);
        for (up, missing) in (0..=13).flat_map(|up| (up..=13).map(move |missing| (up, missing))) {
            let cards = suit_of(1) & !ranks_below(up) & !(1 << (4 * missing));
            assert_eq!(raise_all(ranks_below(up), cards), ranks_below(missing));
        }
    }

    #[test]
    fn the_masks_agree_with_the_cards() {
        let bits = |cards: CardSet| cards.iter().map(bit).sum::<u64>();
        for card in CardSet::ALL {
            let alone = CardSet::of(card);
            assert_eq!(card_of(bit(card)), card);
            assert_eq!(twins(bit(card)), bit(card.twin()));
            assert_eq!(suit_of(bit(card)), bits(CardSet::of_suit(card.suit())));
            assert_eq!(either_twin(to_parents(bit(card))), bits(alone.parents()));
            assert_eq!(either_twin(to_children(bit(card))), bits(alone.children()));
        }
    }
}
