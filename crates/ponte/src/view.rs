//! What one seat may know.

use cardlab_core::cards::{Card, CardSet, Suit};

use super::record::Record;
use super::rules::{Rules, SEATS, Sight};
use super::trick::{Trick, beating, tricks};

/// The hand of the seat to play and the cards played so far. It holds no other card, unless the
/// sight is [`Sight::All`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View<'a> {
    pub(super) record: &'a Record,
    seat: usize,
    hand: CardSet,
    hands: Option<&'a [CardSet; SEATS]>,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(record: &'a Record, hands: &'a [CardSet; SEATS], seat: usize) -> View<'a> {
        View {
            record,
            seat,
            hand: hands[seat],
            hands: (record.rules.sight() == Sight::All).then_some(hands),
        }
    }

    /// The rules of this game.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.record.rules
    }

    /// The seat whose view this is, 0 to 3. During a game it is the seat to play.
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The cards that this seat still holds.
    #[inline]
    pub fn hand(&self) -> CardSet {
        self.hand
    }

    /// The cards that each seat still holds, if the sight is [`Sight::All`].
    #[inline]
    pub fn hands(&self) -> Option<[CardSet; SEATS]> {
        self.hands.copied()
    }

    /// The cards that it may play now. Never empty when a strategy is asked.
    #[inline]
    pub fn legal(&self) -> CardSet {
        self.record.legal(self.hand)
    }

    /// The cards that the other three hands may hold, taken together. With fewer than 13 tricks
    /// these include the cards that were not dealt, unless the sight is [`Sight::All`].
    #[inline]
    pub fn unseen(&self) -> CardSet {
        self.record.in_play - self.hand
    }

    /// Every card played so far, in order.
    #[inline]
    pub fn history(&self) -> &'a [Card] {
        self.record.history()
    }

    /// The finished tricks, in order.
    pub fn tricks(&self) -> impl Iterator<Item = Trick> + use<'a> {
        tricks(self.history(), self.rules().variant())
    }

    /// The cards of the open trick, the leader's first. Empty when this seat leads.
    #[inline]
    pub fn trick(&self) -> &'a [Card] {
        let history = self.history();
        &history[history.len() - self.record.turn()..]
    }

    /// The seat that leads the open trick.
    #[inline]
    pub fn leader(&self) -> usize {
        (self.record.seat() + SEATS - self.record.turn()) % SEATS
    }

    /// The seat that led each finished trick, and then that of the open one, if the game goes on.
    pub fn leaders(&self) -> impl Iterator<Item = usize> + use<'a> {
        let open = (!self.record.is_over()).then(|| self.leader());
        self.tricks().map(|trick| trick.leader()).chain(open)
    }

    /// The highest card so far of the suit led, or `None` when this seat leads.
    #[inline]
    pub fn card_to_beat(&self) -> Option<Card> {
        self.record.winning.map(|(_, card)| card)
    }

    /// The cards of the hand that would head the open trick: all of them when this seat leads.
    #[inline]
    pub fn winners(&self) -> CardSet {
        self.card_to_beat()
            .map_or(self.hand, |best| self.hand & beating(best))
    }

    /// The tricks that each seat has taken.
    #[inline]
    pub fn tricks_won(&self) -> [u8; SEATS] {
        self.record.tricks_won
    }

    /// Whether `seat` has shown that it lacks `suit`. That takes the duty to follow suit.
    ///
    /// # Panics
    /// If `seat` is over 3.
    #[inline]
    pub fn is_void(&self, seat: usize, suit: Suit) -> bool {
        self.record.voids[seat] >> suit.index() & 1 == 1
    }

    /// How many cards each seat holds.
    pub fn hand_sizes(&self) -> [usize; SEATS] {
        let at_start_of_trick = self.rules().tricks() - self.history().len() / SEATS;
        std::array::from_fn(|seat| {
            let has_played = (seat + SEATS - self.leader()) % SEATS < self.record.turn();
            at_start_of_trick - usize::from(has_played)
        })
    }
}
