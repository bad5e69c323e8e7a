//! Writes traces and saved games. No cell holds a user's text, so none needs quotes.

use super::{FORMAT, Opening, counts, spaced};
use crate::{Frame, Sight};

pub const TRACE_HEADER: &str = "step,from,to,cards,auto,collisions,reallocations,cards_moved";
const OPENING_HEADER: &str = "format,seed,rules,arena,slots,deal";
const NO_OPENING: &str = ",,,,,";
/// Carries the opening of a game that has no move yet.
const NO_MOVE: &str = "0,,,,,,,";

/// The row of the move that led to `frame`, without a line end. The deal has none.
pub fn trace_row(frame: &Frame) -> Option<String> {
    let mv = frame.last_move()?;
    let counters = match frame.counters().map(counts) {
        Some(counts) => counts.map(|count| count.to_string()).join(","),
        None => ",,".to_owned(),
    };
    Some(format!(
        "{},{},{},{},{},{counters}",
        frame.view(Sight::Table).moves_made(),
        mv.from(),
        mv.to(),
        spaced(&frame.landed()),
        u8::from(frame.is_automatic()),
    ))
}

/// The whole text of a saved game.
pub fn saved_game<'a>(opening: &Opening, frames: impl IntoIterator<Item = &'a Frame>) -> String {
    let cell = |number: Option<u64>| number.map(|n| n.to_string()).unwrap_or_default();
    let mut rows = frames.into_iter().filter_map(trace_row);
    let mut text = format!(
        "{TRACE_HEADER},{OPENING_HEADER}\n{},{FORMAT},{},{},{},{},{}\n",
        rows.next().as_deref().unwrap_or(NO_MOVE),
        cell(opening.seed),
        opening.rules,
        opening.policy,
        cell(opening.policy.has_arena().then_some(opening.slots.into())),
        spaced(&opening.deck.top_first()),
    );
    text.extend(rows.map(|row| format!("{row},{NO_OPENING}\n")));
    text
}
