//! The plain form of deck files and trick files: a rank and a suit for each card.

use std::fmt::Write;

use super::card_list::{CardList, ListedCard};
use super::error::{Diagnostic, quote};
use super::scan::{RawCard, explain, holds_no_card, is_prose, scan};
use super::source::{self, Line, Lines};
use super::words::{ITALIAN_SUITS, SuitMark, Word, in_portuguese};
use crate::cards::{Card, Deck, Suit};

pub const MAX_TITLE_LINES: usize = 3;

pub(super) fn read_tricks(text: &str) -> Result<CardList<'_>, Diagnostic> {
    read(&mut source::lines(text).collect(), |_, _| false)
}

/// Takes decks from the front of `lines`, up to a title or another program's deal, and gives each
/// from its top. Cards that do not make whole decks come as one list.
pub(super) fn read_decks<'a>(
    lines: &mut Lines<'a>,
    starts_other_deal: fn(&Lines<'_>) -> bool,
) -> Result<Vec<CardList<'a>>, Diagnostic> {
    let is_whole = |cards: usize| cards > 0 && cards.is_multiple_of(52);
    let mut all = read(lines, |lines, cards| {
        let is_title = |line: Line<'_>| line.words().next().is_some() && holds_no_card(line);
        is_whole(cards) && (starts_other_deal(lines) || is_title(lines[0]))
    })?;
    if !is_whole(all.cards.len()) {
        return Ok(vec![all]);
    }
    let deck = |cards: &[ListedCard<'a>]| CardList {
        cards: cards.iter().rev().copied().collect(),
        titles: std::mem::take(&mut all.titles),
        is_portuguese: all.is_portuguese,
    };
    Ok(all.cards.chunks(52).map(deck).collect())
}

/// Other programs list several cards on a line too, but mostly from the top.
pub(super) fn order_note(deck: &CardList<'_>) -> Option<Diagnostic> {
    let mut neighbours = deck.cards.windows(2);
    let shares_a_line = neighbours.any(|pair| pair[0].span.number == pair[1].span.number);
    let top = deck.cards.first().filter(|_| shares_a_line)?;
    Some(top.span.fault(
        "this last card was taken as the top of the deck; if the list is in dealing order, reverse it",
    ))
}

/// Takes cards in the order written, until `ends_before` says so of the lines left and the count.
fn read<'a>(
    lines: &mut Lines<'a>,
    ends_before: impl Fn(&Lines<'_>, usize) -> bool,
) -> Result<CardList<'a>, Diagnostic> {
    let mut list = CardList::default();
    let mut written = Vec::with_capacity(52);
    let (mut leftovers, mut angle_brackets) = (Vec::new(), 0);
    while let Some(&line) = lines.front()
        && !ends_before(lines, written.len())
    {
        lines.pop_front();
        let is_leading = written.is_empty();
        let line = if is_leading { after_count(line) } else { line };
        scan(line, &mut written, &mut leftovers);
        let Some(fault) = explain(&leftovers) else {
            angle_brackets += line.text.matches('<').count();
            continue;
        };
        if !is_leading || !is_prose(&written, &leftovers) {
            let advice = if is_leading { TITLE_ADVICE } else { "" };
            return Err(line.fault(fault + advice));
        }
        list.titles.push((line, Some(fault)));
        if list.titles.len() > MAX_TITLE_LINES {
            break;
        }
        written.clear();
        leftovers.clear();
    }
    let is_half_a_card =
        |(line, _): &&(Line<'_>, _)| line.words().any(|token| Word::of(token) != Word::Unknown);
    let titles = &list.titles;
    if (written.is_empty() || titles.len() > MAX_TITLE_LINES)
        && let Some((line, Some(fault))) = titles.iter().find(is_half_a_card).or(titles.first())
    {
        return Err(line.fault(format_args!(
            "no card here: {fault}\n  up to {MAX_TITLE_LINES} title lines are skipped, and only \
             if cards follow; start any other remark with #"
        )));
    }
    // Piles have their cards in another order than a deck.
    if (2..written.len()).contains(&angle_brackets) {
        return Err(Diagnostic::on_file(
            "only some cards are in < >, as the face-down ones of a PySol deal are; such a deal \
             starts with its \"Talon:\" line",
        ));
    }
    // The number of cards is no title, and needs no note.
    (list.titles).retain(|(line, _)| !line.words().eq([&*written.len().to_string()]));
    let letter_c = meaning_of_c(&written)?;
    list.is_portuguese = letter_c == Suit::Hearts;
    list.cards = written.iter().map(|card| resolve(card, letter_c)).collect();
    Ok(list)
}

/// `line` without a 52 before its first card.
fn after_count(line: Line<'_>) -> Line<'_> {
    match line.words().next() {
        Some(count @ "52") if !holds_no_card(line) => {
            line.split_at(source::offset_in(line.text, count) + count.len())
                .1
        }
        _ => line,
    }
}

const TITLE_ADVICE: &str = " (if this line is a title, start it with #)";

/// Checks that the file's suit letters belong together, and says what `C` means among them.
fn meaning_of_c(written: &[RawCard<'_>]) -> Result<Suit, Diagnostic> {
    let first = |wanted: fn(SuitMark) -> bool| {
        let card = written.iter().find(|card| wanted(card.suit))?;
        Some(card.span)
    };
    let cite = |span: Line<'_>| format!("{} on line {}", quote(span.text), span.number);
    if let Some(p) = first(|mark| mark == SuitMark::PortugueseLetter(Suit::Clubs))
        && let Some(italian) = first(|mark| matches!(mark, SuitMark::ItalianName(_)))
    {
        return Err(p.fault(format_args!(
            "P could be paus (clubs) or, beside {}, picche (spades); write the suit in full",
            cite(italian)
        )));
    }
    let english = first(|mark| matches!(mark, SuitMark::EnglishLetter(_)));
    let portuguese = first(|mark| matches!(mark, SuitMark::PortugueseLetter(_)));
    match (english, portuguese, first(|mark| mark == SuitMark::LetterC)) {
        (Some(english), Some(portuguese), _) => Err(Diagnostic::on_line(
            english.number.max(portuguese.number),
            format!(
                "the file mixes English suit letters ({}) with Portuguese ones ({}); \
                 use only C D H S or only O C P E",
                cite(english),
                cite(portuguese)
            ),
        )),
        (None, None, Some(c)) => Err(c.fault(
            "C could be copas (hearts) or clubs, and no other suit letter says which; \
             write the suit in full",
        )),
        (None, Some(_), _) => Ok(Suit::Hearts),
        _ => Ok(Suit::Clubs),
    }
}

fn resolve<'a>(card: &RawCard<'a>, letter_c: Suit) -> ListedCard<'a> {
    let suit = match card.suit {
        SuitMark::LetterC => letter_c,
        SuitMark::EnglishLetter(suit)
        | SuitMark::PortugueseLetter(suit)
        | SuitMark::ItalianName(suit)
        | SuitMark::Unmistakable(suit) => suit,
    };
    ListedCard {
        card: Card::new(card.rank, suit).expect("words give only ranks from 1 to 13"),
        span: card.span,
    }
}

pub(super) fn deck_text(deck: &Deck) -> String {
    let line = |&card| in_portuguese(card) + "\n";
    deck.bottom_first().iter().map(line).collect()
}

pub(super) fn trick_text(cards: &[Card]) -> String {
    let mut text = String::with_capacity(cards.len() * "picche 13\n".len());
    for card in cards {
        let suit = ITALIAN_SUITS[card.suit().index()];
        let _ = writeln!(text, "{suit} {}", card.rank());
    }
    text
}
