//! Compares the rows of a run folder with those that are played now.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use super::disk::{self, BLOCK_BYTES};
use super::queue::Batch;
use super::watcher::check_interrupt;
use super::{Deals, Error, Watcher};

const MAX_ROW_BYTES: u64 = 1 << 20;

pub(super) fn other_row(path: &Path, place: &str, stored: &[u8], fresh: &[u8]) -> Error {
    if stored
        .strip_suffix(b"\r\n")
        .is_some_and(|row| Some(row) == fresh.strip_suffix(b"\n"))
    {
        return Error::Differs(disk::crlf_error(path).to_string());
    }
    let [stored, fresh] = [stored, fresh].map(|row| match row.strip_suffix(b"\n").unwrap_or(row) {
        [] => "(nothing)".to_owned(),
        row => String::from_utf8_lossy(&row[..row.len().min(1000)])
            .replace(char::is_control, "\u{fffd}"),
    });
    Error::Differs(format!(
        "{} differs at {place}\n  stored: {stored}\n  now:    {fresh}",
        path.display()
    ))
}

/// Reads up to the first line end outside quotes. At the end of the file the row is empty.
pub(super) fn read_row(text: &mut impl BufRead, row: &mut Vec<u8>) -> io::Result<()> {
    row.clear();
    let mut text = text.take(MAX_ROW_BYTES);
    let is_open = |row: &[u8]| row.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    while text.read_until(b'\n', row)? > 0 && is_open(row) {}
    Ok(())
}

/// The per-deal CSV, read once from the top.
pub(super) struct StoredRows {
    pub(super) path: PathBuf,
    text: BufReader<Take<File>>,
    row: Vec<u8>,
    /// Counts from 0 after the header.
    next_row: u64,
}

impl StoredRows {
    pub(super) fn open(path: PathBuf, bytes: u64, header: &str) -> Result<StoredRows, Error> {
        let file = disk::open_regular(&path).map_err(Error::reading(&path))?;
        let mut text = BufReader::with_capacity(BLOCK_BYTES, file.take(bytes));
        let mut row = Vec::new();
        read_row(&mut text, &mut row).map_err(Error::reading(&path))?;
        if row != header.as_bytes() {
            return Err(other_row(&path, "line 1", &row, header.as_bytes()));
        }
        Ok(StoredRows {
            path,
            text,
            row,
            next_row: 0,
        })
    }

    /// `start` is the position of the file's first deal.
    pub(super) fn compare(
        &mut self,
        batch: &Batch,
        start: u64,
        deals: &Deals,
        agree: impl Fn(&str, &str) -> bool,
        watcher: &dyn Watcher,
    ) -> Result<(), Error> {
        let rows_per_deal = batch.rows_per_deal();
        while self.next_row < (batch.positions.start - start) * rows_per_deal {
            self.advance()?;
            check_interrupt(watcher)?;
        }
        let (mut fresh, mut fresh_row) = (&batch.rows[..], Vec::new());
        while !fresh.is_empty() {
            read_row(&mut fresh, &mut fresh_row).map_err(Error::reading(&self.path))?;
            let position = start + self.next_row / rows_per_deal;
            self.advance()?;
            let text = |row| String::from_utf8_lossy(row);
            if self.row != fresh_row
                && !agree(text(&self.row).trim_end(), text(&fresh_row).trim_end())
            {
                let place = format!("line {}, {}", self.next_row + 1, deals.describe(position));
                return Err(other_row(&self.path, &place, &self.row, &fresh_row));
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Error> {
        self.next_row += 1;
        read_row(&mut self.text, &mut self.row).map_err(Error::reading(&self.path))
    }
}
