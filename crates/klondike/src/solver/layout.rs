//! What stays fixed during one search: the rules, and where the unmoved cards lie.

use cardlab_core::cards::Card;

use super::masks::{ACES, KINGS, bit, card_of, each, place, twins};
use super::state::State;
use super::stock::Stock;
use crate::{Pile, Runs, View};

/// Which pruning rules are on. Only the tests turn any off. `docs/solver.md` argues each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub safe_cards: bool,
    pub safe_stock_cards: bool,
    pub lazy_parents: bool,
    pub eager_foundation: bool,
    pub empty_piles: bool,
    pub dead_ends: bool,
    pub looser_game: bool,
}

impl Pruning {
    pub const ALL: Pruning = Pruning {
        safe_cards: true,
        safe_stock_cards: true,
        lazy_parents: true,
        eager_foundation: true,
        empty_piles: true,
        dead_ends: true,
        looser_game: true,
    };
}

/// The digit of `card`'s suit in [`State::progress`]: a foundation holds 0 to 13 cards.
#[inline]
pub fn suit_weight(card: u64) -> u32 {
    [1, 14, 14 * 14, 14 * 14 * 14][place(card) & 3]
}

const FIRST_PILE_WEIGHT: u32 = 14 * 14 * 14 * 14;

#[derive(Clone)]
pub struct Layout {
    pub stock: Stock,
    pub whole_runs: bool,
    pub worry_back: bool,
    pub pruning: Pruning,
    /// The card dealt under each locked card; none at the bottom of a pile.
    pub beneath: [u64; 64],
    /// Each locked card's pile's digit in [`State::progress`].
    pub pile_weight: [u32; 64],
    /// How many cards lie under each locked card.
    pub depth: [u8; 64],
    /// The locked cards at the bottom of a pile.
    pub bottoms: u64,
    /// The locked cards whose twin is locked higher in the same pile.
    pub under_twin: u64,
}

impl Layout {
    /// The layout of a position seen with [`Sight::All`](crate::Sight), and its state.
    pub fn new(view: &View<'_>, pruning: Pruning) -> (Layout, State) {
        let (stock, talon) = Stock::new(view);
        let mut state = State {
            foundation: view.foundation_cards().iter().map(bit).sum(),
            talon_cards: stock.cards_in(talon.left),
            talon,
            ..State::default()
        };
        state.progress = each(state.foundation).map(suit_weight).sum();
        let mut layout = Layout {
            stock,
            whole_runs: view.rules().runs() == Runs::Whole,
            worry_back: view.rules().worry_back(),
            pruning,
            beneath: [0; 64],
            pile_weight: [0; 64],
            depth: [0; 64],
            bottoms: 0,
            under_twin: 0,
        };
        let mut weight = FIRST_PILE_WEIGHT;
        for pile in Pile::TABLEAU {
            let mut run = view.face_up(pile).map(bit);
            let Some(head) = run.next() else {
                state.empty_piles += 1;
                continue;
            };
            let hidden = view.face_down_count(pile);
            if hidden > 0 || head & KINGS == 0 {
                state.bases |= head;
                let face_down = view.face_down(pile).into_iter().flatten();
                layout.lock(face_down.chain([card_of(head)]), weight);
                weight *= hidden as u32 + 2;
            }
            state.face_up |= head;
            let mut parent = head;
            for child in run {
                state.face_up |= child;
                if layout.whole_runs && child & ACES == 0 {
                    state.pin(child, parent);
                }
                parent = child;
            }
        }
        (layout, state)
    }

    fn lock(&mut self, bottom_first: impl Iterator<Item = Card>, weight: u32) {
        let (mut beneath, mut lower) = (0, 0);
        for (depth, card) in (0..).zip(bottom_first.map(bit)) {
            self.beneath[place(card)] = beneath;
            self.pile_weight[place(card)] = weight;
            self.depth[place(card)] = depth;
            self.under_twin |= twins(card) & lower;
            if depth == 0 {
                self.bottoms |= card;
            }
            (beneath, lower) = (card, lower | card);
        }
    }

    /// The same cards under the loosest rules: draw 1, no limit on passes, partial runs, worry back.
    pub fn loosened(&self) -> Layout {
        Layout {
            stock: self.stock.freed(),
            whole_runs: false,
            worry_back: true,
            ..self.clone()
        }
    }

    /// Whether cards leave the foundations, or a free stock, only at the moment they are needed.
    #[inline]
    pub fn lazy(&self) -> bool {
        !self.whole_runs && self.pruning.lazy_parents
    }
}
