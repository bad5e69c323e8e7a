//! Solvitaire's board and named piles, as positions.

use cardlab_core::cards::{Board, Diagnostic, Slot};

use super::token::{Token, orient, with_foundation_cards, with_tableau};
use crate::{Pile, PositionBuilder};

pub fn read(board: &Board<'_>, notes: &mut Vec<Diagnostic>) -> Result<PositionBuilder, String> {
    let mut tableau = board.tableau.each_ref().map(|pile| tokens(pile));
    if !board.has_marks {
        notes.extend(turn_down(&mut tableau, board));
    }
    if board.may_be_reversed {
        notes.extend(orient(&mut tableau));
    }
    let mut piles = with_foundation_cards(PositionBuilder::new(), &tokens(&board.foundations))?
        .stock(board.stock.iter().rev().map(|slot| slot.card))
        .waste(board.waste.iter().map(|slot| slot.card));
    for (pile, tokens) in Pile::TABLEAU.into_iter().zip(tableau) {
        piles = with_tableau(piles, pile, &tokens)?;
    }
    Ok(piles)
}

fn tokens(pile: &[Slot<'_>]) -> Vec<Token> {
    let token = |slot: &Slot<'_>| Token {
        card: slot.card,
        is_face_down: slot.is_face_down,
    };
    pile.iter().map(token).collect()
}

/// Turns the covered cards face down where the file marks none. After the deal that is a guess,
/// since a face-down card may by chance continue the run above it, and so it gets a note.
fn turn_down(tableau: &mut [Vec<Token>; 7], board: &Board<'_>) -> Option<Diagnostic> {
    let sizes = tableau.each_ref().map(Vec::len);
    let is_deal = board.stock.len() + board.waste.len() == 24
        && (sizes.into_iter().eq(1..=7) || sizes.into_iter().eq((1..=7).rev()));
    let is_run = |pair: &&[Token]| {
        let cards = pair[0].card.zip(pair[1].card);
        !is_deal && cards.is_some_and(|(lower, upper)| upper.stacks_on(lower))
    };
    let mut has_covered = false;
    for pile in tableau {
        let face_up = 1 + pile.windows(2).rev().take_while(is_run).count();
        for token in pile.iter_mut().rev().skip(face_up) {
            (token.is_face_down, has_covered) = (true, true);
        }
    }
    (has_covered && !is_deal).then(|| {
        Diagnostic::on_file(
            "no card is marked as face down, so those under each pile's top run are",
        )
    })
}
