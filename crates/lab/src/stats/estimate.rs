//! A value with its confidence interval.

use std::fmt;

use crate::findings::{Cell, Unit};

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Interval {
    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub(crate) fn divided_by(self, divisor: u64) -> Interval {
        let divisor = divisor.max(1) as f64;
        Interval {
            low: self.low / divisor,
            high: self.high / divisor,
        }
    }
}

/// A rate, a mean or a difference. It prints as `0.0170 [0.0167, 0.0172]`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// `None` for the mean of a single deal.
    pub interval: Option<Interval>,
}

impl Estimate {
    #[doc(hidden)]
    pub fn new(value: f64, interval: Option<Interval>) -> Estimate {
        Estimate { value, interval }
    }

    /// The interval's ends, or the value twice.
    pub(crate) fn ends(self) -> [f64; 2] {
        (self.interval).map_or([self.value; 2], |interval| [interval.low, interval.high])
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Unit::Plain.texts(&[Cell::Estimate(*self)])[0])
    }
}
