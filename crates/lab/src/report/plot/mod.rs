//! SVG plots of plain numbers. They know no game and no file.

mod axis;
mod canvas;
mod curves;
mod histograms;
mod intervals;
mod scatter;

pub use axis::{Scale, Unit};
pub(crate) use canvas::Frame;
pub(crate) use curves::{Curve, Curves};
pub use histograms::{Bars, Histograms, Panel};
pub(crate) use intervals::{IntervalRow, Intervals};
pub(crate) use scatter::{Point, Scatter};

pub use crate::stats::Estimate;
