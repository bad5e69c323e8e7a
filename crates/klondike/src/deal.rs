//! From a deck to the first position.

use cardlab_core::arena::{Arena, ArenaError, BoxedPolicy};
use cardlab_core::cards::{CardSet, Deck};

use super::pile::COLUMNS;
use super::stacking::Openings;
use super::table::{HIDDEN_CARDS, HIDDEN_STARTS, TALON_CARDS, Table};
use super::{Pile, Rules, growth};

/// The place, from the bottom of the deck, of the card that is dealt to a height of a tableau pile.
const fn place_in_deck(column: usize, height: usize) -> usize {
    // Each round starts one pile further to the right, and so is one card shorter than the last.
    let earlier_rounds = height * (2 * COLUMNS + 1 - height) / 2;
    51 - (earlier_rounds + column - height)
}

/// The place in the deck of each card of [`Table::hidden`].
const HIDDEN_PLACES: [usize; HIDDEN_CARDS] = {
    let mut places = [0; HIDDEN_CARDS];
    let (mut column, mut at) = (0, 0);
    while at < HIDDEN_CARDS {
        column += (at == HIDDEN_STARTS[column + 1] as usize) as usize;
        places[at] = place_in_deck(column, at - HIDDEN_STARTS[column] as usize);
        at += 1;
    }
    places
};

impl Table {
    /// A table without a card.
    #[inline(always)]
    pub(super) fn empty(rules: Rules) -> Table {
        Table {
            runs: [CardSet::EMPTY; COLUMNS],
            face_up: CardSet::EMPTY,
            tops: CardSet::EMPTY,
            heads: CardSet::EMPTY,
            supported: CardSet::EMPTY,
            home: CardSet::EMPTY,
            waste_top: CardSet::EMPTY,
            wanted: CardSet::EMPTY,
            talon: [0; TALON_CARDS],
            hidden: [0; HIDDEN_CARDS],
            face_down: [0; COLUMNS],
            talon_len: 0,
            waste_len: 0,
            openings: Openings::OF_EMPTY_PILES,
            is_idle_pass: false,
            rules,
            turn_overs: 0,
            moves: 0,
        }
    }

    /// Deals `deck` in place of whatever the table held, and makes no automatic move.
    pub(super) fn deal(&mut self, deck: &Deck) {
        self.deal_index(deck);
        let cards = deck.bottom_first();
        for (code, card) in self.talon.iter_mut().rev().zip(cards) {
            *code = card.code();
        }
        for (code, place) in self.hidden.iter_mut().zip(HIDDEN_PLACES) {
            *code = cards[place].code();
        }
    }

    /// The part of a deal that a game with an arena needs too.
    #[inline(always)]
    fn deal_index(&mut self, deck: &Deck) {
        let mut table = Table::empty(self.rules);
        for column in 0..COLUMNS {
            table.runs[column] = CardSet::of(deck.bottom_first()[place_in_deck(column, column)]);
            table.openings.set(column, table.runs[column]);
            table.face_down[column] = column as u8;
            table.face_up |= table.runs[column];
        }
        (table.tops, table.heads) = (table.face_up, table.face_up);
        table.supported = table.face_up - table.runs[0];
        table.talon_len = TALON_CARDS as u8;
        table.find_wanted();
        *self = table;
    }
}

/// The arena's cells, unless another number is asked for.
pub const DEFAULT_SLOTS: u8 = 60;

/// `slots`, if an arena can have that many cells.
pub(crate) fn check_slots(slots: usize) -> Result<u8, ArenaError> {
    match u8::try_from(slots) {
        Ok(slots @ 52..) => Ok(slots),
        _ => Err(ArenaError(format!(
            "an arena has 52 to 255 slots, not {slots}"
        ))),
    }
}

/// Deals into an arena, or without one.
#[derive(Clone)]
pub(super) struct Dealer {
    /// The arena's layout after any deal. Only the cards in its cells differ.
    arena: Option<Arena>,
    /// The cell that each card of the deck goes to, from the bottom of the deck up.
    cells: [u8; 52],
}

impl Dealer {
    pub(super) fn new(policy: &BoxedPolicy, slots: usize) -> Result<Dealer, ArenaError> {
        let slots = check_slots(slots)?;
        let sizes = Pile::ALL.map(|pile| match pile {
            Pile::STOCK => TALON_CARDS as u8,
            _ if pile.is_tableau() => pile.column() as u8 + 1,
            _ => 0,
        });
        let arena = Arena::start(policy, slots, &sizes, growth::tuning)?;
        let mut cells = [0; 52];
        if let Some(piles) = arena.as_ref().map(Arena::piles) {
            for pile in Pile::ALL {
                for height in 0..sizes[pile.index()] {
                    let place = match pile {
                        Pile::STOCK => height.into(),
                        _ => place_in_deck(pile.column(), height.into()),
                    };
                    cells[place] = piles.address(pile.index(), height);
                }
            }
        }
        Ok(Dealer { arena, cells })
    }

    /// The arena to pass to [`Dealer::deal`], game after game.
    pub(super) fn arena(&self) -> Option<Arena> {
        self.arena.clone()
    }

    /// Starts a new game on `table` and in `arena`, and makes no automatic move.
    #[inline]
    pub(super) fn deal(&self, deck: &Deck, table: &mut Table, arena: Option<&mut Arena>) {
        let (Some(arena), Some(start)) = (arena, &self.arena) else {
            return table.deal(deck);
        };
        table.deal_index(deck);
        arena.restart(start);
        for (&cell, card) in self.cells.iter().zip(deck.bottom_first()) {
            arena.set_cell(cell, card.code());
        }
    }
}

/// The deck indexes of the seven cards dealt face up, which key the strategy's random stream.
#[inline]
pub(super) fn first_sight(deck: &Deck) -> [u8; COLUMNS] {
    let mut indexes = [0; COLUMNS];
    for (column, index) in indexes.iter_mut().enumerate() {
        *index = deck.bottom_first()[place_in_deck(column, column)].deck_index();
    }
    indexes
}
