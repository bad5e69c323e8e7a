//! The search for one seat's best line against strategies: depth first, by branch and bound.
//!
//! A strategy may remember all that has happened, so no two lines count as one position. The search
//! holds only one copy of the game for each move of the current line. The best line is played again
//! as a check.

use std::iter::repeat_n;

use cardlab_core::cards::Deck;

use super::goal::{Goal, Solution};
use crate::sequential::{Referee, Sequential};

const NOT_REPEATED: &str = "the rival played otherwise when the best line was played again; \
    its clones must share no memory, and take random numbers only from their context";

/// The first line is always finished, even over budget, so that there is a score.
pub(super) fn solve<G: Sequential>(
    referee: &Referee<G>,
    deck: &Deck,
    rival: &G::Player,
    goal: Goal,
    max_nodes: u64,
) -> Result<Solution, String> {
    // The copy in the solver's own seat is never asked.
    let mut game = referee.start(deck, repeat_n(rival, referee.seats))?;
    let (mut again, bound) = (game.clone(), goal.bound::<G>(game.position()));
    let (mut best, mut best_line, mut nodes) = (i64::MIN, Vec::new(), 0);
    // The games in which the seat has moves left to try, each with the length of its line.
    let (mut stack, mut line) = (Vec::new(), Vec::new());
    let is_proven = 'search: loop {
        nodes += 1;
        if game.play_until(&[goal.seat], &mut |_| ())? {
            let mut moves = G::moves(&G::view(game.position(), goal.seat)).into_iter();
            let first = moves.next().expect("the seat to move has no legal move");
            let bound = goal.bound::<G>(game.position());
            stack.push((game, first, moves, bound, line.len()));
        } else if goal.worth::<G>(game.position()) > best {
            best = goal.worth::<G>(game.position());
            best_line.clone_from(&line);
        }
        game = loop {
            let Some((parent, next, moves, bound, length)) = stack.last_mut() else {
                break 'search true;
            };
            if *bound <= best {
                stack.pop();
                continue;
            }
            if nodes >= max_nodes && best > i64::MIN {
                break 'search false;
            }
            let mv = *next;
            line.truncate(*length);
            line.push(mv);
            let mut child = match moves.next() {
                Some(later) => {
                    *next = later;
                    parent.clone()
                }
                None => stack.pop().expect("it has a last game").0,
            };
            child.make(mv);
            break child;
        };
    };

    for mv in best_line {
        let has_turn = again.play_until(&[goal.seat], &mut |_| ())?;
        if !has_turn || !G::is_legal(&G::view(again.position(), goal.seat), mv) {
            return Err(NOT_REPEATED.to_owned());
        }
        again.make(mv);
    }
    let record = again.finish(&mut |_| ())?;
    if goal.worth::<G>(&record.position) != best {
        return Err(NOT_REPEATED.to_owned());
    }
    Ok(Solution {
        failure: record.failures.into_iter().next(),
        ..goal.solution(best, if is_proven { best } else { bound }, nodes)
    })
}
