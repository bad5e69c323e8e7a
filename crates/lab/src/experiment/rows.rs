//! The rows of a CSV file of results, with their cells by column name.

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use cardlab_core::{Named, text};
use csv::StringRecord;

use crate::runner::Error;
use crate::stats::format;

/// Reads the rows of one file, one at a time.
pub struct Rows<'a> {
    columns: Arc<[String]>,
    records: csv::StringRecordsIntoIter<Box<dyn Read + 'a>>,
}

/// One row of a CSV file of results.
#[derive(Clone, Debug)]
pub struct Row {
    columns: Arc<[String]>,
    cells: StringRecord,
}

pub(super) fn unreadable(error: csv::Error) -> Error {
    Error::Failed(format!("cannot read the results: {error}"))
}

impl<'a> Rows<'a> {
    pub(super) fn new(file: Box<dyn Read + 'a>) -> Result<Rows<'a>, Error> {
        let mut reader = csv::Reader::from_reader(file);
        let header = reader.headers().map_err(unreadable)?;
        Ok(Rows {
            columns: header.iter().map(str::to_owned).collect(),
            records: reader.into_records(),
        })
    }

    /// The names of the columns, in order.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (record, columns) = (self.records.next()?, self.columns.clone());
        Some(
            record
                .map_err(unreadable)
                .map(|cells| Row { columns, cells }),
        )
    }
}

impl Row {
    /// A cell as text, without the apostrophe that keeps a spreadsheet from running it.
    ///
    /// # Errors
    /// If the file has no such column.
    pub fn text(&self, column: &str) -> Result<&str, Error> {
        let names = || self.columns.iter().map(String::as_str);
        match names().position(|name| name == column) {
            Some(index) => Ok(format::typed_text(&self.cells[index])),
            None => Err(Named::Column.unknown(column, names()).into()),
        }
    }

    /// A cell as a number, or as any type that can be parsed. `None` if it is empty.
    ///
    /// # Errors
    /// If the file has no such column, or the cell is not of that type.
    pub fn get<T: FromStr>(&self, column: &str) -> Result<Option<T>, Error> {
        let cell = self.text(column)?;
        let wrong = |_| {
            let (cell, wanted) = (text::excerpt(cell), std::any::type_name::<T>());
            Error::refused(format!("{cell:?} in the column {column} is not a {wanted}"))
        };
        (!cell.is_empty())
            .then(|| cell.parse().map_err(wrong))
            .transpose()
    }
}
