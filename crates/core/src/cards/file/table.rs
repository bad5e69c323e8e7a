//! CSV files with a deal in each row, top card first. They are read as a stream, at any size.

use std::io::{Read, Take};

use csv::ByteRecord;

use super::card_list::{CardList, ListedCard};
use super::error::Diagnostic;
use super::plain::MAX_TITLE_LINES;
use super::source::{self, Line, MAX_BYTES};

/// The header that `deal --format csv` writes.
pub const DEALS_HEADER: &str = "seed,deck,cards\n";
/// The headers of a run folder's copy of its deals. The second is for a copy in which a name or a
/// path needs an apostrophe, so that a spreadsheet does not run it.
pub const STORED_DEALS_HEADERS: [&str; 2] = ["name,path,cards\n", "name,path,cards,escaped\n"];

/// The text of a stored `cell` in `column`. The row's cell `escaped` names the columns that were
/// given an apostrophe.
pub fn unescaped<'a>(cell: &'a str, column: &str, escaped: &str) -> &'a str {
    let text = cell.strip_prefix('\'').filter(|_| escaped.contains(column));
    text.unwrap_or(cell)
}

/// Where the cards are.
#[derive(Clone, Copy)]
pub(super) struct Header {
    line: usize,
    separator: u8,
    cards_column: usize,
    /// Whether this is a run folder's copy, whose first column has the deals' names.
    pub(super) is_stored: bool,
}

impl Header {
    /// A column `cards` is not enough: it may head a plain list, whose top card is its last.
    pub(super) fn find(text: &str) -> Option<Header> {
        source::lines(text)
            .take(MAX_TITLE_LINES + 1)
            .find_map(|line| {
                let row = text.split('\n').nth(line.number - 1)?;
                let header = |separator: u8| {
                    let column = |name: &str| {
                        let mut cells = row.split(char::from(separator));
                        cells.position(|cell| {
                            cell.trim().trim_matches('"').eq_ignore_ascii_case(name)
                        })
                    };
                    let cards_column = column("cards")?;
                    ["seed", "deck", "name"].into_iter().find_map(column)?;
                    Some(Header {
                        line: line.number,
                        separator,
                        cards_column,
                        is_stored: STORED_DEALS_HEADERS.map(str::trim_end).contains(&row),
                    })
                };
                b",;\t".iter().copied().find_map(header)
            })
    }

    pub(super) fn title_note(&self) -> Option<Diagnostic> {
        (self.line > 1).then(|| Diagnostic::on_line(self.line, "skipped what is above this header"))
    }
}

pub(super) struct Row {
    line: usize,
    cards: String,
    pub(super) name: Option<String>,
}

impl Row {
    pub(super) fn check<T>(
        &self,
        check: impl Fn(&CardList<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let line = Line {
            number: self.line,
            text: &self.cards,
        };
        let cards = (line.words()).map(|text| ListedCard::english(Line { text, ..line }));
        let list = CardList::from(cards.collect::<Result<Vec<_>, _>>()?);
        check(&list).map_err(|fault| Diagnostic::on_line(self.line, fault.message))
    }
}

pub(super) struct Rows<R> {
    reader: csv::Reader<Take<R>>,
    header: Header,
    is_past_header: bool,
    record: ByteRecord,
}

impl<R: Read> Rows<R> {
    /// `file` starts at its first line.
    pub(super) fn new(header: Header, file: R) -> Rows<R> {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        Rows {
            reader: builder
                .delimiter(header.separator)
                .from_reader(file.take(0)),
            header,
            is_past_header: false,
            record: ByteRecord::new(),
        }
    }

    pub(super) fn next_row(&mut self) -> Result<Option<Row>, Diagnostic> {
        loop {
            self.reader.get_mut().set_limit(MAX_BYTES as u64);
            let has_row = (self.reader.read_byte_record(&mut self.record))
                .map_err(|error| Diagnostic::on_file(format!("cannot read it: {error}")))?;
            let line = self.record.position().map_or(1, |at| at.line() as usize);
            if self.reader.get_ref().limit() == 0 {
                return Err(Diagnostic::on_line(line, "the row is longer than 1 MiB"));
            }
            match (has_row, self.is_past_header) {
                (true, _) => {}
                (false, true) => return Ok(None),
                // The header was found in the decoded text, but is not in the bytes.
                (false, false) => {
                    return Err(Diagnostic::on_file(
                        "a CSV file over 1 MiB must be in UTF-8",
                    ));
                }
            }
            let cell = |column| self.record.get(column).map(String::from_utf8_lossy);
            let cards = cell(self.header.cards_column);
            // Files that were joined repeat their header.
            let is_header = (cards.as_deref())
                .is_some_and(|cell| cell.trim().trim_matches('"').eq_ignore_ascii_case("cards"));
            self.is_past_header |= is_header;
            let is_blank = matches!(self.record.as_slice().trim_ascii(), b"" | b"```");
            let is_comment =
                !self.header.is_stored && cell(0).is_some_and(|first| first.starts_with('#'));
            let has_cards = (cards.as_deref()).is_some_and(|cell| cell.split(' ').count() >= 52);
            if is_comment && has_cards {
                let doubt = "the row starts with #, but may be a deal; remove the # or the row";
                return Err(Diagnostic::on_line(line, doubt));
            }
            if is_header || is_blank || is_comment || !self.is_past_header {
                continue;
            }
            let cards = cards.filter(|cell| self.header.is_stored || !cell.trim().is_empty());
            let cards = cards.ok_or_else(|| {
                Diagnostic::on_line(line, "the row has nothing in the column \"cards\"")
            })?;
            let escaped = cell(3).unwrap_or_default();
            let name = cell(0).filter(|_| self.header.is_stored);
            return Ok(Some(Row {
                line,
                cards: cards.into_owned(),
                name: name.map(|name| unescaped(&name, "name", &escaped).to_owned()),
            }));
        }
    }
}
