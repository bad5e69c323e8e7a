//! Moves, notes and settings in words.

use cardlab_core::catalog::Note;
use cardlab_core::words::{counted, printable};

use super::style::card_name;
use crate::trace::Opening;
use crate::{Frame, MoveKind, Sight};

/// `garwick on 60 slots`.
pub fn arena_in_words(opening: &Opening) -> String {
    match opening.policy.has_arena() {
        true => format!("{} on {} slots", opening.policy, opening.slots),
        false => "no arena".to_owned(),
    }
}

/// `greedy: seed 7, draw3, garwick on 60 slots`.
pub fn game_title(players: &str, deal: &str, opening: &Opening, sight: Sight) -> String {
    let mut title = format!("{players}: {deal}, {}", opening.rules);
    if sight != Sight::Table {
        title += &format!(", sight {sight}");
    }
    printable(&format!("{title}, {}", arena_in_words(opening)))
}

/// The move that led to `frame`: `draw 4♣`, `7♦ 6♣ from t3 to t4`.
pub fn move_in_words(frame: &Frame) -> String {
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
pub fn notes_in_words(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().map(|note| printable(&note.to_string()))
}
