//! The moves in order of merit, as a value, as CSV and as text.

use std::cmp::Reverse;
use std::fmt;

use cardlab_klondike::{Estimate, Move, MoveKind, View};

/// Every move and request of a position, the best first. It displays as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    moves: Vec<(Move, Estimate)>,
    notes: Vec<String>,
}

impl Advice {
    /// Rounds the estimates to what they can tell apart. Among equal moves, those that make
    /// progress come first and then the `favourite`, so that following the advice does not go round
    /// in circles.
    pub(super) fn new(
        view: &View<'_>,
        mut moves: Vec<(Move, Estimate)>,
        favourite: Option<Move>,
        notes: Vec<String>,
    ) -> Advice {
        for (_, estimate) in &mut moves {
            estimate.win_chance = (estimate.win_chance.clamp(0.0, 1.0) * 1000.0).round() / 1000.0;
            estimate.foundation_mean =
                (estimate.foundation_mean.clamp(0.0, 52.0) * 10.0).round() / 10.0;
        }
        moves.sort_by_key(|&(mv, estimate)| {
            Reverse((
                // The bits of numbers that are not negative sort as the numbers do.
                estimate.win_chance.to_bits(),
                estimate.foundation_mean.to_bits(),
                view.uncovers(mv) || mv.is_from_talon(),
                Some(mv) == favourite,
                mv.to().is_foundation(),
                mv.card().is_none(),
            ))
        });
        Advice { moves, notes }
    }

    /// Each move with what can be expected after it. Empty if the game is won or no move is left.
    pub fn moves(&self) -> &[(Move, Estimate)] {
        &self.moves
    }

    /// What the user should know about these chances, such as that they are optimistic.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The text that `cardlab advise --format csv` writes.
    pub fn to_csv(&self) -> String {
        let rows = self.moves.iter().map(|(mv, estimate)| {
            let card = mv.card().map(|card| card.to_string()).unwrap_or_default();
            let (win, cards) = (estimate.win_chance, estimate.foundation_mean);
            format!("{},{},{card},{win:.6},{cards:.6}\n", mv.from(), mv.to())
        });
        "from,to,card,win_chance,foundation_mean\n".to_owned() + &rows.collect::<String>()
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves.is_empty() {
            return writeln!(f, "No move is left.");
        }
        writeln!(f, "{:<26}{:>6}{:>8}", "Move", "Win", "Cards")?;
        for (mv, estimate) in &self.moves {
            let words = match (mv.kind(), mv.card()) {
                (MoveKind::Request, Some(card)) => format!("draw until {card}, then {}", mv.to()),
                (_, Some(card)) => format!("{card} from {} to {}", mv.from(), mv.to()),
                (_, None) => mv.to_string(),
            };
            let (win, cards) = (100.0 * estimate.win_chance, estimate.foundation_mean);
            writeln!(f, "{words:<26}{win:>5.1}%{cards:>8.1}")?;
        }
        Ok(())
    }
}
