//! Deals read from card files, kept in a scratch file so that memory stays flat.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use cardlab_core::cards::Card;
use tempfile::SpooledTempFile;

/// How many deals from files are in memory at once, on each thread.
pub(super) const FILES_AT_ONCE: u64 = 1024;
/// A list smaller than this never touches the disk.
const IN_MEMORY_BYTES: usize = 1 << 20;

/// One deal of a card file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct FileDeal {
    /// What the per-deal CSV calls it.
    pub(super) name: String,
    /// Where it was read.
    pub(super) path: String,
    pub(super) cards: Vec<Card>,
}

impl FileDeal {
    pub(super) fn to_cells(&self) -> [String; 3] {
        let cards: Vec<String> = self.cards.iter().map(Card::to_string).collect();
        [self.name.clone(), self.path.clone(), cards.join(" ")]
    }

    pub(super) fn from_cells(cells: &csv::StringRecord) -> io::Result<FileDeal> {
        let [name, path, cards] = [0, 1, 2].map(|index| cells.get(index).unwrap_or_default());
        let cards = cards.split_ascii_whitespace().map(str::parse);
        Ok(FileDeal {
            name: name.to_owned(),
            path: path.to_owned(),
            cards: cards.collect::<Result<_, _>>().map_err(io::Error::other)?,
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
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.offsets.len() as u64 - 1
    }

    /// All pushes come before the first read.
    pub(super) fn push(&mut self, deal: &FileDeal) -> io::Result<()> {
        self.has_partial_deck |= deal.cards.len() < 52;
        let quoted = deal
            .to_cells()
            .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
        let row = quoted.join(",") + "\n";
        let rows = self.rows.get_mut().unwrap_or_else(PoisonError::into_inner);
        rows.write_all(row.as_bytes())?;
        self.offsets
            .push(self.offsets[self.offsets.len() - 1] + row.len() as u64);
        Ok(())
    }

    /// The rows at these positions, as text.
    pub(super) fn text(&self, positions: Range<u64>) -> io::Result<Vec<u8>> {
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
