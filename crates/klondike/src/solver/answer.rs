//! What the solver is asked, and what it answers.

use std::fmt;

use super::Verdict;

/// A version of the search. Decided verdicts are the same in all; nodes and lines differ.
///
/// A strategy names the revision that it was made with, so that its moves never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(u32);

impl Revision {
    /// The first.
    pub const ONE: Revision = Revision(1);
    /// The one that `cardlab solve` uses. It may change with any release.
    pub const LATEST: Revision = Revision::ONE;

    /// The number that run folders record.
    pub const fn number(self) -> u32 {
        self.0
    }
}

/// What to find out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Objective {
    /// Whether all 52 cards can reach the foundations.
    #[default]
    Win,
    /// That, and if not, the most cards that can be on the foundations at one time.
    Foundation,
}

impl Objective {
    /// `win` or `foundation`.
    pub const fn name(self) -> &'static str {
        match self {
            Objective::Win => "win",
            Objective::Foundation => "foundation",
        }
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of one search. [`Solver::line`](super::Solver::line) has the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the position can be won.
    pub verdict: Verdict,
    /// The most cards that can be on the foundations, if that was proven.
    pub foundation: Option<u8>,
    /// The cards on the foundations at the end of the line found.
    pub reached: u8,
    /// The positions expanded.
    pub nodes: u64,
}
