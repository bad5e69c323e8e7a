//! An exact solver: with every card known, can a position be won, and how many cards can be saved?
//!
//! ```
//! use cardlab::cards::Deck;
//! use cardlab::klondike::solver::{Objective, Revision, Solver, Verdict};
//! use cardlab::klondike::{Position, Rules};
//!
//! let mut position = Position::deal(&Deck::from_seed(0), Rules::DRAW3);
//! let mut solver = Solver::new(Revision::ONE);
//! let solution = solver.solve(&position, Objective::Win, 100_000);
//! assert_eq!(solution.verdict, Verdict::Winnable);
//! for mv in solver.line() {
//!     position.play(mv)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), cardlab::klondike::IllegalMove>(())
//! ```

mod answer;
mod bound;
mod confirm;
mod layout;
mod line;
mod masks;
mod moves;
mod order;
mod search;
mod shorten;
mod state;
mod stock;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

pub use answer::{Objective, Revision, Solution};
pub use cardlab_lab::sequential::solve::Verdict;
pub use confirm::confirm;
use layout::{Layout, Pruning};
use search::{Budget, End, Looser, Search};
#[doc(hidden)]
pub use shorten::shorten;

use super::{Move, Position, Sight};

/// The node budget of `cardlab solve` and of the strategy `solver`, unless another is set.
pub const DEFAULT_MAX_NODES: u64 = 100_000_000;

/// The mebibytes that a solver's tables may take, unless another limit is set.
pub const DEFAULT_MEMORY_MIB: u32 = 896;

/// Solves positions, one after another, in memory that it keeps between them.
///
/// The memory starts at a few kilobytes and grows with the search, so a small call takes
/// microseconds. An answer depends only on the revision, the position, the objective and the two
/// limits: never on the machine, or on what was solved before. A clone starts with no memory.
pub struct Solver {
    revision: Revision,
    memory_mib: u32,
    pruning: Pruning,
    search: Search,
    looser: Search,
    /// The last position solved, if a line was found from it.
    solved: Option<Position>,
}

impl Solver {
    /// A solver that searches as `revision` does, in this release and all later ones.
    pub fn new(revision: Revision) -> Solver {
        Solver {
            revision,
            memory_mib: DEFAULT_MEMORY_MIB,
            pruning: Pruning::ALL,
            search: Search::default(),
            looser: Search::default(),
            solved: None,
        }
    }

    /// Gives up when the tables of positions would need more than this many mebibytes.
    #[must_use]
    pub fn with_memory_mib(mut self, memory_mib: u32) -> Solver {
        self.memory_mib = memory_mib;
        self
    }

    /// Searches `position`, and gives up rather than expand more than `max_nodes` positions.
    pub fn solve(&mut self, position: &Position, objective: Objective, max_nodes: u64) -> Solution {
        let mut budget = Budget {
            used: 0,
            limit: max_nodes,
        };
        // Asking for all 52 cards prunes far harder than asking for one more, so that comes first.
        let mut end = self.search(position, 51, &mut budget);
        let verdict = match end {
            End::Reached => Verdict::Winnable,
            End::Exhausted => Verdict::Unwinnable,
            End::GaveUp => Verdict::Unknown,
        };
        let mut reached = if end == End::Reached {
            52
        } else {
            position.foundation()
        };
        if objective == Objective::Foundation && verdict == Verdict::Unwinnable {
            end = self.search(position, reached.into(), &mut budget);
            reached = self.search.best as u8;
        }
        let is_proven = match objective {
            Objective::Win => end == End::Reached,
            Objective::Foundation => end != End::GaveUp,
        };
        self.solved = (reached > position.foundation()).then_some(*position);
        Solution {
            verdict,
            foundation: is_proven.then_some(reached),
            reached,
            nodes: budget.used,
        }
    }

    /// The moves and requests that take the last position solved to [`Solution::reached`] cards on
    /// the foundations. Empty if nothing better than that position was found.
    pub fn line(&self) -> Vec<Move> {
        self.solved.map_or_else(Vec::new, |position| {
            let (layout, start) = Layout::new(&position.view(Sight::All), self.pruning);
            line::moves(&position, &layout, &start, &self.search.line)
        })
    }

    /// As [`Solver::line`], without the moves that it does not need. It takes a few milliseconds,
    /// and unlike that line it may change with any release.
    pub fn short_line(&self) -> Vec<Move> {
        (self.solved).map_or_else(Vec::new, |start| shorten(&start, &self.line()))
    }

    /// Looks for the line that raises the most cards, if that is more than `best`.
    fn search(&mut self, position: &Position, best: u32, budget: &mut Budget) -> End {
        let (layout, start) = Layout::new(&position.view(Sight::All), self.pruning);
        let seventh = (u64::from(self.memory_mib) << 20) / 7;
        self.search.reset(best, 6 * seventh);
        // In a last pass it is the stock that loses games, and the looser game is blind to that.
        let has_passes = layout.stock.unlimited || start.talon.turn_overs > 0;
        let is_loosest = layout.stock.is_free() && layout.worry_back && !layout.whole_runs;
        let loosened =
            (self.pruning.looser_game && has_passes && !is_loosest).then(|| layout.loosened());
        let looser = loosened.as_ref().map(|layout| {
            self.looser.reset(best, seventh);
            Looser {
                search: &mut self.looser,
                layout,
            }
        });
        self.search.run(&layout, &start, budget, looser)
    }
}

impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver::new(self.revision).with_memory_mib(self.memory_mib)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Solver"))
            .field("revision", &self.revision)
            .field("memory_mib", &self.memory_mib)
            .finish_non_exhaustive()
    }
}
