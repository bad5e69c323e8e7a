//! What all plots share: the page, type, colours, axes and markers.

use cardlab_core::words::{printable, wrap};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use unicode_width::UnicodeWidthStr;

use super::axis::Axis;
use crate::findings::Caption;
use crate::stats::Estimate;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Plane<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<Axis, Axis>>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Pixel = (i32, i32);

pub(super) const EDGE: i32 = 12;
pub(super) const LINE: i32 = 15;
/// Names are set in a fixed-width face, since an SVG writer cannot measure any other.
pub(super) const NAME_ADVANCE: f64 = 7.3;
pub(super) const INK: RGBColor = RGBColor(34, 34, 34);
pub(super) const GREY: RGBColor = RGBColor(110, 110, 110);
pub(super) const GRID: RGBColor = RGBColor(228, 228, 228);

const TITLE_LINE: i32 = 19;
/// Generous widths of a letter, since the reader's sans-serif face may be a wide one.
const TITLE_ADVANCE: f64 = 9.2;
const PROSE_ADVANCE: f64 = 6.8;
/// The pixels that each tick's label gets, along and up an axis.
pub(super) const TICK_WIDTH: usize = 52;
const TICK_HEIGHT: usize = 30;
const MAX_NAME_LINES: usize = 3;
/// plotters divides every font size by this.
const FONT_SCALE: f64 = 1.24;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, less their pale yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub(super) fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

/// What a plot is drawn in: its width in pixels, and the words above it.
pub(crate) struct Frame<'a> {
    pub(crate) caption: &'a Caption,
    pub(crate) width: i32,
}

impl Frame<'_> {
    /// An SVG document with the titles, and under them an area `height` pixels high for `draw`.
    /// `notes` are sentences that explain the marks.
    pub(super) fn svg(
        &self,
        notes: &[&str],
        height: i32,
        draw: impl FnOnce(&Area) -> Drawn,
    ) -> String {
        let title = fitted(&self.caption.title, columns(self.width, TITLE_ADVANCE));
        let subtitle = format!("{}. {}", printable(&self.caption.subtitle), notes.join(" "));
        let subtitle = wrap(&subtitle, columns(self.width, PROSE_ADVANCE));
        let top = EDGE + TITLE_LINE * (title.len() + subtitle.len()) as i32;
        let mut svg = String::new();
        let size = (self.width as u32, (top + height) as u32);
        let paint = |page: Area| {
            page.fill(&WHITE)?;
            let bold = type_face("sans-serif", 15.0, FontStyle::Bold, HPos::Left);
            let plain = prose_style(HPos::Left);
            let lines = (title.iter().map(|line| (line, &bold)))
                .chain(subtitle.iter().map(|line| (line, &plain)));
            for (row, (line, style)) in (0..).zip(lines) {
                page.draw_text(line, style, (EDGE, EDGE + 6 + row * TITLE_LINE))?;
            }
            draw(&page.margin(top, 0, 0, 0))?;
            page.present()
        };
        paint(SVGBackend::with_string(&mut svg, size).into_drawing_area())
            .expect("drawing into a string cannot fail");
        svg
    }

    /// The height of a plot with two axes.
    pub(super) fn plane_height(&self) -> i32 {
        (self.width / 2).max(300)
    }
}

/// The letters that fit between the edges of `width` pixels.
pub(super) fn columns(width: i32, advance: f64) -> usize {
    (f64::from(width - 2 * EDGE) / advance) as usize
}

/// Says what the whiskers are, if there are any.
pub(super) fn interval_note(mut estimates: impl Iterator<Item = Estimate>) -> Option<&'static str> {
    (estimates.any(|estimate| estimate.interval.is_some())).then_some("Bars are 95% intervals.")
}

fn type_face(
    family: &'static str,
    size: f64,
    style: FontStyle,
    anchor: HPos,
) -> TextStyle<'static> {
    let font = FontDesc::new(family.into(), size * FONT_SCALE, style);
    font.color(&INK).pos(Pos::new(anchor, VPos::Center))
}

pub(super) fn prose_style(anchor: HPos) -> TextStyle<'static> {
    type_face("sans-serif", 12.5, FontStyle::Normal, anchor)
}

/// A user's text as at most three lines of `columns`. A longer one loses its middle.
pub(super) fn fitted(text: &str, columns: usize) -> Vec<String> {
    let mut lines = wrap(&printable(text), columns - 1);
    if lines.len() > MAX_NAME_LINES {
        lines.drain(MAX_NAME_LINES - 1..lines.len() - 1);
        lines[MAX_NAME_LINES - 2].push('…');
    }
    lines
}

pub(super) fn name_width(lines: &[String]) -> i32 {
    let columns = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    (columns as f64 * NAME_ADVANCE).ceil() as i32
}

/// Writes lines in the names' face, centred vertically on `y`.
pub(super) fn write_name(area: &Area, lines: &[String], (x, y): Pixel, anchor: HPos) -> Drawn {
    let style = type_face("monospace", 12.0, FontStyle::Normal, anchor);
    let top = y - LINE * (lines.len() as i32 - 1) / 2;
    for (row, line) in (0..).zip(lines) {
        area.draw_text(line, &style, (x, top + row * LINE))?;
    }
    Ok(())
}

/// Draws a grid with its labels over all of `area`, and returns the plane inside them.
pub(super) fn axes<'a>(
    area: &Area<'a>,
    (x, x_title): (Axis, &str),
    (y, y_title): (Axis, &str),
) -> Drawn<Plane<'a>> {
    let mut chart = ChartBuilder::on(area)
        .margin_top(8)
        .margin_left(EDGE / 2)
        .margin_right(2 * EDGE)
        .margin_bottom(8)
        .x_label_area_size(42)
        .y_label_area_size(68)
        .build_cartesian_2d(x, y)?;
    let (width, height) = chart.plotting_area().dim_in_pixel();
    (chart.configure_mesh())
        .x_labels(width as usize / TICK_WIDTH)
        .y_labels(height as usize / TICK_HEIGHT)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GREY)
        .label_style(prose_style(HPos::Center))
        .x_desc(printable(x_title))
        .y_desc(printable(y_title))
        .draw()?;
    Ok(chart.plotting_area().clone())
}

/// Where a point of `plane` lies in `area`.
pub(super) fn pixel(area: &Area, plane: &Plane, point: (f64, f64)) -> Pixel {
    let ((x, y), (left, top)) = (plane.map_coordinate(&point), area.get_base_pixel());
    (x - left, y - top)
}

pub(super) fn line(area: &Area, from: Pixel, to: Pixel, style: impl Into<ShapeStyle>) -> Drawn {
    area.draw(&PathElement::new([from, to], style))
}

/// A horizontal or vertical line with a cap at each end.
pub(super) fn whisker(area: &Area, from: Pixel, to: Pixel, colour: RGBColor) -> Drawn {
    let (across, down) = if from.0 == to.0 { (4, 0) } else { (0, 4) };
    if from == to {
        return Ok(());
    }
    for (x, y) in [from, to] {
        line(area, (x - across, y - down), (x + across, y + down), colour)?;
    }
    line(area, from, to, colour.stroke_width(2))
}

/// A series' marker. Shapes repeat after 4 series and colours after 7, so 28 look different.
pub(super) fn marker(area: &Area, (x, y): Pixel, series: usize) -> Drawn {
    let style = colour(series).filled();
    let corners: &[Pixel] = match series % 4 {
        0 => return area.draw(&Circle::new((x, y), 4, style)),
        1 => &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
        2 => &[(0, -5), (5, 4), (-5, 4)],
        _ => &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    };
    let corners = corners.iter().map(|(across, down)| (x + across, y + down));
    area.draw(&Polygon::new(corners.collect::<Vec<_>>(), style))
}

/// Names under a plot, side by side as far as they fit, each with room for a sign before it.
pub(super) struct Legend {
    entries: Vec<(Pixel, Vec<String>)>,
    pub(super) height: i32,
}

impl Legend {
    pub(super) fn of(names: impl IntoIterator<Item = impl AsRef<str>>, full_width: i32) -> Legend {
        const SIGN: i32 = 18;
        let columns = columns(full_width - SIGN, NAME_ADVANCE);
        let (mut entries, mut x, mut top, mut bottom) = (Vec::new(), EDGE, 0, 0);
        for name in names {
            let lines = fitted(name.as_ref(), columns);
            let (width, height) = (SIGN + name_width(&lines), LINE * lines.len() as i32 + 4);
            if x + width > full_width - EDGE {
                (x, top) = (EDGE, bottom);
            }
            entries.push(((x + SIGN, top + height / 2), lines));
            x += width + 2 * EDGE;
            bottom = bottom.max(top + height);
        }
        let height = bottom + EDGE / 2;
        Legend { entries, height }
    }

    /// `sign` draws an entry's sign, given its centre and the entry's index.
    pub(super) fn draw(&self, area: &Area, sign: impl Fn(&Area, Pixel, usize) -> Drawn) -> Drawn {
        for (index, &((x, y), ref lines)) in self.entries.iter().enumerate() {
            sign(area, (x - 11, y), index)?;
            write_name(area, lines, (x, y), HPos::Left)?;
        }
        Ok(())
    }
}
