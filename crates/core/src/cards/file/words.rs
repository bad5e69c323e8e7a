//! What one word of a card file means.

use super::error::quote;
use crate::cards::{Card, Suit};

/// For those who see a deck file's letters beside the English ones of a board.
pub const PORTUGUESE_NOTE: &str = "the deck file has Portuguese suits: C is hearts, O \
    diamonds, P clubs and E spades, so its \"J C\" is the card that a replay calls JH";

/// Without accents: Portuguese, Italian, English.
const RANK_NAMES: [&[&str]; 13] = [
    &["as", "asso", "ace"],
    &["dois", "due", "two"],
    &["tres", "tre", "three"],
    &["quatro", "quattro", "four"],
    &["cinco", "cinque", "five"],
    &["seis", "sei", "six"],
    &["sete", "sette", "seven"],
    &["oito", "otto", "eight"],
    &["nove", "nine"],
    &["dez", "dieci", "ten"],
    &["valete", "fante", "jack", "knave"],
    &["dama", "rainha", "donna", "regina", "queen"],
    &["rei", "re", "king"],
];

// These four are in the order of `Suit::ALL`.
pub(super) const ITALIAN_SUITS: [&str; 4] = ["fiori", "quadri", "cuori", "picche"];
const PORTUGUESE_LETTERS: [char; 4] = ['P', 'O', 'C', 'E'];
const PORTUGUESE_SUITS: [&str; 4] = ["paus", "ouros", "copas", "espadas"];
const ENGLISH_SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

/// How a suit was written. The letter `C` can only be read once the whole file is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SuitMark {
    LetterC,
    EnglishLetter(Suit),
    PortugueseLetter(Suit),
    ItalianName(Suit),
    /// A symbol, or a Portuguese or English name.
    Unmistakable(Suit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Rank(u8),
    Suit(SuitMark),
    Card(u8, SuitMark),
    /// `As`: the ace of spades, or the Portuguese ace without its accent.
    As,
    /// `de`, `di` or `of`.
    Of,
    Unknown,
}

impl Word {
    pub(super) fn of(token: &str) -> Word {
        if token.eq_ignore_ascii_case("as") {
            return Word::As;
        }
        let mut buffer = [0; 16];
        let Some(word) = fold(token, &mut buffer) else {
            return Word::Unknown;
        };
        if let Some(mark) = suit(word) {
            Word::Suit(mark)
        } else if let Some(rank) = rank(word) {
            Word::Rank(rank)
        } else if matches!(word, "de" | "di" | "of") {
            Word::Of
        } else {
            joined(word).unwrap_or(Word::Unknown)
        }
    }
}

/// A card in English letters, such as `10D`, `Td` or `1S`, as other programs write them.
pub fn parse_card(token: &str) -> Option<Card> {
    match Word::of(token) {
        Word::As => Card::new(Card::ACE, Suit::Spades),
        Word::Card(rank, SuitMark::LetterC) => Card::new(rank, Suit::Clubs),
        Word::Card(rank, SuitMark::EnglishLetter(suit) | SuitMark::Unmistakable(suit)) => {
            Card::new(rank, suit)
        }
        _ => None,
    }
}

pub(super) fn in_portuguese(card: Card) -> String {
    let letter = PORTUGUESE_LETTERS[card.suit().index()];
    format!("{} {letter}", card.rank_name())
}

/// `token` in lower case and without accents, unless it is longer than any known word.
fn fold<'a>(token: &str, buffer: &'a mut [u8; 16]) -> Option<&'a str> {
    let mut length = 0;
    for c in token.chars() {
        let plain = match c {
            'á' | 'Á' | 'à' | 'À' => 'a',
            'ê' | 'Ê' | 'é' | 'É' | 'è' | 'È' => 'e',
            // Combining accents, and the marks that draw a suit as text or as an emoji.
            '\u{300}'..='\u{302}' | '\u{fe0e}' | '\u{fe0f}' => continue,
            _ => c.to_ascii_lowercase(),
        };
        let end = length + plain.len_utf8();
        plain.encode_utf8(buffer.get_mut(length..end)?);
        length = end;
    }
    let word = str::from_utf8(&buffer[..length]).ok()?;
    // Only names have accents: `à` and `é` are words of a title, not an ace and a suit.
    let is_accented_letter = length == 1 && !token.is_ascii();
    (!is_accented_letter).then_some(word)
}

/// The rank that a word in lower case stands for.
fn rank(word: &str) -> Option<u8> {
    match word.as_bytes() {
        b"a" => Some(1),
        b"t" => Some(10),
        b"j" => Some(11),
        b"q" => Some(12),
        b"k" => Some(13),
        [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => {
            word.parse().ok().filter(|rank| (1..=13).contains(rank))
        }
        _ => (1..)
            .zip(RANK_NAMES)
            .find_map(|(rank, names)| names.contains(&word).then_some(rank)),
    }
}

fn suit(word: &str) -> Option<SuitMark> {
    let mut chars = word.chars();
    let first = chars.next()?;
    if chars.next().is_none() {
        return suit_sign(first);
    }
    Suit::ALL.into_iter().find_map(|suit| {
        let is_name = |plural: &str| plural == word || plural.strip_suffix('s') == Some(word);
        let index = suit.index();
        if ITALIAN_SUITS[index] == word {
            Some(SuitMark::ItalianName(suit))
        } else {
            (is_name(PORTUGUESE_SUITS[index]) || is_name(ENGLISH_SUITS[index]))
                .then_some(SuitMark::Unmistakable(suit))
        }
    })
}

fn suit_sign(sign: char) -> Option<SuitMark> {
    Some(match sign {
        'c' => SuitMark::LetterC,
        'd' => SuitMark::EnglishLetter(Suit::Diamonds),
        'h' => SuitMark::EnglishLetter(Suit::Hearts),
        's' => SuitMark::EnglishLetter(Suit::Spades),
        'p' => SuitMark::PortugueseLetter(Suit::Clubs),
        'o' => SuitMark::PortugueseLetter(Suit::Diamonds),
        'e' => SuitMark::PortugueseLetter(Suit::Spades),
        '♣' | '♧' => SuitMark::Unmistakable(Suit::Clubs),
        '♦' | '♢' => SuitMark::Unmistakable(Suit::Diamonds),
        '♥' | '♡' => SuitMark::Unmistakable(Suit::Hearts),
        '♠' | '♤' => SuitMark::Unmistakable(Suit::Spades),
        _ => return None,
    })
}

/// A rank with a suit's letter or symbol after or before it.
fn joined(word: &str) -> Option<Word> {
    let card = |sign: Option<char>, rest: &str| {
        let mark = suit_sign(sign?)?;
        Some(Word::Card(rank(rest)?, mark))
    };
    let (mut front, mut back) = (word.chars(), word.chars());
    card(front.next_back(), front.as_str()).or_else(|| card(back.next(), back.as_str()))
}

/// Why `token` is not a word of a card file, and what to write instead.
pub(super) fn explain_unknown(token: &str) -> String {
    let quoted = quote(token);
    let is_signed = |c: char| matches!(c, '-' | '+');
    let without_suit = token.trim_matches(|c: char| suit_sign(c.to_ascii_lowercase()).is_some());
    let number = without_suit.trim_start_matches(is_signed);
    if number.starts_with(|c: char| c.is_ascii_digit()) && number.parse::<f64>().is_ok() {
        let value = crate::text::excerpt(without_suit);
        return format!("{value} is not a card's value; values are 1 to 13, or A, T, J, Q, K");
    }
    let suits = [ITALIAN_SUITS, PORTUGUESE_SUITS, ENGLISH_SUITS];
    let names = suits
        .iter()
        .flatten()
        .chain(RANK_NAMES.into_iter().flatten());
    match crate::text::closest(token, names.copied()) {
        Some(name) if token.chars().count() > 2 => {
            format!("unknown suit or rank {quoted}; did you mean {name:?}?")
        }
        _ => format!(
            "unknown suit or rank {quoted}; ranks are A, 2 to 10, J, Q, K, and suits are \
             O C P E, or C D H S, or names such as cuori, quadri, fiori, picche"
        ),
    }
}
