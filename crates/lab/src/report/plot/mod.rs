//! Draws each kind of [`Plot`](crate::findings::Plot) as SVG.

mod axis;
mod canvas;
mod curves;
mod histograms;
mod intervals;
mod scatter;

pub(super) use canvas::Frame;
