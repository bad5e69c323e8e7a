//! The search's forecast for a position or a move, which `advise` and `review` ask for.

use cardlab_core::cards::CardSet;
use cardlab_klondike::{Estimate, Move, MoveKind, Pile, View};

use super::board::{Board, UNLIMITED};
use super::foresight::Foresight;
use super::network::Network;
use super::search::{Effort, Search};
use super::steps::Step;

/// An estimate is of the line most likely to win. Cards only decide between hopeless lines.
const CARD_WORTH: f32 = 0.002;

/// The estimate for `view`, after `mv` if one is given.
pub fn estimate(
    search: &mut Search,
    network: &Network,
    effort: &Effort,
    view: &View<'_>,
    mv: Option<Move>,
) -> Option<Estimate> {
    if network.model.is_first_look(view) {
        return None;
    }
    let mut board = Board::of(view, network.model);
    search.foresight = Foresight::of(view);
    if let Some(mv) = mv {
        board = after(board, mv)?;
        search.foresight.reveal(&mut board);
    }
    let effort = Effort {
        card_worth: Some(CARD_WORTH),
        ..*effort
    };
    let forecast = search.value(network, &board, &effort);
    Some(Estimate::new(forecast.win.into(), forecast.cards.into()))
}

/// The board after a legal move, unless that is a request which draws unseen cards on its way.
fn after(mut board: Board, mv: Move) -> Option<Board> {
    let Some(card) = mv.card() else {
        if mv.kind() == MoveKind::Draw {
            board.draw();
        } else {
            board.waste_len = 0;
            board.turns_left -= u8::from(board.turns_left != UNLIMITED);
        }
        board.settle_waste();
        return Some(board);
    };
    if mv.kind() == MoveKind::Request && !board.reachable().contains(card) {
        return None;
    }
    let step = match Pile::TABLEAU.iter().position(|&pile| pile == mv.to()) {
        None => Step::Up(card),
        Some(pile) => Step::Build {
            card,
            pile: pile as u8,
            lowered: CardSet::of(card) & board.foundation,
        },
    };
    Some(board.after(step))
}
