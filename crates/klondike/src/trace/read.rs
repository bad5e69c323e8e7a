//! Reads traces and saved games, also after a spreadsheet has saved them again.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::cards::{Card, Deck};
use cardlab_core::decode::decode;
use cardlab_core::{numbers, text};

use super::{COUNTER_NAMES, FORMAT, Opening, Row, Trace, TraceError};
use crate::Pile;
use crate::deal::{DEFAULT_SLOTS, check_slots};

/// Room for the longest game that `--max-moves` allows, also after it was saved as UTF-16.
const MAX_BYTES: usize = 256 << 20;
const MAX_ROWS: usize = 2_000_000;
/// The header must be among this many lines, which leaves room for a title.
const HEADER_WITHIN: usize = 10;
const SEPARATORS: [u8; 4] = *b",;\t|";
const NEEDED_COLUMNS: [&str; 3] = ["from", "to", "cards"];
const OPENING_COLUMNS: [&str; 6] = ["format", "seed", "rules", "arena", "slots", "deal"];
/// Keeps the look-up of a cell by its column's name quick.
const MAX_COLUMNS: usize = 64;

impl Trace {
    /// Reads the file at `path`, or standard input if it is `-`.
    pub fn read(path: &Path) -> Result<Trace, TraceError> {
        let limit = MAX_BYTES as u64 + 1;
        let mut bytes = Vec::new();
        let (name, outcome) = if path.as_os_str() == "-" {
            let outcome = io::stdin().take(limit).read_to_end(&mut bytes);
            ("standard input".into(), outcome)
        } else {
            let outcome =
                File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
            (path.to_string_lossy(), outcome)
        };
        outcome.map_err(|error| TraceError(format!("{name}: cannot read it: {error}")))?;
        Trace::parse(&name, &bytes)
    }

    /// As [`Trace::read`], from a file's bytes. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Trace, TraceError> {
        let refuse = |cause: &str| TraceError(format!("{name}: {cause}"));
        if bytes.len() > MAX_BYTES {
            return Err(refuse(
                "it is over the limit of 256 MiB for a trace; is it the right file?",
            ));
        }
        let text = decode(bytes).map_err(|error| refuse(&error.to_string()))?;
        let mut lines = text.split('\n').zip(1..);
        let header = (lines.by_ref().take(HEADER_WITHIN)).find_map(|(line, _)| Header::of(line));
        let header = header.ok_or_else(|| {
            refuse("it is not a trace: it has no header with the columns from, to and cards")
        })?;
        header.check().map_err(|cause| refuse(&cause))?;

        let mut trace = Trace {
            name: name.to_owned(),
            opening: None,
            rows: Vec::new(),
        };
        let mut is_first = true;
        for (text, line) in lines {
            let cells = Cells {
                header: &header,
                cells: split(text, header.separator),
            };
            if cells.cells.iter().any(|cell| !cell.is_empty()) {
                (trace.add(&cells, line, std::mem::take(&mut is_first)))
                    .map_err(|cause| TraceError::on_line(name, line, cause))?;
            }
        }
        Ok(trace)
    }

    fn add(&mut self, cells: &Cells<'_>, line: usize, is_first: bool) -> Result<(), String> {
        if let Some(extra) = cells.beyond_the_header() {
            return Err(format!("{:?} is in no column", text::excerpt(extra)));
        }
        let opening = cells.opening()?;
        if is_first {
            self.opening.clone_from(&opening);
        } else if opening.is_some() && opening != self.opening {
            return Err("it names another game than the first row; a trace holds one".to_owned());
        }
        let step = cells.number("step")?;
        let has_no_move = NEEDED_COLUMNS.iter().all(|name| cells.get(name).is_none());
        if is_first && opening.is_some() && has_no_move && step.is_none_or(|step| step == 0) {
            return Ok(());
        }
        let expected = self.rows.len() as u64 + 1;
        if let Some(step) = step.filter(|&step| step != expected) {
            return Err(format!(
                "step {step} stands where step {expected} belongs; is a row missing or out of order?"
            ));
        }
        if self.rows.len() == MAX_ROWS {
            return Err(format!(
                "a trace has at most {MAX_ROWS} moves; is it the right file?"
            ));
        }
        self.rows.push(cells.row(line)?);
        Ok(())
    }
}

/// The cells of one line, trimmed. No cell of a trace holds a line end.
fn split(line: &str, separator: u8) -> Vec<String> {
    let trimmed = |cell: &str| {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | '\u{feff}');
        cell.trim_matches(is_padding).to_owned()
    };
    let mut is_quoted = false;
    let is_boundary = |c: char| {
        is_quoted ^= c == '"';
        c == char::from(separator) && !is_quoted
    };
    // What lies past the last column stays in one piece, so a line of commas costs nothing.
    line.splitn(MAX_COLUMNS + 1, is_boundary)
        .map(trimmed)
        .collect()
}

struct Header {
    names: Vec<String>,
    separator: u8,
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        SEPARATORS.into_iter().find_map(|separator| {
            let plain = |name: &String| name.to_lowercase().replace([' ', '-'], "_");
            let names: Vec<String> = split(line, separator).iter().map(plain).collect();
            let has = |needed: &&str| names.iter().any(|name| name == needed);
            (NEEDED_COLUMNS.iter().all(has)).then_some(Header { names, separator })
        })
    }

    fn check(&self) -> Result<(), String> {
        if self.names.len() > MAX_COLUMNS {
            return Err(format!("it has more than {MAX_COLUMNS} columns"));
        }
        for (index, name) in self.names.iter().enumerate() {
            if !name.is_empty() && self.names[..index].contains(name) {
                return Err(format!("it has two columns {:?}", text::excerpt(name)));
            }
        }
        Ok(())
    }
}

struct Cells<'a> {
    header: &'a Header,
    cells: Vec<String>,
}

impl Cells<'_> {
    fn beyond_the_header(&self) -> Option<&String> {
        let mut extra = self.cells.iter().skip(self.header.names.len());
        extra.find(|cell| !cell.is_empty())
    }

    /// `None` if there is no such column or the cell is empty.
    fn get(&self, column: &str) -> Option<&str> {
        let index = self.header.names.iter().position(|name| name == column)?;
        (self.cells.get(index).map(String::as_str)).filter(|cell| !cell.is_empty())
    }

    fn needed(&self, column: &str) -> Result<&str, String> {
        (self.get(column)).ok_or_else(|| format!("the cell in column {column} is empty"))
    }

    fn number(&self, column: &str) -> Result<Option<u64>, String> {
        let number = self.get(column).map(numbers::parse_cell).transpose();
        number.map_err(in_column(column))
    }

    fn setting<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T, String> {
        (self.needed(column)?.to_lowercase().parse()).map_err(in_column(column))
    }

    fn pile(&self, column: &str) -> Result<Pile, String> {
        let typed = self.needed(column)?;
        let is_typed = |pile: &Pile| pile.name().eq_ignore_ascii_case(typed);
        let pile = Pile::ALL.into_iter().find(is_typed);
        pile.map_or_else(|| typed.parse().map_err(in_column(column)), Ok)
    }

    fn cards(&self, column: &str) -> Result<Vec<Card>, String> {
        let words = self.needed(column)?.split_whitespace();
        if words.clone().nth(52).is_some() {
            return Err(format!("column {column} has more than 52 cards"));
        }
        let cards = words.map(|word| word.to_uppercase().parse().map_err(in_column(column)));
        cards.collect()
    }

    fn row(&self, line: usize) -> Result<Row, String> {
        let is_automatic = match self.get("auto").map(str::to_lowercase).as_deref() {
            None => None,
            Some("0" | "0.0" | "false") => Some(false),
            Some("1" | "1.0" | "true") => Some(true),
            Some(other) => return Err(format!("auto is 0 or 1, not {:?}", text::excerpt(other))),
        };
        let [collisions, reallocations, cards_moved] = COUNTER_NAMES.map(|name| self.number(name));
        Ok(Row {
            line,
            from: self.pile("from")?,
            to: self.pile("to")?,
            cards: self.cards("cards")?,
            is_automatic,
            counters: [collisions?, reallocations?, cards_moved?],
        })
    }

    fn opening(&self) -> Result<Option<Opening>, String> {
        if OPENING_COLUMNS.iter().all(|name| self.get(name).is_none()) {
            return Ok(None);
        }
        let format: u64 =
            numbers::parse_cell(self.needed("format")?).map_err(in_column("format"))?;
        if format != FORMAT {
            return Err(format!(
                "the game is saved in format {format}, and this cardlab reads format {FORMAT}; \
                 use a newer cardlab"
            ));
        }
        let deck = Deck::from_top(&self.cards("deal")?).map_err(in_column("deal"))?;
        let seed = self.number("seed")?;
        if let Some(seed) = seed.filter(|&seed| Deck::from_seed(seed) != deck) {
            return Err(format!(
                "the deal is not that of seed {seed}; if a spreadsheet rounded the seed, \
                 empty its cell"
            ));
        }
        let rules = self.setting("rules")?;
        let policy: BoxedPolicy = self.setting("arena")?;
        let slots = match policy.has_arena() {
            true => {
                let slots =
                    numbers::parse_cell(self.needed("slots")?).map_err(in_column("slots"))?;
                check_slots(slots).map_err(in_column("slots"))?
            }
            false => DEFAULT_SLOTS,
        };
        Ok(Some(Opening {
            deck,
            seed,
            rules,
            policy,
            slots,
        }))
    }
}

fn in_column<E: Display>(column: &str) -> impl Fn(E) -> String {
    move |error| format!("in column {column}, {error}")
}
