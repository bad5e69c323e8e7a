//! Reads a move back from its text.

use std::str::FromStr;

use cardlab_core::cards::Card;
use cardlab_core::text::excerpt;

use super::{Move, Pile, SettingError};

impl FromStr for Move {
    type Err = SettingError;

    /// Reads exactly what `Display` writes: `draw`, `turn-over`, or such as `7H t3>t5`.
    fn from_str(text: &str) -> Result<Move, SettingError> {
        let mv = match text {
            "draw" => Some(Move::DRAW),
            "turn-over" => Some(Move::TURN_OVER),
            _ => card_move(text),
        };
        mv.ok_or_else(|| {
            SettingError(format!(
                "{:?} is not a move; write draw, turn-over, or a card and its piles, as in 7H t3>t5",
                excerpt(text)
            ))
        })
    }
}

/// The legality check relies on a move's piles suiting its card, so no other move may be made.
fn card_move(text: &str) -> Option<Move> {
    let (card, piles) = text.split_once(' ')?;
    let (from, to) = piles.split_once('>')?;
    let (card, from, to): (Card, Pile, Pile) =
        (card.parse().ok()?, from.parse().ok()?, to.parse().ok()?);
    let home = Pile::foundation(card.suit());
    let can_leave = from == home || !from.is_foundation();
    let can_land = to == home || to.is_tableau();
    (can_leave && can_land && from != to).then(|| Move::of_card(card, from, to))
}
