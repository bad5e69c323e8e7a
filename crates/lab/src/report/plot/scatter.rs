//! Named points on a logarithmic x axis: strength against time.

use cardlab_core::words::printable;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{self, Area, Drawn, Frame, GREY, LINE, Legend, Pixel};
use crate::findings::{Point, Scatter};

/// A name wider than this, in pixels, is written only in the legend.
const WIDEST_TAG: i32 = 220;

impl Scatter {
    pub(crate) fn to_svg(&self, frame: &Frame) -> String {
        let numbered = |(number, (name, ..)): (usize, &Point)| format!("{number} {name}");
        let names: Vec<String> = (1..).zip(&self.points).map(numbered).collect();
        let ceiling = self.ceiling.iter().map(|(name, _)| name);
        let legend = Legend::of(names.iter().chain(ceiling), frame.width);
        let note = canvas::interval_note(self.points.iter().map(|&(.., y)| y));
        let height = frame.plane_height();
        frame.svg(note.as_slice(), height + legend.height, |area| {
            let (plot, below) = area.split_vertically(height);
            self.draw(&plot, &names)?;
            legend.draw(&below, |area, (x, y), index| match index < names.len() {
                true => canvas::marker(area, (x, y), index),
                false => dashes(area, (x - 9, y), (x + 8, y)),
            })
        })
    }

    fn draw(&self, area: &Area, names: &[String]) -> Drawn {
        let xs: Vec<f64> = self.points.iter().map(|&(_, x, _)| x).collect();
        let ys = self.points.iter().flat_map(|(.., y)| y.ends());
        let level = self.ceiling.as_ref().map(|(_, level)| *level);
        let x = Axis::log_if_spread(&xs, 1.0, self.x.unit);
        let y = Axis::linear(ys.chain(level), self.y.unit);
        let plane = canvas::axes(area, (x, &x.title(&self.x)), (y, &self.y.title))?;
        let at = |x: f64, y: f64| canvas::pixel(area, &plane, (x, y));
        let mut space = FreeSpace {
            whole: [at(f64::MIN, f64::MAX), at(f64::MAX, f64::MIN)],
            taken: Vec::new(),
        };

        if let Some(level) = level {
            let (left, right) = (at(f64::MIN, level), at(f64::MAX, level));
            dashes(area, left, right)?;
            space.taken.push([left, right]);
        }
        for (series, &(_, x, y)) in self.points.iter().enumerate() {
            let [low, high] = y.ends().map(|end| at(x, end));
            canvas::whisker(area, low, high, canvas::colour(series))?;
            canvas::marker(area, at(x, y.value), series)?;
            (space.taken).push([(low.0 - 5, high.1 - 5), (low.0 + 5, low.1 + 5)]);
        }
        for (number, (&(_, x, y), name)) in (1..).zip(self.points.iter().zip(names)) {
            let placed = [printable(name), format!("{number}")]
                .into_iter()
                .find_map(|tag| {
                    let tag = [tag];
                    let width =
                        Some(canvas::name_width(&tag)).filter(|&width| width <= WIDEST_TAG)?;
                    Some((space.take_beside(at(x, y.value), width)?, tag))
                });
            if let Some((start, tag)) = placed {
                canvas::write_name(area, &tag, start, HPos::Left)?;
            }
        }
        Ok(())
    }
}

fn dashes(area: &Area, from: Pixel, to: Pixel) -> Drawn {
    area.draw(&DashedPathElement::new(
        [from, to],
        6,
        4,
        GREY.stroke_width(2),
    ))
}

/// Boxes by their top left and bottom right corners.
struct FreeSpace {
    whole: [Pixel; 2],
    taken: Vec<[Pixel; 2]>,
}

impl FreeSpace {
    /// The middle of the left edge of a free line of `width` next to a point, if there is one.
    fn take_beside(&mut self, (x, y): Pixel, width: i32) -> Option<Pixel> {
        let box_at = |(x, y): Pixel| [(x, y - LINE / 2), (x + width, y + LINE / 2)];
        let is_before = |a: Pixel, b: Pixel| a.0 <= b.0 && a.1 <= b.1;
        let is_free = |[start, end]: [Pixel; 2]| {
            let overlaps =
                |other: &[Pixel; 2]| is_before(start, other[1]) && is_before(other[0], end);
            is_before(self.whole[0], start)
                && is_before(end, self.whole[1])
                && !self.taken.iter().any(overlaps)
        };
        let start = ([y, y - 9, y + 9].into_iter())
            .flat_map(|y| [(x + 9, y), (x - 9 - width, y)])
            .find(|&start| is_free(box_at(start)))?;
        self.taken.push(box_at(start));
        Some(start)
    }
}
