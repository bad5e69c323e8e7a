//! An entrant's results in one measure, whether a rate or a mean.

use super::{Estimate, Interval, Moments, Rate, Tail, tail};

/// One entrant's results in the metric that ranks.
#[derive(Clone, Copy, Debug)]
pub enum Sample {
    Rate(Rate),
    /// Each deal's value is a total over `per` games, and is reported per game.
    Mean {
        totals: Moments,
        per: u64,
        tail: Option<Tail>,
    },
}

impl Sample {
    pub fn value(&self) -> f64 {
        match self {
            Sample::Rate(rate) => rate.value(),
            Sample::Mean { totals, per, .. } => totals.mean() / (*per).max(1) as f64,
        }
    }

    /// The 95% interval. A mean's takes two deals.
    pub fn interval(&self) -> Option<Interval> {
        match self {
            Sample::Rate(rate) => Some(rate.interval()),
            Sample::Mean { totals, per, tail } => Some(totals.interval(*tail)?.divided_by(*per)),
        }
    }

    pub(super) fn interval_at_look(&self, alpha: f64) -> Option<Interval> {
        match self {
            Sample::Rate(rate) => Some(rate.interval_at(alpha)),
            Sample::Mean { totals, per, tail } => {
                Some(tail::interval_at_look(totals, *tail, alpha)?.divided_by(*per))
            }
        }
    }
}

impl From<Sample> for Estimate {
    fn from(sample: Sample) -> Estimate {
        let (value, interval) = (sample.value(), sample.interval());
        Estimate { value, interval }
    }
}

impl From<Rate> for Estimate {
    fn from(rate: Rate) -> Estimate {
        Sample::Rate(rate).into()
    }
}
