//! Recognises what people bring in place of a deal: KPat's saved games, and two solvers' boards.

use super::error::{Diagnostic, quote};
use super::source::{self, Line};
use super::words::parse_card;
use crate::cards::{DealNumber, Dealer};

/// A better error than the reader's own, if `text` is one of those.
pub(super) fn recognise(text: &str) -> Option<Diagnostic> {
    kpat_save(text).or_else(|| drawn_board(text))
}

pub(super) fn kpat_save(text: &str) -> Option<Diagnostic> {
    let tag = text.split_once("<kpat-game")?.1.split('>').next()?;
    let attribute = |name: &str| {
        let value = tag.split_once(&format!("{name}="))?.1;
        value.split(['"', '\'']).nth(1)
    };
    let number = attribute("deal-number").and_then(|number| number.parse().ok());
    let deal = number.and_then(|number| DealNumber::new(Dealer::KPat, number).ok());
    let rules = match attribute("game-type-options") {
        Some("1") => " [`rules=draw1`]",
        Some("3") => " [`rules=draw3`]",
        _ => "",
    };
    let advice = match (attribute("game-type"), deal) {
        (Some(game), _) if game != "klondike" => format!("it is of {}, not Klondike", quote(game)),
        (_, Some(deal)) => format!("for its deal, use [`seed={deal}`]{rules}"),
        (_, None) => "give its deal's number, as in [`seed=kpat:1`]".to_owned(),
    };
    Some(Diagnostic::on_file(format!(
        "this is a game saved by KPat, which cardlab does not read; {advice}"
    )))
}

fn drawn_board(text: &str) -> Option<Diagnostic> {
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
