//! One estimate a row, with its interval: rankings, differences and ceilings.

use std::slice::from_ref;

use cardlab_core::words::printable;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, EDGE, Frame, GREY, GRID, LINE, TICK_WIDTH};
use crate::findings::{Cell, Intervals, Unit};

const NAME_COLUMNS: usize = 44;
const ROW_PADDING: i32 = 11;
const AXIS_HEIGHT: i32 = 54;
/// With less room than this between the names and the figures, each interval goes under its name.
const MIN_AXIS_WIDTH: i32 = 260;
const MARK_HEIGHT: i32 = 12;
const ABOUT_DOUBTFUL: &str = "Hollow marks are pairs not told apart after Holm's correction.";

/// Where the words and the axis go.
struct Layout {
    /// For each row, the lines at its left, and the figure at its right.
    rows: Vec<(Vec<String>, String)>,
    /// Whether the intervals lie under the words, and not between them.
    is_stacked: bool,
    /// The space at each side of the axis.
    margins: (i32, i32),
}

impl Layout {
    fn of(plot: &Intervals, width: i32) -> Layout {
        let estimates = Vec::from_iter(
            plot.rows
                .iter()
                .map(|&(_, estimate)| Cell::Estimate(estimate)),
        );
        let figures = plot.scale.unit.texts(&estimates);
        let fitted = |name: &String| canvas::fitted(name, NAME_COLUMNS);
        let names = plot.rows.iter().map(|(names, _)| names.iter());
        let mut names = Vec::from_iter(names.map(|lines| Vec::from_iter(lines.flat_map(fitted))));
        let left = 2 * EDGE + canvas::name_width(&names.concat());
        let right = 2 * EDGE + canvas::name_width(&figures);
        let is_stacked = width - left - right < MIN_AXIS_WIDTH;
        for lines in names.iter_mut().filter(|_| is_stacked) {
            // The figure ends the last line, or gets a line of its own.
            if EDGE + canvas::name_width(&lines[lines.len() - 1..]) + right > width {
                lines.push(String::new());
            }
        }
        Layout {
            rows: names.into_iter().zip(figures).collect(),
            is_stacked,
            margins: if is_stacked {
                (2 * EDGE, 2 * EDGE)
            } else {
                (left, right)
            },
        }
    }

    fn row_height(&self, lines: &[String]) -> i32 {
        let mark = if self.is_stacked { MARK_HEIGHT } else { 0 };
        LINE * lines.len() as i32 + mark + ROW_PADDING
    }
}

impl Intervals {
    pub(crate) fn to_svg(&self, frame: &Frame) -> String {
        let layout = Layout::of(self, frame.width);
        let heights = layout
            .rows
            .iter()
            .map(|(lines, _)| layout.row_height(lines));
        let height = heights.sum::<i32>() + AXIS_HEIGHT + 8;
        let notes = [
            canvas::interval_note(self.rows.iter().map(|&(_, estimate)| estimate)),
            (!self.doubtful.is_empty()).then_some(ABOUT_DOUBTFUL),
        ];
        let notes: Vec<&str> = notes.into_iter().flatten().collect();
        frame.svg(&notes, height, |area| self.draw(area, &layout))
    }

    fn draw(&self, area: &Area, layout: &Layout) -> Drawn {
        let ends = self.rows.iter().flat_map(|(_, estimate)| estimate.ends());
        let x = Axis::linear(ends.chain(self.reference), self.scale.unit);
        let inside = area.margin(4, 8, layout.margins.0, layout.margins.1);
        let mut chart = ChartBuilder::on(&inside)
            .x_label_area_size(AXIS_HEIGHT - 8)
            .build_cartesian_2d(x, Axis::between(0.0, 1.0, Unit::Plain))?;
        (chart.configure_mesh())
            .x_labels(inside.dim_in_pixel().0 as usize / TICK_WIDTH)
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GREY)
            .label_style(canvas::prose_style(HPos::Center))
            .x_desc(printable(&self.scale.title))
            .draw()?;
        let at =
            |value: f64, height: f64| canvas::pixel(area, chart.plotting_area(), (value, height));
        if let Some(value) = self.reference {
            canvas::line(area, at(value, 0.0), at(value, 1.0), GREY)?;
        }

        let (mut top, right) = (6, area.dim_in_pixel().0 as i32 - EDGE);
        for (row, (lines, figure)) in layout.rows.iter().enumerate() {
            let (estimate, is_doubtful) = (self.rows[row].1, self.doubtful.contains(&row));
            let words_end = top + ROW_PADDING / 2 + LINE * lines.len() as i32;
            let middle = words_end - LINE * lines.len() as i32 / 2;
            let (mut figure_y, mut y) = (middle, middle);
            if layout.is_stacked {
                (figure_y, y) = (words_end - LINE / 2, words_end + 2 + MARK_HEIGHT / 2);
                // No grid line runs through the words.
                area.draw(&Rectangle::new(
                    [(0, top - 2), (right, words_end)],
                    WHITE.filled(),
                ))?;
            }
            canvas::write_name(area, lines, (EDGE, middle), HPos::Left)?;
            canvas::write_name(area, from_ref(figure), (right, figure_y), HPos::Right)?;
            canvas::line(area, (EDGE, top), (right, top), GRID)?;
            top += layout.row_height(lines);
            let colour = if is_doubtful { GREY } else { canvas::colour(0) };
            let [low, high] = estimate.ends().map(|end| (at(end, 0.0).0, y));
            let centre = (at(estimate.value, 0.0).0, y);
            canvas::whisker(area, low, high, colour)?;
            area.draw(&Circle::new(centre, 4, colour.filled()))?;
            if is_doubtful {
                area.draw(&Circle::new(centre, 3, WHITE.filled()))?;
            }
        }
        Ok(())
    }
}
