//! Widens a mean's interval for the rare, large values that a short run may have missed.
//!
//! A mean that lies `d` from the one seen, because of jumps of size `J`, has `J * d` more variance.
//! So the margin solves `n * d^2 = t^2 * (variance + J * d)`, as Wilson's does for a rate.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::distributions::student_critical;
use super::{Interval, Moments};

/// With fewer values, an interval that held would mostly cover impossible means.
const MIN_VALUES: u64 = 10;
/// From here on, a sample whose variance is that of [`ENOUGH_JUMPS`] jumps gets Student's interval.
const MEDIUM_RUN: u64 = 1000;
const ENOUGH_JUMPS: f64 = 25.0;
/// From here on, every sample does.
const LONG_RUN: u64 = 10_000;

/// What is known beforehand of a metric's rare values. A run without one has Student's intervals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tail {
    /// How far a rare value typically lies from the usual ones.
    jump: u32,
    /// Whether the jump is at least half the root mean square of the values.
    #[serde(default, skip_serializing_if = "Not::not")]
    scales: bool,
    least: Option<i64>,
    most: Option<i64>,
}

impl Tail {
    /// For a metric of which nothing is known.
    pub const UNKNOWN: Tail = Tail {
        scales: true,
        ..Tail::of_jump(0)
    };

    /// For jumps of a fixed size, either way.
    pub const fn of_jump(jump: u32) -> Tail {
        Tail {
            jump,
            scales: false,
            least: None,
            most: None,
        }
    }

    /// For values within these bounds, which jump by half their range.
    pub const fn between(least: i64, most: i64) -> Tail {
        Tail {
            least: Some(least),
            most: Some(most),
            ..Tail::of_jump(((most - least) / 2) as u32)
        }
    }

    /// For a count with no upper bound, which jumps by at least this much.
    pub const fn of_count(jump: u32) -> Tail {
        Tail {
            jump,
            least: Some(0),
            ..Tail::UNKNOWN
        }
    }

    /// The tail of the differences between two entrants with these values.
    pub(crate) fn of_difference(self, [a, b]: [Moments; 2]) -> Tail {
        Tail::of_jump(self.jump(&a).max(self.jump(&b)).ceil() as u32)
    }

    fn jump(&self, values: &Moments) -> f64 {
        let mean_square = values.squares() as f64 / values.count().max(1) as f64;
        let scaled = if self.scales {
            mean_square.sqrt() / 2.0
        } else {
            0.0
        };
        scaled.max(self.jump.into())
    }

    /// The jump to allow for, or `None` if the run is long enough to have met its rare values.
    pub(super) fn unseen_jump(&self, values: &Moments) -> Option<f64> {
        let (count, jump) = (values.count(), self.jump(values));
        let has_jumps = count as f64 * values.variance()? >= ENOUGH_JUMPS * jump * jump;
        (count < if has_jumps { MEDIUM_RUN } else { LONG_RUN }).then_some(jump)
    }

    fn widened(&self, values: &Moments, jump: f64, alpha: f64) -> Option<Interval> {
        let (mean, error) = (values.mean(), values.standard_error()?);
        let t = student_critical(alpha, values.count() - 1);
        let margin = |bound: Option<i64>| {
            let room = bound.map_or(f64::INFINITY, |bound| (bound as f64 - mean).abs());
            let shift = t * t * jump.min(room) / (2.0 * values.count() as f64);
            (shift + (shift * shift + t * t * error * error).sqrt()).min(room)
        };
        Some(Interval {
            low: mean - margin(self.least),
            high: mean + margin(self.most),
        })
    }
}

/// The interval of a mean. There is none for too few values, nor if a short run saw only zeros
/// and nothing tells how large another value might be.
pub(super) fn interval(values: &Moments, tail: Option<Tail>, alpha: f64) -> Option<Interval> {
    match tail.and_then(|tail| Some((tail, tail.unseen_jump(values)?))) {
        Some((_, jump)) if jump == 0.0 || values.count() < MIN_VALUES => None,
        Some((tail, jump)) => tail.widened(values, jump, alpha),
        None => values.interval_at(alpha),
    }
}

/// As [`interval`], for a stopping rule. Values that are all equal so far still get a margin.
pub(super) fn interval_at_look(
    values: &Moments,
    tail: Option<Tail>,
    alpha: f64,
) -> Option<Interval> {
    let usual = interval(values, tail, alpha)?;
    match tail.filter(|_| usual.low == usual.high) {
        Some(tail) => tail.widened(values, tail.jump(values).max(1.0), alpha),
        None => Some(usual),
    }
}
