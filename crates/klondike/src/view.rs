//! What a strategy sees.

use std::fmt;

use cardlab_core::arena::Piles;
use cardlab_core::cards::{Card, CardSet, Suit};

use super::history::History;
use super::table::{HIDDEN_STARTS, Table};
use super::{Move, MoveKind, MoveList, Pile, PileCards, Rules, Sight};

/// A position as far as the sight allows. No method depends on an unseen card.
///
/// [`View::moves`] lists what is on offer. A quick strategy can skip the list: the sets such as
/// [`View::movable_to_foundation`] cost a few instructions each, and [`View::move_to_foundation`]
/// and [`View::move_to_tableau`] turn a card into its move.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) table: &'a Table,
    /// The arena's vector, if that is where the cards are.
    pub(super) piles: Option<&'a Piles>,
    pub(super) sight: Sight,
    pub(super) history: &'a History,
}

/// The game and the piles.
impl<'a> View<'a> {
    /// The rule set.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.table.rules
    }

    /// What this view shows.
    #[inline]
    pub fn sight(&self) -> Sight {
        self.sight
    }

    /// Rows of the trace so far, automatic moves included.
    #[inline]
    pub fn moves_made(&self) -> u32 {
        self.table.moves
    }

    /// Turn-overs so far.
    #[inline]
    pub fn turn_overs(&self) -> u32 {
        self.table.turn_overs
    }

    /// Turn-overs that the rules still allow, or `None` for any number.
    #[inline]
    pub fn turn_overs_left(&self) -> Option<u32> {
        self.table.turn_overs_left()
    }

    /// How many cards a pile holds, face down or up.
    #[inline]
    pub fn len(&self, pile: Pile) -> usize {
        self.table.len(pile).into()
    }

    /// How many cards of a pile are face down: all of the stock, and the bottom of a tableau pile.
    #[inline]
    pub fn face_down_count(&self, pile: Pile) -> usize {
        self.face_down_height(pile).into()
    }

    #[inline]
    fn face_down_height(&self, pile: Pile) -> u8 {
        match pile {
            Pile::STOCK => self.table.stock_len(),
            _ if pile.is_tableau() => self.table.face_down[pile.column()],
            _ => 0,
        }
    }

    /// The face-up cards of a pile, from the bottom up. All of the waste counts as face up.
    #[inline(always)]
    pub fn face_up(&self, pile: Pile) -> PileCards<'a> {
        let (table, index) = (self.table, pile.index());
        match (self.piles, pile) {
            (Some(piles), _) => {
                let codes = piles.values(index, self.face_down_height(pile)..piles.len(index));
                PileCards::of_codes(codes, piles.grows_down(index))
            }
            (None, Pile::STOCK) => PileCards::of_codes(&[], false),
            (None, Pile::WASTE) => {
                PileCards::of_codes(&table.talon[..table.waste_len.into()], false)
            }
            _ if pile.is_tableau() => PileCards::of_set(table.runs[pile.column()], true),
            _ => PileCards::of_set(table.home & pile.suit_cards(), false),
        }
    }

    /// The face-down cards of a pile, from the bottom up, if the player knows them. The stock's
    /// last card is the next to be drawn.
    #[inline]
    pub fn face_down(&self, pile: Pile) -> Option<PileCards<'a>> {
        let (table, index, count) = (self.table, pile.index(), self.face_down_height(pile));
        let is_known = match pile {
            Pile::STOCK => self.knows_stock(),
            _ => self.sight == Sight::All,
        };
        (is_known || count == 0).then(|| match (self.piles, pile) {
            (Some(piles), _) => {
                PileCards::of_codes(piles.values(index, 0..count), piles.grows_down(index))
            }
            (None, Pile::STOCK) => {
                PileCards::of_codes(&table.talon[table.waste_len.into()..][..count.into()], true)
            }
            _ if pile.is_tableau() => {
                let start = usize::from(HIDDEN_STARTS[pile.column()]);
                PileCards::of_codes(&table.hidden[start..][..count.into()], false)
            }
            _ => PileCards::of_codes(&[], false),
        })
    }

    /// The top card of a pile, unless the pile is empty or the stock.
    #[inline(always)]
    pub fn top(&self, pile: Pile) -> Option<Card> {
        let (table, index) = (self.table, pile.index());
        match (self.piles, pile) {
            (_, Pile::STOCK) => None,
            (Some(piles), _) => {
                (!piles.is_empty(index)).then(|| Card::from_known_code(piles.peek(index)))
            }
            (None, Pile::WASTE) => table.waste_top.lowest(),
            _ if pile.is_tableau() => table.runs[pile.column()].lowest(),
            _ => (table.home & pile.suit_cards()).highest(),
        }
    }

    /// The rank of the top card on a suit's foundation, or 0.
    #[inline]
    pub fn foundation_rank(&self, suit: Suit) -> u8 {
        (self.table.home & CardSet::of_suit(suit))
            .highest()
            .map_or(0, Card::rank)
    }

    /// Whether the order of the stock is known: by the sight, or from an earlier pass.
    #[inline]
    pub fn knows_stock(&self) -> bool {
        self.sight >= Sight::Stock || self.table.turn_overs > 0
    }

    /// The tableau pile in which `card` lies face up, if any.
    #[inline]
    pub fn tableau_pile_of(&self, card: Card) -> Option<Pile> {
        (self.table.face_up.contains(card)).then(|| self.table.pile_of(card))
    }

    /// Of those `cards` that lie face up in the tableau, the lowest one in the leftmost pile.
    #[inline(always)]
    pub fn leftmost(&self, cards: CardSet) -> Option<Card> {
        self.table.leftmost(cards).lowest()
    }

    /// Of those `cards` that lie face up in the tableau, the lowest one in the rightmost pile.
    #[inline(always)]
    pub fn rightmost(&self, cards: CardSet) -> Option<Card> {
        self.table.rightmost(cards).lowest()
    }

    /// The empty tableau piles, from left to right.
    #[inline]
    pub fn empty_piles(&self) -> impl Iterator<Item = Pile> + use<> {
        self.table.openings.empty_piles()
    }
}

/// Sets of cards.
impl View<'_> {
    /// The cards on the foundations.
    #[inline]
    pub fn foundation_cards(&self) -> CardSet {
        self.table.home
    }

    /// The face-up cards of the tableau.
    #[inline]
    pub fn tableau_cards(&self) -> CardSet {
        self.table.face_up
    }

    /// The face-up cards of one tableau pile. For any other pile, no cards.
    #[inline]
    pub fn tableau_cards_in(&self, pile: Pile) -> CardSet {
        (self.table.runs.get(pile.column()).copied()).unwrap_or_default()
    }

    /// The top card of each tableau pile.
    #[inline]
    pub fn tableau_tops(&self) -> CardSet {
        self.table.tops
    }

    /// The bottom face-up card of each tableau pile. Moving one moves the whole run.
    #[inline]
    pub fn run_heads(&self) -> CardSet {
        self.table.heads
    }

    /// The run heads that lie on a face-down card. Moving one turns that card up.
    #[inline]
    pub fn covering_cards(&self) -> CardSet {
        self.table.covering()
    }

    /// The top card of the waste as a set, which is empty if the waste is.
    #[inline]
    pub fn waste_top(&self) -> CardSet {
        self.table.waste_top
    }

    /// The cards whose place the player does not know.
    #[inline]
    pub fn unseen(&self) -> CardSet {
        if self.sight == Sight::All {
            return CardSet::EMPTY;
        }
        let table = self.table;
        let known = if self.knows_stock() {
            table.talon_len
        } else {
            table.waste_len
        };
        let card_at = |size| Card::from_known_code(table.talon_code(size, self.piles));
        let in_talon: CardSet = (1..known + 1).map(card_at).collect();
        !(in_talon | table.face_up | table.home)
    }

    /// The next card of each foundation, wherever it is.
    #[inline]
    pub fn foundations_accept(&self) -> CardSet {
        self.table.next_up()
    }

    /// The cards that some tableau pile would take, wherever they are.
    #[inline]
    pub fn tableau_accepts(&self) -> CardSet {
        self.table.wanted
    }

    /// The cards that one move on offer takes to a foundation.
    #[inline]
    pub fn movable_to_foundation(&self) -> CardSet {
        self.table.movable_to_foundation()
    }

    /// The cards that one move on offer takes to a tableau pile, with any cards on them.
    #[inline]
    pub fn movable_to_tableau(&self) -> CardSet {
        self.table.movable_to_tableau()
    }
}

/// Moves.
impl View<'_> {
    /// The single moves on offer, always in this order:
    ///
    /// 1. tableau to foundation, from left to right;
    /// 2. waste to foundation;
    /// 3. tableau to tableau: by source from left to right, the longest run first;
    /// 4. waste to tableau;
    /// 5. worry back: clubs, diamonds, hearts, spades;
    /// 6. the draw or the turn-over.
    ///
    /// Where a card has several targets, they come from left to right.
    #[inline(always)]
    pub fn moves(&self) -> MoveList {
        self.table.moves_of(CardSet::ALL)
    }

    /// Those of [`View::moves`] whose [card](Move::card) is among `cards`, and the draw or turn-over.
    /// No time goes into the others.
    #[inline(always)]
    pub fn moves_of(&self, cards: CardSet) -> MoveList {
        self.table.moves_of(cards)
    }

    /// The draw, or the turn-over if that is on offer instead.
    #[inline]
    pub fn stock_move(&self) -> Option<Move> {
        self.table.stock_move()
    }

    /// The move or request that takes `card` to its foundation, if there is one.
    #[inline(always)]
    pub fn move_to_foundation(&self, card: Card) -> Option<Move> {
        let table = self.table;
        let to = Pile::foundation(card.suit());
        // Each branch makes a whole move, so that the compiler can lead it straight to its kind's code.
        if table.next_up_among(CardSet::of(card)).is_empty() {
            None
        } else if table.tops.contains(card) {
            Some(Move::new(
                MoveKind::TableauToFoundation,
                card,
                table.pile_of(card),
                to,
            ))
        } else if table.waste_top.contains(card) {
            Some(Move::new(
                MoveKind::WasteToFoundation,
                card,
                Pile::WASTE,
                to,
            ))
        } else if self.can_reach(card) {
            Some(Move::new(MoveKind::Request, card, Pile::STOCK, to))
        } else {
            None
        }
    }

    /// The move or request that takes `card` to the leftmost tableau pile that it can go to.
    #[inline(always)]
    pub fn move_to_tableau(&self, card: Card) -> Option<Move> {
        let table = self.table;
        let to = table.targets(card).next()?;
        if table.waste_top.contains(card) {
            Some(Move::new(MoveKind::WasteToTableau, card, Pile::WASTE, to))
        } else if table.run_starts().contains(card) {
            Some(Move::new(
                MoveKind::TableauToTableau,
                card,
                table.pile_of(card),
                to,
            ))
        } else if table.worriable().contains(card) {
            Some(Move::new(
                MoveKind::WorryBack,
                card,
                Pile::foundation(card.suit()),
                to,
            ))
        } else if self.can_reach(card) {
            Some(Move::new(MoveKind::Request, card, Pile::STOCK, to))
        } else {
            None
        }
    }

    /// The move or request that takes `card` to the pile `to`, if there is one.
    pub fn move_to(&self, card: Card, to: Pile) -> Option<Move> {
        let mv = match (self.table.takes(to, card), to.is_foundation()) {
            (false, _) => return None,
            (true, true) => self.move_to_foundation(card)?,
            (true, false) => self.move_to_tableau(card)?,
        };
        Some(Move::new(mv.kind, card, mv.from(), to))
    }

    /// Whether `mv`, which may come from another position, is on offer or a legal request here.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        match mv.kind {
            MoveKind::Request => {
                self.table.takes(mv.to(), mv.moved_card()) && self.can_reach(mv.moved_card())
            }
            _ => self.table.offers(mv),
        }
    }

    /// Whether `mv` turns up a face-down tableau card.
    #[inline]
    pub fn uncovers(&self, mv: Move) -> bool {
        mv.from().is_tableau() && self.table.covering().contains(mv.moved_card())
    }
}

/// Repetition.
impl View<'_> {
    /// A 64-bit hash that tells apart the positions of one deal, for transposition tables.
    ///
    /// It ignores which empty pile a king took, the moves made and, when passes are unlimited, the
    /// turn-overs made. Positions of different deals or samples can share a key.
    #[inline]
    pub fn key(&self) -> u64 {
        self.table.key()
    }

    /// Whether the player has already moved from this position in this game, as [`View::key`] sees
    /// it.
    #[inline]
    pub fn has_occurred(&self) -> bool {
        (self.history).contains(self.table.layout(), self.table.waste_len, self.table)
    }

    /// Whether the legal move `mv` leads back to this position, or to one that the player has moved
    /// from.
    #[inline(always)]
    pub fn repeats(&self, mv: Move) -> bool {
        let is_first_look = mv.kind == MoveKind::Draw && self.table.turn_overs == 0;
        if self.table.is_irreversible(mv) || is_first_look || !self.is_legal(mv) {
            return false;
        }
        let table = self.table;
        let (layout, waste_len) = table.after_reversible(mv);
        // Only a turn-over with its automatic draw can lead straight back.
        (mv.kind == MoveKind::TurnOver && (layout, waste_len) == (table.layout(), table.waste_len))
            || self.history.contains(layout, waste_len, table)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut piles = f.debug_map();
        for pile in Pile::ALL {
            let face_up = self.face_up(pile);
            match self.face_down(pile) {
                Some(known) if known.len() == 0 => piles.entry(&pile, &face_up),
                Some(known) => piles.entry(&pile, &format_args!("{known:?} under {face_up:?}")),
                None => {
                    let unseen = self.face_down_count(pile);
                    piles.entry(&pile, &format_args!("{unseen} unseen under {face_up:?}"))
                }
            };
        }
        piles.finish()
    }
}
