//! The settings that keep an old run folder to its own columns and scoring.

use serde::{Deserialize, Serialize};

/// How an old run differs from a new one, for which all of these are false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legacy {
    /// `games.csv` lacks the columns that later releases added.
    pub has_short_rows: bool,
    /// Only the pairs of `pairs.csv` are tallied.
    pub tallies_listed_pairs_only: bool,
    /// What strategies count for themselves is not recorded.
    pub ignores_counts: bool,
    /// The first failure ends a game of several players, which is scored as it stood.
    pub stops_at_failure: bool,
    /// A tuning searches efforts as it does any other parameter.
    pub tunes_efforts: bool,
    /// A tuning's search moves even when all its candidates tie.
    pub learns_from_ties: bool,
}

impl Legacy {
    pub(crate) const FORMAT_1: Legacy = Legacy {
        has_short_rows: true,
        tallies_listed_pairs_only: true,
        ignores_counts: true,
        stops_at_failure: true,
        tunes_efforts: true,
        learns_from_ties: true,
    };

    pub(crate) fn is_none(&self) -> bool {
        *self == Legacy::default()
    }
}
