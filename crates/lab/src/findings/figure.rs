//! The data of figures. Only `report` draws them.

use std::collections::HashMap;

use super::Unit;
use crate::stats::Estimate;

pub struct Caption {
    /// The name of its SVG file, without the extension.
    pub file: String,
    pub title: String,
    /// Its deals and the game's options.
    pub subtitle: String,
}

/// An axis's title and unit.
#[derive(Clone, Debug)]
pub struct Scale {
    pub title: String,
    pub unit: Unit,
}

impl Scale {
    pub fn new(title: impl Into<String>, unit: Unit) -> Scale {
        let title = title.into();
        Scale { title, unit }
    }
}

pub enum Plot {
    Intervals(Intervals),
    Curves(Curves),
    Scatter(Scatter),
    Histograms(Histograms),
}

/// One estimate a row, with its interval.
pub struct Intervals {
    pub scale: Scale,
    /// Each row's name, as one line or several, and its estimate.
    pub rows: Vec<(Vec<String>, Estimate)>,
    /// The rows to draw hollow, by index: pairs that are not told apart.
    pub doubtful: Vec<usize>,
    /// A value to mark with a line, such as no difference.
    pub reference: Option<f64>,
}

/// Estimates against a number, with a line for each series.
pub struct Curves {
    pub x: Scale,
    pub y: Scale,
    /// The points of each series, from left to right.
    pub curves: Vec<Vec<Point>>,
}

/// Named points on a logarithmic x axis. They are numbered in their order.
pub struct Scatter {
    pub x: Scale,
    pub y: Scale,
    pub points: Vec<Point>,
    /// A named level, drawn as a dashed line.
    pub ceiling: Option<(String, f64)>,
}

/// The name of a point or of its series, its x and its y.
pub type Point = (String, f64, Estimate);

/// Distributions of whole numbers, in small panels on the same axes.
pub struct Histograms {
    pub x_title: String,
    /// Empty if each panel has one series.
    pub series_names: Vec<String>,
    pub panels: Vec<Panel>,
}

/// A panel's name and its series.
pub type Panel = (String, Vec<Bars>);

/// One series of a panel.
pub struct Bars {
    /// Each value that occurred, and its share of the games.
    pub shares: Vec<(f64, f64)>,
    /// Each value and its exact chance, if that is known.
    pub exact: Vec<(f64, f64)>,
}

impl Bars {
    /// From each value and how often it occurred, and the exact chances of the values from 0 up.
    pub fn new(mut counts: Vec<(u64, u64)>, exact: Vec<f64>) -> Bars {
        counts.retain(|&(_, count)| count > 0);
        let total: f64 = counts.iter().map(|&(_, count)| count as f64).sum();
        let share = |(value, count)| (value as f64, count as f64 / total);
        Bars {
            shares: counts.into_iter().map(share).collect(),
            exact: (0..).map(f64::from).zip(exact).collect(),
        }
    }
}

impl Plot {
    pub fn intervals(scale: Scale, reference: Option<f64>, rows: Vec<(String, Estimate)>) -> Plot {
        Plot::Intervals(Intervals {
            scale,
            rows: Vec::from_iter(
                rows.into_iter()
                    .map(|(name, estimate)| (vec![name], estimate)),
            ),
            doubtful: Vec::new(),
            reference,
        })
    }

    /// Points with the same name make a series. Series come in the order first seen.
    pub fn curves(x: Scale, y: Scale, points: Vec<Point>) -> Plot {
        let (mut curves, mut places) = (Vec::<Vec<Point>>::new(), HashMap::new());
        for point in points {
            let place = *places.entry(point.0.clone()).or_insert(curves.len());
            curves.resize(curves.len().max(place + 1), Vec::new());
            let at = curves[place].partition_point(|(_, x, _)| *x <= point.1);
            curves[place].insert(at, point);
        }
        Plot::Curves(Curves { x, y, curves })
    }

    pub fn histograms(x_title: &str, series_names: Vec<String>, panels: Vec<Panel>) -> Plot {
        Plot::Histograms(Histograms {
            x_title: x_title.to_owned(),
            series_names,
            panels,
        })
    }
}
