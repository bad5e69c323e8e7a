//! The banner that a won game shows on the empty tableau.

use std::collections::BTreeMap;

use cardlab_core::words::{counted, printable, wrap};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, Widget};

use super::app::App;
use super::card::{FELT, HELD};
use super::score;

const BANNER: [&str; 5] = [
    "██      ██   ██████   ███    ██  ██",
    "██      ██  ██    ██  ████   ██  ██",
    "██  ██  ██  ██    ██  ██ ██  ██  ██",
    "██ ████ ██  ██    ██  ██  ██ ██    ",
    " ███  ███    ██████   ██   ████  ██",
];

pub(super) fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let view = app.view();
    let moves = counted(view.moves_made().into(), "move");
    let (standard, vegas) = (app.history.standard_score(), score::vegas(&view));
    let mut lines = Vec::from(BANNER.map(|line| Line::from(line).fg(HELD)));
    lines.extend([
        Line::default(),
        Line::from(format!("The game is won in {moves}.")).bold(),
        Line::from(format!("Standard {standard}, Vegas {vegas}")),
    ]);
    let shares = wrap(&printable(&who_moved(app)), usize::from(area.width) - 2);
    lines.extend(shares.into_iter().take(2).map(Line::from));
    lines.push(Line::default());
    lines.push(Line::from("N new game   s save   u undo   q quit").bold());

    Clear.render(area, buffer);
    buffer.set_style(area, FELT);
    let middle = area.centered_vertically(Length(lines.len() as u16));
    Text::from(lines).centered().render(middle, buffer);
}

/// `You: 90 moves. best: 12 moves.`, with automatic moves counted for whoever set them off.
fn who_moved(app: &App) -> String {
    let mut moves = BTreeMap::<&str, u64>::new();
    for turn in app.history.turns() {
        *moves.entry(turn.author.name()).or_default() += turn.frames.len() as u64;
    }
    let share = |(name, moves)| format!("{name}: {}.", counted(moves, "move"));
    Vec::from_iter(moves.into_iter().map(share)).join(" ")
}
