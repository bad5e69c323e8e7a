//! The best that a player can do with every card known: the ceiling on any strategy's results.
//!
//! Only the two searches are compiled for each game.

mod builder;
mod findings;
mod goal;
mod kind;
mod rivals;
mod settings;
mod solitaire;
mod tally;
mod tree;

pub use builder::Solve;
use cardlab_core::cards::Deck;
use cardlab_core::catalog::guard;
pub use goal::{Budget, Goal, Solution, Verdict};
pub(crate) use kind::Solving;

use super::{Referee, Sequential};

/// In a game of one player, `rival` does not play.
pub(super) fn search<G: Sequential>(
    referee: &Referee<G>,
    deck: &Deck,
    rival: &G::Player,
    goal: Goal,
    budget: Budget,
) -> Result<Solution, String> {
    let solved = guard::catch(|| match referee.seats {
        1 => Ok(solitaire::solve::<G>(deck, referee.rules(), goal, budget)),
        _ => rivals::solve(referee, deck, rival, goal, budget.max_nodes),
    });
    solved.map_err(|panic| format!("the search failed: {panic}"))?
}
