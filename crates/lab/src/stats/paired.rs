//! The difference between two entrants that played the same deals.

use serde::{Deserialize, Serialize};

use super::distributions::{fair_coin_tails, last_where, normal_critical, student_tails};
use super::{ALPHA, Estimate, Interval, Moments, Tail};

/// The chance of a verdict that [`Paired::deals_needed`] plans for.
const POWER: f64 = 0.8;

/// The deals that exactly one of two entrants won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Discordant {
    deals: u64,
    only_a: u64,
    only_b: u64,
}

impl Discordant {
    #[inline]
    pub fn add(&mut self, a_won: bool, b_won: bool) {
        self.deals += 1;
        self.only_a += u64::from(a_won & !b_won);
        self.only_b += u64::from(b_won & !a_won);
    }

    pub fn merge(&mut self, other: &Discordant) {
        self.deals += other.deals;
        self.only_a += other.only_a;
        self.only_b += other.only_b;
    }

    #[cfg(test)]
    pub(crate) fn of(deals: u64, only_a: u64, only_b: u64) -> Discordant {
        Discordant {
            deals,
            only_a,
            only_b,
        }
    }

    fn difference(&self) -> f64 {
        (self.only_a as f64 - self.only_b as f64) / self.deals.max(1) as f64
    }

    /// Tango's score interval, which keeps its coverage when few deals or none are discordant.
    fn interval(&self) -> Interval {
        let z = normal_critical(ALPHA);
        let (n, a, b) = (self.deals as f64, self.only_a as f64, self.only_b as f64);
        let is_plausible = |delta: f64| {
            if self.deals == 0 {
                return true;
            }
            // The likeliest chance that only b wins, were the difference `delta`, solves a quadratic.
            let linear = (2.0 * n - a + b) * delta - a - b;
            let discriminant = linear * linear + 8.0 * n * b * delta * (1.0 - delta);
            let only_b = (discriminant.max(0.0).sqrt() - linear) / (4.0 * n);
            let variance = n * (2.0 * only_b + delta * (1.0 - delta));
            (a - b - n * delta).powi(2) <= z * z * variance
        };
        Interval {
            low: last_where(self.difference(), -1.0, is_plausible),
            high: last_where(self.difference(), 1.0, is_plausible),
        }
    }
}

impl From<Moments> for Discordant {
    /// From differences that are each 1, 0 or -1.
    fn from(differences: Moments) -> Discordant {
        let (discordant, lead) = (differences.squares() as i128, differences.sum());
        Discordant {
            deals: differences.count(),
            only_a: ((discordant + lead) / 2) as u64,
            only_b: ((discordant - lead) / 2) as u64,
        }
    }
}

impl From<Discordant> for Moments {
    fn from(
        Discordant {
            deals,
            only_a,
            only_b,
        }: Discordant,
    ) -> Moments {
        let mut differences = Moments::repeated(1, only_a);
        differences.add_many(-1, only_b);
        differences.add_many(0, deals.saturating_sub(only_a).saturating_sub(only_b));
        differences
    }
}

/// One measure of two entrants, as a minus b on each deal.
#[derive(Clone, Copy, Debug)]
pub enum Paired {
    Wins(Discordant),
    /// Each deal's difference is a total over `per` games, and is reported per game.
    Mean {
        differences: Moments,
        per: u64,
        tail: Option<Tail>,
    },
}

impl Paired {
    /// The differences of one game a deal.
    #[cfg(test)]
    pub(crate) fn mean(differences: Moments) -> Paired {
        Paired::Mean {
            differences,
            per: 1,
            tail: None,
        }
    }

    /// The same pair as b minus a.
    pub(crate) fn reversed(self) -> Paired {
        match self {
            Paired::Wins(counts) => Paired::Wins(Moments::from(counts).negated().into()),
            Paired::Mean {
                differences,
                per,
                tail,
            } => Paired::Mean {
                differences: differences.negated(),
                per,
                tail,
            },
        }
    }

    pub fn deals(&self) -> u64 {
        match self {
            Paired::Wins(counts) => counts.deals,
            Paired::Mean { differences, .. } => differences.count(),
        }
    }

    pub fn difference(&self) -> f64 {
        match self {
            Paired::Wins(counts) => counts.difference(),
            Paired::Mean {
                differences, per, ..
            } => differences.mean() / (*per).max(1) as f64,
        }
    }

    /// The 95% interval of the difference. A mean's takes two deals.
    pub fn interval(&self) -> Option<Interval> {
        match self {
            Paired::Wins(counts) => Some(counts.interval()),
            Paired::Mean {
                differences,
                per,
                tail,
            } => Some(differences.interval(*tail)?.divided_by(*per)),
        }
    }

    /// The two-sided p-value: McNemar's exact test for wins, the paired t-test for means. That
    /// allows for the same unseen jumps as the interval, so that the two agree.
    pub(crate) fn p_value(&self) -> f64 {
        match self {
            _ if self.is_identical() => 1.0,
            Paired::Wins(counts) => fair_coin_tails(counts.only_a, counts.only_b),
            Paired::Mean { differences, .. } => {
                let (count, mean) = (differences.count(), differences.mean());
                match differences
                    .variance()
                    .map(|seen| seen + self.unseen_variance())
                {
                    Some(variance) if variance > 0.0 => {
                        student_tails(mean / (variance / count as f64).sqrt(), count - 1)
                    }
                    // With the same difference on every deal t is undefined, but the sign test is not.
                    _ => fair_coin_tails(count, 0),
                }
            }
        }
    }

    /// The variance that unseen jumps would add, if the true difference were 0 because of them.
    fn unseen_variance(&self) -> f64 {
        let Paired::Mean {
            differences,
            tail: Some(tail),
            ..
        } = self
        else {
            return 0.0;
        };
        tail.unseen_jump(differences).unwrap_or(0.0) * differences.mean().abs()
    }

    /// Whether the two had the same result on every deal.
    pub(crate) fn is_identical(&self) -> bool {
        match self {
            Paired::Wins(counts) => counts.only_a == 0 && counts.only_b == 0,
            Paired::Mean { differences, .. } => differences.is_all_zero(),
        }
    }

    /// About how many deals in all give a test at level `alpha` an 80% chance of telling the two
    /// apart, if the difference seen so far is the true one. `None` if none was seen.
    pub(super) fn deals_needed(&self, alpha: f64) -> Option<u64> {
        let (difference, variance) = match self {
            Paired::Wins(counts) => {
                let discordant = counts.only_a as f64 + counts.only_b as f64;
                (counts.difference(), discordant / self.deals().max(1) as f64)
            }
            Paired::Mean { differences, .. } => {
                let spread = (differences
                    .variance()
                    .map(|seen| seen + self.unseen_variance()))
                .filter(|&variance| variance > 0.0);
                let mean = differences.mean();
                (mean, spread.unwrap_or(mean * mean))
            }
        };
        let z = normal_critical(alpha) + normal_critical(2.0 * (1.0 - POWER));
        (difference != 0.0).then(|| (variance * (z / difference).powi(2)).ceil() as u64)
    }
}

impl From<Paired> for Estimate {
    fn from(paired: Paired) -> Estimate {
        let (value, interval) = (paired.difference(), paired.interval());
        Estimate { value, interval }
    }
}
