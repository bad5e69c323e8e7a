//! What a search tries to get.

use crate::game::Metric;
use crate::sequential::Sequential;

/// The two metrics of an [`Objective`] or their sums, signed so that more is better.
pub(super) type Reward = [f64; 2];

/// The game's first metric. If that is a rate, then also its first mean: a win is often too rare to
/// steer by.
#[derive(Clone)]
pub(super) struct Objective(Vec<Term>);

#[derive(Clone)]
struct Term {
    metric: usize,
    name: String,
    sign: f64,
}

impl Objective {
    pub(super) fn new(metrics: &[Metric]) -> Objective {
        let first_mean = metrics.iter().position(|metric| !metric.is_rate);
        let terms = (metrics.iter().enumerate())
            .filter(|&(number, _)| number == 0 || Some(number) == first_mean)
            .map(|(number, metric)| Term {
                metric: number,
                name: metric.name.clone(),
                sign: if metric.is_lower_better { -1.0 } else { 1.0 },
            });
        Objective(terms.collect())
    }

    pub(super) fn reward<G: Sequential>(&self, position: &G::Position, seat: usize) -> Reward {
        let mut reward = [0.0; 2];
        for (value, term) in reward.iter_mut().zip(&self.0) {
            *value = term.sign * G::score(position, seat, term.metric) as f64;
        }
        reward
    }

    /// The means of `games` imagined games, as `--explain` shows them.
    pub(super) fn explain(&self, total: Reward, games: u32) -> String {
        let mean = |(term, total): (&Term, f64)| {
            // Adding 0 turns -0 into 0.
            let mean = term.sign * total / f64::from(games) + 0.0;
            format!("{} {mean:.2}", term.name)
        };
        let means: Vec<String> = self.0.iter().zip(total).map(mean).collect();
        format!("{} (mean of {games})", means.join(", "))
    }
}

#[inline]
pub(super) fn add(total: &mut Reward, reward: Reward) {
    *total = [total[0] + reward[0], total[1] + reward[1]];
}
