//! The small CSV files that sum up a run.

use std::collections::BTreeMap;

use crate::runner::cells::push_text;

/// Appends a line in which no cell is a formula. A negative number is none.
pub(super) fn push_row(file: &mut Vec<u8>, cells: impl IntoIterator<Item = impl AsRef<str>>) {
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
pub(super) fn file(header: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut file = format!("{header}\n").into_bytes();
    for row in rows {
        push_row(&mut file, row);
    }
    file
}

/// An entrant's value of each parameter that was written with several.
type Swept = BTreeMap<String, String>;

/// A column for each swept parameter, in the order first seen.
pub(super) struct SweptColumns<'a>(Vec<&'a str>);

impl<'a> SweptColumns<'a> {
    pub(super) fn new(entrants: impl IntoIterator<Item = &'a Swept>) -> SweptColumns<'a> {
        let mut keys = Vec::new();
        for key in entrants.into_iter().flat_map(Swept::keys) {
            if !keys.contains(&key.as_str()) {
                keys.push(key.as_str());
            }
        }
        SweptColumns(keys)
    }

    /// The `fixed` headings and then these, none of which repeats a fixed one.
    pub(super) fn header<'b>(&self, fixed: impl IntoIterator<Item = &'b str>) -> Vec<String> {
        let mut header: Vec<String> = fixed.into_iter().map(String::from).collect();
        for key in &self.0 {
            let is_taken = header.iter().any(|heading| heading == key);
            header.push(format!("{}{key}", if is_taken { "parameter." } else { "" }));
        }
        header
    }

    pub(super) fn cells(&self, swept: &Swept) -> impl Iterator<Item = String> {
        (self.0.iter()).map(|&key| swept.get(key).cloned().unwrap_or_default())
    }
}
