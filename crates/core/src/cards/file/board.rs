//! The piles of a game as another program prints them, which may be a deal or a position.

use super::card_list::ListedCard;
use super::error::{CardFileError, Diagnostic};
use super::layout::{self, PILES, Pile};
use super::source::{self, Line, Lines};
use super::split::{self, Format};
use super::{named_piles, solvitaire, solvitaire_board, unsupported};
use crate::cards::Card;

/// A place in a pile.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// `None` if the card is not shown.
    pub card: Option<Card>,
    pub is_face_down: bool,
    span: Line<'a>,
}

impl<'a> Slot<'a> {
    /// A card, or `##` or `??` for one that is not shown.
    pub(super) fn read(span: Line<'a>) -> Result<Slot<'a>, Diagnostic> {
        let card = match span.text {
            "##" | "??" => None,
            _ => Some(ListedCard::english(span)?.card),
        };
        Ok(Slot {
            card,
            is_face_down: card.is_none(),
            span,
        })
    }

    pub(super) fn turned_down(self) -> Slot<'a> {
        Slot {
            is_face_down: true,
            ..self
        }
    }

    fn listed(&self) -> Result<ListedCard<'a>, Diagnostic> {
        let span = self.span;
        match self.card {
            Some(card) => Ok(ListedCard { card, span }),
            None if span.text == "##" => Err(span.fault(solvitaire::HIDDEN_ADVICE)),
            None => Err(span.fault("a deal shows every card; a position goes after [`position`]")),
        }
    }
}

/// Solvitaire's board, or named piles. Every pile starts with its bottom card.
#[derive(Default)]
pub struct Board<'a> {
    pub tableau: [Vec<Slot<'a>>; PILES],
    pub stock: Vec<Slot<'a>>,
    pub waste: Vec<Slot<'a>>,
    /// The cards that the foundations show, in any order.
    pub foundations: Vec<Slot<'a>>,
    /// Whether the file says which cards are face down.
    pub has_marks: bool,
    /// Whether the tableau may be listed from its last pile.
    pub may_be_reversed: bool,
    /// The presets under which it is mostly played.
    pub likely_rules: &'static str,
}

impl<'a> Board<'a> {
    /// The board that `text` holds, and notes on it. `None` if `text` is in another format.
    /// Messages call the file `name`.
    pub fn find(
        name: &str,
        text: &'a str,
    ) -> Result<Option<(Board<'a>, Vec<String>)>, CardFileError> {
        let mut lines: Lines<'a> = source::lines(text).collect();
        let (format, titles) = split::take_titles(&mut lines);
        let board = match (format, unsupported::kpat_save(text)) {
            (Format::SolvitaireBoard, _) => solvitaire_board::read(text, &mut lines),
            (Format::NamedPiles, _) => named_piles::read(&mut lines),
            (_, Some(fault)) => Err(fault),
            (_, None) => return Ok(None),
        };
        let board = board.map_err(|fault| fault.into_error(name))?;
        if let Some(line) = lines.front() {
            let fault = line.fault("this follows the piles; a position file holds one game only");
            return Err(fault.into_error(name));
        }
        let note = |line: &Line<'_>| line.fault("skipped as a title").about(name);
        Ok(Some((board, titles.iter().map(note).collect())))
    }

    /// The cards in dealing order, if no move has been made.
    pub(super) fn as_deal(&self) -> Result<Vec<ListedCard<'a>>, Diagnostic> {
        if let Some(slot) = self.foundations.first().or(self.waste.first()) {
            return Err(layout::in_progress(Some(slot.span)));
        }
        let mut piles = Vec::new();
        for slots in &self.tableau {
            piles.push(Pile {
                cards: slots.iter().map(Slot::listed).collect::<Result<_, _>>()?,
                is_face_down: slots.iter().map(|slot| slot.is_face_down).collect(),
            });
        }
        if self.may_be_reversed {
            layout::put_shortest_first(&mut piles);
        }
        let stock: Result<Vec<_>, _> = self.stock.iter().rev().map(Slot::listed).collect();
        layout::to_dealing_order(&piles, &stock?)
    }
}
