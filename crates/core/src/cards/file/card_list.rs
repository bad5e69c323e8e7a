//! The cards that a file lists, and the checks that make them a deck or tricks.

use super::error::{Diagnostic, quote};
use super::source::Line;
use super::words::{in_portuguese, parse_card};
use crate::cards::{Card, CardSet, Deck};

/// A card, with its text and line.
#[derive(Clone, Copy)]
pub(super) struct ListedCard<'a> {
    pub(super) card: Card,
    pub(super) span: Line<'a>,
}

impl<'a> ListedCard<'a> {
    /// See [`parse_card`].
    pub(super) fn english(span: Line<'a>) -> Result<ListedCard<'a>, Diagnostic> {
        let advice = "not a card; write the rank and then C, D, H or S, as in 7H";
        let card = parse_card(span.text).ok_or_else(|| span.fault(advice))?;
        Ok(ListedCard { card, span })
    }
}

#[derive(Default)]
pub(super) struct CardList<'a> {
    pub(super) cards: Vec<ListedCard<'a>>,
    /// The lines that were skipped, each with the reason why it is not a card.
    pub(super) titles: Vec<(Line<'a>, Option<String>)>,
    /// Messages name cards in the file's own letters, since `KC` means another card there.
    pub(super) is_portuguese: bool,
}

impl<'a> From<Vec<ListedCard<'a>>> for CardList<'a> {
    fn from(cards: Vec<ListedCard<'a>>) -> CardList<'a> {
        CardList {
            cards,
            ..CardList::default()
        }
    }
}

impl CardList<'_> {
    pub(super) fn notes(&self, file: &str) -> Vec<String> {
        let note = |(line, _): &(Line<'_>, _)| line.fault("skipped as a title").about(file);
        self.titles.iter().map(note).collect()
    }

    /// The deck that deals the cards in the order listed.
    pub(super) fn as_deck(&self) -> Result<Deck, Diagnostic> {
        let cards = self.bare_cards();
        Deck::from_top(&cards).map_err(|_| {
            let count = counted(cards.len());
            let missing = !cards.iter().copied().collect::<CardSet>();
            let names: Vec<String> = missing.iter().map(|card| self.name(card)).collect();
            let names = names.join(", ");
            let fault = match self.first_repeat() {
                None if cards.is_empty() => Diagnostic::on_file(
                    "it holds no cards; a deck file has 52 lines such as \"10 O\"",
                ),
                None => Diagnostic::on_file(format!(
                    "it holds {count}, and a deck has 52; add the missing: {names}"
                )),
                Some(repeat) if missing.is_empty() => repeat.and(format_args!(
                    "the file holds {count}, and must hold one deck of 52; remove the rest"
                )),
                Some(repeat) => repeat.and(format_args!(
                    "each card must be there once; put in the missing: {names}"
                )),
            };
            self.mention_titles(fault)
        })
    }

    pub(super) fn as_tricks(&self) -> Result<Vec<Card>, Diagnostic> {
        let count = self.cards.len();
        match (self.first_repeat(), self.cards.last()) {
            (Some(repeat), _) if count > 52 => Err(repeat.and(format_args!(
                "the file holds {count} cards, and a game has at most 52; remove the extra ones"
            ))),
            (Some(repeat), _) => Err(repeat.and("a card is played only once; correct one of them")),
            (None, Some(last)) if !count.is_multiple_of(4) => {
                Err(self.mention_titles(last.span.fault(format_args!(
                    "the file ends after {}, which is not a multiple of 4; \
                     add {} to finish the last trick, or remove {}",
                    counted(count),
                    4 - count % 4,
                    count % 4
                ))))
            }
            (None, _) => Ok(self.bare_cards()),
        }
    }

    fn bare_cards(&self) -> Vec<Card> {
        self.cards.iter().map(|listed| listed.card).collect()
    }

    fn name(&self, card: Card) -> String {
        if self.is_portuguese {
            in_portuguese(card)
        } else {
            card.to_string()
        }
    }

    /// The first card in the file that is there for the second time.
    fn first_repeat(&self) -> Option<Diagnostic> {
        let distinct: CardSet = self.cards.iter().map(|listed| listed.card).collect();
        if distinct.len() == self.cards.len() {
            return None;
        }
        let mut by_line = self.cards.clone();
        by_line.sort_by_key(|listed| listed.span.number);
        let mut seen: [Option<Line<'_>>; 52] = [None; 52];
        by_line.iter().find_map(|listed| {
            let earlier = seen[usize::from(listed.card.code())].replace(listed.span)?;
            Some(listed.span.fault(format_args!(
                "this card is already on line {} ({})",
                earlier.number,
                quote(earlier.text)
            )))
        })
    }

    fn mention_titles(&self, mut fault: Diagnostic) -> Diagnostic {
        for (line, reason) in &self.titles {
            fault.message += &format!(
                "\n  line {}, {}, was skipped as a title but may be a mistyped card",
                line.number,
                quote(line.text)
            );
            if let Some(reason) = reason {
                fault.message += &format!(": {reason}");
            }
        }
        fault
    }
}

pub(super) fn counted(cards: usize) -> String {
    format!("{cards} card{}", if cards == 1 { "" } else { "s" })
}
