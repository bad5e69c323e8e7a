//! Named piles, as sigoden/klondike prints them: `Tableau2: K♥|A♦`. Empty piles are left out.

use super::board::{Board, Slot};
use super::error::Diagnostic;
use super::layout::PILES;
use super::source::{Line, Lines, is_separator};

/// The stock, the waste, four foundations and the draw may come before the tableau.
const MAX_LINES_ABOVE: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Stock,
    Waste,
    Foundation(usize),
    Tableau(usize),
    DrawCount,
}

/// The line's label, and what follows its colon.
fn labelled(line: Line<'_>) -> Option<(Label, Line<'_>)> {
    let (name, _) = line.text.split_once(':')?;
    let key = name.replace(is_separator, "").to_ascii_lowercase();
    let number = |stem: &str| key.strip_prefix(stem)?.parse().ok();
    let label = match &*key {
        "stock" => Label::Stock,
        "waste" => Label::Waste,
        "drawcount" => Label::DrawCount,
        _ => (number("tableau").map(Label::Tableau))
            .or_else(|| number("foundation").map(Label::Foundation))?,
    };
    Some((label, line.split_at(name.len() + 1).1))
}

/// A position in PySol's text may have `Stock:` and `Waste:` too, but numbers no pile.
pub(super) fn starts_board<'a>(line: Line<'a>, later: impl Iterator<Item = Line<'a>>) -> bool {
    let lines = std::iter::once(line).chain(later.take(MAX_LINES_ABOVE));
    (lines.map_while(labelled)).any(|(label, _)| matches!(label, Label::Tableau(_)))
}

/// Takes one board from the front of `lines`. A label that comes again starts the next one.
pub(super) fn read<'a>(lines: &mut Lines<'a>) -> Result<Board<'a>, Diagnostic> {
    let mut board = Board {
        likely_rules: "draw1 or draw3",
        ..Board::default()
    };
    let mut seen = Vec::new();
    while let Some(&line) = lines.front()
        && let Some((label, rest)) = labelled(line)
        && !seen.contains(&label)
    {
        lines.pop_front();
        seen.push(label);
        match label {
            Label::Stock => board.stock = slots(rest)?,
            Label::Waste => board.waste = slots(rest)?,
            Label::Foundation(_) => board.foundations.extend(slots(rest)?),
            Label::Tableau(number @ 1..=PILES) => {
                let (covered, shown) = rest.split_at(rest.text.find('|').unwrap_or(0));
                let face_down = slots(covered)?.into_iter().map(Slot::turned_down);
                board.tableau[number - 1] = face_down.chain(slots(shown)?).collect();
                board.has_marks |= rest.text.contains('|');
            }
            Label::Tableau(_) => return Err(line.fault("the piles are Tableau1 to Tableau7")),
            Label::DrawCount => match rest.tokens().next() {
                Some("1") => board.likely_rules = "draw1",
                Some("3") => board.likely_rules = "draw3",
                _ => {}
            },
        }
    }
    Ok(board)
}

/// Cards with nothing between them. Each has two characters, or three if it is a `10`.
fn slots(line: Line<'_>) -> Result<Vec<Slot<'_>>, Diagnostic> {
    // The last two draw a suit as text or as an emoji.
    let marks = ['|', '\u{fe0e}', '\u{fe0f}'];
    let mut slots = Vec::new();
    for mut joined in line.tokens().flat_map(|token| token.split(marks)) {
        while !joined.is_empty() {
            let length = if joined.starts_with("10") { 3 } else { 2 };
            let end = joined.char_indices().nth(length);
            let (text, rest) = joined.split_at(end.map_or(joined.len(), |(at, _)| at));
            slots.push(Slot::read(Line { text, ..line })?);
            joined = rest;
        }
    }
    Ok(slots)
}
