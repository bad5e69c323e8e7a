//! What the formats share: a card as written, and the piles that cards make.

use cardlab_core::cards::{Card, CardSet, Diagnostic, Suit, parse_card};
use cardlab_core::text::excerpt;

use crate::{Pile, PositionBuilder};

/// A card as a file gives it.
#[derive(Clone, Copy)]
pub struct Token {
    /// `None` if it is unknown.
    pub card: Option<Card>,
    pub is_face_down: bool,
}

/// A card, or `None` for `??`.
pub fn card_or_unknown(word: &str) -> Result<Option<Card>, String> {
    match parse_card(word) {
        None if word != "??" => Err(format!(
            "{:?} is not a card; write the rank and then C, D, H or S, as in 7H, or ?? for an \
             unknown card",
            excerpt(word)
        )),
        card => Ok(card),
    }
}

/// `piles` with `pile` set to `tokens`, which go from the bottom up.
pub fn with_tableau(
    piles: PositionBuilder,
    pile: Pile,
    tokens: &[Token],
) -> Result<PositionBuilder, String> {
    let covered = tokens.iter().take_while(|token| token.is_face_down).count();
    let (face_down, face_up) = tokens.split_at(covered);
    if face_up.iter().any(|token| token.is_face_down) {
        return Err(format!(
            "a face-down card lies on a face-up one in {pile}; list a pile from the bottom up"
        ));
    }
    let face_up: Option<Vec<Card>> = face_up.iter().map(|token| token.card).collect();
    let face_up = face_up.ok_or_else(|| {
        format!("a face-up card of {pile} cannot be unknown; a face-down one is written <??>")
    })?;
    Ok(piles.tableau(pile, face_down.iter().map(|token| token.card), face_up))
}

/// `piles` with the foundations that show `tokens`: of each suit, every card or only the top.
pub fn with_foundation_cards(
    mut piles: PositionBuilder,
    tokens: &[Token],
) -> Result<PositionBuilder, String> {
    let mut cards = CardSet::EMPTY;
    for token in tokens {
        let card = token.card.ok_or("a foundation's card cannot be unknown")?;
        if cards.contains(card) {
            return Err(format!("{card} is there twice, both times in a foundation"));
        }
        cards.insert(card);
    }
    for suit in Suit::ALL {
        let of_suit = cards & CardSet::of_suit(suit);
        let rank = of_suit.highest().map_or(0, |top| top.rank());
        if of_suit.len() > 1 && of_suit.len() != usize::from(rank) {
            let pile = Pile::foundation(suit);
            return Err(format!(
                "{pile} has a gap; list all its cards, or only the top"
            ));
        }
        piles = piles.foundation(suit, rank);
    }
    Ok(piles)
}

/// Reverses a tableau that fits the deal only from its other end, and gives a note on that.
pub fn orient(tableau: &mut [Vec<Token>]) -> Option<Diagnostic> {
    let is_reversed = !fits_the_deal(tableau.iter()) && fits_the_deal(tableau.iter().rev());
    is_reversed.then(|| {
        tableau.reverse();
        Diagnostic::on_file("the piles are listed from t7 down to t1, as Solvitaire prints them")
    })
}

/// Whether no pile has more face-down cards than it was dealt.
fn fits_the_deal<'a>(piles: impl Iterator<Item = &'a Vec<Token>>) -> bool {
    let face_down = |pile: &Vec<Token>| pile.iter().filter(|token| token.is_face_down).count();
    (piles.enumerate()).all(|(dealt, pile)| face_down(pile) <= dealt)
}
