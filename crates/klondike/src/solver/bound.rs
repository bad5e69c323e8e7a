//! An upper bound on the cards that can ever reach the foundations.
//!
//! It plays a game in which nothing is given up: a card can be in every place that it could ever
//! reach, all at once. That game has no choices, so a few rounds of mask arithmetic finish it, and
//! a card that it cannot free is blocked in the real game too.

use super::layout::Layout;
use super::masks::{
    ALL, FIRST_TWINS, KINGS, both_twins, count_kings, each, either_twin, next_up, outnumbers,
    place, raise_all, to_children, to_parents, twins,
};
use super::state::State;
use super::stock::{highest_slot, through_first};

/// Every card that can reach the foundations from `state`, and perhaps more.
pub fn may_reach_foundation(layout: &Layout, state: &State) -> u64 {
    let mut play = GenerousPlay {
        layout,
        start: state,
        raised: state.foundation,
        tableau: state.face_up,
        bases: state.bases,
        freed: 0,
        seated: state.bases,
        pairs: both_twins(state.face_up),
        king_places: state.empty_piles + count_kings(state.placed()),
        landing: 0,
    };
    if layout.stock.is_free() {
        play.freed = state.talon_cards;
        play.play_on();
    } else if layout.stock.unlimited || state.talon.turn_overs > 0 {
        play.many_passes();
    } else {
        play.last_pass();
    }
    play.raised
}

struct GenerousPlay<'a> {
    layout: &'a Layout,
    start: &'a State,
    /// The cards that may have been on the foundations.
    raised: u64,
    /// The cards that may have been face up on the tableau.
    tableau: u64,
    /// The deepest card of each pile that may have been uncovered.
    bases: u64,
    /// The stock cards that may have been on top of the waste with somewhere to go.
    freed: u64,
    /// The cards that may have been face up where they were dealt, and so need no parent.
    seated: u64,
    /// The classes whose two cards may have been face up on the tableau at one time.
    pairs: u64,
    /// The piles that may have held no locked card.
    king_places: i8,
    /// The cards for which the tableau may have had room.
    landing: u64,
}

impl GenerousPlay<'_> {
    /// The cards that fill a place for certain.
    #[inline]
    fn stuck(&self) -> u64 {
        self.start.placed() & !self.raised
    }

    /// One bit for each card of a class that may have been face up on the tableau at one time.
    #[inline]
    fn hosts(&self) -> u64 {
        either_twin(self.tableau) & FIRST_TWINS | self.pairs
    }

    #[inline]
    fn playable(&self) -> u64 {
        self.landing | next_up(self.raised)
    }

    /// Plays with the stock cards freed so far until nothing more can happen.
    #[inline]
    fn play_on(&mut self) {
        let layout = self.layout;
        loop {
            let before = (self.tableau, self.raised, self.pairs, self.bases);
            let stuck = self.stuck();
            let room_for_kings = self.king_places - count_kings(stuck);
            // A twin that lay higher in the same pile has taken a parent, unless it went up.
            let rivalled = twins(stuck) | layout.under_twin & !twins(self.raised);
            let two_places = to_children(self.pairs) | if self.king_places > 1 { KINGS } else { 0 };
            let landing = to_children(either_twin(self.tableau)) & (!rivalled | two_places)
                | if room_for_kings > 0 { KINGS } else { 0 };
            let mut uncovered = self.tableau & outnumbers(self.hosts(), to_parents(stuck));
            if layout.whole_runs {
                uncovered &= !self.start.pinned_under(stuck);
            }
            if next_up(self.raised) & (uncovered | self.freed) != 0 {
                self.raised = raise_all(self.raised, uncovered | self.freed);
            }
            let loose = self.freed | if layout.worry_back { self.raised } else { 0 };
            self.tableau |= loose & landing;
            for base in each(self.bases & (landing | self.raised)) {
                let beneath = layout.beneath[place(base)];
                self.king_places += i8::from(beneath == 0);
                self.bases ^= base | beneath;
                self.seated |= beneath;
            }
            self.tableau |= self.seated;
            self.pairs |= both_twins(self.tableau) & (either_twin(self.seated) | two_places);
            self.landing = landing;
            if self.bases == 0 && self.freed == self.start.talon_cards {
                self.raised = ALL;
            }
            if self.raised == ALL || before == (self.tableau, self.raised, self.pairs, self.bases) {
                return;
            }
        }
    }

    /// Draws to the end of the stock. A card that has nowhere to go buries the ones drawn before it.
    fn last_pass(&mut self) {
        let (stock, talon) = (&self.layout.stock, &self.start.talon);
        let mut waste = talon.waste();
        let mut tops = stock.tops(talon.left ^ waste);
        let mut drawn = u32::from(talon.drawn);
        let mut is_played_out = false;
        while self.raised != ALL {
            if let Some(slot) = waste.checked_ilog2()
                && self.may_leave_waste(slot, drawn)
            {
                self.freed |= stock.card(1 << slot);
                waste ^= 1 << slot;
                is_played_out = false;
            } else if !is_played_out && (waste != 0 || tops == 0) {
                self.play_on();
                is_played_out = true;
            } else if tops != 0 {
                waste |= talon.left & through_first(tops) & !0 << drawn;
                drawn = tops.trailing_zeros() + 1;
                tops &= tops - 1;
            } else {
                return;
            }
        }
    }

    /// Whether the card in `slot` may have somewhere to go once `drawn` slots are drawn. The cards
    /// drawn after it must all have left the waste first.
    #[inline]
    fn may_leave_waste(&self, slot: u32, drawn: u32) -> bool {
        let stock = &self.layout.stock;
        let card = stock.card(1 << slot);
        if card & self.playable() == 0 {
            return false;
        }
        let gone = (stock.cards_before(drawn) ^ stock.cards_before(slot)) & self.start.talon_cards;
        let placed = self.stuck() | gone & !self.raised & !(card & next_up(self.raised));
        outnumbers(to_parents(placed), self.hosts()) == 0 && count_kings(placed) <= self.king_places
    }

    /// Goes through the stock again and again.
    fn many_passes(&mut self) {
        let (stock, talon) = (&self.layout.stock, &self.start.talon);
        let waste = talon.waste();
        let this_pass = stock.cards_in(highest_slot(waste) | stock.tops(talon.left ^ waste));
        self.play_on();
        while self.raised != ALL {
            let cards = (this_pass | self.reachable()) & self.playable() & !self.freed;
            if cards == 0 {
                return;
            }
            self.freed |= cards;
            self.play_on();
        }
    }

    /// The stock cards that a fresh pass may reach: those that end a draw once some of the freed
    /// cards before them are out, those next to a freed card that covers them, and the last.
    #[inline]
    fn reachable(&self) -> u64 {
        let stock = &self.layout.stock;
        let (mut reachable, mut previous) = (0, 0);
        let (mut into_draw, mut removable) = (0, 0);
        for slot in each(self.start.talon.left.into()) {
            if removable + 1 >= stock.draw {
                // Any count can be made right from here on.
                let rest = self.start.talon_cards & !stock.cards_before(slot.trailing_zeros());
                return reachable | rest;
            }
            let card = stock.card(slot as u32);
            into_draw = if into_draw + 1 == stock.draw {
                0
            } else {
                into_draw + 1
            };
            if into_draw <= removable {
                reachable |= card;
            }
            if card & self.freed != 0 {
                reachable |= previous;
                removable += 1;
            } else {
                previous = card;
            }
        }
        reachable | previous
    }
}
