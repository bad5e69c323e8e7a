//! What a search looks for, what it may spend, and what it finds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::experiment::command::flag_unless;
use crate::game::Metric;
use crate::sequential::{Failure, Sequential};

const MAX_NODES: u64 = 1_000_000_000_000;
const MAX_MEMORY_MIB: u32 = 65_536;

/// What one search may spend.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub max_nodes: u64,
    pub memory_mib: u32,
}

impl Budget {
    /// The shared solver's default.
    pub const DEFAULT: Budget = Budget {
        max_nodes: 10_000_000,
        memory_mib: 896,
    };

    /// The flags that differ from `default`.
    pub fn flags(&self, default: Budget) -> Vec<String> {
        let nodes = flag_unless("max-nodes", self.max_nodes, default.max_nodes);
        [
            nodes,
            flag_unless("memory", self.memory_mib, default.memory_mib),
        ]
        .concat()
    }

    pub fn check(&self) -> Result<(), String> {
        match (self.max_nodes, self.memory_mib) {
            (1..=MAX_NODES, 1..=MAX_MEMORY_MIB) => Ok(()),
            (1..=MAX_NODES, _) => Err(format!("[`memory`] takes 1 to {MAX_MEMORY_MIB} mebibytes")),
            _ => Err("[`max_nodes`] takes 1 to 1e12 nodes, such as 100k or 10M".to_owned()),
        }
    }
}

/// One seat's first metric. Searches maximise its worth: the score, negated if lower is better.
#[derive(Clone, Copy)]
pub struct Goal {
    pub(super) seat: usize,
    sign: i64,
    /// The most that any game is worth.
    most: i64,
}

/// The most that a position could be worth, if nothing is known.
const UNBOUNDED: i64 = i64::MAX;

impl Goal {
    pub(super) fn new(metric: &Metric, seat: usize) -> Goal {
        let sign = if metric.is_lower_better { -1 } else { 1 };
        let most = if metric.is_rate {
            sign.max(0)
        } else {
            UNBOUNDED
        };
        Goal { seat, sign, most }
    }

    #[inline]
    pub(super) fn worth<G: Sequential>(self, position: &G::Position) -> i64 {
        self.sign * G::score(position, self.seat, 0)
    }

    /// No game from this position is worth more.
    #[inline]
    pub(super) fn bound<G: Sequential>(self, position: &G::Position) -> i64 {
        G::bound(position, self.seat).map_or(self.most, |score| self.sign * score)
    }

    /// `reached` is the best worth found, and `bound` the most that is possible.
    pub(super) fn solution(self, reached: i64, bound: i64, nodes: u64) -> Solution {
        Solution {
            reached: self.sign * reached,
            bound: (bound != UNBOUNDED).then(|| self.sign * bound.max(reached)),
            nodes,
            failure: None,
        }
    }
}

/// What a search has found out about the first metric.
pub struct Solution {
    /// The score of the best line found.
    pub(super) reached: i64,
    /// No line scores better.
    pub(super) bound: Option<i64>,
    pub(super) nodes: u64,
    /// The first rival to fail in that line.
    pub(super) failure: Option<Failure>,
}

impl Solution {
    /// The best score, unless the budget ran out first.
    pub(super) fn proven(&self) -> Option<i64> {
        self.bound.filter(|&bound| bound == self.reached)
    }

    /// Refuses values that the game should not have given, and that no tally could hold.
    pub(super) fn check(&self, metric: &Metric) -> Result<(), String> {
        let mut values = self.bound.into_iter().chain([self.reached]);
        match values.find(|value| !metric.range().contains(value)) {
            Some(value) => Err(format!(
                "the game gave {value}, which is out of range for {}",
                metric.name
            )),
            None => Ok(()),
        }
    }
}

/// Whether a position can be won with every card known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// A winning line was found.
    Winnable,
    /// There is no winning line.
    Unwinnable,
    /// The nodes or the memory ran out first.
    Unknown,
}

impl Verdict {
    /// `winnable`, `unwinnable` or `unknown`.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Winnable => "winnable",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
