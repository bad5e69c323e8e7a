//! Turns the search's steps back into moves that the referee accepts.

use cardlab_core::cards::Card;

use super::layout::Layout;
use super::masks::{FIRST_TWINS, KINGS, card_of, each, either_twin, to_parents, twins};
use super::moves::{play_forced, raised_from_talon};
use super::search::Step;
use super::state::State;
use crate::{Move, Pile, Position, Sight, View};

/// One card's move, and the state after the step that it is part of.
struct Action {
    card: u64,
    after: State,
    raises: bool,
}

/// The moves and requests that make `steps` from `position`, whose state is `start`.
///
/// # Panics
/// If a step cannot be made, which would be a bug in the search.
pub fn moves(position: &Position, layout: &Layout, start: &State, steps: &[Step]) -> Vec<Move> {
    let actions = actions(layout, start, steps);
    let mut position = *position;
    let mut moves = Vec::with_capacity(actions.len() + 16);
    for (index, action) in actions.iter().enumerate() {
        let card = card_of(action.card);
        loop {
            let view = position.view(Sight::All);
            // An automatic move may have got there first.
            if action.raises && view.foundation_cards().contains(card) {
                break;
            }
            let direct = if action.raises {
                view.move_to_foundation(card)
            } else {
                lay(&view, card, pinned_parent(&actions[index..]))
            };
            let mv = direct
                .or_else(|| make_way(&view, card))
                .expect("each step of the search can be played");
            position.play(mv).expect("the view offers legal moves");
            moves.push(mv);
            if direct.is_some() {
                break;
            }
        }
    }
    moves
}

fn actions(layout: &Layout, start: &State, steps: &[Step]) -> Vec<Action> {
    let mut actions = Vec::with_capacity(96);
    let mut log = |card: u64, after: &State| {
        let raises = card & after.foundation != 0;
        actions.push(Action {
            card,
            after: *after,
            raises,
        });
    };
    let mut state = *start;
    play_forced(layout, &mut state, &mut log);
    for &Step { after, card, .. } in steps {
        // The parents that the step fetched go down first, the highest rank first.
        let mut fetched = after.face_up & (state.foundation | state.talon_cards) & !card;
        while let Some(place) = fetched.checked_ilog2() {
            fetched ^= 1 << place;
            log(1 << place, &after);
        }
        each(after.foundation & !state.foundation & !card).for_each(|lower| log(lower, &after));
        log(card, &after);
        state = after;
        play_forced(layout, &mut state, &mut log);
    }
    if layout.stock.is_free() {
        for card in each(raised_from_talon(&state) ^ state.foundation) {
            state.raise(layout, card);
            log(card, &state);
        }
    }
    actions
}

/// The parent that the first action's card must go on, if this or a later action settles that.
fn pinned_parent(actions: &[Action]) -> Option<Card> {
    let card = actions[0].card;
    let straight = to_parents(card);
    let pins = (actions.iter().map(|action| &action.after))
        .take_while(|after| card & KINGS == 0 && after.placed() & either_twin(card) != 0)
        .map(|after| after.pins & either_twin(straight))
        .find(|&pins| pins != 0)?;
    let is_straight = pins & FIRST_TWINS != 0;
    Some(card_of(if is_straight {
        straight
    } else {
        twins(straight)
    }))
}

fn lay(view: &View<'_>, card: Card, parent: Option<Card>) -> Option<Move> {
    match parent {
        Some(parent) => view.move_to(card, view.tableau_pile_of(parent)?),
        None => view.move_to_tableau(card),
    }
}

/// A move towards freeing `card`: its child steps across to its twin, or a draw goes on to an ace,
/// which no request may pass where aces move by themselves.
fn make_way(view: &View<'_>, card: Card) -> Option<Move> {
    let Some(pile) = view.tableau_pile_of(card) else {
        let mut talon = (view.face_down(Pile::STOCK)?).chain(view.face_up(Pile::WASTE));
        let is_barred = view.rules().automatic() && talon.any(|card| card.rank() == Card::ACE);
        return view.stock_move().filter(|_| is_barred);
    };
    let child = view.face_up(pile).find(|child| child.stacks_on(card))?;
    view.move_to(child, view.tableau_pile_of(card.twin())?)
}
