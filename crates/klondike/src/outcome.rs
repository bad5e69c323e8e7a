//! How a game ended.

use std::fmt;

use cardlab_core::arena::Counters;
use cardlab_core::catalog::FaultKind;

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum End {
    /// All 52 cards are on the foundations.
    Won,
    /// No move is on offer.
    Stuck,
    /// Moves were on offer and the strategy took none.
    Resigned,
    /// The trace reached its limit.
    MoveLimit,
    /// The strategy chose a move that was not legal.
    Illegal,
    /// The strategy panicked, or its process broke down.
    Crashed,
    /// An external strategy did not answer in time.
    Timeout,
}

impl End {
    /// Its name in `games.csv`.
    pub const fn name(self) -> &'static str {
        match self {
            End::Won => "won",
            End::Stuck => "stuck",
            End::Resigned => "resigned",
            End::MoveLimit => "move-limit",
            End::Illegal => "illegal",
            End::Crashed => "crashed",
            End::Timeout => "timeout",
        }
    }

    /// Whether the strategy broke down. Build it anew before its next game.
    #[inline]
    pub const fn is_fault(self) -> bool {
        matches!(self, End::Illegal | End::Crashed | End::Timeout)
    }

    pub(super) const fn of_fault(kind: FaultKind) -> End {
        match kind {
            FaultKind::Illegal => End::Illegal,
            FaultKind::Crashed => End::Crashed,
            FaultKind::Timeout => End::Timeout,
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it stopped.
    pub end: End,
    /// Cards on the foundations at that point.
    pub foundation: u8,
    /// Rows of the trace, automatic moves included.
    pub moves: u32,
    /// The arena's costs, if there was an arena.
    pub counters: Option<Counters>,
}

impl Outcome {
    /// Whether all 52 cards reached the foundations.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.end == End::Won
    }
}
