//! The parts of a report that are the same for every game.

use std::collections::BTreeMap;

use cardlab_core::words::roughly;

use super::page::Page;
use super::plot::{Curve, Curves, Estimate, IntervalRow, Intervals, Point, Scale, Scatter, Unit};
use crate::stats::{PairRow, format};

/// All pairs of twelve entrants.
pub const MAX_ROWS: usize = 66;
pub const MAX_PANELS: usize = 12;
/// As many as there are different markers.
const MAX_SERIES: usize = 28;

/// An entrant as the plots need it.
#[derive(Clone)]
pub struct Contender {
    pub(crate) name: String,
    pub(crate) score: Estimate,
    /// Per game.
    pub(crate) seconds: f64,
}

/// Names a plot: the stem of its file, and its title.
pub(crate) type Caption<'a> = (&'a str, &'a str);

pub fn intervals(
    page: &mut Page,
    (file, title): Caption,
    scale: Scale,
    reference: Option<f64>,
    rows: impl IntoIterator<Item = (String, Estimate)>,
) {
    let row = |(name, estimate)| IntervalRow {
        names: vec![name],
        estimate,
        is_doubtful: false,
    };
    let rows = page.at_most(MAX_ROWS, "entrants", rows.into_iter().map(row).collect());
    let plot = Intervals {
        scale,
        rows,
        reference,
    };
    page.plot(file, title, |frame| plot.to_svg(frame));
}

/// `rules draw3`, or `rules as labelled` if a plot's rows or lines differ in that option.
pub fn condition(option: &str, values: &[impl AsRef<str>]) -> String {
    match values {
        [first, rest @ ..] if rest.iter().all(|value| value.as_ref() == first.as_ref()) => {
            format!("{option} {}", first.as_ref())
        }
        _ => format!("{option} as labelled"),
    }
}

pub(crate) fn scores(contenders: &[Contender]) -> impl Iterator<Item = (String, Estimate)> {
    (contenders.iter()).map(|contender| (contender.name.clone(), contender.score))
}

pub(crate) fn against_time(
    page: &mut Page,
    (file, title): Caption,
    y: Scale,
    contenders: &[Contender],
    ceiling: Option<(String, f64)>,
) {
    let timed = contenders.iter().filter(|one| one.seconds > 0.0);
    let points = timed.map(|one| Point {
        name: one.name.clone(),
        x: one.seconds,
        y: one.score,
    });
    let points = page.at_most(MAX_SERIES, "entrants", points.collect());
    if !points.is_empty() {
        let x = Scale::new("Time per game", Unit::Seconds);
        let plot = Scatter {
            x,
            y,
            points,
            ceiling,
        };
        page.plot(file, title, |frame| plot.to_svg(frame));
    }
}

pub(crate) const ABOUT_DIFFERENCES: &str = "Both sides of a pair played the same deals, so their \
    difference is known more closely than their own intervals suggest. A pair is told apart if \
    it differs at 95% confidence, after Holm's correction for the number of pairs.";

/// A plot and a table of one metric's pairs. `names` is indexed as the pairs are.
pub fn differences(
    page: &mut Page,
    (file, title): Caption,
    scale: Scale,
    pairs: Vec<&PairRow>,
    names: &[String],
) {
    let pairs = page.at_most(MAX_ROWS, "pairs", pairs);
    let Some(first) = pairs.first() else {
        return;
    };
    let shares_b = pairs.len() > 1
        && pairs
            .iter()
            .all(|row| row.comparison.b == first.comparison.b);
    let estimates: Vec<Estimate> = pairs
        .iter()
        .map(|row| row.comparison.paired.into())
        .collect();
    let (mut rows, mut table) = (Vec::new(), Vec::new());
    for ((row, &estimate), figure) in pairs
        .iter()
        .zip(&estimates)
        .zip(scale.unit.estimates(&estimates))
    {
        let (a, b) = (&names[row.comparison.a], &names[row.comparison.b]);
        let minus_b = (!shares_b).then(|| format!("minus {b}"));
        rows.push(IntervalRow {
            names: std::iter::once(a.clone()).chain(minus_b).collect(),
            estimate,
            is_doubtful: !row.is_told_apart(),
        });
        let [p_value, adjusted] = [row.p_value, row.p_adjusted].map(format::p_value);
        table.push(vec![
            a.clone(),
            b.clone(),
            figure,
            p_value,
            adjusted,
            verdict(row),
        ]);
    }
    let title = match shares_b {
        true => format!("{title}: each minus {}", names[first.comparison.b]),
        false => title.to_owned(),
    };
    let reference = Some(0.0);
    let plot = Intervals {
        scale,
        rows,
        reference,
    };
    page.plot(file, &title, |frame| plot.to_svg(frame));
    let headings = ["A", "B", "A minus B", "p", "p after Holm", "Told apart?"];
    page.table("The tests", &headings, 2, &table);
}

fn verdict(row: &PairRow) -> String {
    match row.deals_needed {
        _ if row.is_told_apart() => "yes".to_owned(),
        Some(deals) => format!("no; needs about {} deals", roughly(deals)),
        None if row.comparison.paired.is_identical() => "no; the same on every deal".to_owned(),
        None => "no; exactly level".to_owned(),
    }
}

/// Plots `points`, each with its series' name. Series come in the order first seen.
pub fn curves(
    page: &mut Page,
    (file, title): Caption,
    (x, y): (Scale, Scale),
    points: impl IntoIterator<Item = (String, f64, Estimate)>,
) {
    let (mut curves, mut places) = (Vec::new(), BTreeMap::new());
    for (name, x, y) in points {
        let place = *places.entry(name.clone()).or_insert_with(|| {
            curves.push(Curve {
                name,
                points: Vec::new(),
            });
            curves.len() - 1
        });
        curves[place].points.push((x, y));
    }
    for curve in &mut curves {
        curve.points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    let curves = page.at_most(MAX_SERIES, "lines", curves);
    let plot = Curves { x, y, curves };
    page.plot(file, title, |frame| plot.to_svg(frame));
}
