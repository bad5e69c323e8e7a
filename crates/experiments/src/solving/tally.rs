//! What is counted over solved deals.

use cardlab_klondike::solver::{Objective, Solution, Verdict};
use cardlab_lab::stats::{
    self, Discordant, Estimate, Evidence, Histogram, Interval, Moments, Pair, PairRow, Paired,
    Rate, Sample, Tail,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Tally {
    /// One for each rule set.
    pub(crate) rules: Vec<Counts>,
    /// Two rule sets by index, over the deals that are decided under both.
    pairs: Vec<(usize, usize, Discordant)>,
}

impl Tally {
    pub(super) fn new(rule_sets: usize) -> Tally {
        let pairs = stats::pairs_to_compare(rule_sets, None).into_iter();
        Tally {
            rules: vec![Counts::default(); rule_sets],
            pairs: pairs.map(|(a, b)| (a, b, Discordant::default())).collect(),
        }
    }

    /// Counts one deal, given its solution under each rule set.
    pub(super) fn add(&mut self, solutions: &[Solution], objective: Objective) {
        for (counts, solution) in self.rules.iter_mut().zip(solutions) {
            counts.add(solution, objective);
        }
        for (a, b, wins) in &mut self.pairs {
            let verdicts = [*a, *b].map(|place| solutions[place].verdict);
            if !verdicts.contains(&Verdict::Unknown) {
                wins.add(
                    verdicts[0] == Verdict::Winnable,
                    verdicts[1] == Verdict::Winnable,
                );
            }
        }
    }

    /// The rows of `pairs.csv`.
    pub(crate) fn pair_rows(&self) -> Vec<PairRow> {
        stats::compare(self.pairs.iter().map(|&(a, b, wins)| Pair {
            a,
            b,
            metric: "verdict".to_owned(),
            paired: Paired::Wins(wins),
        }))
    }

    pub(super) fn evidence(&self) -> Evidence {
        Evidence {
            samples: (self.rules.iter())
                .map(|counts| Sample::Rate(counts.rate()))
                .collect(),
            pairs: (self.pairs.iter())
                .map(|&(.., wins)| Paired::Wins(wins))
                .collect(),
        }
    }

    pub(super) fn merge(&mut self, later: &Tally) {
        for (counts, later) in self.rules.iter_mut().zip(&later.rules) {
            counts.winnable += later.winnable;
            counts.unwinnable += later.unwinnable;
            counts.unknown += later.unknown;
            counts.nodes.merge(&later.nodes);
            counts.most_nodes = counts.most_nodes.max(later.most_nodes);
            counts.proven.merge(&later.proven);
            counts.unproven.merge(&later.unproven);
        }
        for ((.., wins), (.., later)) in self.pairs.iter_mut().zip(&later.pairs) {
            wins.merge(later);
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) winnable: u64,
    pub(crate) unwinnable: u64,
    pub(crate) unknown: u64,
    pub(crate) nodes: Moments,
    pub(super) most_nodes: u64,
    /// With the objective `foundation`: the deals by their proven maximum.
    pub(super) proven: Histogram,
    /// The other deals, by the most cards that a line was found for.
    unproven: Histogram,
}

impl Counts {
    fn add(&mut self, solution: &Solution, objective: Objective) {
        match solution.verdict {
            Verdict::Winnable => self.winnable += 1,
            Verdict::Unwinnable => self.unwinnable += 1,
            Verdict::Unknown => self.unknown += 1,
        }
        self.nodes.add(solution.nodes as i64);
        self.most_nodes = self.most_nodes.max(solution.nodes);
        match (objective, solution.foundation) {
            (Objective::Win, _) => {}
            (Objective::Foundation, Some(most)) => self.proven.add(most.into()),
            (Objective::Foundation, None) => self.unproven.add(solution.reached.into()),
        }
    }

    pub(crate) fn rate(&self) -> Rate {
        Rate::new(self.winnable, self.nodes.count()).with_undecided(self.unknown)
    }

    /// With the objective `foundation`, the deals whose maximum is not proven.
    pub(crate) fn unproven(&self) -> u64 {
        self.unproven.iter().map(|(_, deals)| deals).sum()
    }

    /// The mean of the most cards that were reached, with the objective `foundation`. An unproven
    /// deal counts as far as its line got, but as won for the interval's upper end.
    pub(super) fn foundation(&self, tail: Option<Tail>) -> Option<Estimate> {
        let (least, most) = (self.cards(|reached| reached), self.cards(|_| 52));
        let ends = least.interval(tail).zip(most.interval(tail));
        let interval = ends.map(|(least, most)| Interval {
            low: least.low.max(0.0),
            high: most.high.min(52.0),
        });
        (least.count() > 0).then(|| Estimate::new(least.mean(), interval))
    }

    fn cards(&self, if_unproven: fn(u64) -> u64) -> Moments {
        let unproven = (self.unproven.iter()).map(|(reached, deals)| (if_unproven(reached), deals));
        let mut moments = Moments::default();
        for (cards, deals) in self.proven.iter().chain(unproven) {
            moments.add_many(cards as i64, deals);
        }
        moments
    }
}
