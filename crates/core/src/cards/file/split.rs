//! Cuts a text into its deals, each in its own format and under its own title.

use super::card_list::CardList;
use super::error::Diagnostic;
use super::format::DealFormat;
use super::plain::MAX_TITLE_LINES;
use super::scan::holds_no_card;
use super::source::{self, Line, Lines};
use super::{digits, plain, pysol, solvitaire};
use crate::cards::Deck;

/// A deal, and the list that it was read from.
pub(super) struct ListedDeal<'a> {
    pub(super) deck: Deck,
    pub(super) format: DealFormat,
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
    let mut lists = match format {
        DealFormat::Deck => {
            pysol::check_talon_comes_first(lines)?;
            plain::read_decks(lines, |lines| deal_start(lines, 0).is_some())?
        }
        DealFormat::Solvitaire => vec![solvitaire::read(text, lines)?.into()],
        DealFormat::MinimalKlondike => vec![digits::read(lines)?.into()],
        DealFormat::PySol => vec![pysol::read(lines)?.into()],
    };
    (lists[0].titles).extend(titles.into_iter().map(|line| (line, None)));
    for list in lists {
        let deck = list.as_deck()?;
        deals.push(ListedDeal { deck, format, list });
    }
    Ok(())
}

/// Removes the title and the label before another program's deal. A plain deck keeps its title.
fn take_titles<'a>(lines: &mut Lines<'a>) -> (DealFormat, Vec<Line<'a>>) {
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
    (DealFormat::Deck, Vec::new())
}

/// The format of another program's deal that starts in this line, and the length of its label.
fn deal_start(lines: &Lines<'_>, index: usize) -> Option<(DealFormat, usize)> {
    let line = lines[index];
    let later = || lines.range(index + 1..).copied();
    let after_colon = line.text.find([':', '=']).map(|colon| colon + 1);
    let marked = [Some(0), after_colon].into_iter().flatten().find_map(|at| {
        let (_, rest) = line.split_at(at);
        if solvitaire::starts_deal(rest) {
            return Some((DealFormat::Solvitaire, at));
        }
        pysol::starts_deal(rest, later()).then_some((DealFormat::PySol, at))
    });
    let in_digits = || Some((DealFormat::MinimalKlondike, digits::start(line, later())?));
    (marked.or_else(in_digits)).filter(|&(_, at)| holds_no_card(line.split_at(at).0))
}
