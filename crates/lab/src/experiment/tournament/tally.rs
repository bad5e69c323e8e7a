//! What a tournament counts.

use serde::{Deserialize, Serialize};

use crate::stats::{Histogram, Moments};

/// The one detail of a game without seating: it counts the games that the move limit cut off.
pub(super) const MOVE_LIMITS: usize = 0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    pub entrants: Vec<EntrantTally>,
    /// For each compared pair and each metric, `a` minus `b`.
    pub differences: Vec<Vec<Moments>>,
    /// What the replay command of the first failed game needs, besides the entrant and the deal.
    pub replay_arguments: Option<Vec<String>>,
    /// The strategy that failed that game, if it was an opponent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_opponent: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EntrantTally {
    pub failures: u64,
    /// One for each metric.
    pub metrics: Vec<Series>,
    /// Further figures, up to the last that has a value. See [`super::seating::Detail`].
    pub details: Vec<Series>,
    /// With seating, its scored games that the move limit cut off.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cut_off: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The values that one figure has taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    pub moments: Moments,
    #[serde(default, skip_serializing_if = "Histogram::is_empty")]
    pub histogram: Histogram,
}

impl From<Moments> for Series {
    fn from(moments: Moments) -> Series {
        let histogram = Histogram::default();
        Series { moments, histogram }
    }
}

fn merge_series(total: &mut Vec<Series>, later: &[Series]) {
    total.resize(total.len().max(later.len()), Series::default());
    for (total, later) in total.iter_mut().zip(later) {
        total.moments.merge(&later.moments);
        total.histogram.merge(&later.histogram);
    }
}

impl EntrantTally {
    pub fn detail(&self, index: usize) -> Series {
        self.details.get(index).cloned().unwrap_or_default()
    }

    #[inline]
    pub fn detail_mut(&mut self, index: usize) -> &mut Series {
        if self.details.len() <= index {
            self.details.resize(index + 1, Series::default());
        }
        &mut self.details[index]
    }
}

impl Tally {
    pub(crate) fn new(entrants: usize, pairs: usize, metrics: usize) -> Tally {
        let entrant = EntrantTally {
            metrics: vec![Series::default(); metrics],
            ..EntrantTally::default()
        };
        Tally {
            entrants: vec![entrant; entrants],
            differences: vec![vec![Moments::default(); metrics]; pairs],
            replay_arguments: None,
            failed_opponent: None,
        }
    }

    /// Whether it has as many entrants, pairs and metrics as `other`.
    pub fn has_shape_of(&self, other: &Tally) -> bool {
        let shape = |tally: &Tally| {
            let entrants: Vec<usize> = tally
                .entrants
                .iter()
                .map(|entrant| entrant.metrics.len())
                .collect();
            (
                entrants,
                tally.differences.iter().map(Vec::len).collect::<Vec<_>>(),
            )
        };
        shape(self) == shape(other)
    }

    pub(super) fn merge(&mut self, later: &Tally) {
        for (total, later) in self.entrants.iter_mut().zip(&later.entrants) {
            total.failures += later.failures;
            total.cut_off += later.cut_off;
            merge_series(&mut total.metrics, &later.metrics);
            merge_series(&mut total.details, &later.details);
        }
        let totals = self.differences.iter_mut().flatten();
        (totals.zip(later.differences.iter().flatten()))
            .for_each(|(total, later)| total.merge(later));
        if self.replay_arguments.is_none() {
            self.replay_arguments.clone_from(&later.replay_arguments);
            self.failed_opponent.clone_from(&later.failed_opponent);
        }
    }
}
