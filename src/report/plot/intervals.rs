//! One estimate a row, with its interval: rankings, differences and ceilings.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, EDGE, GREY, GRID, LINE, WIDTH};
use super::{Estimate, Scale, Unit};

const NAME_COLUMNS: usize = 44;
const ROW_PADDING: i32 = 11;
const AXIS_HEIGHT: i32 = 54;

pub(crate) struct IntervalRow {
    /// Each name starts a line.
    pub(crate) names: Vec<String>,
    pub(crate) estimate: Estimate,
    /// Drawn hollow and grey.
    pub(crate) is_doubtful: bool,
}

pub(crate) struct Intervals {
    pub(crate) scale: Scale,
    pub(crate) rows: Vec<IntervalRow>,
    /// A value to mark with a line, such as no difference.
    pub(crate) reference: Option<f64>,
}

impl Intervals {
    pub(crate) fn to_svg(&self, title: &str) -> String {
        let names: Vec<Vec<String>> = (self.rows.iter())
            .map(|row| {
                row.names
                    .iter()
                    .flat_map(|name| canvas::fitted(name, NAME_COLUMNS))
            })
            .map(Iterator::collect)
            .collect();
        let height = names.iter().map(|lines| row_height(lines)).sum::<i32>() + AXIS_HEIGHT;
        canvas::figure(title, height + 8, |area| self.draw(area, &names))
    }

    fn draw(&self, area: &Area, names: &[Vec<String>]) -> Drawn {
        let estimates: Vec<Estimate> = self.rows.iter().map(|row| row.estimate).collect();
        let figures = self.scale.unit.estimates(&estimates);
        let left = EDGE + canvas::name_width(&names.concat());
        let right = EDGE + canvas::name_width(&figures).min(WIDTH / 3);

        let ends = estimates.iter().flat_map(|estimate| estimate.ends());
        let x = Axis::linear(ends.chain(self.reference), self.scale.unit);
        let inside = area.margin(4, 8, left + EDGE, right + EDGE);
        let mut chart = ChartBuilder::on(&inside)
            .x_label_area_size(AXIS_HEIGHT - 8)
            .build_cartesian_2d(x, Axis::between(0.0, 1.0, Unit::Plain))?;
        (chart.configure_mesh())
            .x_labels(inside.dim_in_pixel().0 as usize / 56)
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GREY)
            .label_style(canvas::prose_style(HPos::Center))
            .x_desc(&self.scale.title)
            .draw()?;
        let at =
            |value: f64, height: f64| canvas::pixel(area, chart.plotting_area(), (value, height));
        if let Some(value) = self.reference {
            canvas::line(area, at(value, 0.0), at(value, 1.0), GREY)?;
        }

        let mut top = 6;
        for ((row, lines), figure) in self.rows.iter().zip(names).zip(figures) {
            let y = top + row_height(lines) / 2;
            top += row_height(lines);
            canvas::write_name(area, lines, (EDGE, y), HPos::Left)?;
            canvas::write_name(area, &[figure], (WIDTH - EDGE, y), HPos::Right)?;
            canvas::line(area, (EDGE, top), (WIDTH - EDGE, top), GRID.mix(0.6))?;
            let colour = if row.is_doubtful {
                GREY
            } else {
                canvas::colour(0)
            };
            let [low, high] = row.estimate.ends().map(|end| (at(end, 0.0).0, y));
            let centre = (at(row.estimate.value, 0.0).0, y);
            canvas::whisker(area, low, high, colour)?;
            area.draw(&Circle::new(centre, 4, colour.filled()))?;
            if row.is_doubtful {
                area.draw(&Circle::new(centre, 3, WHITE.filled()))?;
            }
        }
        Ok(())
    }
}

fn row_height(lines: &[String]) -> i32 {
    LINE * lines.len() as i32 + ROW_PADDING
}
