//! Cuts a text into its deals, each in its own format and under its own title.

use super::board::Board;
use super::card_list::CardList;
use super::error::Diagnostic;
use super::plain::MAX_TITLE_LINES;
use super::scan::holds_no_card;
use super::source::{self, Line, Lines};
use super::{digits, named_piles, plain, pysol, solvitaire, solvitaire_board};
use crate::cards::{Dealer, Deck};

/// The formats that are read.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Deck,
    Solvitaire,
    MinimalKlondike,
    PySol,
    SolvitaireBoard,
    NamedPiles,
}

/// A deal, and the list that it was read from.
pub(super) struct ListedDeal<'a> {
    pub(super) deck: Deck,
    /// `None` for a plain deck.
    pub(super) likely_rules: Option<&'static str>,
    pub(super) list: CardList<'a>,
}

/// At least one deal.
pub(super) fn deals(text: &str) -> Result<Vec<ListedDeal<'_>>, Diagnostic> {
    let mut lines: Lines<'_> = source::lines(text).collect();
    let mut deals = Vec::new();
    while deals.is_empty() || !lines.is_empty() {
        let start = lines.front().map_or(1, |line| line.number);
        read_next(text, &mut lines, &mut deals).map_err(|fault| match deals.len() {
            0 => fault,
            earlier => fault.in_deal(earlier + 1, start),
        })?;
    }
    Ok(deals)
}

/// Takes a deal from the front of `lines`, or several plain decks in a row.
fn read_next<'a>(
    text: &'a str,
    lines: &mut Lines<'a>,
    deals: &mut Vec<ListedDeal<'a>>,
) -> Result<(), Diagnostic> {
    let (format, titles) = take_titles(lines);
    let dealt_by =
        |dealer: Dealer, cards: Vec<_>| (vec![cards.into()], Some(dealer.likely_rules()));
    let of_board = |board: Board<'a>| Ok((vec![board.as_deal()?.into()], Some(board.likely_rules)));
    let (mut lists, likely_rules) = match format {
        Format::Deck => {
            pysol::check_talon_comes_first(lines)?;
            let starts_other_deal = |lines: &Lines<'_>| deal_start(lines, 0).is_some();
            (plain::read_decks(lines, starts_other_deal)?, None)
        }
        Format::Solvitaire => dealt_by(Dealer::Solvitaire, solvitaire::read(text, lines)?),
        Format::MinimalKlondike => dealt_by(Dealer::Greenfelt, digits::read(lines)?),
        Format::PySol => dealt_by(Dealer::PySol, pysol::read(lines)?),
        Format::SolvitaireBoard => solvitaire_board::read(text, lines).and_then(of_board)?,
        Format::NamedPiles => named_piles::read(lines).and_then(of_board)?,
    };
    (lists[0].titles).extend(titles.into_iter().map(|line| (line, None)));
    for list in lists {
        let deck = list.as_deck()?;
        deals.push(ListedDeal {
            deck,
            likely_rules,
            list,
        });
    }
    Ok(())
}

/// Removes the title and the label before another program's deal. A plain deck keeps its title.
pub(super) fn take_titles<'a>(lines: &mut Lines<'a>) -> (Format, Vec<Line<'a>>) {
    for index in 0..lines.len().min(MAX_TITLE_LINES + 1) {
        if let Some((format, label_bytes)) = deal_start(lines, index) {
            let mut titles: Vec<_> = lines.drain(..index).collect();
            let (label, deal) = lines[0].split_at(label_bytes);
            titles.extend((!label.is_blank()).then_some(label));
            lines[0] = deal;
            return (format, titles);
        }
        if !holds_no_card(lines[index]) {
            break;
        }
    }
    (Format::Deck, Vec::new())
}

/// The format of another program's deal that starts in this line, and the length of its label.
fn deal_start(lines: &Lines<'_>, index: usize) -> Option<(Format, usize)> {
    let line = lines[index];
    let later = || lines.range(index + 1..).copied();
    if solvitaire_board::starts_board(line) {
        return Some((Format::SolvitaireBoard, 0));
    }
    if named_piles::starts_board(line, later()) {
        return Some((Format::NamedPiles, 0));
    }
    let after_colon = line.text.find([':', '=']).map(|colon| colon + 1);
    let marked = [Some(0), after_colon].into_iter().flatten().find_map(|at| {
        let (_, rest) = line.split_at(at);
        if solvitaire::starts_deal(rest) {
            return Some((Format::Solvitaire, at));
        }
        pysol::starts_deal(rest, later()).then_some((Format::PySol, at))
    });
    let in_digits = || Some((Format::MinimalKlondike, digits::start(line, later())?));
    (marked.or_else(in_digits)).filter(|&(_, at)| holds_no_card(line.split_at(at).0))
}
