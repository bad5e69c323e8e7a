//! The small CSV files that sum up a run.

use std::collections::BTreeMap;

use crate::runner::cells::push_text;

/// Appends a line in which no cell is a formula. A negative number is none.
pub fn push_row(file: &mut Vec<u8>, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for cell in cells {
        let cell = cell.as_ref();
        let is_negative_number = cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite);
        if is_negative_number {
            file.extend_from_slice(cell.as_bytes());
        } else {
            push_text(file, cell);
        }
        file.push(b',');
    }
    file.pop();
    file.push(b'\n');
}

/// A whole file. `header` is written as it is.
pub fn file(header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut file = format!("{header}\n").into_bytes();
    for row in rows {
        push_row(&mut file, row);
    }
    file
}

/// An entrant's value of each parameter that was written with several.
type Swept = BTreeMap<String, String>;

/// A column for each swept parameter, in the order first seen.
pub struct SweptColumns<'a>(Vec<&'a str>);

impl<'a> SweptColumns<'a> {
    pub fn new(entrants: impl IntoIterator<Item = &'a Swept>) -> SweptColumns<'a> {
        let mut keys = Vec::new();
        for key in entrants.into_iter().flat_map(Swept::keys) {
            if !keys.contains(&key.as_str()) {
                keys.push(key.as_str());
            }
        }
        SweptColumns(keys)
    }

    /// These headings between `first` and `last`, of which they repeat none.
    pub fn header(&self, first: &[String], last: &[String]) -> Vec<String> {
        let heading = |key: &&str| {
            let is_taken = first.iter().chain(last).any(|heading| heading == key);
            format!("{}{key}", if is_taken { "parameter." } else { "" })
        };
        [first, &self.0.iter().map(heading).collect::<Vec<_>>(), last].concat()
    }

    pub fn cells(&self, swept: &Swept) -> impl Iterator<Item = String> {
        (self.0.iter()).map(|&key| swept.get(key).cloned().unwrap_or_default())
    }
}
