//! One axis type for every plot: linear or logarithmic, with labels in its unit.

use std::ops::Range;

use cardlab_core::words::duration;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use crate::findings::{Scale, Unit};

const MAX_TICKS: usize = 9;
/// The share of an axis left free at each end.
const MARGIN: f64 = 0.05;

impl Unit {
    /// A tick's label, without the noise of floating point.
    fn tick(self, value: f64) -> String {
        let digits = format!("{:.9}", value * self.factor() + 1e-12);
        let number = digits.trim_end_matches('0').trim_end_matches('.');
        match self {
            Unit::Seconds => duration(value),
            Unit::Percent => format!("{number}%"),
            // `20k` and `1.5M`, where the digits would run into the axis's title.
            Unit::Plain | Unit::Count if value.abs() >= 1e4 && value % 1e3 == 0.0 => {
                let (size, unit) = if value.abs() < 1e6 {
                    (1e3, 'k')
                } else {
                    (1e6, 'M')
                };
                format!("{}{unit}", value / size)
            }
            _ => number.to_owned(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
    unit: Unit,
}

impl Axis {
    /// A linear axis from exactly `low` to `high`.
    pub(super) fn between(low: f64, high: f64, unit: Unit) -> Axis {
        Axis {
            low,
            high,
            is_log: false,
            unit,
        }
    }

    /// A linear axis with room around all the values.
    pub(super) fn linear(values: impl IntoIterator<Item = f64>, unit: Unit) -> Axis {
        let (low, high) = extent(values);
        // plotters never finds ticks for an axis of no length.
        let margin = if high - low > 1e-9 * high.abs().max(1.0) {
            (high - low) * MARGIN
        } else {
            (high.abs() * MARGIN).max(0.5 / unit.factor())
        };
        Axis::between(low - margin, high + margin, unit)
    }

    /// A logarithmic axis if the values are positive and `ratio` times apart or more.
    pub(super) fn log_if_spread(values: &[f64], ratio: f64, unit: Unit) -> Axis {
        let (low, high) = extent(values.iter().copied());
        if low <= 0.0 || high < low * ratio {
            return Axis::linear(values.iter().copied(), unit);
        }
        let margin = (high / low).powf(MARGIN).max(1.5_f64.min(4.0 * low / high));
        Axis {
            low: low / margin,
            high: high * margin,
            is_log: true,
            unit,
        }
    }

    pub(super) fn title(&self, scale: &Scale) -> String {
        let note = if self.is_log { " (log scale)" } else { "" };
        format!("{}{note}", scale.title)
    }

    fn log_ticks(&self, most: usize) -> Vec<f64> {
        let decades = self.low.log10().floor() as i32..=self.high.log10().ceil() as i32;
        let ticks_at = |multiples: &[f64]| -> Vec<f64> {
            (decades.clone())
                .flat_map(|decade| multiples.iter().map(move |by| by * 10_f64.powi(decade)))
                .filter(|tick| self.range().contains(tick))
                .collect()
        };
        let fine = ticks_at(&[1.0, 2.0, 5.0]);
        if fine.len() <= most {
            return fine;
        }
        let coarse = ticks_at(&[1.0]);
        let coarse = if coarse.len() < 2 { fine } else { coarse };
        let stride = coarse.len().div_ceil(most).max(1);
        coarse.into_iter().step_by(stride).collect()
    }
}

/// The least and the greatest value, or zeros.
fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    (values.into_iter().map(|value| (value, value)))
        .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
        .unwrap_or_default()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        let warp = |value: f64| if self.is_log { value.ln() } else { value };
        let line = RangedCoordf64::from(warp(self.low)..warp(self.high));
        line.map(&warp(value.max(self.low).min(self.high)), pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let most = hint.max_num_points().min(MAX_TICKS);
        if most == 0 {
            return Vec::new();
        }
        let mut ticks = if self.is_log {
            self.log_ticks(most)
        } else {
            Vec::new()
        };
        // A short logarithmic axis holds too few of its own ticks to show the scale.
        if ticks.len() < 2 {
            ticks = RangedCoordf64::from(self.range()).key_points(most);
            ticks.retain(|tick| self.unit != Unit::Count || (tick - tick.round()).abs() < 1e-6);
        }
        ticks
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.unit.tick(*value)
    }
}
