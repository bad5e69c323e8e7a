//! Deals read from card files, kept in a scratch file so that memory stays flat.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use cardlab_core::cards::{Card, STORED_DEALS_HEADERS, unescaped};
use tempfile::SpooledTempFile;

use crate::stats::format;

/// How many deals from files are in memory at once, on each thread.
pub(super) const FILES_AT_ONCE: u64 = 1024;
/// A list smaller than this never touches the disk.
const IN_MEMORY_BYTES: usize = 1 << 20;
/// It has no column `cards`, so that the copy cannot be read as a file of decks.
const POSITIONS_HEADER: &str = "name,path,card_order,escaped,position\n";

/// One deal of a card file.
#[derive(Clone, Debug, PartialEq)]
pub struct FileDeal {
    /// What the per-deal CSV calls it.
    pub name: String,
    /// Where it was read. Empty if it came from memory.
    pub path: String,
    pub cards: Vec<Card>,
    /// The game in progress that stands in for a deal, as text that only its game reads.
    pub start: Option<String>,
}

impl FileDeal {
    /// What messages call it.
    pub(super) fn source(&self) -> &str {
        if self.path.is_empty() {
            &self.name
        } else {
            &self.path
        }
    }

    fn row(&self, name: &str, path: &str, escaped: Option<&str>) -> String {
        let cards = Vec::from_iter(self.cards.iter().map(Card::to_string)).join(" ");
        let start = self.start.as_deref();
        let cells = [name, path, &cards].into_iter();
        let cells = cells.chain(escaped.or(start.and(Some("")))).chain(start);
        let quoted = cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
        Vec::from_iter(quoted).join(",") + "\n"
    }

    /// The columns whose text a spreadsheet would run as a formula.
    fn formula_columns(&self) -> impl Iterator<Item = &'static str> {
        let columns = [("name", &self.name), ("path", &self.path)].into_iter();
        columns.filter_map(|(column, text)| (format::text(text) != **text).then_some(column))
    }

    /// With an apostrophe before each formula, and a cell that names their columns.
    fn escaped_row(&self) -> String {
        let [name, path] = [&self.name, &self.path].map(|text| format::text(text));
        let escaped = Vec::from_iter(self.formula_columns()).join(" ");
        self.row(&name, &path, Some(&escaped))
    }

    pub(super) fn from_cells(cells: &csv::StringRecord) -> io::Result<FileDeal> {
        let [name, path, cards, escaped] =
            [0, 1, 2, 3].map(|index| cells.get(index).unwrap_or_default());
        let cards = cards.split_ascii_whitespace().map(str::parse);
        Ok(FileDeal {
            name: unescaped(name, "name", escaped).to_owned(),
            path: unescaped(path, "path", escaped).to_owned(),
            cards: cards.collect::<Result<_, _>>().map_err(io::Error::other)?,
            start: cells.get(4).map(str::to_owned),
        })
    }
}

/// A list of [`FileDeal`]s as CSV rows without a header.
#[derive(Debug)]
pub(super) struct FileDeals {
    rows: Mutex<SpooledTempFile>,
    /// Where each row starts, and where the last one ends.
    offsets: Vec<u64>,
    /// The files and folders as the user named them.
    pub(super) given: Vec<String>,
    /// The path of the first deal in another program's format, and its likely rules.
    pub(super) likely_rules: Option<(String, &'static str)>,
    pub(super) has_portuguese: bool,
    pub(super) has_partial_deck: bool,
    /// Either all are, or none.
    pub(super) are_positions: bool,
    has_formula: bool,
}

impl FileDeals {
    pub(super) fn new() -> FileDeals {
        FileDeals {
            rows: Mutex::new(SpooledTempFile::new(IN_MEMORY_BYTES)),
            offsets: vec![0],
            given: Vec::new(),
            likely_rules: None,
            has_portuguese: false,
            has_partial_deck: false,
            are_positions: false,
            has_formula: false,
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.offsets.len() as u64 - 1
    }

    /// All pushes come before the first read.
    pub(super) fn push(&mut self, deal: &FileDeal) -> io::Result<()> {
        self.has_partial_deck |= deal.cards.len() < 52;
        self.are_positions = deal.start.is_some();
        self.has_formula |= deal.formula_columns().next().is_some();
        let row = deal.row(&deal.name, &deal.path, None);
        let rows = self.rows.get_mut().unwrap_or_else(PoisonError::into_inner);
        rows.write_all(row.as_bytes())?;
        self.offsets
            .push(self.offsets[self.offsets.len() - 1] + row.len() as u64);
        Ok(())
    }

    /// The header of a run folder's copy.
    pub(super) fn stored_header(&self) -> &'static str {
        match self.are_positions {
            true => POSITIONS_HEADER,
            false => STORED_DEALS_HEADERS[usize::from(self.has_formula)],
        }
    }

    /// The rows at these positions, as a run folder's copy has them.
    pub(super) fn stored_text(&self, positions: Range<u64>) -> io::Result<Vec<u8>> {
        if !self.has_formula {
            return self.text(positions);
        }
        let deals = self.read(positions)?;
        Ok(String::from_iter(deals.iter().map(FileDeal::escaped_row)).into())
    }

    fn text(&self, positions: Range<u64>) -> io::Result<Vec<u8>> {
        let [start, end] = [positions.start, positions.end].map(|at| self.offsets[at as usize]);
        let mut text = vec![0; (end - start) as usize];
        let mut rows = self.rows.lock().unwrap_or_else(PoisonError::into_inner);
        rows.seek(SeekFrom::Start(start))?;
        rows.read_exact(&mut text)?;
        Ok(text)
    }

    pub(super) fn read(&self, positions: Range<u64>) -> io::Result<Vec<FileDeal>> {
        let text = self.text(positions)?;
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(&text[..]);
        let rows = reader.into_records();
        rows.map(|cells| FileDeal::from_cells(&cells?)).collect()
    }
}
