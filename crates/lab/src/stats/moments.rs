//! The count, sum and sum of squares of whole numbers.

use serde::{Deserialize, Serialize};

use super::distributions::student_critical;
use super::{ALPHA, Interval, Tail, tail};

/// Enough of a series of whole numbers to give its mean and the mean's interval.
///
/// The sums have 128 bits: a trillion values of a trillion each still fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Moments {
    count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    pub fn repeated(value: i64, times: u64) -> Moments {
        let mut moments = Moments::default();
        moments.add_many(value, times);
        moments
    }

    pub(super) fn negated(self) -> Moments {
        Moments {
            sum: -self.sum,
            ..self
        }
    }

    pub(super) fn squares(&self) -> u128 {
        self.squares
    }

    #[inline]
    pub fn add(&mut self, value: i64) {
        self.add_many(value, 1);
    }

    #[inline]
    pub fn add_many(&mut self, value: i64, times: u64) {
        self.count += times;
        self.sum += i128::from(value) * i128::from(times);
        self.squares += i128::from(value).pow(2).cast_unsigned() * u128::from(times);
    }

    pub fn merge(&mut self, other: &Moments) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// The mean, or 0 of no values.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The 95% interval of the mean. It takes two values.
    pub fn interval(&self, tail: Option<Tail>) -> Option<Interval> {
        tail::interval(self, tail, ALPHA)
    }

    /// Student's interval.
    pub(super) fn interval_at(&self, alpha: f64) -> Option<Interval> {
        let margin = self.standard_error()? * student_critical(alpha, self.count - 1);
        Some(Interval {
            low: self.mean() - margin,
            high: self.mean() + margin,
        })
    }

    pub(crate) fn is_all_zero(&self) -> bool {
        self.squares == 0
    }

    pub(super) fn standard_error(&self) -> Option<f64> {
        Some((self.variance()? / self.count as f64).sqrt())
    }

    /// The sample variance.
    pub(super) fn variance(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        // Centring on the mean's whole part is exact, so large values lose nothing to cancellation.
        let (count, sum) = (u128::from(self.count), self.sum.unsigned_abs());
        let (whole, rest) = (sum / count, sum % count);
        let centred = (self.squares).saturating_sub(whole.saturating_mul(sum + rest));
        let deviations = centred as f64 - (rest * rest) as f64 / count as f64;
        Some(deviations.max(0.0) / (count - 1) as f64)
    }
}

impl FromIterator<i64> for Moments {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

/// The sums go as text, because TOML and most JSON readers have no 128-bit numbers.
#[derive(Serialize, Deserialize)]
struct Stored {
    count: u64,
    sum: String,
    squares: String,
}

impl From<Moments> for Stored {
    fn from(moments: Moments) -> Stored {
        Stored {
            count: moments.count,
            sum: moments.sum.to_string(),
            squares: moments.squares.to_string(),
        }
    }
}

impl TryFrom<Stored> for Moments {
    type Error = std::num::ParseIntError;

    fn try_from(stored: Stored) -> Result<Moments, Self::Error> {
        Ok(Moments {
            count: stored.count,
            sum: stored.sum.parse()?,
            squares: stored.squares.parse()?,
        })
    }
}
