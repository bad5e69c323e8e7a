//! The search of a game of one player: best first, and no position twice.
//!
//! If the move limit may have hidden a better line, it searches again, breadth first. Against the
//! budget's memory, a position counts as its key, twice its move, and 128 bytes.

use std::hash::{Hash, Hasher};

use cardlab_core::cards::Deck;

use super::goal::{Budget, Goal, Solution};
use super::tree::Tree;
use crate::sequential::Sequential;

/// The player may resign at any time, so the best score is that of the best position within reach.
pub(super) fn solve<G: Sequential>(
    deck: &Deck,
    rules: G::Rules,
    goal: Goal,
    budget: Budget,
) -> Solution {
    let start = &G::deal(deck, rules);
    let mut search = Search {
        goal,
        budget,
        max_moves: G::max_moves(rules) as usize,
        best: goal.worth::<G>(start),
        bound: goal.bound::<G>(start),
        nodes: 1,
    };
    // Best first, a position may be met first by a line so long that the move limit cuts off what
    // follows. Breadth first, each is met by a shortest line.
    for is_breadth_first in [false, true] {
        match search.explore::<G>(start, is_breadth_first) {
            Stop::OutOfBudget => break,
            Stop::CutOff if !is_breadth_first => {}
            Stop::CutOff | Stop::Proven => {
                return goal.solution(search.best, search.best, search.nodes);
            }
        }
    }
    goal.solution(search.best, search.bound, search.nodes)
}

struct Search {
    goal: Goal,
    budget: Budget,
    max_moves: usize,
    best: i64,
    bound: i64,
    nodes: u64,
}

enum Stop {
    Proven,
    /// No open node is left, but the move limit cut off one that a shorter line might reach.
    CutOff,
    OutOfBudget,
}

impl Search {
    fn explore<G: Sequential>(&mut self, start: &G::Position, is_breadth_first: bool) -> Stop {
        let (goal, mut tree, mut stop) = (self.goal, Tree::default(), Stop::Proven);
        let add = |tree: &mut Tree, position: &G::Position, depth: usize| {
            if let Some(key) = G::key(position) {
                key.hash(&mut tree.key);
                tree.key.write_usize(G::score(position, 0, 0) as usize);
            }
            tree.add(match is_breadth_first {
                true => -(depth as i64),
                false => G::heuristic(position).unwrap_or_else(|| goal.worth::<G>(position)),
            })
        };
        add(&mut tree, start, 0);
        // The positions along the tree's path, and the move to each node but the start.
        let (mut path, mut moves) = (vec![start.clone()], Vec::new());
        while let Some((kept, steps)) = tree.advance() {
            path.truncate(kept);
            for &node in steps {
                path.push(after::<G>(&path[path.len() - 1], moves[node as usize - 1]));
            }
            let position = &path[path.len() - 1];
            if G::turn(position).is_none() || goal.bound::<G>(position) <= self.best {
                continue;
            }
            if path.len() > self.max_moves {
                stop = if tree.has_keys() { Stop::CutOff } else { stop };
                continue;
            }
            for mv in G::moves(&G::view(position, 0)) {
                if self.nodes >= self.budget.max_nodes
                    || tree.is_full(size_of_val(&mv), self.budget)
                {
                    return Stop::OutOfBudget;
                }
                let next = after::<G>(position, mv);
                if add(&mut tree, &next, path.len()) {
                    moves.push(mv);
                    self.nodes += 1;
                    self.best = self.best.max(goal.worth::<G>(&next));
                    if self.best >= self.bound {
                        return Stop::Proven;
                    }
                }
            }
        }
        stop
    }
}

fn after<G: Sequential>(position: &G::Position, mv: G::Move) -> G::Position {
    let mut next = position.clone();
    G::play(&mut next, mv);
    next
}
