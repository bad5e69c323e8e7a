//! The text deals of PySol and fc-solve: a `Talon:` line, then a line for each pile.

use super::card_list::ListedCard;
use super::error::Diagnostic;
use super::layout::{self, PILES, Pile};
use super::source::{Line, Lines};
use super::words::parse_card;
use crate::cards::{Card, Deck};

const TALON: &str = "Talon:";
/// Lines that may stand beside the talon, and must show that no move has been made.
const STATE_LABELS: [&str; 4] = ["Foundations:", "Freecells:", "Waste:", "Pass:"];
/// Klondike-Solver prints the waste, this mark, the stock and the closing mark.
const STOCK_MARKS: [&str; 2] = ["==>", "<=="];
/// A narrow window breaks the talon into several lines.
const MAX_TALON_LINES: usize = 4;

fn after_label<'a>(line: Line<'a>, label: &str) -> Option<Line<'a>> {
    let start = line.text.get(..label.len())?;
    (start.eq_ignore_ascii_case(label)).then(|| line.split_at(label.len()).1)
}

fn is_talon(line: Line<'_>) -> bool {
    after_label(line, TALON).is_some()
}

fn state(line: Line<'_>) -> Option<Line<'_>> {
    STATE_LABELS
        .iter()
        .find_map(|label| after_label(line, label))
}

pub(super) fn starts_deal<'a>(line: Line<'a>, later: impl Iterator<Item = Line<'a>>) -> bool {
    let mut lines = std::iter::once(line).chain(later.take(STATE_LABELS.len()));
    lines
        .find(|&line| state(line).is_none())
        .is_some_and(is_talon)
}

/// Refuses a talon too near the front of `lines` for a whole deck to be above it, one card a line.
pub(super) fn check_talon_comes_first(lines: &Lines<'_>) -> Result<(), Diagnostic> {
    let above = lines
        .iter()
        .take(2 * PILES)
        .position(|&line| is_talon(line));
    match above.map(|count| lines.range(..count).flat_map(Line::tokens).count()) {
        Some(0..52) => Err(lines[0].fault("a PySol deal starts with its \"Talon:\" line")),
        _ => Ok(()),
    }
}

/// Takes one deal from the front of `lines`.
pub(super) fn read<'a>(lines: &mut Lines<'a>) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
    take_state(lines)?;
    let mut talon = Vec::from_iter(lines.pop_front().and_then(|line| after_label(line, TALON)));
    take_state(lines)?;
    let size = |index: usize| lines.get(index).map(|&line| pile_tokens(line).count());
    let starts_piles = |&index: &usize| (0..3).all(|pile| size(index + pile) == Some(pile + 1));
    let first_pile = (0..MAX_TALON_LINES).find(starts_piles).unwrap_or(0);
    talon.extend(lines.drain(..first_pile));
    let stock = stock(&talon)?;

    let mut piles = Vec::new();
    while piles.len() < PILES
        && let Some(&line) = lines.front()
        && !starts_deal(line, lines.iter().skip(1).copied())
    {
        piles.push(pile(line)?);
        lines.pop_front();
    }
    layout::to_dealing_order(&piles, &stock)
}

fn take_state(lines: &mut Lines<'_>) -> Result<(), Diagnostic> {
    while let Some(values) = lines.front().copied().and_then(state) {
        // An empty foundation is `H-0`, an empty cell `-`, and the first pass `1`.
        let is_initial = |token: &str| token.ends_with("-0") || matches!(token, "-" | "1");
        if !values.tokens().all(is_initial) {
            return Err(layout::in_progress(Some(values)));
        }
        lines.pop_front();
    }
    Ok(())
}

fn stock<'a>(talon: &[Line<'a>]) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
    let [opening, closing] = STOCK_MARKS;
    let spans = |&line: &Line<'a>| line.tokens().map(move |text| Line { text, ..line });
    let mut spans = talon.iter().flat_map(spans).peekable();
    let mut cards = Vec::new();
    while let Some(mut span) = spans.next() {
        if let Some(text) = span.text.strip_prefix(opening) {
            if !cards.is_empty() {
                return Err(layout::in_progress(Some(span)));
            }
            span.text = text;
        }
        span.text = span.text.strip_suffix(closing).unwrap_or(span.text);
        if span.text.is_empty() {
            continue;
        }
        // The line may be broken inside a card or inside the closing mark.
        let next = spans.peek().filter(|next| next.number != span.number);
        let joined = next.map(|next| [span.text, next.text].concat());
        match joined.map(|joined| (parse_card(&joined), joined == closing)) {
            Some((Some(card), _)) => cards.push(ListedCard { card, span }),
            Some((None, true)) => {}
            _ => {
                cards.push(ListedCard::english(span)?);
                continue;
            }
        }
        spans.next();
    }
    Ok(cards)
}

/// fc-solve may start a pile with a colon.
fn pile_tokens(line: Line<'_>) -> impl Iterator<Item = &str> {
    after_label(line, ":").unwrap_or(line).tokens()
}

fn pile(line: Line<'_>) -> Result<Pile<'_>, Diagnostic> {
    let mut pile = Pile::default();
    for token in pile_tokens(line) {
        let hidden = token
            .strip_prefix('<')
            .and_then(|rest| rest.strip_suffix('>'));
        let text = hidden.unwrap_or(token);
        pile.cards.push(ListedCard::english(Line { text, ..line })?);
        pile.is_face_down.push(hidden.is_some());
    }
    Ok(pile)
}

pub(super) fn write(deck: &Deck) -> String {
    let name = |card: &Card| card.two_letter_name();
    let (piles, stock) = layout::deal(deck);
    let stock: Vec<String> = stock.iter().map(name).collect();
    let mut text = format!("{TALON} {}\n", stock.join(" "));
    for (top, face_down) in piles.iter().filter_map(|pile| pile.split_last()) {
        text.extend(face_down.iter().map(|card| format!("<{}> ", name(card))));
        text += &name(top);
        text.push('\n');
    }
    text
}
