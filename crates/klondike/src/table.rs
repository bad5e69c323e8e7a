//! The state of a game.

use cardlab_core::arena::Piles;
use cardlab_core::cards::{Card, CardSet};

use super::pile::COLUMNS;
use super::stacking::Openings;
use super::{Move, MoveKind, Passes, Pile, Rules};

pub(super) const ACES: CardSet = CardSet::of_rank(Card::ACE);
pub(super) const KINGS: CardSet = CardSet::of_rank(Card::KING);
/// Hearts and spades: one suit of each colour.
pub(super) const MAJOR_SUITS: CardSet = CardSet::from_bits(0xC_CCCC_CCCC_CCCC);

/// The cards in the stock after the deal.
pub(super) const TALON_CARDS: usize = 24;
/// The face-down cards of the tableau after the deal.
pub(super) const HIDDEN_CARDS: usize = 21;
/// Where each tableau pile starts in [`Table::hidden`], and where the last ends.
pub(super) const HIDDEN_STARTS: [u8; COLUMNS + 1] = [0, 0, 1, 3, 6, 10, 15, 21];

/// A position as sets of cards and counts, with two short rows for the cards whose order matters.
///
/// In a game with an arena, the cards live in the arena's vector. The rows `talon` and `hidden` are
/// then unused, and the rest is an index. So whatever reads a card takes `piles`, that vector.
// Sets that change together lie apart. Side by side, the compiler updates them as one vector, whose
// load then has to wait for the last move's stores.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Table {
    /// The face-up cards of the tableau.
    pub(super) face_up: CardSet,
    /// One card, or none.
    pub(super) waste_top: CardSet,
    /// The top card of each tableau pile.
    pub(super) tops: CardSet,
    /// The face-up cards of each tableau pile. They descend, so the set fixes their order, and a run
    /// of any length moves in one step.
    pub(super) runs: [CardSet; COLUMNS],
    /// The bottom face-up card of each tableau pile.
    pub(super) heads: CardSet,
    /// The cards on the foundations.
    pub(super) home: CardSet,
    /// The cards that some tableau pile would take, wherever they are.
    pub(super) wanted: CardSet,
    /// What each pile would take.
    pub(super) openings: Openings,
    /// Two sets in one word: [`Table::covering`] among the heads, [`Table::on_major_suit`] elsewhere.
    pub(super) supported: CardSet,
    /// The codes of the waste from the bottom up, then of the stock in drawing order. A draw or a
    /// turn-over only changes `waste_len`.
    pub(super) talon: [u8; TALON_CARDS],
    /// The codes of each tableau pile's face-down cards, from the bottom up.
    pub(super) hidden: [u8; HIDDEN_CARDS],
    /// How many of those each pile still has.
    pub(super) face_down: [u8; COLUMNS],
    /// The cards in the stock and the waste together.
    pub(super) talon_len: u8,
    pub(super) waste_len: u8,
    /// Every move since the last turn-over was a draw.
    pub(super) is_idle_pass: bool,
    pub(super) rules: Rules,
    pub(super) turn_overs: u32,
    /// Rows of the trace so far.
    pub(super) moves: u32,
}

/// The set of the card with this code.
#[inline(always)]
pub(super) fn set_of_code(code: u8) -> CardSet {
    CardSet::of(Card::from_known_code(code))
}

/// The top card of a run, as a set. It has the lowest rank, and so the lowest bit.
#[inline(always)]
pub(super) fn top_of(run: CardSet) -> CardSet {
    CardSet::from_known_bits(run.bits() & run.bits().wrapping_neg())
}

/// `cards` if `condition` holds, or else none. The compiler gives it no branch.
#[inline(always)]
pub(super) fn only_if(condition: bool, cards: CardSet) -> CardSet {
    std::hint::select_unpredictable(condition, cards, CardSet::EMPTY)
}

/// `cards`, or `others` if there are none. The compiler gives it no branch.
#[inline(always)]
fn or_else(cards: CardSet, others: CardSet) -> CardSet {
    std::hint::select_unpredictable(cards.is_empty(), others, cards)
}

impl Table {
    #[inline(always)]
    pub(super) fn len(&self, pile: Pile) -> u8 {
        match pile {
            Pile::STOCK => self.stock_len(),
            Pile::WASTE => self.waste_len,
            _ if pile.is_tableau() => {
                self.face_down[pile.column()] + self.runs[pile.column()].len() as u8
            }
            _ => (self.home & pile.suit_cards())
                .highest()
                .map_or(0, Card::rank),
        }
    }

    #[inline(always)]
    pub(super) fn stock_len(&self) -> u8 {
        self.talon_len - self.waste_len
    }

    #[inline(always)]
    pub(super) fn has_stock(&self) -> bool {
        self.waste_len != self.talon_len
    }

    /// The code of the card that is on top of the waste when the waste holds `size` cards.
    #[inline(always)]
    pub(super) fn talon_code(&self, size: u8, piles: Option<&Piles>) -> u8 {
        match piles {
            None => self.talon[usize::from(size - 1)],
            Some(piles) if size <= self.waste_len => piles.get(Pile::WASTE.index(), size - 1),
            Some(piles) => piles.get(Pile::STOCK.index(), self.talon_len - size),
        }
    }

    /// The heads that lie on a face-down card.
    #[inline(always)]
    pub(super) fn covering(&self) -> CardSet {
        self.supported & self.heads
    }

    /// The face-up cards that lie on a face-up heart or spade. That tells their two parents apart.
    #[inline(always)]
    pub(super) fn on_major_suit(&self) -> CardSet {
        self.supported - self.heads
    }

    /// For each bit of a column's number, the highest first: the face-up cards of the columns in
    /// which it is set.
    #[inline(always)]
    fn column_bits(&self) -> [CardSet; 3] {
        let runs = &self.runs;
        [
            runs[4] | runs[5] | runs[6],
            runs[2] | runs[3] | runs[6],
            runs[1] | runs[3] | runs[5],
        ]
    }

    /// The pile of a face-up tableau card.
    #[inline(always)]
    pub(super) fn pile_of(&self, card: Card) -> Pile {
        let [fours, twos, ones] = self.column_bits();
        let bit = |cards: CardSet| (cards.bits() >> card.code()) as usize & 1;
        Pile::of_column(bit(ones) + 2 * bit(twos) + 4 * bit(fours))
    }

    /// Those of `cards` that lie face up in the leftmost tableau pile to hold any.
    #[inline(always)]
    pub(super) fn leftmost(&self, cards: CardSet) -> CardSet {
        // A binary search: each step keeps the cards of the left half, if it has any.
        let [fours, twos, ones] = self.column_bits();
        let cards = cards & self.face_up;
        let cards = or_else(cards - fours, cards);
        let cards = or_else(cards - twos, cards);
        or_else(cards - ones, cards)
    }

    /// As [`Table::leftmost`], from the right.
    #[inline(always)]
    pub(super) fn rightmost(&self, cards: CardSet) -> CardSet {
        let [fours, twos, ones] = self.column_bits();
        let cards = cards & self.face_up;
        let cards = or_else(cards & fours, cards);
        let cards = or_else(cards & twos, cards);
        or_else(cards & ones, cards)
    }

    /// The next card of each foundation.
    #[inline(always)]
    pub(super) fn next_up(&self) -> CardSet {
        // A suit's cards are four bits apart. The shifted set holds all of `home` again.
        CardSet::from_bits((self.home.bits() << 4 | ACES.bits()) ^ self.home.bits())
    }

    #[inline(always)]
    pub(super) fn next_up_among(&self, cards: CardSet) -> CardSet {
        CardSet::from_known_bits((self.home.bits() << 4 | ACES.bits()) & (cards - self.home).bits())
    }

    #[inline(always)]
    pub(super) fn is_won(&self) -> bool {
        self.home == CardSet::ALL
    }

    /// `None` stands for any number.
    #[inline]
    pub(super) fn turn_overs_left(&self) -> Option<u32> {
        match self.rules.passes {
            Passes::Limited(passes) => Some(passes.get() - 1 - self.turn_overs),
            Passes::Unlimited => None,
        }
    }

    /// Whether `mv` turns a card up or takes one out of the talon. No earlier position can come again
    /// after that.
    #[inline(always)]
    pub(super) fn is_irreversible(&self, mv: Move) -> bool {
        match mv.kind {
            MoveKind::WasteToTableau | MoveKind::WasteToFoundation | MoveKind::Request => true,
            MoveKind::TableauToTableau | MoveKind::TableauToFoundation => {
                self.covering().contains(mv.moved_card())
            }
            MoveKind::Draw | MoveKind::TurnOver | MoveKind::WorryBack => false,
        }
    }

    /// A hash of the position that reads no unseen card.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        self.layout().key() ^ u64::from(self.waste_len).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> Layout {
        Layout {
            supported: self.supported,
            settled: self.home | self.heads,
            face_up: self.face_up,
            passes_used: self.turn_overs_left().map_or(0, |_| self.turn_overs),
        }
    }

    /// The layout and the size of the waste after a legal move that is not
    /// [irreversible](Table::is_irreversible), found without making it.
    ///
    /// A drawn ace stays on the waste here even if it would go home by itself. Either way the
    /// position is new.
    #[inline(always)]
    pub(super) fn after_reversible(&self, mv: Move) -> (Layout, u8) {
        let mut layout = self.layout();
        let after_draw = |waste_len: u8| self.talon_len.min(waste_len + self.rules.draw);
        let waste_len = match mv.kind {
            MoveKind::Draw => after_draw(self.waste_len),
            MoveKind::TurnOver => {
                layout.passes_used += u32::from(self.turn_overs_left().is_some());
                if self.rules.automatic {
                    after_draw(0)
                } else {
                    0
                }
            }
            _ => {
                // The cards on the moved card keep their parents, so only its own bits change.
                let card = CardSet::of(mv.moved_card());
                let to_tableau = mv.to().is_tableau();
                let run = self.runs.get(mv.to().column()).copied().unwrap_or_default();
                let parent = top_of(run);
                let is_on_major_suit = !(parent & MAJOR_SUITS).is_empty();
                layout.supported = (layout.supported - card) | only_if(is_on_major_suit, card);
                layout.settled = (layout.settled - card) | only_if(parent.is_empty(), card);
                layout.face_up = (layout.face_up - card) | only_if(to_tableau, card);
                self.waste_len
            }
        };
        (layout, waste_len)
    }
}

/// A position, without the number of stock cards that are drawn.
///
/// Within one deal, three sets fix where every card is, up to which empty pile a king took: a head is
/// a king or lies where it was dealt, and the rest of the stock keeps its order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    supported: CardSet,
    /// The heads, and the cards on the foundations.
    settled: CardSet,
    pub(super) face_up: CardSet,
    /// 0 if passes are unlimited.
    passes_used: u32,
}

impl Layout {
    pub(super) fn to_words(self) -> [u64; 4] {
        let [supported, settled, face_up] =
            [self.supported, self.settled, self.face_up].map(CardSet::bits);
        [supported, settled, face_up, self.passes_used.into()]
    }

    pub(super) fn from_words([sets @ .., passes_used]: [u64; 4]) -> Layout {
        let [supported, settled, face_up] = sets.map(CardSet::from_bits);
        Layout {
            supported,
            settled,
            face_up,
            passes_used: passes_used as u32,
        }
    }

    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        // Digits of pi, so that no factor is near zero.
        let cards = fold(
            self.face_up.bits() ^ 0x243F_6A88_85A3_08D3,
            self.settled.bits() ^ 0x1319_8A2E_0370_7344,
        );
        let places = fold(
            self.supported.bits() ^ 0xA409_3822_299F_31D0,
            u64::from(self.passes_used) ^ 0x082E_FA98_EC4E_6C89,
        );
        cards ^ places
    }
}
