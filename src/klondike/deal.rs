//! From a deck to the first position.

use std::sync::LazyLock;

use super::growth::{self, STOCK_CARDS};
use super::pile::PileSet;
use super::table::{ACES, Table};
use super::{Pile, Rules, Runs, Storage};
use crate::arena::{Arena, ArenaError, BoxedPolicy, Piles, Policy};
use crate::cards::{CardSet, Deck};

const FACE_DOWN_CARDS: u8 = 21;

/// The piles as they lie after any deal, and the cell that each card of the deck goes to.
#[derive(Clone)]
pub(super) struct Dealer {
    piles: Piles,
    arena: Option<Arena>,
    /// From the bottom of the deck up.
    cells: [u8; 52],
}

/// The dealer of look-ahead positions.
pub(super) static SEPARATE: LazyLock<Dealer> = LazyLock::new(|| Dealer::new(Storage::NONE));

impl Dealer {
    pub(super) fn new(storage: Storage) -> Dealer {
        let slots = storage.slots().unwrap_or(Storage::DEFAULT_SLOTS);
        Dealer::with_policy(&storage.policy().into(), slots.into())
            .expect("a built-in policy starts in any storage")
    }

    pub(super) fn with_policy(policy: &BoxedPolicy, slots: usize) -> Result<Dealer, ArenaError> {
        Storage::new(Policy::GARWICK, slots).map_err(|error| ArenaError(error.to_string()))?;
        let profiles = Pile::ALL.map(growth::profile);
        let (piles, arena) = Arena::start(policy, slots as u8, &profiles, growth::tuning)?;
        let stock = (0..STOCK_CARDS).map(|height| piles.address(Pile::STOCK.index(), height));
        let rounds = (0..7).flat_map(|round| {
            let served = Pile::TABLEAU.into_iter().skip(round);
            served.map(move |pile| piles.address(pile.index(), round as u8))
        });
        let mut cells = [0; 52];
        for (cell, address) in cells.iter_mut().zip(stock.chain(rounds.rev())) {
            *cell = address;
        }
        Ok(Dealer {
            piles,
            arena,
            cells,
        })
    }

    pub(super) fn piles(&self) -> Piles {
        self.piles
    }

    /// The arena as it starts, if there is one.
    #[inline]
    pub(super) fn arena(&self) -> Option<Arena> {
        self.arena.clone()
    }

    /// The table before any automatic move.
    #[inline]
    pub(super) fn deal(&self, deck: &Deck, rules: Rules) -> Table {
        let mut table = Table {
            piles: self.piles,
            rules,
            allows_cycles: rules.allow_cycles(),
            splits_runs: match rules.runs() {
                Runs::Whole => CardSet::EMPTY,
                Runs::Partial => CardSet::ALL,
            },
            worries_back: match (rules.worry_back(), rules.automatic()) {
                (false, _) => CardSet::EMPTY,
                (true, false) => CardSet::ALL,
                (true, true) => !ACES,
            },
            face_down: [0, 0, 0, 1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0, 0, 0],
            pile_of: [Pile::STOCK; 64],
            face_up: CardSet::EMPTY,
            tops: CardSet::EMPTY,
            heads: CardSet::EMPTY,
            covering: CardSet::EMPTY,
            on_major_suit: CardSet::EMPTY,
            home: CardSet::EMPTY,
            next_up: ACES,
            waste_top: CardSet::EMPTY,
            wanted: CardSet::EMPTY,
            loose: CardSet::EMPTY,
            empty_piles: PileSet::default(),
            turn_overs: 0,
            is_idle_pass: false,
            cards_to_place: STOCK_CARDS + FACE_DOWN_CARDS,
            moves: 0,
        };
        for (&cell, card) in self.cells.iter().zip(deck.bottom_first()) {
            table.piles.set_cell(cell, card.code());
        }
        for pile in Pile::TABLEAU {
            table.turn_up_top(pile);
        }
        table.find_wanted_and_loose();
        table
    }
}

/// The deck indexes of the seven cards dealt face up, which key the strategy's random stream.
#[inline]
pub(super) fn first_sight(deck: &Deck) -> [u8; 7] {
    // Each round starts with its face-up card, and is one card shorter than the last.
    [0, 7, 13, 18, 22, 25, 27].map(|dealt: usize| deck.bottom_first()[51 - dealt].deck_index())
}
