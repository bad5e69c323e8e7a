//! An estimate against a swept number, one line for each series.

use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, Frame, Legend};
use super::{Estimate, Scale};

/// An axis whose values lie this many times apart is logarithmic.
const LOG_SPREAD: f64 = 30.0;

pub(crate) struct Curve {
    pub(crate) name: String,
    /// From left to right.
    pub(crate) points: Vec<(f64, Estimate)>,
}

pub(crate) struct Curves {
    pub(crate) x: Scale,
    pub(crate) y: Scale,
    pub(crate) curves: Vec<Curve>,
}

impl Curves {
    pub(crate) fn to_svg(&self, frame: &Frame) -> String {
        let legend = Legend::of(self.curves.iter().map(|curve| &curve.name), frame.width);
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let note = canvas::interval_note(points.map(|(_, y)| *y));
        let height = frame.plane_height();
        frame.svg(note.as_slice(), height + legend.height, |area| {
            let (plot, below) = area.split_vertically(height);
            self.draw(&plot)?;
            legend.draw(&below, canvas::marker)
        })
    }

    fn draw(&self, area: &Area) -> Drawn {
        let points = || self.curves.iter().flat_map(|curve| &curve.points);
        let xs: Vec<f64> = points().map(|(x, _)| *x).collect();
        let ys: Vec<f64> = points().flat_map(|(_, y)| y.ends()).collect();
        let x = Axis::log_if_spread(&xs, LOG_SPREAD, self.x.unit);
        let y = Axis::log_if_spread(&ys, LOG_SPREAD, self.y.unit);
        let plane = canvas::axes(area, (x, &x.title(&self.x)), (y, &y.title(&self.y)))?;
        let at = |x: f64, y: f64| canvas::pixel(area, &plane, (x, y));
        for (series, curve) in self.curves.iter().enumerate() {
            let colour = canvas::colour(series);
            let path: Vec<_> = curve.points.iter().map(|(x, y)| at(*x, y.value)).collect();
            area.draw(&PathElement::new(path, colour.stroke_width(2)))?;
            for &(x, y) in &curve.points {
                let [low, high] = y.ends().map(|end| at(x, end));
                canvas::whisker(area, low, high, colour)?;
                canvas::marker(area, at(x, y.value), series)?;
            }
        }
        Ok(())
    }
}
