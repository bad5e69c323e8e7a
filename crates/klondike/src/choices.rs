//! The moves that a planner has to weigh.

use super::{MoveList, Pile, View};

impl View<'_> {
    /// [`View::card_moves`], then the draw or turn-over if it may lead to a card that no request
    /// reaches: while the stock holds unseen cards, and under rules with automatic moves.
    ///
    /// Whatever can be played from here starts with one of these, and no time goes into draws that
    /// show nothing new.
    pub fn choices(&self) -> MoveList {
        let mut choices = self.card_moves();
        let can_surprise = self.rules().automatic() || self.face_down(Pile::STOCK).is_none();
        if let Some(mv) = self.stock_move().filter(|_| can_surprise) {
            choices.push(mv);
        }
        choices
    }
}
