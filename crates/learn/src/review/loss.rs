//! Finds the move after which a deal's best result was out of reach.

use std::fmt;

use cardlab_klondike::solver::{Objective, Solution, Solver, Verdict};
use cardlab_klondike::{Move, MoveKind, Position};

use super::steps::GameSteps;

/// Each position that the solver gives up on costs a whole budget, so a search stops after a few.
const MAX_UNKNOWN_POSITIONS: usize = 4;

/// A kind of move, or ending the game instead of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MistakeKind {
    /// The top card of a tableau pile went to its foundation.
    TableauToFoundation,
    /// A card of the waste went to its foundation.
    WasteToFoundation,
    /// A run went to another tableau pile.
    TableauToTableau,
    /// A card of the waste went to a tableau pile.
    WasteToTableau,
    /// A card came back from its foundation.
    WorryBack,
    /// Cards were drawn.
    Draw,
    /// The waste was turned over.
    TurnOver,
    /// The game ended while it could still be won.
    GaveUp,
}

impl MistakeKind {
    /// Every kind, in order.
    pub const ALL: &[MistakeKind] = &[
        MistakeKind::TableauToFoundation,
        MistakeKind::WasteToFoundation,
        MistakeKind::TableauToTableau,
        MistakeKind::WasteToTableau,
        MistakeKind::WorryBack,
        MistakeKind::Draw,
        MistakeKind::TurnOver,
        MistakeKind::GaveUp,
    ];

    /// Its name in the `kind` column.
    pub const fn name(self) -> &'static str {
        match self {
            MistakeKind::TableauToFoundation => "tableau-to-foundation",
            MistakeKind::WasteToFoundation => "waste-to-foundation",
            MistakeKind::TableauToTableau => "tableau-to-tableau",
            MistakeKind::WasteToTableau => "waste-to-tableau",
            MistakeKind::WorryBack => "worry-back",
            MistakeKind::Draw => "draw",
            MistakeKind::TurnOver => "turn-over",
            MistakeKind::GaveUp => "gave-up",
        }
    }

    /// A request counts as the move that it ends with.
    pub(super) fn of(played: Option<Move>) -> MistakeKind {
        let Some(mv) = played else {
            return MistakeKind::GaveUp;
        };
        match mv.kind() {
            MoveKind::TableauToFoundation => MistakeKind::TableauToFoundation,
            MoveKind::TableauToTableau => MistakeKind::TableauToTableau,
            MoveKind::WorryBack => MistakeKind::WorryBack,
            MoveKind::Draw => MistakeKind::Draw,
            MoveKind::TurnOver => MistakeKind::TurnOver,
            _ if mv.to().is_foundation() => MistakeKind::WasteToFoundation,
            _ => MistakeKind::WasteToTableau,
        }
    }
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where a deal that could be won was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The row of the trace; for a game that was given up, the one after its last.
    pub step: u32,
    /// The move in that row, or `None` if the game was given up.
    pub played: Option<Move>,
    /// A move or request that would have kept the win.
    pub better: Option<Move>,
}

impl Loss {
    /// The kind of the move that was played.
    pub fn kind(&self) -> MistakeKind {
        MistakeKind::of(self.played)
    }
}

/// The solver gave up on the positions that would tell these steps apart.
pub struct StepRange {
    pub first_step: u32,
    pub last_step: u32,
}

/// The solver, with what it is asked of each position.
pub struct Judge<'a> {
    pub solver: &'a mut Solver,
    pub objective: Objective,
    pub max_nodes: u64,
}

impl Judge<'_> {
    pub fn solve(&mut self, position: &Position) -> Solution {
        self.solver.solve(position, self.objective, self.max_nodes)
    }

    /// What a position is proven to be worth under the objective. No move can raise it.
    pub fn proven_value(&self, solution: &Solution) -> Option<u8> {
        match (self.objective, solution.verdict) {
            (Objective::Win, Verdict::Unwinnable) => Some(0),
            _ => solution.foundation,
        }
    }

    /// Bisects a game whose first position is worth `best`, and which did not reach that.
    pub fn find_loss(&mut self, steps: &GameSteps, best: u8) -> Result<Loss, StepRange> {
        // One past the last position stands for the end of the game, which is worth nothing more.
        let (mut kept, mut lost) = (0, steps.positions.len());
        let mut unknown = Vec::new();
        while unknown.len() < MAX_UNKNOWN_POSITIONS {
            let open: Vec<usize> = (kept + 1..lost)
                .filter(|index| !unknown.contains(index))
                .collect();
            let Some(&middle) = open.get(open.len() / 2) else {
                break;
            };
            let solution = self.solve(&steps.positions[middle]);
            match self.proven_value(&solution) {
                Some(worth) if worth == best => kept = middle,
                Some(_) => lost = middle,
                None => unknown.push(middle),
            }
        }
        if lost > kept + 1 {
            return Err(StepRange {
                first_step: steps.row_after(kept),
                last_step: steps.row_after(lost - 1),
            });
        }
        self.solve(&steps.positions[kept]);
        Ok(Loss {
            step: steps.row_after(kept),
            played: steps.moves.get(kept).copied(),
            better: self.solver.short_line().first().copied(),
        })
    }
}
