//! The moves of a [`Board`].
//!
//! A step bundles the referee's moves that only make sense together: the draws that bring up a
//! card, the shift that bares one, the cards worried back to hold one. Every step is progress, so
//! no line of steps repeats a position.

use std::fmt;

use cardlab_core::cards::{Card, CardSet, Suit};

use super::board::{ACES, Board, KINGS, PILES, Tableau, UNLIMITED, covering, predecessors, tip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Draws unseen cards.
    Draw,
    /// A talon or tableau card goes to its foundation.
    Up(Card),
    /// The `lowered` cards come down from the foundations onto `pile`. Then a talon card, or a head
    /// with its run, goes on top.
    Build {
        card: Card,
        pile: u8,
        lowered: CardSet,
    },
}

impl Step {
    pub fn lowers_cards(self) -> bool {
        matches!(self, Step::Build { lowered, .. } if !lowered.is_empty())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Step::Draw => write!(f, "draw"),
            Step::Up(card) => write!(f, "{card}>f{}", card.suit().letter()),
            Step::Build {
                card,
                pile,
                lowered,
            } => {
                for holder in lowered.iter().rev() {
                    write!(f, "{holder}+")?;
                }
                write!(f, "{card}>t{}", pile + 1)
            }
        }
    }
}

/// Longer chains of cards worried back almost never help.
const MAX_LOWERED: usize = 3;

impl Board {
    /// Calls `visit` with each step worth trying.
    #[inline(always)]
    pub fn steps(&self, mut visit: impl FnMut(Step)) {
        let tableau = self.tableau();
        let reachable = self.reachable();
        let going_up = self.next_up() & (tableau.open | reachable);
        if let Some(card) = (going_up & self.harmless(&tableau)).lowest() {
            return visit(Step::Up(card));
        }
        for card in going_up {
            visit(Step::Up(card));
        }
        let mut movers = (tableau.heads | reachable) - ACES;
        let mut unplaced = movers - tableau.wanted;
        for pile in 0..PILES {
            let wanted = self.wanted_on(pile);
            for card in movers & wanted {
                let (pile, lowered) = (pile as u8, CardSet::EMPTY);
                visit(Step::Build {
                    card,
                    pile,
                    lowered,
                });
            }
            // Empty piles are alike, and so are twins when runs can move between them.
            movers -= if self.rules.partial_runs {
                wanted
            } else {
                wanted & KINGS
            };
        }
        if self.rules.worry_back {
            unplaced &= self.foundation.children();
            let mut tried = CardSet::EMPTY;
            for pile in (0..PILES).take_while(|_| !unplaced.is_empty()) {
                let wanted = self.wanted_on(pile) - tried;
                tried |= wanted;
                self.lower(pile as u8, wanted, CardSet::EMPTY, unplaced, &mut visit);
            }
        }
        if !self.stock_is_known() {
            visit(Step::Draw);
        }
    }

    /// The cards that lose nothing by going up: no card needs them, and no draw changes.
    #[inline(always)]
    fn harmless(&self, tableau: &Tableau) -> CardSet {
        let mut free = tableau.tips;
        if self.talon_is_free() {
            free = CardSet::ALL;
        } else if self.rules.draw == 1 && self.waste_len > 0 {
            free.insert(self.talon[usize::from(self.waste_len) - 1]);
        }
        free - (!self.foundation - ACES).parents()
    }

    #[inline(always)]
    fn wanted_on(&self, pile: usize) -> CardSet {
        if self.runs[pile].is_empty() {
            KINGS
        } else {
            tip(self.runs[pile]).children()
        }
    }

    /// Visits the steps that lower one more of `wanted` onto `pile` to hold one of `movers`.
    fn lower(
        &self,
        pile: u8,
        wanted: CardSet,
        lowered: CardSet,
        movers: CardSet,
        visit: &mut impl FnMut(Step),
    ) {
        let left = self.foundation - lowered;
        let tops = left - predecessors(left);
        for holder in tops & wanted {
            let lowered = lowered | CardSet::of(holder);
            let wanted = CardSet::of(holder).children();
            for card in movers & wanted {
                visit(Step::Build {
                    card,
                    pile,
                    lowered,
                });
            }
            if lowered.len() < MAX_LOWERED {
                self.lower(pile, wanted, lowered, movers, visit);
            }
        }
    }

    /// The board after one of its [`steps`](Board::steps).
    #[inline(always)]
    pub fn after(&self, step: Step) -> Board {
        let mut board = *self;
        match step {
            Step::Draw => board.draw(),
            Step::Up(card) => {
                let riders = board.lift(card) - CardSet::of(card);
                if !riders.is_empty()
                    && let Some(pile) = board.pile_of(card.twin())
                {
                    board.runs[pile] |= riders;
                }
                board.foundation.insert(card);
            }
            Step::Build {
                card,
                pile,
                lowered,
            } => {
                let lifted = board.lift(card);
                board.runs[usize::from(pile)] |= lowered | lifted;
                board.foundation -= lowered;
            }
        }
        board
    }

    #[inline(always)]
    pub fn pile_of(&self, card: Card) -> Option<usize> {
        self.runs.iter().position(|run| run.contains(card))
    }

    /// Takes `card` and the cards on it from the tableau, or `card` from the talon.
    #[inline(always)]
    fn lift(&mut self, card: Card) -> CardSet {
        let mut lifted = CardSet::of(card);
        if let Some(pile) = self.pile_of(card) {
            lifted |= covering(self.runs[pile], card);
            self.runs[pile] -= lifted;
        } else if let Some(index) = self.known_talon().iter().position(|&other| other == card) {
            if self.turns_left != UNLIMITED && !self.reachable_this_pass().contains(card) {
                self.turns_left -= 1;
            }
            self.take_from_talon(index);
            self.settle_waste();
        }
        lifted
    }

    /// How many cards each foundation holds.
    #[inline(always)]
    pub fn heights(&self) -> [usize; 4] {
        Suit::ALL.map(|suit| (self.foundation & CardSet::of_suit(suit)).len())
    }
}
