//! Tables of typed columns, and their CSV.

use std::collections::BTreeMap;

use crate::runner::cells::push_text;
use crate::stats::{Estimate, Histogram, PairedTest, format};

/// What a column or an axis holds. It decides how a value is shown, and a DataFrame's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Text,
    /// The value of a strategy's parameter, which may be a number or a word.
    Parameter,
    /// 1 or 0.
    Flag,
    Seed,
    /// A whole number.
    Count,
    /// Any other number.
    Plain,
    /// A number that is calculated and not sampled, and so is shown to six decimals.
    Exact,
    /// A fraction, shown as a percentage.
    Percent,
    /// As `Percent`, but always to two decimals, so that close shares can be compared.
    Share,
    /// A fraction, shown in percentage points.
    Points,
    Seconds,
    PValue,
    /// A fraction, shown as the length of a bar.
    Bar,
}

#[derive(Clone, Debug)]
pub enum Cell {
    Empty,
    Text(String),
    Count(u64),
    Number(f64),
    Estimate(Estimate),
    /// Shown with its sign, and in points if its column is in percent.
    Difference(Estimate),
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    /// Its name in a CSV file, or its heading for a reader.
    pub(super) name: String,
    pub(super) unit: Unit,
    pub(super) cells: Vec<Cell>,
    /// Whether a CSV file gives the ends of its intervals in two more columns.
    has_interval: bool,
}

/// Columns of equal length. A reader is not shown a column that has only empty cells.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) columns: Vec<Column>,
    /// How many columns after the first also say which row it is.
    pub(super) more_names: usize,
}

/// Makes a [`Table`] with a row for each of some items. Each method adds a column.
pub struct TableBuilder<'a, R> {
    items: &'a [R],
    table: Table,
}

impl<'a, R> TableBuilder<'a, R> {
    pub fn cells(mut self, name: &str, unit: Unit, cell: impl Fn(&'a R) -> Cell) -> Self {
        (self.table).push(name, unit, self.items.iter().map(cell).collect());
        self
    }

    pub fn text<T: ToString>(self, name: &str, text: impl Fn(&'a R) -> T) -> Self {
        self.cells(name, Unit::Text, |item| Cell::Text(text(item).to_string()))
    }

    pub fn count<T: Into<Option<u64>>>(self, name: &str, count: impl Fn(&'a R) -> T) -> Self {
        let cell = |item| count(item).into().map_or(Cell::Empty, Cell::Count);
        self.cells(name, Unit::Count, cell)
    }

    pub fn number<T>(self, name: &str, unit: Unit, number: impl Fn(&'a R) -> T) -> Self
    where
        T: Into<Option<f64>>,
    {
        let cell = |item| number(item).into().map_or(Cell::Empty, Cell::Number);
        self.cells(name, unit, cell)
    }

    /// In a CSV file, `x_mean` is followed by `x_low` and `x_high`.
    pub fn estimate<T>(self, name: &str, unit: Unit, estimate: impl Fn(&'a R) -> T) -> Self
    where
        T: Into<Option<Estimate>>,
    {
        let cell = |item| estimate(item).into().map_or(Cell::Empty, Cell::Estimate);
        let mut builder = self.cells(name, unit, cell);
        let last = builder.table.columns.len() - 1;
        builder.table.columns[last].has_interval = true;
        builder
    }

    /// Marks the columns so far as those that say which row it is. Otherwise only the first does.
    pub fn end_names(mut self) -> Self {
        self.table.more_names = self.table.columns.len() - 1;
        self
    }

    /// Adds the columns of another table with the same rows.
    pub fn and(mut self, other: impl Into<Table>) -> Self {
        self.table.columns.extend(other.into().columns);
        self
    }
}

impl<R> From<TableBuilder<'_, R>> for Table {
    fn from(builder: TableBuilder<'_, R>) -> Table {
        builder.table
    }
}

impl Table {
    pub fn of<R>(items: &[R]) -> TableBuilder<'_, R> {
        let table = Table::default();
        TableBuilder { items, table }
    }

    fn push(&mut self, name: &str, unit: Unit, cells: Vec<Cell>) {
        self.columns.push(Column {
            name: name.to_owned(),
            unit,
            cells,
            has_interval: false,
        });
    }

    pub(super) fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// A column for each swept parameter, in the order first seen. One whose name is `taken` by
    /// another column is called `parameter.NAME`.
    pub fn of_parameters(rows: &[&BTreeMap<String, String>], taken: &[String]) -> Table {
        let mut table = Table::default();
        for key in crate::experiment::labels::distinct(rows.iter().flat_map(|row| row.keys())) {
            let prefix = if taken.contains(key) {
                "parameter."
            } else {
                ""
            };
            let values = rows.iter().map(|row| row.get(key).cloned());
            let cells = values.map(|value| value.map_or(Cell::Empty, Cell::Text));
            table.push(&format!("{prefix}{key}"), Unit::Parameter, cells.collect());
        }
        table
    }

    /// The columns of a CSV file, in which each end of an interval is a column.
    fn csv_columns(&self) -> Vec<Column> {
        let mut flat = Table::default();
        for column in &self.columns {
            flat.push(&column.name, column.unit, column.cells.clone());
            let stem = &column.name[..column.name.rfind('_').map_or(0, |at| at + 1)];
            for (end, name) in ["low", "high"].iter().enumerate() {
                let cell = |cell: &Cell| match cell {
                    Cell::Estimate(estimate) if estimate.interval.is_some() => {
                        Cell::Number(estimate.ends()[end])
                    }
                    _ => Cell::Empty,
                };
                if column.has_interval {
                    let cells = column.cells.iter().map(cell).collect();
                    flat.push(&format!("{stem}{name}"), column.unit, cells);
                }
            }
        }
        flat.columns
    }

    /// These columns of its CSV file, in this order. One that it lacks is empty.
    pub fn select(&self, names: &[String]) -> Table {
        let (all, mut selected) = (self.csv_columns(), Table::default());
        for name in names {
            match all.iter().find(|column| column.name == *name) {
                Some(column) => selected.columns.push(column.clone()),
                None => selected.push(name, Unit::Plain, vec![Cell::Empty; self.rows()]),
            }
        }
        selected
    }

    /// The type of each column of its CSV file in a DataFrame, as `_columns.py` names it.
    pub(crate) fn column_types(&self) -> Vec<(String, &'static str)> {
        Vec::from_iter(
            self.csv_columns()
                .into_iter()
                .map(|column| (column.name, column.unit.column_type())),
        )
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let (columns, mut file) = (self.csv_columns(), Vec::new());
        let mut push_line = |cell: &dyn Fn(&Column) -> String| {
            for cell in columns.iter().map(cell) {
                // A negative number is no formula, and so needs no apostrophe.
                match cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite) {
                    true => file.extend_from_slice(cell.as_bytes()),
                    false => push_text(&mut file, &cell),
                }
                file.push(b',');
            }
            file.pop();
            file.push(b'\n');
        };
        push_line(&|column| column.name.clone());
        for row in 0..self.rows() {
            push_line(&|column| match column.cells[row] {
                Cell::Empty => String::new(),
                Cell::Text(ref text) => text.clone(),
                Cell::Count(count) => count.to_string(),
                Cell::Number(value) if column.unit == Unit::PValue => format::p_value(value),
                Cell::Number(value) => format::fraction(value),
                Cell::Estimate(estimate) | Cell::Difference(estimate) => {
                    format::fraction(estimate.value)
                }
            });
        }
        file
    }
}

/// The table of `pairs.csv`. Unlike other files, it gives a label such as `-1` an apostrophe.
pub fn pairs_table(tests: &[PairedTest]) -> Table {
    Table::of(tests)
        .text("a", |test| format::text(&test.a))
        .text("b", |test| format::text(&test.b))
        .text("metric", |test| &test.metric)
        .count("games", |test| test.deals)
        .estimate("difference", Unit::Plain, |test| test.difference)
        .number("p_value", Unit::PValue, |test| test.p_value)
        .number("p_adjusted", Unit::PValue, |test| test.p_adjusted)
        .count("deals_needed", |test| test.deals_needed)
        .into()
}

/// The table of `histograms.csv`, from each entrant's label, a metric's name and its histogram.
pub fn histograms_table(histograms: &[(&str, &str, &Histogram)]) -> Table {
    let mut rows = Vec::new();
    for &(entrant, metric, histogram) in histograms {
        rows.extend(histogram.iter().map(|bar| (entrant, metric, bar)));
    }
    Table::of(&rows)
        .text("entrant", |(entrant, ..)| entrant)
        .text("metric", |(_, metric, _)| metric)
        .count("value", |&(.., (value, _))| value)
        .count("games", |&(.., (_, games))| games)
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Interval;

    #[test]
    fn one_table_gives_the_csv_and_what_a_reader_sees() {
        let interval = Some(Interval {
            low: 0.1,
            high: 0.5,
        });
        let table: Table = Table::of(&[("=a,b", interval), ("-1", None)])
            .text("entrant", |row| row.0)
            .estimate("win_rate", Unit::Percent, |row| Estimate::new(0.25, row.1))
            .count("unused", |_| None)
            .into();
        let csv = "entrant,win_rate,win_low,win_high,unused\n\
            \"'=a,b\",0.250000,0.100000,0.500000,\n-1,0.250000,,,\n";
        assert_eq!(table.to_csv(), csv.as_bytes());
        assert_eq!(table.to_grid(false)[1], ["=a,b", "25.0% [10.0, 50.0]"]);
        assert_eq!(table.to_grid(true)[2], ["-1", "25.0%", "-"]);
    }
}
