//! What is counted over solved deals. A deal is one observation, so it counts the total of its seats.

use serde::{Deserialize, Serialize};

use super::goal::Solution;
use crate::game::Metric;
use crate::stats::{self, Estimate, Interval, Moments, Paired, Sample};

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    pub(super) entrants: Vec<Counts>,
    pub(super) pairs: Vec<PairTally>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Counts {
    /// The scores of the best lines found.
    pub(super) reached: Moments,
    /// The scores that no line betters, of the deals that have one for each seat.
    bounds: Moments,
    /// The searches that ran out of budget.
    pub(super) unknown: u64,
    /// Of each search.
    pub(super) nodes: Moments,
    pub(super) most_nodes: u64,
}

/// Two entrants by index, over the deals that are decided under both.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct PairTally {
    pub(super) entrants: (usize, usize),
    differences: Moments,
    values: [Moments; 2],
}

impl Tally {
    pub(super) fn new(entrants: usize) -> Tally {
        let pair = |entrants| PairTally {
            entrants,
            ..PairTally::default()
        };
        Tally {
            entrants: vec![Counts::default(); entrants],
            pairs: Vec::from_iter(
                stats::pairs_to_compare(entrants, None)
                    .into_iter()
                    .map(pair),
            ),
        }
    }

    /// Counts one deal, given each entrant's solution for each seat.
    pub(super) fn add(&mut self, solutions: &[&[Solution]]) {
        for (counts, seats) in self.entrants.iter_mut().zip(solutions) {
            counts
                .reached
                .add(seats.iter().map(|seat| seat.reached).sum());
            if let Some(bound) = seats.iter().map(|seat| seat.bound).sum() {
                counts.bounds.add(bound);
            }
            for solution in *seats {
                counts.unknown += u64::from(solution.proven().is_none());
                counts.nodes.add(solution.nodes as i64);
                counts.most_nodes = counts.most_nodes.max(solution.nodes);
            }
        }
        let proven = |at: usize| {
            solutions[at]
                .iter()
                .map(Solution::proven)
                .sum::<Option<i64>>()
        };
        for pair in &mut self.pairs {
            if let (Some(a), Some(b)) = (proven(pair.entrants.0), proven(pair.entrants.1)) {
                pair.differences.add(a - b);
                pair.values[0].add(a);
                pair.values[1].add(b);
            }
        }
    }

    pub(super) fn merge(&mut self, later: &Tally) {
        for (counts, later) in self.entrants.iter_mut().zip(&later.entrants) {
            counts.reached.merge(&later.reached);
            counts.bounds.merge(&later.bounds);
            counts.unknown += later.unknown;
            counts.nodes.merge(&later.nodes);
            counts.most_nodes = counts.most_nodes.max(later.most_nodes);
        }
        for (pair, later) in self.pairs.iter_mut().zip(&later.pairs) {
            pair.differences.merge(&later.differences);
            pair.values[0].merge(&later.values[0]);
            pair.values[1].merge(&later.values[1]);
        }
    }
}

impl Counts {
    /// The mean of the best lines found. Its interval holds whatever the undecided deals could
    /// score, so there is none if that has no bound.
    pub(super) fn ceiling(&self, metric: &Metric) -> Estimate {
        let [reached, bounds] = [self.reached, self.bounds].map(|totals| metric.sample(totals));
        let are_bounded = self.bounds.count() == self.reached.count();
        let both = reached.interval().zip(bounds.interval());
        Estimate {
            value: reached.value(),
            interval: both.filter(|_| are_bounded).map(|(a, b)| Interval {
                low: a.low.min(b.low),
                high: a.high.max(b.high),
            }),
        }
    }

    /// For a stopping rule. Only a rate can allow for undecided deals.
    pub(super) fn sample(&self, metric: &Metric) -> Option<Sample> {
        match metric.sample(self.reached) {
            Sample::Rate(rate) => Some(Sample::Rate(rate.with_undecided(self.unknown))),
            mean => (self.unknown == 0).then_some(mean),
        }
    }
}

impl PairTally {
    /// `None` unless all the `deals` are decided under both. The hard ones are no fair sample, so
    /// leaving them out would bias the difference.
    pub(super) fn paired(&self, metric: &Metric, deals: u64) -> Option<Paired> {
        (deals > 0 && self.differences.count() == deals)
            .then(|| metric.paired(self.differences, self.values))
    }
}
