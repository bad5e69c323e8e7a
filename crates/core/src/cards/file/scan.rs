//! Pairs the ranks and suits of a line into cards.

use super::error::quote;
use super::source::{self, Line};
use super::words::{self, SuitMark, Word};
use crate::cards::{Card, Suit};

/// A card as written, whose suit may still depend on the rest of the file.
pub(super) struct RawCard<'a> {
    pub(super) rank: u8,
    pub(super) suit: SuitMark,
    pub(super) span: Line<'a>,
}

/// A word that is not part of a card.
pub(super) struct Leftover<'a>(Word, &'a str);

impl Leftover<'_> {
    fn explain(&self) -> String {
        let Leftover(word, token) = self;
        let quoted = quote(token);
        match word {
            Word::Unknown => words::explain_unknown(token),
            Word::Rank(_) => format!("{quoted} is left over: add its suit, or remove it"),
            Word::Suit(_) => format!("{quoted} is left over: add its rank, or remove it"),
            _ => format!("{quoted} is left over: it belongs between a rank and a suit"),
        }
    }
}

/// An unknown word is the likelier cause, since it leaves its partner over too.
pub(super) fn explain(leftovers: &[Leftover<'_>]) -> Option<String> {
    let unknown = leftovers
        .iter()
        .find(|leftover| leftover.0 == Word::Unknown);
    unknown.or(leftovers.first()).map(Leftover::explain)
}

/// Whether `line` could be a title in any of the formats.
pub(super) fn holds_no_card(line: Line<'_>) -> bool {
    let (mut written, mut leftovers) = (Vec::new(), Vec::new());
    scan(line, &mut written, &mut leftovers);
    is_prose(&written, &leftovers)
}

/// Small words such as `as`, `to` and `da` spell cards by accident. Among a greater number of
/// unknown words, they are not taken for cards.
pub(super) fn is_prose(written: &[RawCard<'_>], leftovers: &[Leftover<'_>]) -> bool {
    let is_small_word = |card: &RawCard<'_>| {
        let text = card.span.text;
        text.len() <= 3
            && text.chars().all(|c| c.is_alphabetic() || c == ' ')
            && text.ends_with(char::is_lowercase)
    };
    let unknown = leftovers
        .iter()
        .filter(|leftover| leftover.0 == Word::Unknown);
    written.is_empty() || (written.iter().all(is_small_word) && unknown.count() > written.len())
}

/// Pairs the line's ranks and suits from left to right.
pub(super) fn scan<'a>(
    line: Line<'a>,
    written: &mut Vec<RawCard<'a>>,
    leftovers: &mut Vec<Leftover<'a>>,
) {
    let mut words = line.words().map(|token| (Word::of(token), token));
    let mut ahead = [words.next(), words.next(), words.next()];
    while let Some((first, token)) = ahead[0] {
        let [second, third] = [1, 2].map(|index| ahead[index].map(|(word, _)| word));
        let rank_of = |word| match word {
            Word::Rank(rank) => Some(rank),
            Word::As => Some(Card::ACE),
            _ => None,
        };
        let (card, length) = match (first, rank_of(first), second, third) {
            (Word::Card(rank, suit), ..) => (Some((rank, suit)), 1),
            (_, Some(rank), Some(Word::Suit(suit)), _) => (Some((rank, suit)), 2),
            (_, Some(rank), Some(Word::Of), Some(Word::Suit(suit))) => (Some((rank, suit)), 3),
            (Word::As, ..) => (Some((Card::ACE, SuitMark::EnglishLetter(Suit::Spades))), 1),
            (Word::Suit(suit), ..) => match second.and_then(rank_of) {
                Some(rank) => (Some((rank, suit)), 2),
                None => (None, 1),
            },
            _ => (None, 1),
        };
        match (card, ahead[length - 1]) {
            (Some((rank, suit)), Some((_, last))) => {
                let start = source::offset_in(line.text, token);
                let end = source::offset_in(line.text, last) + last.len();
                let text = &line.text[start..end];
                let span = Line { text, ..line };
                written.push(RawCard { rank, suit, span });
            }
            _ => leftovers.push(Leftover(first, token)),
        }
        for _ in 0..length {
            ahead = [ahead[1], ahead[2], words.next()];
        }
    }
}
