//! Beside the table: the scores, the vector with its counters, and the strategy's reasons.

use cardlab_core::words::{printable, wrap};
use cardlab_klondike::Passes;
use cardlab_klondike::render::{Strip, arena_in_words, notes_in_words};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::app::App;
use super::score;

const ADDRESS_WIDTH: usize = 4;
/// Three counters and the pile that collided.
const BELOW_THE_VECTOR: usize = 4;

pub(super) fn lines(app: &App, area: Rect) -> Vec<Line<'static>> {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let mut lines = standing(app);
    if let Some(strip) = app.history.strip() {
        let heading = arena_in_words(&app.options.opening);
        lines.extend([Line::default(), Line::from(heading).bold()]);
        lines.extend(vector(
            &strip,
            width,
            height - lines.len() - BELOW_THE_VECTOR,
        ));
        lines.extend(strip.counters_in_words().map(Line::from));
        lines.push(Line::from(strip.collision_in_words().unwrap_or_default()).bold());
    }
    let notes = match (&app.suggestion, app.history.last_turn()) {
        (Some(suggestion), _) => &suggestion.decision.notes[..],
        (None, Some(turn)) => &turn.notes,
        (None, None) => &[],
    };
    let notes = (app.chances.notes()).chain(notes_in_words(notes));
    let notes = notes.flat_map(|note| wrap(&note, width));
    lines.push(Line::default());
    lines.extend(notes.take(height).map(Line::from));
    lines
}

fn standing(app: &App) -> Vec<Line<'static>> {
    let view = app.view();
    let pair = |left: String, right: String| Line::from(format!("{left:<16} {right}"));
    let moves = match (view.moves_made(), app.history.total_moves()) {
        (made, total) if made < total => format!("Move {made} of {total}"),
        (made, _) => format!("Move {made}"),
    };
    let pass = u64::from(view.turn_overs()) + 1;
    let passes = match view.rules().passes() {
        Passes::Limited(passes) => format!("Pass {pass} of {passes}"),
        Passes::Unlimited => format!("Pass {pass}"),
    };
    let state = if app.is_playing { "Playing" } else { "Paused" };
    let (speed, name) = (
        app.moves_per_second(),
        printable(app.strategy_thread.name()),
    );
    let standard = format!("Standard {}", app.history.standard_score());
    vec![
        pair(standard, format!("Vegas {}", score::vegas(&view))).bold(),
        pair(moves, passes),
        pair(format!("{state}, {speed}/s"), name),
    ]
}

/// A long vector gives up its marks to fit.
fn vector(strip: &Strip, width: usize, height: usize) -> Vec<Line<'static>> {
    let widest = width - ADDRESS_WIDTH;
    let tens = widest / 10 * 10;
    let has_marks = 2 * strip.slots().div_ceil(tens) <= height;
    let mut lines = Vec::new();
    for band in strip.bands(if has_marks { tens } else { widest / 5 * 5 }) {
        let mut line = Line::from(Span::raw(format!("{:>3} ", band.start)).dim());
        line.extend(strip.owners(band.clone()));
        lines.push(line);
        if has_marks {
            lines.push(format!("{:ADDRESS_WIDTH$}{}", "", strip.marks(band)).into());
        }
    }
    lines
}
