//! Moves, notes and settings in words.

use super::style::card_name;
use crate::catalog::Note;
use crate::klondike::trace::Opening;
use crate::klondike::{Frame, MoveKind};
use crate::words::{counted, printable};

/// `garwick on 60 slots`.
pub(crate) fn storage_in_words(opening: &Opening) -> String {
    match opening.storage.slots() {
        Some(slots) => format!("{} on {slots} slots", opening.storage.policy()),
        None => "no arena".to_owned(),
    }
}

/// The move that led to `frame`: `draw 4♣`, `7♦ 6♣ from t3 to t4`.
pub(crate) fn move_in_words(frame: &Frame) -> String {
    let Some(mv) = frame.last_move() else {
        return "the deal".to_owned();
    };
    let cards: Vec<String> = frame.landed().into_iter().map(card_name).collect();
    match mv.kind() {
        MoveKind::Draw => format!("draw {}", cards.join(" ")),
        MoveKind::TurnOver => format!("turn over {}", counted(cards.len() as u64, "card")),
        _ => format!("{} from {} to {}", cards.join(" "), mv.from(), mv.to()),
    }
}

/// The strategy's reasons and scores, one to a line and safe to print.
pub(crate) fn notes_in_words(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().map(|note| match note {
        Note::Reason(reason) => printable(reason),
        Note::Score { choice, score } => printable(&format!("{choice}: {score}")),
    })
}
