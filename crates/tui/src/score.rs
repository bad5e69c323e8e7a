//! The two scores of Windows Solitaire.

use cardlab_klondike::{Frame, MoveKind, Pile, Sight, View};

/// The Standard score after the move from `before` to `after`.
pub(super) fn standard(score: u32, before: &Frame, after: &Frame) -> u32 {
    let (old, new) = (before.view(Sight::Table), after.view(Sight::Table));
    let for_the_move = match after.last_move().map(|mv| mv.kind()) {
        Some(MoveKind::TableauToFoundation | MoveKind::WasteToFoundation) => 10,
        Some(MoveKind::WasteToTableau) => 5,
        Some(MoveKind::WorryBack) => -15,
        Some(MoveKind::TurnOver) if new.rules().draw() == 1 => -100,
        Some(MoveKind::TurnOver) if new.turn_overs() >= 4 => -20,
        _ => 0,
    };
    let turned_up = |pile| new.face_down_count(pile) < old.face_down_count(pile);
    let for_a_new_card = if Pile::TABLEAU.into_iter().any(turned_up) {
        5
    } else {
        0
    };
    score.saturating_add_signed(for_the_move + for_a_new_card)
}

pub(super) fn vegas(view: &View<'_>) -> i32 {
    5 * view.foundation_cards().len() as i32 - 52
}
