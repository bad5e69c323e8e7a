//! A game with all four hands known.

use cardlab_core::cards::{Card, CardSet, Deck};

use super::record::Record;
use super::rules::{Rules, SEATS};
use super::view::View;

/// A game in progress, hands and all. A strategy gets one only by [sampling](View::sample).
///
/// ```
/// use cardlab::cards::Deck;
/// use cardlab::ponte::{Position, Rules, Variant};
///
/// let mut position = Position::deal(&Deck::from_seed(0), Rules::new(Variant::Ponte));
/// while let Some(card) = position.view().legal().highest() {
///     position.play(card)?;
/// }
/// assert_eq!(position.view().tricks_won().iter().sum::<u8>(), 13);
/// # Ok::<(), cardlab::ponte::IllegalCard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) record: Record,
    pub(super) hands: [CardSet; SEATS],
}

/// The seat to play does not hold the card, or must follow suit with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} may not be played now")]
pub struct IllegalCard(Card);

impl Position {
    /// Deals `deck` from the top, one card at a time, to seats 0, 1, 2, 3, until each seat has a
    /// card for every trick.
    pub fn deal(deck: &Deck, rules: Rules) -> Position {
        let mut hands = [CardSet::EMPTY; SEATS];
        for (index, &card) in deck.top_first()[..SEATS * rules.tricks()]
            .iter()
            .enumerate()
        {
            hands[index % SEATS].insert(card);
        }
        Position {
            record: Record::new(rules, hands[0] | hands[1] | hands[2] | hands[3]),
            hands,
        }
    }

    /// The cards that each seat still holds.
    #[inline]
    pub fn hands(&self) -> [CardSet; SEATS] {
        self.hands
    }

    /// What the seat to play knows.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::new(&self.record, &self.hands, self.record.seat())
    }

    /// Whether every trick has been played.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.record.is_over()
    }

    /// Plays `card` for the seat whose turn it is.
    ///
    /// # Errors
    /// If `card` is not [legal](View::legal). The position is then unchanged.
    #[inline]
    pub fn play(&mut self, card: Card) -> Result<(), IllegalCard> {
        if !self.view().legal().contains(card) {
            return Err(IllegalCard(card));
        }
        self.play_legal(card);
        Ok(())
    }

    #[inline]
    pub(super) fn play_legal(&mut self, card: Card) {
        self.hands[self.record.seat()].remove(card);
        self.record.push(card);
    }
}
