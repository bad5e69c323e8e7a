//! The formats of a Klondike deal.

use super::{digits, plain, pysol, solvitaire};
use crate::cards::Deck;

/// The ways to write a Klondike deal. [`DeckFile`](super::DeckFile) tells them apart by content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealFormat {
    /// 52 lines such as `10 O`, with Portuguese suits and the top of the deck last.
    Deck,
    /// The JSON of Solvitaire and lonelybot.
    Solvitaire,
    /// The 156 digits of MinimalKlondike and Klondike-Solver.
    MinimalKlondike,
    /// The text of PySol and fc-solve, which starts with `Talon:`.
    PySol,
}

impl DealFormat {
    /// The whole text of a file that holds `deck`.
    pub fn write(self, deck: &Deck) -> String {
        match self {
            DealFormat::Deck => plain::deck_text(deck),
            DealFormat::Solvitaire => solvitaire::write(deck),
            DealFormat::MinimalKlondike => digits::write(deck),
            DealFormat::PySol => pysol::write(deck),
        }
    }
}
