//! Why a move is not legal, in words. Whether it is legal is decided elsewhere.

use cardlab_core::cards::Card;

use super::{Move, MoveKind, Pile, Runs, View};

/// A move that the rules do not allow here. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub(super) String);

fn refuse<T>(reason: impl Into<String>) -> Result<T, IllegalMove> {
    Err(IllegalMove(reason.into()))
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            Ok(())
        } else {
            Err(self.refusal(mv))
        }
    }

    #[cold]
    fn refusal(&self, mv: Move) -> IllegalMove {
        IllegalMove(format!("{mv} is not legal: {}", self.reason_against(mv)))
    }

    /// The single move that a person means by taking the top `count` cards of `from` to `to`.
    /// Draws and turn-overs ignore `count`, and a person may turn over even if it gains nothing.
    #[doc(hidden)]
    pub fn typed_move(&self, from: Pile, to: Pile, count: usize) -> Result<Move, IllegalMove> {
        let mv = match (from, to) {
            (Pile::WASTE, Pile::STOCK) if self.table.can_turn_over() => return Ok(Move::TURN_OVER),
            (Pile::WASTE, Pile::STOCK) => Move::TURN_OVER,
            (Pile::STOCK, Pile::WASTE) => Move::DRAW,
            (Pile::STOCK, _) => return refuse("stock cards are drawn to the waste first"),
            (_, Pile::STOCK | Pile::WASTE) => {
                return refuse(format!("no card is played to the {to}"));
            }
            _ if from == to => return refuse(format!("the cards are already on {to}")),
            _ if self.len(from) == 0 => return refuse(format!("{from} is empty")),
            _ if from.is_foundation() && to.is_foundation() => {
                return refuse("a card stays on the foundation of its suit");
            }
            _ if count != 1 && !(from.is_tableau() && to.is_tableau()) => {
                return refuse(format!("only one card at a time goes from {from} to {to}"));
            }
            _ => match self.face_up(from).rev().nth(count.wrapping_sub(1)) {
                Some(card) if to.is_foundation() && to != Pile::foundation(card.suit()) => {
                    return refuse(format!("{card} is not of the suit of {to}"));
                }
                Some(card) => Move::of_card(card, from, to),
                None => return refuse(format!("{from} does not have {count} face-up cards")),
            },
        };
        if self.is_legal(mv) {
            Ok(mv)
        } else {
            refuse(self.reason_against(mv))
        }
    }

    fn reason_against(&self, mv: Move) -> String {
        let (from, to, card) = (mv.from(), mv.to(), mv.moved_card());
        let rules = self.rules();
        let is_there = match mv.kind {
            MoveKind::Draw => return "the stock is empty".to_owned(),
            MoveKind::TurnOver => return self.reason_against_turn_over().to_owned(),
            MoveKind::Request if !self.reachable().contains(card) => {
                return format!("draws and turn-overs are not known to bring up {card}");
            }
            MoveKind::Request => true,
            MoveKind::TableauToTableau => self.tableau_pile_of(card) == Some(from),
            _ => self.top(from) == Some(card),
        };
        if !is_there {
            format!("{card} is not ready to move from {from}")
        } else if mv.kind == MoveKind::WorryBack && !rules.worry_back() {
            "these rules keep a card on its foundation".to_owned()
        } else if !self.table.takes(to, card) {
            self.reason_against_target(card, to)
        } else if mv.kind == MoveKind::WorryBack {
            "an ace would go straight back to its foundation".to_owned()
        } else if rules.runs() == Runs::Whole && !self.run_heads().contains(card) {
            format!("these rules move all the face-up cards of {from} together")
        } else {
            format!("{card} already has a pile to itself")
        }
    }

    fn reason_against_target(&self, card: Card, to: Pile) -> String {
        match self.top(to) {
            None if to.is_foundation() => format!("{to} starts with an ace, not {card}"),
            None => format!("an empty pile takes only a king, not {card}"),
            Some(top) if to.is_foundation() => format!("{card} does not follow {top} on {to}"),
            Some(top) => format!(
                "{card} does not go on {top}: it must be one rank lower and of the other colour"
            ),
        }
    }

    fn reason_against_turn_over(&self) -> &'static str {
        if self.len(Pile::STOCK) > 0 {
            "the stock is not empty yet"
        } else if self.len(Pile::WASTE) == 0 {
            "the stock and the waste are both empty"
        } else if self.turn_overs_left() == Some(0) {
            "no pass through the stock is left"
        } else {
            "nothing was played in the last pass, so the next would repeat it"
        }
    }
}
