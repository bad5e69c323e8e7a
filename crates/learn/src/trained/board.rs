//! What the player knows, in a form that is quick to copy and to change.

use cardlab_core::cards::{Card, CardSet};
use cardlab_klondike::solver::Objective;

/// The number of tableau piles.
pub const PILES: usize = 7;
/// The cards in the stock after the deal.
pub const TALON: usize = 24;
/// `turns_left` when passes are unlimited.
pub const UNLIMITED: u8 = u8::MAX;
/// Fills the places of cards that are gone or not yet seen, so that equal boards compare equal.
pub const BLANK: Card = Card::from_code(0).expect("0 is a card's code");

pub const ACES: CardSet = CardSet::of_rank(Card::ACE);
pub const KINGS: CardSet = CardSet::of_rank(Card::KING);

/// The rules that stay the same through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardRules {
    pub draw: u8,
    pub partial_runs: bool,
    pub worry_back: bool,
    pub automatic: bool,
    /// Whether the board knows that an automatic ace leaves the talon as soon as it shows. If not,
    /// the player finds that out on the way to a card, and thinks again.
    pub stops_at_aces: bool,
}

/// What a network's inputs assume, and what it plays for. The default is that of the first networks,
/// whose moves are frozen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// It has the features of [`outlook`](super::outlook), follows automatic aces in the stock, and
    /// takes passes that cannot run out as unlimited.
    pub is_extended: bool,
    /// It learned to use a stock that is known before the first of a limited number of passes.
    pub knows_stock: bool,
    /// It was trained only with the stock in sight, and plays badly where that is never known.
    pub needs_stock: bool,
    /// It is told the draw, as training under several rule sets or sights needs. It is also extended.
    pub is_mixed: bool,
    pub objective: Objective,
}

/// A place whose card is about to be seen.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    /// The face-down card of `pile` that lies on `beneath` others.
    Tableau { pile: usize, beneath: usize },
    /// The stock card that lies on `beneath` others.
    Stock { beneath: usize },
}

/// A position without its unseen cards.
///
/// A board may be *pending*: a move has uncovered or drawn a card that is not yet seen. The value
/// of such a board is an average over the unseen cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub rules: BoardRules,
    /// Each pile's face-up cards. They descend, so the highest is the *head*, which lies on the
    /// face-down cards, and the lowest is the *tip*.
    pub runs: [CardSet; PILES],
    pub face_down: [u8; PILES],
    pub foundation: CardSet,
    pub unseen: CardSet,
    /// The *talon*: the waste from the bottom up, then the stock in drawing order.
    pub talon: [Card; TALON],
    pub talon_len: u8,
    /// Cards are seen in drawing order, so the known ones are the first of the talon.
    pub talon_known: u8,
    pub waste_len: u8,
    pub turns_left: u8,
}

/// The other card of the same rank and colour, for each card of a set.
#[inline(always)]
pub fn twins(cards: CardSet) -> CardSet {
    const CLUBS: u64 = 0x1_1111_1111_1111;
    // A rank's bits are black, red, red, black, so reversing them swaps twins.
    let bits = cards.bits();
    let black = (bits & CLUBS) << 3 | bits >> 3 & CLUBS;
    let red = (bits & CLUBS << 1) << 1 | bits >> 1 & CLUBS << 1;
    CardSet::from_bits(black | red)
}

/// The next higher card of the same suit, for each card of a set.
#[inline(always)]
pub fn successors(cards: CardSet) -> CardSet {
    CardSet::from_bits(cards.bits() << 4)
}

/// The next lower card of the same suit, for each card of a set.
#[inline(always)]
pub fn predecessors(cards: CardSet) -> CardSet {
    CardSet::from_bits(cards.bits() >> 4)
}

/// The lowest card of a run, as a set.
#[inline(always)]
pub fn tip(run: CardSet) -> CardSet {
    CardSet::from_bits(run.bits() & run.bits().wrapping_neg())
}

/// The highest card of a run, as a set.
#[inline(always)]
pub fn head(run: CardSet) -> CardSet {
    run.highest().map_or(CardSet::EMPTY, CardSet::of)
}

/// The cards of `run` that lie on `card`.
#[inline(always)]
pub fn covering(run: CardSet, card: Card) -> CardSet {
    run & CardSet::from_bits(CardSet::of(card).bits() - 1)
}

/// The tableau as sets of cards.
#[derive(Clone, Copy, Default)]
pub struct Tableau {
    pub face_up: CardSet,
    /// The heads that have somewhere to go: all but kings with nothing beneath them.
    pub heads: CardSet,
    pub tips: CardSet,
    /// The cards that can go up now. With partial runs that includes a tip's twin, since the cards
    /// on it can move over to the tip.
    pub open: CardSet,
    /// The cards that some pile takes.
    pub wanted: CardSet,
    pub empty_piles: u8,
}

impl Board {
    #[inline(always)]
    pub fn tableau(&self) -> Tableau {
        let mut tableau = Tableau::default();
        for (&run, &face_down) in self.runs.iter().zip(&self.face_down) {
            let settled = if face_down == 0 {
                KINGS
            } else {
                CardSet::EMPTY
            };
            tableau.face_up |= run;
            tableau.heads |= head(run) - settled;
            tableau.tips |= tip(run);
            tableau.empty_piles += u8::from(run.is_empty() & (face_down == 0));
        }
        tableau.open = tableau.tips;
        if self.rules.partial_runs {
            tableau.open |= twins(tableau.tips) & tableau.face_up;
        }
        tableau.wanted = tableau.tips.children();
        if tableau.empty_piles > 0 {
            tableau.wanted |= KINGS;
        }
        tableau
    }

    /// The cards that the foundations take next.
    #[inline(always)]
    pub fn next_up(&self) -> CardSet {
        (successors(self.foundation) | ACES) - self.foundation
    }

    #[inline(always)]
    pub fn known_talon(&self) -> &[Card] {
        &self.talon[..usize::from(self.talon_known)]
    }

    #[inline(always)]
    pub fn stock_is_known(&self) -> bool {
        self.talon_known == self.talon_len
    }

    /// Whether every talon card can be had at any time, so that their order means nothing.
    #[inline(always)]
    pub fn talon_is_free(&self) -> bool {
        self.rules.draw == 1 && self.turns_left == UNLIMITED
    }

    /// The top card of the waste, if there is one and it has been seen.
    #[inline(always)]
    pub fn waste_top(&self) -> CardSet {
        let top = (self.known_talon()).get(usize::from(self.waste_len).wrapping_sub(1));
        top.map_or(CardSet::EMPTY, |&card| CardSet::of(card))
    }

    /// The talon cards that can be played without turning the waste over.
    #[inline(always)]
    pub fn reachable_this_pass(&self) -> CardSet {
        self.waste_top() | self.shown_by_draws(self.waste_len.into())
    }

    /// The talon cards that can be played without drawing an unseen card.
    #[inline(always)]
    pub fn reachable(&self) -> CardSet {
        let mut cards = self.reachable_this_pass();
        if self.turns_left > 0 && self.waste_len > 0 && !self.stops_at(cards) {
            cards |= self.shown_by_draws(0);
        }
        cards
    }

    #[inline(always)]
    fn shown_by_draws(&self, mut waste_len: usize) -> CardSet {
        let mut cards = CardSet::EMPTY;
        let talon = self.known_talon();
        while self.stock_is_known() && waste_len < talon.len() && !self.stops_at(cards) {
            waste_len = talon.len().min(waste_len + usize::from(self.rules.draw));
            cards.insert(talon[waste_len - 1]);
        }
        cards
    }

    #[inline(always)]
    fn stops_at(&self, shown: CardSet) -> bool {
        self.rules.stops_at_aces && !(shown & ACES).is_empty()
    }

    /// The pile whose top card is about to turn face up.
    #[inline(always)]
    pub fn pending_pile(&self) -> Option<usize> {
        // As bits, since no branch could predict which pile it is.
        let mut pending = 0_u8;
        for pile in 0..PILES {
            pending |= u8::from(self.runs[pile].is_empty() & (self.face_down[pile] > 0)) << pile;
        }
        (pending != 0).then_some(pending.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn pending_draw(&self) -> bool {
        self.waste_len > self.talon_known
    }

    #[inline(always)]
    pub fn is_pending(&self) -> bool {
        self.pending_draw() | self.pending_pile().is_some()
    }

    /// With only face-up runs left, the lowest card can always go up.
    #[inline(always)]
    pub fn is_as_good_as_won(&self) -> bool {
        self.talon_len == 0 && self.unseen.is_empty()
    }

    /// Asks `card_at` for each pending card, and makes the automatic moves that follow.
    pub fn reveal(&mut self, mut card_at: impl FnMut(Spot, CardSet) -> Card) {
        while let Some(pile) = self.pending_pile() {
            self.face_down[pile] -= 1;
            let beneath = usize::from(self.face_down[pile]);
            let card = card_at(Spot::Tableau { pile, beneath }, self.unseen);
            self.unseen.remove(card);
            if self.rules.automatic && ACES.contains(card) {
                self.foundation.insert(card);
            } else {
                self.runs[pile].insert(card);
            }
        }
        while self.pending_draw() {
            let beneath = usize::from(self.talon_len - self.talon_known - 1);
            let card = card_at(Spot::Stock { beneath }, self.unseen);
            self.unseen.remove(card);
            self.talon[usize::from(self.talon_known)] = card;
            self.talon_known += 1;
            self.settle_waste();
        }
    }

    pub fn draw(&mut self) {
        self.waste_len = self.talon_len.min(self.waste_len + self.rules.draw);
    }

    /// Draws until the card at `index` is on top of the waste, and takes it off.
    pub fn take_from_talon(&mut self, index: usize) {
        self.talon.copy_within(index + 1.., index);
        self.talon[TALON - 1] = BLANK;
        self.talon_len -= 1;
        self.talon_known -= 1;
        self.waste_len = index as u8;
    }

    /// Makes the waste's automatic moves, and gives equivalent talons one form.
    pub fn settle_waste(&mut self) {
        while self.rules.automatic && !self.pending_draw() {
            match usize::from(self.waste_len).checked_sub(1) {
                Some(top) if ACES.contains(self.talon[top]) => {
                    self.foundation.insert(self.talon[top]);
                    self.take_from_talon(top);
                }
                None if self.talon_len > 0 => self.draw(),
                _ => break,
            }
        }
        // After whole draws, the next pass shows the same cards as this one.
        if self.turns_left == UNLIMITED
            && self.stock_is_known()
            && (self.waste_len == self.talon_len || self.waste_len.is_multiple_of(self.rules.draw))
        {
            self.waste_len = 0;
        }
    }

    /// Tells apart the boards that moves lead to from one board, before any card is seen.
    pub fn key(&self) -> u64 {
        let talon = u64::from(self.waste_len) << 52 | u64::from(self.turns_left & 0x7F) << 57;
        let key = mix(talon, self.foundation.bits());
        if self.rules.partial_runs {
            // Which of two twins a run lies on does not matter: it can move over.
            let tableau = self.tableau();
            mix(mix(key, tableau.face_up.bits()), tableau.heads.bits())
        } else {
            self.runs.iter().fold(key, |key, run| mix(key, run.bits()))
        }
    }
}

pub fn mix(key: u64, bits: u64) -> u64 {
    let product = u128::from(key ^ bits) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
