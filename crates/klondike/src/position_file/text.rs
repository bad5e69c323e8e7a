//! PySol's text, with lines for the foundations, the pass and the waste.

use cardlab_core::cards::{Diagnostic, MAX_TITLE_LINES, Suit, parse_card};
use cardlab_core::text::{excerpt, unknown};

use super::token::{Token, card_or_unknown, with_tableau};
use crate::{Pile, PositionBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Foundations,
    Pass,
    Waste,
    Talon,
}

const LABELS: [(&str, Label); 7] = [
    ("foundations", Label::Foundations),
    ("foundation", Label::Foundations),
    ("founds", Label::Foundations),
    ("pass", Label::Pass),
    ("waste", Label::Waste),
    ("talon", Label::Talon),
    ("stock", Label::Talon),
];

/// A line without its comment, split at its first colon.
struct Line<'a> {
    number: usize,
    /// `None` without a colon, and empty if the line starts with one.
    heading: Option<&'a str>,
    words: Vec<&'a str>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"'`“”‘’\u{200b}\u{feff}".contains(c)
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split('\n').zip(1..).map(|(line, number)| {
        let line = line.split_once('#').map_or(line, |(text, _)| text);
        let (heading, rest) = match line.split_once(':') {
            Some((heading, rest)) => (Some(heading.trim_matches(is_separator)), rest),
            None => (None, line),
        };
        let words = rest.split(is_separator).filter(|word| !word.is_empty());
        Line {
            number,
            heading,
            words: words.collect(),
        }
    });
    lines.filter(|line| line.heading.is_some() || !line.words.is_empty())
}

impl Line<'_> {
    fn label(&self) -> Option<Label> {
        let heading = self.heading?;
        let found = (LABELS.iter()).find(|(name, _)| name.eq_ignore_ascii_case(heading));
        found.map(|&(_, label)| label)
    }

    fn is_like_pass(&self) -> bool {
        let first = self.heading.or(self.words.first().copied());
        first.is_some_and(|word| cardlab_core::text::closest(word, ["pass"]).is_some())
    }

    /// Whether it holds more digits in a row than any deal's number has.
    fn is_deal_in_digits(&self) -> bool {
        let is_long_number =
            |word: &&str| word.len() > 30 && word.bytes().all(|b| b.is_ascii_digit());
        self.words.iter().any(is_long_number)
    }

    /// A title holds no card, and does not look like a mistyped `Pass:` line.
    fn is_title(&self) -> bool {
        let has_card = self.words.iter().any(|word| token(word).is_ok());
        self.label().is_none() && self.heading != Some("") && !self.is_like_pass() && !has_card
    }
}

/// Whether `text` has a line that says that the game has begun.
pub fn is_in_progress(text: &str) -> bool {
    lines(text).any(|line| match line.label() {
        Some(Label::Foundations) => !line.words.iter().all(|word| word.ends_with("-0")),
        Some(Label::Waste) => !line.words.is_empty(),
        _ => line.is_like_pass(),
    })
}

pub fn read(text: &str, notes: &mut Vec<Diagnostic>) -> Result<PositionBuilder, Diagnostic> {
    if !lines(text).any(|line| line.label().is_some() || line.heading == Some("")) {
        return Err(Diagnostic::on_file(
            "it is neither a position, which has a \"Talon:\" line and seven piles, nor a whole deal",
        ));
    }
    if let Some(line) = lines(text).find(Line::is_deal_in_digits) {
        return Err(Diagnostic::on_line(
            line.number,
            "a deal in digits stands beside other cards; give a file of several deals with [`deck`]",
        ));
    }
    let mut lines = lines(text).peekable();
    for _ in 0..MAX_TITLE_LINES {
        if let Some(title) = lines.next_if(Line::is_title) {
            notes.push(Diagnostic::on_line(title.number, "skipped as a title"));
        }
    }
    let mut piles = PositionBuilder::new();
    let mut tableau = Pile::TABLEAU.into_iter();
    let mut labels = Vec::new();
    for line in lines {
        let read = match (line.label(), line.heading) {
            (Some(label), Some(heading)) if labels.contains(&label) => Err(format!(
                "a second {heading:?} line; a position file holds one game, and several deals go with [`deck`]"
            )),
            (Some(label), _) => {
                labels.push(label);
                with_labelled(piles, label, &line.words)
            }
            (None, None | Some("")) => tokens(&line.words).and_then(|tokens| {
                let pile = tableau
                    .next()
                    .ok_or("there are more than 7 tableau piles")?;
                with_tableau(piles, pile, &tokens)
            }),
            (None, Some(heading)) => {
                let names = ["foundations", "pass", "waste", "talon"];
                Err(unknown("label", heading, names))
            }
        };
        piles = read.map_err(|cause| Diagnostic::on_line(line.number, cause))?;
    }
    match 7 - tableau.len() {
        7 => Ok(piles),
        found => Err(Diagnostic::on_file(format!(
            "there are {found} tableau piles, not 7; an empty pile is a line with a lone \":\""
        ))),
    }
}

fn token(word: &str) -> Result<Token, String> {
    let inside = word
        .strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'));
    Ok(Token {
        card: card_or_unknown(inside.unwrap_or(word))?,
        is_face_down: inside.is_some(),
    })
}

fn tokens(words: &[&str]) -> Result<Vec<Token>, String> {
    words.iter().copied().map(token).collect()
}

fn with_labelled(
    piles: PositionBuilder,
    label: Label,
    words: &[&str],
) -> Result<PositionBuilder, String> {
    let cards = || tokens(words).map(|tokens| tokens.into_iter().map(|token| token.card));
    match label {
        Label::Talon => Ok(piles.stock(cards()?)),
        Label::Waste => Ok(piles.waste(cards()?)),
        Label::Foundations => with_foundations(piles, words),
        Label::Pass => match words.join(" ").parse() {
            Ok(pass) => Ok(piles.pass(pass)),
            Err(_) => Err(format!(
                "the pass is a whole number from 1, not {:?}",
                excerpt(&words.join(" "))
            )),
        },
    }
}

fn with_foundations(mut piles: PositionBuilder, words: &[&str]) -> Result<PositionBuilder, String> {
    let mut suits = Vec::new();
    for word in words {
        let (suit, rank) = foundation(word).ok_or_else(|| {
            format!(
                "{:?} is not a foundation; write the suit and its top rank, as in H-5, or H-0 for \
                 none",
                excerpt(word)
            )
        })?;
        if suits.contains(&suit) {
            return Err(format!("{} is given twice", Pile::foundation(suit)));
        }
        suits.push(suit);
        piles = piles.foundation(suit, rank);
    }
    Ok(piles)
}

/// `H-5`, `H-0`, or the top card `5H`.
fn foundation(word: &str) -> Option<(Suit, u8)> {
    let top = |name: &str| parse_card(name).map(|card| (card.suit(), card.rank()));
    match word.split_once(['-', '–']) {
        Some((suit, "0")) => top(&format!("A{suit}")).map(|(suit, _)| (suit, 0)),
        Some((suit, rank)) if suit.chars().count() == 1 => top(&format!("{rank}{suit}")),
        Some(_) => None,
        None => top(word),
    }
}
