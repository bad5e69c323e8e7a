//! Distributions of whole numbers, in small panels on the same axes.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, EDGE, Frame, INK, LINE, Legend, NAME_ADVANCE, Pixel};
use crate::findings::{Bars, Histograms, Unit};

const PANEL_HEIGHT: i32 = 190;
const MIN_PANEL_WIDTH: i32 = 320;

impl Histograms {
    pub(crate) fn to_svg(&self, frame: &Frame) -> String {
        let columns = self
            .panels
            .len()
            .min((frame.width / MIN_PANEL_WIDTH) as usize)
            .max(1);
        let rows = self.panels.len().div_ceil(columns).max(1);
        let name_columns = canvas::columns(frame.width / columns as i32, NAME_ADVANCE);
        let names: Vec<Vec<String>> = (self.panels.iter())
            .map(|(name, _)| canvas::fitted(name, name_columns))
            .collect();
        let name_height = LINE * names.iter().map(Vec::len).max().unwrap_or(0) as i32 + 6;
        let stretch = if rows == 1 { 100 } else { 0 };
        let height = rows as i32 * (PANEL_HEIGHT + stretch + name_height);

        let series = || self.panels.iter().flat_map(|(_, series)| series);
        let points = || series().flat_map(|bars| bars.shares.iter().chain(&bars.exact));
        let x_end = points().map(|point| point.0).fold(1.0, f64::max);
        let y_end = points().map(|point| point.1).fold(0.01, f64::max);
        let x = Axis::between(-0.7, x_end + 0.7, Unit::Count);
        let y = Axis::between(0.0, y_end * 1.05, Unit::Percent);
        let exact = series()
            .any(|bars| !bars.exact.is_empty())
            .then_some("exact chance");
        let legend = Legend::of(
            self.series_names.iter().map(String::as_str).chain(exact),
            frame.width,
        );

        frame.svg(&[], height + legend.height, |area| {
            let (grid, below) = area.split_vertically(height);
            let cells = grid.split_evenly((rows, columns));
            for ((cell, (_, series)), name) in cells.iter().zip(&self.panels).zip(&names) {
                canvas::write_name(cell, name, (EDGE, name_height / 2 + 4), HPos::Left)?;
                let plot = cell.margin(name_height, 0, 0, 0);
                let plane = canvas::axes(&plot, (x, &self.x_title), (y, "Share of games"))?;
                draw_bars(&plane, series)?;
            }
            legend.draw(&below, |area, centre, index| {
                self.draw_sign(area, centre, index)
            })
        })
    }

    fn draw_sign(&self, area: &Area, (x, y): Pixel, index: usize) -> Drawn {
        if index == self.series_names.len() {
            return canvas::line(area, (x - 6, y), (x + 6, y), INK.stroke_width(2));
        }
        let corners = [(x - 5, y - 5), (x + 5, y + 5)];
        area.draw(&Rectangle::new(corners, canvas::colour(index).filled()))
    }
}

fn draw_bars(plane: &canvas::Plane, series: &[Bars]) -> Drawn {
    let width = 0.8 / series.len() as f64;
    for (index, bars) in series.iter().enumerate() {
        let left = |value: f64| value - 0.4 + index as f64 * width;
        for &(value, share) in &bars.shares {
            let corners = [(left(value), share), (left(value) + width, 0.0)];
            plane.draw(&Rectangle::new(corners, canvas::colour(index).filled()))?;
        }
        for &(value, share) in &bars.exact {
            let ends = [(left(value), share), (left(value) + width, share)];
            plane.draw(&PathElement::new(ends, INK.stroke_width(2)))?;
        }
    }
    Ok(())
}
