//! Turns a line of steps into the referee's moves, one at a time.

use cardlab_core::cards::CardSet;
use cardlab_klondike::{Move, View};

use super::board::ACES;
use super::steps::Step;

/// Steps that are decided and not yet made.
#[derive(Clone, Default)]
pub struct Plan {
    /// The next is last.
    steps: Vec<Step>,
    /// The aces on the foundations when the steps were decided.
    aces: CardSet,
}

impl Plan {
    /// The next move. When no step is left, `decide` adds some, the last first.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        view: &View<'_>,
        decide: impl FnOnce(&mut Vec<Step>),
    ) -> Option<Move> {
        // An ace that goes up by itself on the way to a card changes all the draws after it.
        let aces = view.foundation_cards() & ACES;
        if view.rules().automatic() && aces != self.aces {
            self.steps.clear();
        }
        if self.steps.is_empty() {
            self.aces = aces;
            decide(&mut self.steps);
        }
        let (mv, is_last) = self.steps.last()?.next_move(view)?;
        if is_last {
            self.steps.pop();
        }
        Some(mv)
    }
}
