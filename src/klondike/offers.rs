//! Which single moves are legal, found from the table's masks.

use super::pile::PileSet;
use super::table::{ACES, KINGS, Table, only_if, top_of};
use super::{Move, MoveKind, MoveList, Pile, Runs};
use crate::cards::{Card, CardSet};

/// By card code: the two cards that it can lie on.
const PARENTS: &[CardSet; 64] = &{
    let mut parents = [CardSet::EMPTY; 64];
    let mut code = 0;
    while let Some(card) = Card::from_code(code) {
        parents[code as usize] = CardSet::of(card).parents();
        code += 1;
    }
    parents
};

#[inline(always)]
fn parents(card: Card) -> CardSet {
    PARENTS[usize::from(card.code()) % 64]
}

impl Table {
    /// The tableau cards that may leave for another tableau pile, if one takes them.
    #[inline(always)]
    fn run_starts(&self) -> CardSet {
        let starts = match self.rules.runs() {
            Runs::Whole => self.heads,
            Runs::Partial => self.face_up,
        };
        // A king with nothing beneath it stays.
        starts - (KINGS - self.covering)
    }

    /// The foundation cards that may go back, if a tableau pile takes them.
    #[inline(always)]
    fn worriable(&self) -> CardSet {
        let tops = self.home - CardSet::from_bits(self.home.bits() >> 4);
        only_if(
            self.rules.worry_back(),
            tops - only_if(self.rules.automatic(), ACES),
        )
    }

    #[inline(always)]
    pub(super) fn movable_to_foundation(&self) -> CardSet {
        (self.tops | self.waste_top) & self.next_up()
    }

    /// No card is taken by its own pile, whose top is never of higher rank.
    #[inline(always)]
    pub(super) fn movable_to_tableau(&self) -> CardSet {
        (self.run_starts() | self.worriable() | self.waste_top) & self.wanted
    }

    /// The tableau piles that would take `card`.
    #[inline(always)]
    pub(super) fn targets(&self, card: Card) -> PileSet {
        let on_a_parent = self.piles_holding(self.tops & parents(card));
        std::hint::select_unpredictable(KINGS.contains(card), self.empty_piles, on_a_parent)
    }

    /// Whether `pile` is a tableau pile or foundation that would take `card`.
    #[inline(always)]
    pub(super) fn takes(&self, pile: Pile, card: Card) -> bool {
        if pile.is_tableau() {
            self.tableau_takes(pile, card)
        } else {
            pile == Pile::foundation(card.suit()) && self.next_up().contains(card)
        }
    }

    #[inline(always)]
    fn tableau_takes(&self, pile: Pile, card: Card) -> bool {
        let run = self.runs[pile.column()];
        let fits =
            (top_of(run) & parents(card)) | only_if(run.is_empty(), KINGS & CardSet::of(card));
        !fits.is_empty()
    }

    /// Whether a person may turn the waste over.
    #[inline(always)]
    pub(super) fn can_turn_over(&self) -> bool {
        !self.has_stock() && self.waste_len > 0 && self.turn_overs_left() != Some(0)
    }

    /// The draw, or the turn-over unless it would only repeat a position.
    #[inline(always)]
    pub(super) fn stock_move(&self) -> Option<Move> {
        if self.has_stock() {
            return Some(Move::DRAW);
        }
        (self.can_turn_over() && !self.is_idle_pass).then_some(Move::TURN_OVER)
    }

    #[inline(always)]
    pub(super) fn is_stuck(&self) -> bool {
        self.stock_move().is_none()
            && (self.movable_to_foundation() | self.movable_to_tableau()).is_empty()
    }

    /// Whether `mv`, which may come from any position, is among [`Table::moves`].
    ///
    /// Every `Move` has piles that suit its kind and its card, so only the position is in doubt.
    #[inline(always)]
    pub(super) fn offers(&self, mv: Move) -> bool {
        let Move { from, to, card, .. } = mv;
        let lies_in = |cards: CardSet| (cards & self.runs[from.column()]).contains(card);
        match mv.kind {
            MoveKind::Draw => self.has_stock(),
            MoveKind::TurnOver => self.can_turn_over() && !self.is_idle_pass,
            MoveKind::TableauToFoundation => lies_in(self.tops & self.next_up()),
            MoveKind::WasteToFoundation => (self.waste_top & self.next_up()).contains(card),
            MoveKind::TableauToTableau => {
                lies_in(self.run_starts()) && self.tableau_takes(to, card)
            }
            MoveKind::WasteToTableau => {
                self.waste_top.contains(card) && self.tableau_takes(to, card)
            }
            MoveKind::WorryBack => self.worriable().contains(card) && self.tableau_takes(to, card),
            MoveKind::Request => false,
        }
    }

    /// The moves on offer, in the documented order, which never changes.
    #[inline]
    pub(super) fn moves(&self) -> MoveList {
        let mut moves = MoveList::EMPTY;
        self.add_card_moves(&mut moves);
        if let Some(mv) = self.stock_move() {
            moves.push(mv);
        }
        moves
    }

    /// Adds all of [`Table::moves`] but the draw or turn-over.
    pub(super) fn add_card_moves(&self, moves: &mut MoveList) {
        let (homeward, stackable) = (self.movable_to_foundation(), self.movable_to_tableau());
        let home =
            |kind, card: Card, from| Move::new(kind, card, from, Pile::foundation(card.suit()));
        if !homeward.is_empty() {
            for from in self.piles_holding(homeward) {
                let card =
                    Card::from_known_code(self.runs[from.column()].bits().trailing_zeros() as u8);
                moves.push(home(MoveKind::TableauToFoundation, card, from));
            }
            if let Some(card) = (homeward & self.waste_top).lowest() {
                moves.push(home(MoveKind::WasteToFoundation, card, Pile::WASTE));
            }
        }
        let mut stack = |kind, card, from| {
            for to in self.targets(card) {
                moves.push(Move::new(kind, card, from, to));
            }
        };
        if !(stackable & self.face_up).is_empty() {
            for from in self.piles_holding(stackable) {
                for card in (self.runs[from.column()] & stackable).iter().rev() {
                    stack(MoveKind::TableauToTableau, card, from);
                }
            }
        }
        if let Some(card) = (stackable & self.waste_top).lowest() {
            stack(MoveKind::WasteToTableau, card, Pile::WASTE);
        }
        if !(stackable & self.home).is_empty() {
            for from in Pile::FOUNDATIONS {
                if let Some(card) = (stackable & self.home & from.suit_cards()).lowest() {
                    stack(MoveKind::WorryBack, card, from);
                }
            }
        }
    }
}
