//! Cells as a reader sees them, in the terminal and in a report alike.

use cardlab_core::words::{compact, decimals_for, duration, grouped, printable};

use super::table::{Cell, Column, Table, Unit};
use crate::stats::format;

const LONGEST_BAR: usize = 18;

/// A cell's text, and the ends of its interval if it has one.
type Shown = (String, Option<[String; 2]>);

impl Unit {
    /// The type of such a column in a DataFrame.
    pub(crate) fn column_type(self) -> &'static str {
        match self {
            Unit::Text => "text",
            Unit::Parameter => "parameter",
            Unit::Flag => "bool",
            Unit::Seed => "uint64",
            Unit::Count => "int64",
            _ => "float64",
        }
    }

    /// What a value is multiplied by to be shown.
    pub(crate) fn factor(self) -> f64 {
        match self {
            Unit::Percent | Unit::Points => 100.0,
            _ => 1.0,
        }
    }

    /// The cells of one column. An estimate reads `1.696% [1.671, 1.722]`.
    pub(crate) fn texts(self, cells: &[Cell]) -> Vec<String> {
        let text = |(text, ends): Shown| match ends {
            Some([low, high]) => format!("{text} [{low}, {high}]"),
            None => text,
        };
        self.shown(cells).into_iter().map(text).collect()
    }

    /// All estimates get the decimals that the narrowest interval needs.
    fn shown(self, cells: &[Cell]) -> Vec<Shown> {
        let widths = cells.iter().filter_map(|cell| match cell {
            Cell::Estimate(estimate) | Cell::Difference(estimate) => {
                Some(estimate.ends()[1] - estimate.ends()[0])
            }
            _ => None,
        });
        let (factor, is_percent) = (self.factor(), self == Unit::Percent);
        let decimals = decimals_for(widths.map(|width| width * factor));
        let plain = |value: f64| format!("{:.decimals$}", factor * value);
        // Adding zero turns -0 into +0.
        let signed = |value: f64| format!("{:+.decimals$}", factor * value + 0.0);
        let show = |cell: &Cell| match *cell {
            Cell::Empty => ("-".to_owned(), None),
            Cell::Text(ref text) => (printable(text), None),
            Cell::Count(count) => (grouped(count), None),
            Cell::Number(value) => (self.number(value), None),
            Cell::Estimate(estimate) => {
                let ends = estimate.interval.map(|_| estimate.ends().map(plain));
                (
                    plain(estimate.value) + if is_percent { "%" } else { "" },
                    ends,
                )
            }
            Cell::Difference(estimate) => {
                let unit = if factor == 1.0 { "" } else { " points" };
                let ends = estimate.interval.map(|_| estimate.ends().map(signed));
                (signed(estimate.value) + unit, ends)
            }
        };
        cells.iter().map(show).collect()
    }

    fn number(self, value: f64) -> String {
        match self {
            Unit::Exact => format::fraction(value),
            Unit::Percent => compact(100.0 * value) + "%",
            Unit::Share => format!("{:.2}%", 100.0 * value),
            Unit::Seconds => duration(value),
            Unit::PValue => format::p_value(value),
            Unit::Bar => {
                let bar = "#".repeat((value * LONGEST_BAR as f64).round() as usize);
                format!("{bar:LONGEST_BAR$}")
            }
            _ => compact(self.factor() * value),
        }
    }
}

impl Column {
    fn has_estimates(&self) -> bool {
        (self.cells.iter()).any(|cell| matches!(cell, Cell::Estimate(_) | Cell::Difference(_)))
    }

    /// Its estimates, and apart from them their intervals, if any has one.
    fn split_estimates(&self) -> (Vec<String>, Option<Vec<String>>) {
        let (values, ends): (Vec<_>, Vec<_>) = self.unit.shown(&self.cells).into_iter().unzip();
        let has_sign = |[low, _]: &[String; 2]| low.starts_with(['+', '-']);
        let has_signs = ends.iter().flatten().any(has_sign);
        let dash = if has_signs { " to " } else { "-" };
        let range = |ends: &Option<[String; 2]>| ends.as_ref().map(|ends| ends.join(dash));
        let ranges = ends.iter().map(|ends| range(ends).unwrap_or("-".into()));
        let has_any = ends.iter().any(Option::is_some);
        (values, has_any.then(|| ranges.collect()))
    }
}

impl Table {
    /// The headings, and then each row. The terminal gets no soft hyphens, and if only one column
    /// has estimates, it gets their intervals in a column of their own.
    pub(crate) fn to_grid(&self, is_terminal: bool) -> Vec<Vec<String>> {
        let mut grid = vec![Vec::new(); self.rows() + 1];
        let mut add = |heading: &str, cells: Vec<String>| {
            let heading =
                printable(heading).replace(|letter| is_terminal && letter == '\u{ad}', "");
            let cells = std::iter::once(heading).chain(cells);
            (grid.iter_mut().zip(cells)).for_each(|(row, cell)| row.push(cell));
        };
        let estimates = self
            .columns
            .iter()
            .filter(|column| column.has_estimates())
            .count();
        for column in &self.columns {
            if is_terminal && estimates == 1 && column.has_estimates() {
                let (values, intervals) = column.split_estimates();
                add(&column.name, values);
                if let Some(intervals) = intervals {
                    add("95% interval", intervals);
                }
            } else if !column.cells.iter().all(|cell| matches!(cell, Cell::Empty)) {
                add(&column.name, column.unit.texts(&column.cells));
            }
        }
        grid
    }

    /// How many columns say which row it is.
    pub(crate) fn name_columns(&self) -> usize {
        self.more_names + 1
    }
}
