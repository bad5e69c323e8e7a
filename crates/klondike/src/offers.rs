//! Which single moves are legal, found from the table's masks.

use cardlab_core::cards::{Card, CardSet, Suit};

use super::stacking::PileSet;
use super::table::{ACES, KINGS, Table, only_if};
use super::{Move, MoveKind, MoveList, Pile, Runs};

impl Table {
    /// The tableau cards that may leave for another tableau pile, if one takes them.
    #[inline(always)]
    pub(super) fn run_starts(&self) -> CardSet {
        let starts = match self.rules.runs {
            Runs::Whole => self.heads,
            Runs::Partial => self.face_up,
        };
        // A king with nothing beneath it stays.
        starts - (KINGS - self.supported)
    }

    /// The foundation cards that may go back, if a tableau pile takes them.
    #[inline(always)]
    pub(super) fn worriable(&self) -> CardSet {
        // A shift by 4 lowers each rank by one, so the cards with none above them remain.
        let tops = self.home - CardSet::from_known_bits(self.home.bits() >> 4);
        only_if(
            self.rules.worry_back,
            tops - only_if(self.rules.automatic, ACES),
        )
    }

    #[inline(always)]
    pub(super) fn movable_to_foundation(&self) -> CardSet {
        self.next_up_among(self.tops | self.waste_top)
    }

    /// No card is taken by its own pile, whose top is never of higher rank.
    #[inline(always)]
    pub(super) fn movable_to_tableau(&self) -> CardSet {
        (self.run_starts() | self.worriable() | self.waste_top) & self.wanted
    }

    /// The tableau piles that would take `card`.
    #[inline(always)]
    pub(super) fn targets(&self, card: Card) -> PileSet {
        self.openings.targets(card)
    }

    /// Whether `pile` is a tableau pile or foundation that would take `card`.
    #[inline(always)]
    pub(super) fn takes(&self, pile: Pile, card: Card) -> bool {
        if pile.is_tableau() {
            self.openings.takes(pile, card)
        } else {
            pile == Pile::foundation(card.suit()) && self.next_up().contains(card)
        }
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

    /// Whether `mv`, which may come from any position, is on offer.
    ///
    /// Every `Move` has piles that suit its kind and its card, so only the position is in doubt.
    #[inline(always)]
    pub(super) fn offers(&self, mv: Move) -> bool {
        let (from, to, card) = (mv.from(), mv.to(), mv.moved_card());
        let lies_in = |cards: CardSet| (cards & self.runs[from.column()]).contains(card);
        match mv.kind {
            MoveKind::Draw => self.has_stock(),
            MoveKind::TurnOver => self.can_turn_over() && !self.is_idle_pass,
            MoveKind::TableauToFoundation => lies_in(self.next_up_among(self.tops)),
            MoveKind::WasteToFoundation => self.next_up_among(self.waste_top).contains(card),
            MoveKind::TableauToTableau => {
                lies_in(self.run_starts()) && self.openings.takes(to, card)
            }
            MoveKind::WasteToTableau => {
                self.waste_top.contains(card) && self.openings.takes(to, card)
            }
            MoveKind::WorryBack => self.worriable().contains(card) && self.openings.takes(to, card),
            MoveKind::Request => false,
        }
    }

    /// The moves of `cards` and the draw or turn-over, in the documented order, which never changes.
    #[inline(always)]
    pub(super) fn moves_of(&self, cards: CardSet) -> MoveList {
        let mut moves = MoveList::EMPTY;
        self.add_card_moves(cards, &mut moves);
        if let Some(mv) = self.stock_move() {
            moves.push(mv);
        }
        moves
    }

    /// Adds all of [`Table::moves_of`] but the draw or turn-over.
    #[inline(always)]
    pub(super) fn add_card_moves(&self, cards: CardSet, moves: &mut MoveList) {
        let (homeward, stackable) = (
            self.movable_to_foundation() & cards,
            self.movable_to_tableau() & cards,
        );
        let home =
            |kind, card: Card, from| Move::new(kind, card, from, Pile::foundation(card.suit()));
        let mut left = homeward & self.tops;
        while !left.is_empty()
            && let Some(card) = self.leftmost(left).lowest()
        {
            left.remove(card);
            moves.push(home(
                MoveKind::TableauToFoundation,
                card,
                self.pile_of(card),
            ));
        }
        if let Some(card) = (homeward & self.waste_top).lowest() {
            moves.push(home(MoveKind::WasteToFoundation, card, Pile::WASTE));
        }
        let mut left = stackable & self.face_up;
        while !left.is_empty()
            && let Some(card) = self.leftmost(left).highest()
        {
            left.remove(card);
            self.add_stacking(MoveKind::TableauToTableau, card, self.pile_of(card), moves);
        }
        if let Some(card) = (stackable & self.waste_top).lowest() {
            self.add_stacking(MoveKind::WasteToTableau, card, Pile::WASTE, moves);
        }
        for card in by_suit(stackable & self.home) {
            self.add_stacking(
                MoveKind::WorryBack,
                card,
                Pile::foundation(card.suit()),
                moves,
            );
        }
    }

    #[inline(always)]
    fn add_stacking(&self, kind: MoveKind, card: Card, from: Pile, moves: &mut MoveList) {
        for to in self.targets(card) {
            moves.push(Move::new(kind, card, from, to));
        }
    }
}

/// The cards of a set that has at most one of each suit, from clubs to spades. One loop is
/// mispredicted less often than four tests.
#[inline(always)]
fn by_suit(cards: CardSet) -> impl Iterator<Item = Card> {
    const CLUBS: u64 = CardSet::of_suit(Suit::Clubs).bits();
    // The product gathers every rank's four bits in the place of the kings.
    let mut suits = cards.bits().wrapping_mul(CLUBS) >> 48 & ACES.bits();
    std::iter::from_fn(move || {
        let suit = (suits != 0).then(|| CLUBS << suits.trailing_zeros())?;
        suits &= suits - 1;
        (cards & CardSet::from_known_bits(suit)).lowest()
    })
}
