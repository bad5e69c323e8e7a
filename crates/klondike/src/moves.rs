//! A move, and a list of moves on the stack.

use std::fmt;
use std::ops::{Deref, DerefMut};

use cardlab_core::cards::Card;

use super::Pile;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// The top card of a tableau pile goes to its foundation.
    TableauToFoundation,
    /// The top card of the waste goes to its foundation.
    WasteToFoundation,
    /// A run of one or more cards goes to another tableau pile.
    TableauToTableau,
    /// The top card of the waste goes to a tableau pile.
    WasteToTableau,
    /// The top card of a foundation goes to a tableau pile.
    WorryBack,
    /// Cards are turned from the stock onto the waste.
    Draw,
    /// The waste becomes the stock.
    TurnOver,
    /// The draws and turn-overs that bring a known card to the top of the waste, then its move.
    Request,
}

/// A move, as a [`View`](super::View) offers it. It holds nothing that the player cannot see.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) kind: MoveKind,
    /// The card's code, then four bits for each pile. As just two numbers a move stays in registers,
    /// and the compiler can follow its kind from a strategy into the referee.
    card_and_piles: u16,
}

impl Move {
    pub(crate) const DRAW: Move = Move::of_stock(MoveKind::Draw, Pile::STOCK, Pile::WASTE);
    pub(crate) const TURN_OVER: Move = Move::of_stock(MoveKind::TurnOver, Pile::WASTE, Pile::STOCK);

    const fn of_stock(kind: MoveKind, from: Pile, to: Pile) -> Move {
        Move::new(kind, Card::from_known_code(0), from, to)
    }

    #[inline]
    pub(super) const fn new(kind: MoveKind, card: Card, from: Pile, to: Pile) -> Move {
        let piles = (from.index() | to.index() << 4) as u16;
        Move {
            kind,
            card_and_piles: card.code() as u16 | piles << 8,
        }
    }

    /// The same move with a constant kind, so that the compiler can drop later tests of it.
    #[inline(always)]
    pub(super) const fn known_as(self, kind: MoveKind) -> Move {
        Move { kind, ..self }
    }

    /// As [`Move::card`], but meaningless in a draw or a turn-over.
    #[inline(always)]
    pub(super) const fn moved_card(self) -> Card {
        Card::from_known_code(self.card_and_piles as u8 % 64)
    }

    /// The move of `card`, with any cards on it, to a tableau pile or a foundation. From the
    /// stock, that is a request.
    #[inline]
    pub(super) fn of_card(card: Card, from: Pile, to: Pile) -> Move {
        let kind = match from {
            Pile::STOCK => MoveKind::Request,
            Pile::WASTE if to.is_foundation() => MoveKind::WasteToFoundation,
            Pile::WASTE => MoveKind::WasteToTableau,
            _ if from.is_foundation() => MoveKind::WorryBack,
            _ if to.is_foundation() => MoveKind::TableauToFoundation,
            _ => MoveKind::TableauToTableau,
        };
        Move::new(kind, card, from, to)
    }

    /// What the move does.
    #[inline]
    pub const fn kind(self) -> MoveKind {
        self.kind
    }

    /// The card that moves; of a run, the one of highest rank. A draw or turn-over has none.
    #[inline]
    pub const fn card(self) -> Option<Card> {
        match self.kind {
            MoveKind::Draw | MoveKind::TurnOver => None,
            _ => Some(self.moved_card()),
        }
    }

    /// The pile that the cards leave. For a request it is the stock, wherever the card lies now.
    #[inline]
    pub const fn from(self) -> Pile {
        Pile::of_index((self.card_and_piles >> 8) as u8 % 16)
    }

    /// The pile that the cards land on.
    #[inline]
    pub const fn to(self) -> Pile {
        Pile::of_index((self.card_and_piles >> 12) as u8)
    }

    /// Whether the move plays a card out of the stock or the waste.
    #[doc(hidden)]
    pub fn is_from_talon(self) -> bool {
        self.card().is_some() && matches!(self.from(), Pile::STOCK | Pile::WASTE)
    }
}

impl fmt::Display for Move {
    /// `draw`, `turn-over`, or the card and its piles: `7H t3>t5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            MoveKind::Draw => f.pad("draw"),
            MoveKind::TurnOver => f.pad("turn-over"),
            _ => f.pad(&format!(
                "{} {}>{}",
                self.moved_card(),
                self.from(),
                self.to()
            )),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Four cards for the foundations, at most four for each tableau pile, and a draw or turn-over.
const MAX_LISTED: usize = 4 + 7 * 4 + 1;

/// The moves of one position. It needs no allocation and reads as a slice.
#[derive(Clone, Copy)]
pub struct MoveList {
    moves: [Move; MAX_LISTED],
    len: usize,
}

impl MoveList {
    pub(super) const EMPTY: MoveList = MoveList {
        // All zeros, which are the quickest to write.
        moves: [Move::of_stock(MoveKind::TableauToFoundation, Pile::STOCK, Pile::STOCK);
            MAX_LISTED],
        len: 0,
    };

    #[inline]
    pub(super) fn push(&mut self, mv: Move) {
        let len = self.len;
        self.moves[len] = mv;
        self.len = len + 1;
    }

    /// Keeps the moves for which `keep` is true, in order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            if keep(self.moves[index]) {
                self.push(self.moves[index]);
            }
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.len]
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = std::iter::Copied<std::slice::Iter<'a, Move>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves(self.moves.into_iter().take(self.len))
    }
}

/// The moves of a [`MoveList`], in order.
#[derive(Clone, Debug)]
pub struct Moves(std::iter::Take<std::array::IntoIter<Move, MAX_LISTED>>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }
}

impl DoubleEndedIterator for Moves {
    #[inline]
    fn next_back(&mut self) -> Option<Move> {
        self.0.next_back()
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &MoveList) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
