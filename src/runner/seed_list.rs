//! The reader of `--seeds-file`.

use std::io::{BufRead, BufReader, Read};

use crate::{numbers, text};

/// A list is held in memory, at eight bytes a seed.
const MOST_LISTED_SEEDS: usize = 4_000_000;
const MOST_LIST_BYTES: u64 = 128 << 20;
const MOST_LINE_BYTES: u64 = 64 << 10;
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Reads one seed a line, or the `seed` column of a CSV file, keeping the order.
///
/// Blank lines and `#` comments are skipped. A repeated seed is refused: it would count one deal
/// as two independent ones.
pub(crate) fn read_seed_list(file: impl Read) -> Result<Vec<u64>, String> {
    let mut lines = Lines::new(file)?;
    let mut seeds = Vec::new();
    let mut header: Option<Header> = None;
    while let Some(line) = lines.next()? {
        let is_filler = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
        if line.chars().all(is_filler) || is_comment(&line) {
            continue;
        }
        if seeds.is_empty() && header.is_none() {
            header = Header::of(&line);
            let is_hint_for_excel = line.len() == 5 && line.starts_with("sep=");
            if header.is_some() || is_hint_for_excel {
                continue;
            }
        }
        if seeds.len() == MOST_LISTED_SEEDS {
            return Err(format!(
                "a list holds at most {MOST_LISTED_SEEDS} seeds; split it"
            ));
        }
        let seed = seed_cell(&line, header.as_ref()).and_then(listed_seed);
        seeds.push(seed.map_err(|reason| format!("line {}: {reason}", lines.number))?);
    }
    if seeds.is_empty() {
        return Err("it holds no seeds; write one seed a line".to_owned());
    }
    match first_repeat(&seeds) {
        Some(seed) => Err(format!("seed {seed} is listed twice; list each deal once")),
        None => Ok(seeds),
    }
}

/// A spreadsheet's error, such as `#N/A`, stands where a seed was lost, and must not be skipped.
fn is_comment(line: &str) -> bool {
    let errors = ["N/A", "REF!", "VALUE!", "DIV/0!", "NUM!", "NAME?", "NULL!"];
    let is_error = |text: &str| {
        text.split(SEPARATORS)
            .next()
            .is_some_and(|cell| errors.contains(&cell))
    };
    line.trim_start()
        .strip_prefix('#')
        .is_some_and(|text| !is_error(text))
}

struct Header {
    separator: char,
    columns: usize,
    seed_column: usize,
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        let is_seed = |cell: &str| matches!(&*cell.to_lowercase(), "seed" | "seeds");
        SEPARATORS.into_iter().find_map(|separator| {
            Some(Header {
                separator,
                seed_column: cells(line, &[separator]).position(is_seed)?,
                columns: cells(line, &[separator]).count(),
            })
        })
    }
}

/// Without their quotes and padding.
fn cells<'a>(line: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let mut is_quoted = false;
    let ends_cell = move |letter| {
        is_quoted ^= letter == '"';
        !is_quoted && separators.contains(&letter)
    };
    (line.split(ends_cell)).map(|cell| cell.trim().trim_matches('"').trim())
}

fn seed_cell<'a>(line: &'a str, header: Option<&Header>) -> Result<&'a str, String> {
    let quoted = || text::excerpt(line);
    if let Some(header) = header.filter(|header| header.columns > 1) {
        let cells: Vec<&str> = cells(line, &[header.separator]).collect();
        let has_surplus = cells
            .iter()
            .skip(header.columns)
            .any(|cell| !cell.is_empty());
        let seed = cells.get(header.seed_column).filter(|_| !has_surplus);
        return seed
            .copied()
            .ok_or_else(|| format!("{:?} does not have the columns of the header", quoted()));
    }
    let content = line.split('#').next().unwrap_or_default();
    let mut filled = cells(content, &SEPARATORS).filter(|cell| !cell.is_empty());
    match (filled.next(), filled.next()) {
        (Some(cell), None) => Ok(cell),
        _ => Err(format!(
            "{:?} is not one seed; write one seed a line, or head a column with \"seed\"",
            quoted()
        )),
    }
}

fn listed_seed(cell: &str) -> Result<u64, String> {
    if cell.contains("E+") || cell.contains("e+") {
        return Err(format!(
            "{:?} looks like a seed that a spreadsheet has rounded; format the column as text",
            text::excerpt(cell)
        ));
    }
    (cell.parse()).or_else(|_| numbers::parse_cell(cell).map_err(|error| error.to_string()))
}

fn first_repeat(seeds: &[u64]) -> Option<u64> {
    if seeds.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut sorted = seeds.to_vec();
    sorted.sort_unstable();
    let mut neighbours = sorted.windows(2);
    neighbours
        .find(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The lines of a text file in UTF-8, Latin-1 or UTF-16, whichever way they end.
struct Lines<R> {
    file: BufReader<std::io::Take<R>>,
    encoding: Encoding,
    follows_carriage_return: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    fn new(file: R) -> Result<Lines<R>, String> {
        let mut file = BufReader::new(file.take(MOST_LIST_BYTES + 1));
        let (encoding, mark) = match file.fill_buf().map_err(|error| error.to_string())? {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            _ => (Encoding::Bytes, 0),
        };
        file.consume(mark);
        Ok(Lines {
            file,
            encoding,
            follows_carriage_return: false,
            number: 0,
        })
    }

    fn next(&mut self) -> Result<Option<String>, String> {
        const CTRL_Z: char = '\x1a';
        let mut line = Vec::new();
        self.number += 1;
        loop {
            let unit = self.next_unit().map_err(|error| error.to_string())?;
            let follows_return =
                std::mem::replace(&mut self.follows_carriage_return, unit == Some(b'\r'));
            match unit {
                None if self.file.get_ref().limit() == 0 => {
                    return Err(format!(
                        "it is over the limit of {} MiB",
                        MOST_LIST_BYTES >> 20
                    ));
                }
                None if line.is_empty() => return Ok(None),
                Some(b'\n') if follows_return => {}
                None | Some(b'\n' | b'\r') => break,
                Some(_) if line.len() as u64 == MOST_LINE_BYTES => {
                    return Err(format!(
                        "line {} is too long; write one seed a line",
                        self.number
                    ));
                }
                Some(unit) => line.push(unit),
            }
        }
        let mut line = String::from_utf8(line)
            .unwrap_or_else(|latin1| latin1.into_bytes().into_iter().map(char::from).collect());
        line.truncate(line.trim_end_matches(CTRL_Z).len());
        Ok(Some(line))
    }

    /// The next byte, or UTF-16 unit. No unit above Latin-1 is part of a seed, so each becomes `?`.
    fn next_unit(&mut self) -> std::io::Result<Option<u8>> {
        let mut bytes = self.file.by_ref().bytes();
        let Some(first) = bytes.next().transpose()? else {
            return Ok(None);
        };
        Ok(Some(match self.encoding {
            Encoding::Bytes => first,
            Encoding::Utf16(unit) => (bytes.next().transpose()?)
                .and_then(|second| u8::try_from(unit([first, second])).ok())
                .unwrap_or(b'?'),
        }))
    }
}
