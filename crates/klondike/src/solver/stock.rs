//! The stock and the waste as one row of cards, and which of them draws can bring to the top.
//!
//! A *slot* is a card's place in the row at the start of the search. Draws and turn-overs are not
//! moves of the search: it takes any reachable card in one step.

use super::masks::{ACES, bit, each, place};
use crate::{Pile, View};

/// The fixed facts about the row.
#[derive(Clone)]
pub struct Stock {
    pub draw: u8,
    pub unlimited: bool,
    /// The card in each slot.
    cards: [u64; 32],
    /// The cards in all the slots below each slot.
    before: [u64; 32],
    /// The slot of each card, as a one-bit set.
    slots: [u32; 64],
    /// The aces that the automatic moves take as they pass, which shifts the later draws.
    forced_aces: u32,
}

/// The row as it stands, as sets of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Talon {
    /// The cards not yet played.
    pub left: u32,
    /// The reachable cards that no earlier visit to this position has tried as the next to take.
    /// Never empty in a new state: where there is nothing to choose, it is [`NO_CHOICE`].
    pub untried: u32,
    /// With limited passes, the further cards that one turn-over would reach.
    pub next_pass: u32,
    /// The waste is the cards left in slots below this.
    pub drawn: u8,
    /// 0 when passes are unlimited.
    pub turn_overs: u8,
}

/// Stands for the reachable cards when the row is empty, or all of it is always in reach.
pub const NO_CHOICE: u32 = 1;

#[inline]
pub fn highest_slot(slots: u32) -> u32 {
    slots.checked_ilog2().map_or(0, |slot| 1 << slot)
}

/// The slots up to and including the first of `stops`; all slots if there is none.
#[inline]
pub fn through_first(stops: u32) -> u32 {
    stops ^ stops.wrapping_sub(1)
}

impl Talon {
    #[inline]
    pub fn waste(&self) -> u32 {
        self.left & ((1 << self.drawn) - 1)
    }
}

impl Stock {
    /// The row of a position in which the stock is known.
    pub fn new(view: &View<'_>) -> (Stock, Talon) {
        let (drawn, undrawn) = (view.len(Pile::WASTE), view.len(Pile::STOCK));
        // Reaching a card never takes two turn-overs, so one for each card is as good as no limit.
        let limit = (view.turn_overs_left()).filter(|&left| (left as usize) < drawn + undrawn);
        let mut stock = Stock {
            draw: view.rules().draw(),
            unlimited: limit.is_none(),
            cards: [0; 32],
            before: [0; 32],
            slots: [0; 64],
            forced_aces: 0,
        };
        let face_down = view.face_down(Pile::STOCK).into_iter().flatten();
        for (slot, card) in view.face_up(Pile::WASTE).chain(face_down.rev()).enumerate() {
            stock.cards[slot] = bit(card);
            stock.before[slot + 1] = stock.before[slot] | bit(card);
            stock.slots[place(bit(card))] = 1 << slot;
        }
        if view.rules().automatic() && stock.draw > 1 {
            stock.forced_aces = stock.slots_of(ACES);
        }
        let left = (1 << (drawn + undrawn)) - 1;
        let talon = stock.talon(left, drawn as u8, limit.unwrap_or(0) as u8);
        (stock, talon)
    }

    /// The same row with every card always in reach.
    pub fn freed(&self) -> Stock {
        Stock {
            draw: 1,
            unlimited: true,
            forced_aces: 0,
            ..self.clone()
        }
    }

    /// Whether every card is always in reach.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.draw == 1 && self.unlimited
    }

    #[inline]
    pub fn forces_aces(&self) -> bool {
        self.forced_aces != 0
    }

    /// The card in the lowest of `slots`; none if there is no slot.
    #[inline]
    pub fn card(&self, slots: u32) -> u64 {
        self.cards[(slots | 1 << 31).trailing_zeros() as usize]
    }

    /// The cards that started in the slots numbered below `slot`.
    #[inline]
    pub fn cards_before(&self, slot: u32) -> u64 {
        self.before[slot as usize % 32]
    }

    #[inline]
    pub fn cards_in(&self, slots: u32) -> u64 {
        each(slots.into()).fold(0, |cards, slot| cards | self.card(slot as u32))
    }

    #[inline]
    pub fn slot(&self, card: u64) -> u32 {
        self.slots[place(card)]
    }

    #[inline]
    pub fn slots_of(&self, cards: u64) -> u32 {
        each(cards).fold(0, |slots, card| slots | self.slot(card))
    }

    /// The row once `card` is played, after a turn-over if the card needs one.
    #[inline]
    pub fn without(&self, talon: &Talon, card: u64) -> Talon {
        let slot = self.slot(card);
        let turn_overs = talon.turn_overs - u8::from(talon.next_pass & slot != 0);
        self.talon(talon.left ^ slot, slot.trailing_zeros() as u8, turn_overs)
    }

    #[inline]
    pub fn talon(&self, left: u32, drawn: u8, turn_overs: u8) -> Talon {
        let mut talon = Talon {
            left,
            untried: NO_CHOICE,
            next_pass: 0,
            drawn,
            turn_overs,
        };
        if left == 0 || self.is_free() {
            return talon;
        }
        let waste = talon.waste();
        talon.untried = highest_slot(waste) | self.tops(left ^ waste);
        let aces = talon.untried & self.forced_aces;
        if aces != 0 {
            talon.untried &= through_first(aces);
        } else if self.unlimited {
            talon.untried |= self.fresh_pass(left);
        } else if turn_overs > 0 {
            talon.next_pass = self.fresh_pass(left) & !talon.untried;
        }
        talon
    }

    /// The cards that a pass from the start reaches.
    #[inline]
    pub fn fresh_pass(&self, left: u32) -> u32 {
        let tops = self.tops(left);
        tops & through_first(tops & self.forced_aces)
    }

    /// The last card of each draw through `slots`.
    #[inline]
    pub fn tops(&self, slots: u32) -> u32 {
        let without_first = |slots: u32| slots & slots.wrapping_sub(1);
        if self.draw == 1 {
            return slots;
        }
        let mut tops = highest_slot(slots);
        let mut rest = slots;
        while rest != 0 {
            rest = match self.draw {
                3 => without_first(without_first(rest)),
                draw => (1..draw).fold(rest, |rest, _| without_first(rest)),
            };
            tops |= rest & rest.wrapping_neg();
            rest = without_first(rest);
        }
        tops
    }
}
