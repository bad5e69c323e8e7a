//! The deals of MinimalKlondike and Klondike-Solver: three digits a card, in dealing order.

use super::card_list::ListedCard;
use super::error::{Diagnostic, quote};
use super::layout;
use super::source::{self, Line, Lines};
use crate::cards::{Card, Deck, Suit};

const DIGITS: usize = 3 * 52;
/// This many digits are taken for a deal, being more than any seed or date in a title has.
const MIN_DIGITS: usize = 30;

fn long_run(line: Line<'_>) -> Option<&str> {
    let mut runs = line.text.split(|c: char| !c.is_ascii_digit());
    runs.find(|run| run.len() >= MIN_DIGITS)
}

/// The number of digits, if the line holds nothing else. Numbers shorter than a card's are more
/// likely ranks that have lost their suits.
fn digit_count(line: Line<'_>) -> Option<usize> {
    let is_cards = |token: &str| token.len() >= 3 && is_digits(token);
    let lengths = line
        .tokens()
        .map(|token| is_cards(token).then_some(token.len()));
    lengths.sum()
}

fn is_digits(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
}

/// Where in `line` a deal starts, after any label.
pub(super) fn start<'a>(line: Line<'a>, later: impl Iterator<Item = Line<'a>>) -> Option<usize> {
    let run = long_run(line);
    let run_start = run.map(|run| source::offset_in(line.text, run));
    if run.is_some_and(|run| run.len() == DIGITS) {
        return run_start;
    }
    let before_run = &line.text[..run_start.unwrap_or(line.text.len())];
    if let Some(colon) = before_run.rfind([':', '=']) {
        let count = digit_count(line.split_at(colon + 1).1);
        return (run.is_some() || count >= Some(MIN_DIGITS)).then_some(colon + 1);
    }
    if let Some(at) = run_start {
        let has_label = !line.split_at(at).0.tokens().all(is_digits);
        return Some(if has_label { at } else { 0 });
    }
    // A short number is a title, unless digits follow that are less than a deal by themselves.
    let first = digit_count(line)?;
    let rest = later.take(DIGITS).map_while(digit_count);
    let rest: usize = rest.take_while(|&count| count < DIGITS).sum();
    (first + rest >= MIN_DIGITS).then_some(0)
}

/// Takes one deal from the front of `lines`. It may be broken anywhere, even inside a card.
pub(super) fn read<'a>(lines: &mut Lines<'a>) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
    let first_line = lines.front().copied();
    // Each digit, with the run of digits that it is in and its offset there.
    let mut digits = Vec::with_capacity(DIGITS);
    while digits.len() < DIGITS
        && let Some(line) = lines.pop_front()
        && let Some(text) = line.tokens().next()
    {
        let starts_other_text = !text.starts_with(|c: char| c.is_ascii_digit());
        // What follows a deal that was cut off is no part of it.
        if !digits.is_empty() && (starts_other_text || text.len() == DIGITS) {
            break;
        }
        if let Some(start) = text.find(|c: char| !c.is_ascii_digit()) {
            let (found, count) = (quote(&text[start..]), digits.len() + start);
            let reason = format!("{found} is not digits, and comes after {count} of {DIGITS}");
            return Err(layout::not_a_deal(Some(line), &reason));
        }
        digits.extend((0..text.len()).map(|offset| (Line { text, ..line }, offset)));
        let (_, rest) = line.split_at(source::offset_in(line.text, text) + text.len());
        if !rest.is_blank() {
            lines.push_front(rest);
        }
    }
    if digits.len() != DIGITS {
        let count = digits.len();
        let reason = format!("it holds {count} digits, and a MinimalKlondike deal has {DIGITS}");
        return Err(layout::not_a_deal(first_line, &reason));
    }
    let listed = |(index, three): (usize, &[(Line<'a>, usize); 3])| {
        let bytes = three.map(|(run, offset)| run.text.as_bytes()[offset]);
        let text = String::from_utf8_lossy(&bytes);
        let (run, offset) = three[0];
        let Some(card) = card(&text) else {
            return Err(Line { text: &text, ..run }.fault(format_args!(
                "card {} must be a rank from 01 to 13 and then a suit from 1 to 4",
                index + 1
            )));
        };
        let text = &run.text[offset..run.text.len().min(offset + 3)];
        let span = Line { text, ..run };
        Ok(ListedCard { card, span })
    };
    digits
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .map(listed)
        .collect()
}

fn card(digits: &str) -> Option<Card> {
    let (rank, suit) = digits.split_at_checked(2)?;
    let suit = suit.parse::<usize>().ok()?.checked_sub(1)?;
    Card::new(rank.parse().ok()?, *Suit::ALL.get(suit)?)
}

pub(super) fn write(deck: &Deck) -> String {
    let digits = |card: Card| format!("{:02}{}", card.rank(), card.suit().index() + 1);
    deck.top_first().map(digits).concat() + "\n"
}
