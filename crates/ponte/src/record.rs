//! What every seat knows: the cards played, and what follows from them.

use cardlab_core::cards::{Card, CardSet};

use super::rules::{Rules, SEATS, Sight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Record {
    pub(super) rules: Rules,
    /// The first `count` are the cards played, in order.
    cards: [Card; 52],
    count: u8,
    /// The cards that some hand may still hold, for all that the seats have been shown.
    pub(super) in_play: CardSet,
    pub(super) to_play: u8,
    /// The seat and the card that are winning the open trick.
    pub(super) winning: Option<(u8, Card)>,
    pub(super) tricks_won: [u8; SEATS],
    /// For each seat, a bit for each suit that it has failed to follow.
    pub(super) voids: [u8; SEATS],
}

impl Record {
    pub(super) fn new(rules: Rules, dealt: CardSet) -> Record {
        Record {
            rules,
            cards: [Card::from_known_code(0); 52],
            count: 0,
            in_play: match rules.sight() {
                Sight::Hand => CardSet::ALL,
                Sight::All => dealt,
            },
            to_play: 0,
            winning: None,
            tricks_won: [0; SEATS],
            voids: [0; SEATS],
        }
    }

    #[inline]
    pub(super) fn history(&self) -> &[Card] {
        &self.cards[..usize::from(self.count)]
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        usize::from(self.count) == SEATS * self.rules.tricks()
    }

    /// How many cards the open trick holds.
    #[inline]
    pub(super) fn turn(&self) -> usize {
        usize::from(self.count) % SEATS
    }

    #[inline]
    pub(super) fn seat(&self) -> usize {
        usize::from(self.to_play) % SEATS
    }

    /// The cards of `hand` that may be played now.
    #[inline]
    pub(super) fn legal(&self, hand: CardSet) -> CardSet {
        match self.winning {
            Some((_, best)) if self.rules.follow_suit() => {
                let followers = hand & CardSet::of_suit(best.suit());
                if followers.is_empty() {
                    hand
                } else {
                    followers
                }
            }
            _ => hand,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, card: Card) {
        let seat = self.seat();
        let winning = match self.winning {
            Some((winner, best)) if card.suit() != best.suit() => {
                self.voids[seat] |= u8::from(self.rules.follow_suit()) << best.suit().index();
                (winner, best)
            }
            Some((winner, best)) if card < best => (winner, best),
            _ => (self.to_play, card),
        };
        self.cards[usize::from(self.count)] = card;
        self.count += 1;
        self.in_play.remove(card);
        if self.turn() == 0 {
            let winner = usize::from(winning.0) % SEATS;
            self.tricks_won[winner] += 1;
            self.to_play = self.rules.variant().next_leader(winner) as u8;
            self.winning = None;
        } else {
            self.to_play = ((seat + 1) % SEATS) as u8;
            self.winning = Some(winning);
        }
    }
}
