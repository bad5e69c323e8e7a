//! An estimate against a swept number, one line for each series.

use plotters::prelude::*;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, Frame, Legend};
use crate::findings::Curves;

/// An axis whose values lie this many times apart is logarithmic.
const LOG_SPREAD: f64 = 30.0;

impl Curves {
    pub(crate) fn to_svg(&self, frame: &Frame) -> String {
        let legend = Legend::of(self.curves.iter().map(|curve| &curve[0].0), frame.width);
        let points = self.curves.iter().flatten();
        let note = canvas::interval_note(points.map(|(.., y)| *y));
        let height = frame.plane_height();
        frame.svg(note.as_slice(), height + legend.height, |area| {
            let (plot, below) = area.split_vertically(height);
            self.draw(&plot)?;
            legend.draw(&below, canvas::marker)
        })
    }

    fn draw(&self, area: &Area) -> Drawn {
        let points = || self.curves.iter().flatten();
        let xs: Vec<f64> = points().map(|(_, x, _)| *x).collect();
        let ys: Vec<f64> = points().flat_map(|(.., y)| y.ends()).collect();
        let x = Axis::log_if_spread(&xs, LOG_SPREAD, self.x.unit);
        let y = Axis::log_if_spread(&ys, LOG_SPREAD, self.y.unit);
        let plane = canvas::axes(area, (x, &x.title(&self.x)), (y, &y.title(&self.y)))?;
        let at = |x: f64, y: f64| canvas::pixel(area, &plane, (x, y));
        for (series, curve) in self.curves.iter().enumerate() {
            let colour = canvas::colour(series);
            let path: Vec<_> = curve.iter().map(|(_, x, y)| at(*x, y.value)).collect();
            area.draw(&PathElement::new(path, colour.stroke_width(2)))?;
            for &(_, x, y) in curve {
                let [low, high] = y.ends().map(|end| at(x, end));
                canvas::whisker(area, low, high, colour)?;
                canvas::marker(area, at(x, y.value), series)?;
            }
        }
        Ok(())
    }
}
