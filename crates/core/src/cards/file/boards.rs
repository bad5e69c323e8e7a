//! Recognises the boards that two solvers draw, which people paste in place of the deal.

use super::error::Diagnostic;
use super::source::{self, Line};
use super::words::parse_card;

/// A better error than the reader's own, if `text` holds such a board.
pub(super) fn recognise(text: &str) -> Option<Diagnostic> {
    let two_rows = |is_row: fn(&Line<'_>) -> bool| {
        let mut rows = source::lines(text).filter(is_row);
        rows.next().filter(|_| rows.next().is_some())
    };
    let (line, program) = match two_rows(is_minimal_klondike_row) {
        Some(line) => (line, "MinimalKlondike"),
        None => (two_rows(is_klondike_solver_row)?, "Klondike-Solver"),
    };
    let advice = format!(
        "this seems to be a board drawn by {program}, which cardlab does not read; \
         paste only the deal's 156 digits"
    );
    Some(Diagnostic::on_line(line.number, advice))
}

/// The piles are columns, and a face-up card has a plus sign: `+7D TH 2H`.
fn is_minimal_klondike_row(line: &Line<'_>) -> bool {
    let mut after_signs = line.text.split('+').skip(1);
    after_signs.any(starts_with_card)
}

/// Each pile is a numbered line, and a face-down card has a minus sign: `3: 5D -5C-2H`.
fn is_klondike_solver_row(line: &Line<'_>) -> bool {
    line.text.split_once(':').is_some_and(|(pile, cards)| {
        pile.parse::<u8>().is_ok() && cards.split('-').skip(1).any(starts_with_card)
    })
}

fn starts_with_card(text: &str) -> bool {
    text.get(..2).and_then(parse_card).is_some()
}
