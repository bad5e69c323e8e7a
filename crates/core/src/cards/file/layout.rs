//! A deck as it lies after the Klondike deal, which is how some programs write it.

use super::card_list::{ListedCard, counted};
use super::error::Diagnostic;
use super::source::Line;
use crate::cards::{Card, Deck};

pub(super) const PILES: usize = 7;
const STOCK_CARDS: usize = 24;

/// The pile and the height in it of each tableau card, in dealing order.
fn dealing_order() -> impl Iterator<Item = (usize, usize)> {
    (0..PILES).flat_map(|round| (round..PILES).map(move |pile| (pile, round)))
}

/// The tableau piles, bottom card first, and the stock in the order drawn.
pub(super) fn deal(deck: &Deck) -> ([Vec<Card>; PILES], Vec<Card>) {
    let mut piles: [Vec<Card>; PILES] = Default::default();
    let mut cards = deck.top_first().into_iter();
    for ((pile, _), card) in dealing_order().zip(&mut cards) {
        piles[pile].push(card);
    }
    (piles, cards.collect())
}

/// A tableau pile as a file gives it, bottom card first.
#[derive(Default)]
pub(super) struct Pile<'a> {
    pub(super) cards: Vec<ListedCard<'a>>,
    pub(super) is_face_down: Vec<bool>,
}

/// Solvitaire prints the longest pile of a deal first.
pub(super) fn put_shortest_first(piles: &mut [Pile<'_>]) {
    if (piles.iter().map(|pile| pile.cards.len())).eq((1..=PILES).rev()) {
        piles.reverse();
    }
}

/// Undoes [`deal`], if the piles are those of a game that has not begun.
pub(super) fn to_dealing_order<'a>(
    piles: &[Pile<'a>],
    stock: &[ListedCard<'a>],
) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
    // A file may mark no card at all as face down, for a game played with open cards.
    let has_marks = piles.iter().any(|pile| pile.is_face_down.contains(&true));
    for (pile, size) in piles.iter().zip(1..=PILES) {
        if pile.cards.len() != size {
            let found = counted(pile.cards.len());
            let message = format!("tableau pile {size} has {found}, not {size}");
            return Err(not_a_deal(
                pile.cards.first().map(|card| card.span),
                &message,
            ));
        }
        let is_wrong = |&height: &usize| pile.is_face_down[height] != (height + 1 < size);
        if has_marks && let Some(height) = (0..size).find(is_wrong) {
            return Err(pile.cards[height].span.fault(
                "this card faces the wrong way; a new deal lists each pile from the bottom, \
                 and only its last card is face up",
            ));
        }
    }
    if piles.len() != PILES {
        let message = format!("there are {} tableau piles, not {PILES}", piles.len());
        return Err(not_a_deal(None, &message));
    }
    if stock.len() != STOCK_CARDS {
        let message = format!("the stock has {}, not {STOCK_CARDS}", counted(stock.len()));
        return Err(not_a_deal(stock.first().map(|card| card.span), &message));
    }
    let tableau = dealing_order().map(|(pile, height)| piles[pile].cards[height]);
    Ok(tableau.chain(stock.iter().copied()).collect())
}

pub(super) fn not_a_deal(span: Option<Line<'_>>, reason: &str) -> Diagnostic {
    Diagnostic {
        line: span.map(|line| line.number),
        message: format!("{reason}; a Klondike deal must be whole, and before any move"),
    }
}

pub(super) fn in_progress(span: Option<Line<'_>>) -> Diagnostic {
    let reason = "the waste or a foundation holds cards";
    not_a_deal(span, reason).and("a game in progress goes after [`position`]")
}
