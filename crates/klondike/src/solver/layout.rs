//! What stays fixed during one search: the rules, and where the unmoved cards lie.

use cardlab_core::cards::Card;

use super::masks::{ACES, KINGS, bit, card_of, each, place, twins};
use super::state::State;
use super::stock::Stock;
use crate::{Pile, Runs, View};

/// Which pruning rules are on. Only the tests turn any off.
///
/// Any line that breaks a rule can be turned into one that obeys it, with at least as many foundation
/// cards. So the rules lose nothing, whether the aim is a win or the most cards. Short cuts that are
/// known to lose wins are not used, such as forcing safe stock cards with draw 3.
///
/// A card *goes up* to its foundation, and *comes down* when it is worried back. In the tableau a
/// *child* may lie on its *parent*. A rule holds for every rule set, unless it names some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    /// A *safe* card goes up at once and never comes down. A card is safe if its children and their
    /// children are all on the foundations, or next to go there. Without worry back, it is also safe
    /// if just its children are up.
    ///
    /// Its only other use is to hold a child, and whatever would be put on it can go to the
    /// foundations instead. The stock is not touched. Blake and Gent prove this for wins.
    pub safe_cards: bool,
    /// With draw 1, a safe card on top of the waste goes up, and is not drawn past. Taking a card out
    /// leaves all the others in the same order and in reach.
    ///
    /// With unlimited passes and no automatic aces, a safe card at the very end of the stock goes up,
    /// if a new pass reaches every card that is within reach now. No card comes after it, so taking
    /// it out changes no draw.
    pub safe_stock_cards: bool,
    /// With partial runs, a card comes down only when it is needed at once as a parent. With draw 1
    /// and unlimited passes, a stock card also waits until another move needs it.
    ///
    /// The card stays within reach, so the move can be made later. Meanwhile its place stays free.
    pub lazy_parents: bool,
    /// With partial runs and worry back, a card that lies on a parent goes up whenever it can.
    ///
    /// It can come down again when it is needed. Its place is still free, since in the original line
    /// it never left.
    pub eager_foundation: bool,
    /// If there is an empty pile for every king not yet placed, a king moves at once: no king can
    /// ever lack a pile.
    ///
    /// If there is one for every king that can move now, no pile is emptied just for room: that can
    /// wait until a king needs it.
    pub empty_piles: bool,
    /// A position is dropped if even a *generous game* from it cannot beat the best line so far.
    ///
    /// In that game, which `bound.rs` plays, each card is at once in every place that it could ever
    /// reach. Whatever a real line achieves, that game does too.
    pub dead_ends: bool,
    /// A position that takes long to decide is tried under looser rules: draw 1, unlimited passes,
    /// partial runs and worry back.
    ///
    /// Every real line is legal there, so a loss there is a loss. That game has far fewer positions.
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
