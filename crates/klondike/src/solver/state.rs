//! The search's compressed position, and the single moves on it.
//!
//! A tableau card is *locked* while it lies where it was dealt, and *placed* once it lies on a
//! parent (or, for a king, on the table). A pile's *base* is its one face-up locked card. Which of
//! two twins carries a child is not stored: with partial runs the child can step across at will, so
//! only the counts matter. With whole runs the choice stays open until a move settles it.

use super::layout::{Layout, suit_weight};
use super::masks::{
    ACES, FIRST_TWINS, KINGS, both_twins, either_twin, next_up, outnumbers, place, to_children,
    to_parents, twins, with_children_in,
};
use super::stock::Talon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub foundation: u64,
    /// Placed cards and bases.
    pub face_up: u64,
    pub bases: u64,
    /// The cards of the stock and the waste.
    pub talon_cards: u64,
    /// Whole runs only. In a class of parents, the first bit says that each child lies on the parent
    /// that [`to_parents`] gives, the second that it lies on the other, and neither that both are
    /// still possible.
    pub pins: u64,
    pub talon: Talon,
    /// A mixed-radix number below 2^31: the foundations, and the cards gone from each locked pile.
    pub progress: u32,
    /// Negative only while a move is being put together.
    pub empty_piles: i8,
}

impl State {
    #[inline]
    pub fn placed(&self) -> u64 {
        self.face_up ^ self.bases
    }

    /// The classes with a face-up card that carries no child.
    #[inline]
    pub fn vacancies(&self) -> u64 {
        outnumbers(self.face_up, to_parents(self.placed()))
    }

    /// The cards for which the tableau has room.
    #[inline]
    pub fn landing(&self) -> u64 {
        to_children(self.vacancies()) | if self.empty_piles > 0 { KINGS } else { 0 }
    }

    /// The parents that are known to carry one of `children`.
    #[inline]
    pub fn pinned_under(&self, children: u64) -> u64 {
        let straight = to_parents(children);
        straight & either_twin(self.pins & FIRST_TWINS)
            | twins(straight) & either_twin(self.pins & !FIRST_TWINS)
    }

    /// The tableau cards that can go to the foundations now.
    #[inline]
    pub fn ready(&self) -> u64 {
        let ready = next_up(self.foundation) & self.face_up & self.vacancies();
        if self.pins == 0 {
            ready
        } else {
            ready & !self.pinned_under(self.placed())
        }
    }

    /// The cards, on the foundations or next to go there, that the tableau will never need: whatever
    /// could be put on one of them can go to the foundations instead.
    #[inline]
    pub fn safe(&self, layout: &Layout) -> u64 {
        if !layout.pruning.safe_cards {
            return ACES;
        }
        let up_or_next = self.foundation | next_up(self.foundation);
        let mut safe = with_children_in(up_or_next & with_children_in(up_or_next));
        if !layout.worry_back {
            safe |= with_children_in(self.foundation);
        }
        safe & up_or_next
    }

    /// Records that `child` lies on `parent`.
    #[inline]
    pub fn pin(&mut self, child: u64, parent: u64) {
        let straight = to_parents(child) == parent;
        self.pins |= either_twin(parent) & if straight { FIRST_TWINS } else { !FIRST_TWINS };
    }

    /// Puts `card`, from wherever it is, on its foundation.
    #[inline]
    pub fn raise(&mut self, layout: &Layout, card: u64) {
        if card & self.face_up == 0 {
            self.take_from_talon(layout, card);
        } else {
            if layout.whole_runs {
                self.unpin(card);
            }
            if card & self.bases != 0 {
                self.uncover(layout, card);
            } else if card & KINGS != 0 {
                self.empty_piles += 1;
            }
            self.face_up ^= card;
        }
        self.foundation |= card;
        self.progress += suit_weight(card);
    }

    /// Puts `card` (a base with its run, a foundation's top or a stock card) on a parent or an empty
    /// pile.
    #[inline]
    pub fn lay(&mut self, layout: &Layout, card: u64) {
        if card & KINGS != 0 {
            self.empty_piles -= 1;
        } else if layout.whole_runs && twins(card) & self.placed() == 0 {
            let parents = either_twin(to_parents(card)) & self.face_up;
            if both_twins(parents) == 0 {
                self.pin(card, parents);
            }
        }
        if card & self.bases != 0 {
            self.uncover(layout, card);
        } else if card & self.foundation != 0 {
            self.foundation ^= card;
            self.progress -= suit_weight(card);
        } else {
            self.take_from_talon(layout, card);
        }
        self.face_up |= card;
    }

    /// Updates the pins as `card` leaves the tableau.
    #[inline]
    fn unpin(&mut self, card: u64) {
        let placed = self.placed();
        if twins(card) & placed == 0 {
            self.pins &= !either_twin(to_parents(card));
        }
        let child = either_twin(to_children(card)) & placed;
        if child != 0 {
            self.pin(child, twins(card));
        }
    }

    #[inline]
    fn uncover(&mut self, layout: &Layout, base: u64) {
        let beneath = layout.beneath[place(base)];
        // A king that turns up at the bottom of a pile is as good as placed there.
        self.bases ^= base | beneath & !(layout.bottoms & KINGS);
        self.face_up |= beneath;
        self.empty_piles += i8::from(beneath == 0);
        self.progress += layout.pile_weight[place(base)];
    }

    #[inline]
    fn take_from_talon(&mut self, layout: &Layout, card: u64) {
        self.talon_cards ^= card;
        self.talon = layout.stock.without(&self.talon, card);
    }
}
