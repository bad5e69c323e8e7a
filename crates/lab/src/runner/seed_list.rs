//! Lists of seeds or of deal numbers, and the reader of `--seeds-file`.

use std::fmt::Display;
use std::io::Read;

use cardlab_core::cards::{DealNumber, Dealer};
use cardlab_core::decode::decode;
use cardlab_core::{numbers, text};

/// A list is held in memory.
const MAX_SEEDS: usize = 4_000_000;
const MAX_BYTES: u64 = 128 << 20;
const MAX_TITLE_LINES: usize = 3;
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Spreadsheets and R keep this many digits of a number.
const FLOAT_DIGITS: u32 = 15;

/// One or more deals, none twice: a repeat would count one deal as two independent ones.
#[derive(Debug)]
pub(super) enum SeedList {
    Seeds(Vec<u64>),
    Numbers(Vec<DealNumber>),
}

enum Item {
    Seed(u64),
    Number(DealNumber),
}

impl SeedList {
    pub(super) fn of_seeds(seeds: impl IntoIterator<Item = u64>) -> Result<SeedList, String> {
        SeedList::Seeds(seeds.into_iter().take(MAX_SEEDS + 1).collect()).checked()
    }

    /// Reads one seed a line, or the `seed` column of a CSV file, and gives notes for the user.
    pub(super) fn read(file: impl Read) -> Result<(SeedList, Vec<String>), String> {
        let mut bytes = Vec::new();
        (file.take(MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(format!("it is over the limit of {} MiB", MAX_BYTES >> 20));
        }
        let text = decode(&bytes).map_err(|error| error.to_string())?;
        let lines = (1_u64..)
            .zip(text.lines())
            .filter(|(_, line)| has_content(line));

        let top: Vec<_> = lines.clone().take(MAX_TITLE_LINES + 1).collect();
        let above_seeds = top
            .iter()
            .take_while(|(_, line)| item_of(line, None).is_err());
        let headers = above_seeds.enumerate();
        let header = headers.filter_map(|(index, (_, line))| Some((index, Header::of(line)?)));
        let (titles, header) = match header.last() {
            Some((index, header)) => (index, Some(header)),
            None => {
                let above_last = top.iter().take(top.len().saturating_sub(1));
                (
                    above_last.take_while(|(_, line)| is_words(line)).count(),
                    None,
                )
            }
        };
        let note = |&(number, line): &(u64, &str)| {
            format!(
                "line {number}: {:?}: skipped as a title",
                text::excerpt(line)
            )
        };
        let mut notes: Vec<String> = top[..titles].iter().map(note).collect();

        let mut list = SeedList::Seeds(Vec::new());
        let rows = lines.skip(titles + usize::from(header.is_some()));
        for (number, line) in rows.take(MAX_SEEDS + 1) {
            let added = item_of(line, header.as_ref()).and_then(|item| list.push(item));
            added.map_err(|reason| format!("line {number}: {reason}"))?;
        }
        // Another column may start with # by chance.
        let is_row = |line: &str| is_comment(line) && item_of(line, header.as_ref()).is_ok();
        if let Some(index) = text.lines().position(is_row) {
            let number = index + 1;
            notes.push(format!(
                "line {number}: skipped as a comment, though it has a seed"
            ));
        }
        // Among seeds, `#12` is one that was struck out. Elsewhere it may be PySolFC's number.
        let is_doubtful = |line: &str| is_comment(line) && line.parse::<DealNumber>().is_ok();
        if !matches!(&list, SeedList::Seeds(seeds) if !seeds.is_empty())
            && let Some(index) = text.lines().position(is_doubtful)
        {
            let doubt = format!(
                "line {}: skipped as a comment; if it is PySolFC's number, write pysol: before it",
                index + 1
            );
            if list.len() == 0 {
                return Err(format!("it holds no seed; {doubt}"));
            }
            notes.push(doubt);
        }
        notes.extend(list.rounding_note());
        Ok((list.checked()?, notes))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            SeedList::Seeds(seeds) => seeds.len(),
            SeedList::Numbers(numbers) => numbers.len(),
        }
    }

    pub(super) fn dealer(&self) -> Option<Dealer> {
        match self {
            SeedList::Seeds(_) => None,
            SeedList::Numbers(numbers) => Some(numbers.first()?.dealer()),
        }
    }

    /// The lines of a file that holds the list.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(move |index| match self {
            SeedList::Seeds(seeds) => format!("{}\n", seeds[index]),
            SeedList::Numbers(numbers) => format!("{}\n", numbers[index]),
        })
    }

    fn push(&mut self, item: Item) -> Result<(), String> {
        match (&mut *self, item) {
            (SeedList::Seeds(seeds), Item::Seed(seed)) => seeds.push(seed),
            (SeedList::Numbers(numbers), Item::Number(number)) => numbers.push(number),
            (SeedList::Seeds(seeds), Item::Number(number)) if seeds.is_empty() => {
                *self = SeedList::Numbers(vec![number]);
            }
            _ => return Err("the list mixes seeds with other programs' numbers; split it".into()),
        }
        Ok(())
    }

    fn checked(self) -> Result<SeedList, String> {
        let repeat = match &self {
            SeedList::Seeds(seeds) => first_repeat(seeds),
            SeedList::Numbers(numbers) => first_repeat(numbers),
        };
        match (self.len(), repeat) {
            (0, _) => Err("the list holds no seeds".to_owned()),
            (_, Some(seed)) => Err(format!("seed {seed} is listed twice; list each deal once")),
            (..=MAX_SEEDS, None) => Ok(self),
            _ => Err(format!("a list holds at most {MAX_SEEDS} seeds; split it")),
        }
    }

    /// A spreadsheet that writes a long number in full puts zeros for the digits that it lost.
    fn rounding_note(&self) -> Option<String> {
        let SeedList::Seeds(seeds) = self else {
            return None;
        };
        let unit = |seed: u64| 10_u64.pow((seed.max(1).ilog10() + 1).saturating_sub(FLOAT_DIGITS));
        let mut long = seeds.iter().copied().filter(|&seed| unit(seed) > 1);
        let example = long.clone().find(|&seed| unit(seed) >= 100)?;
        long.all(|seed| seed.is_multiple_of(unit(seed))).then(|| {
            format!(
                "every long seed has zeros after digit {FLOAT_DIGITS}, as {example} does; if a \
                 spreadsheet rounded them, format the column as text"
            )
        })
    }
}

fn has_content(line: &str) -> bool {
    let is_filler =
        |c: char| c.is_whitespace() || matches!(c, '"' | '`') || SEPARATORS.contains(&c);
    let is_hint_for_excel = line.len() == 5 && line.starts_with("sep=");
    !(line.chars().all(is_filler) || is_comment(line) || is_hint_for_excel)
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
        .is_some_and(|text| !is_error(text) && without_comment(line).trim().is_empty())
}

/// The sign in `#ms12` and in `pysol:#12` starts no comment.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&at: &usize| {
        let number = line[at + 1..].strip_prefix("ms");
        let is_ms = number.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        !is_ms && !line[..at].ends_with(':')
    };
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    &line[..signs.find(starts_comment).unwrap_or(line.len())]
}

/// Whether a line is a title even without a header below it, rather than a mistyped or lost seed.
fn is_words(line: &str) -> bool {
    let line = line.trim().trim_matches('"');
    let first = line
        .split(|c| c == ' ' || SEPARATORS.contains(&c))
        .next()
        .unwrap_or_default();
    let word = first.trim_end_matches([':', '"']);
    let is_missing_value = ["na", "nan", "null", "none"].contains(&&*word.to_lowercase());
    let has_digits = line.contains(|c: char| c.is_ascii_digit());
    // `seed 7` or `deal,7` may be the first of a list.
    let is_labelled_seed = has_digits && line.split(' ').count() <= 2;
    !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && !is_missing_value
        && !is_labelled_seed
}

struct Header {
    separator: char,
    columns: usize,
    /// The column `seed`, and the column `deck`, which has a deal's number where `seed` is empty.
    wanted: [Option<usize>; 2],
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        SEPARATORS.into_iter().find_map(|separator| {
            let column = |names: [&str; 2]| {
                cells(line, &[separator]).position(|cell| names.contains(&&*cell.to_lowercase()))
            };
            let wanted = [["seed", "seeds"], ["deck", "deal"]].map(column);
            (wanted != [None; 2]).then(|| Header {
                separator,
                columns: cells(line, &[separator]).count(),
                wanted,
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

fn item_of(line: &str, header: Option<&Header>) -> Result<Item, String> {
    let quoted = || text::excerpt(line);
    let Some(header) = header.filter(|header| header.columns > 1) else {
        let mut filled = cells(without_comment(line), &SEPARATORS).filter(|cell| !cell.is_empty());
        return match (filled.next(), filled.next()) {
            (Some(cell), None) if Dealer::is_named_in(cell) => cell.parse().map(Item::Number),
            (Some(cell), None) => parse_seed(cell).map(Item::Seed),
            _ => Err(format!(
                "{:?} is not one seed; write one seed a line, or head a column with \"seed\"",
                quoted()
            )),
        };
    };
    let cells: Vec<&str> = cells(line, &[header.separator]).collect();
    let has_surplus = cells
        .iter()
        .skip(header.columns)
        .any(|cell| !cell.is_empty());
    let [seed, deck] = (header.wanted).map(|column| cells.get(column?).copied());
    match (seed, deck) {
        _ if has_surplus || (seed, deck) == (None, None) => Err(format!(
            "{:?} does not have the columns of the header",
            quoted()
        )),
        (Some(seed), _) if Dealer::is_named_in(seed) => seed.parse().map(Item::Number),
        (Some(seed), _) if !matches!(seed, "" | "NA") => parse_seed(seed).map(Item::Seed),
        (_, Some(deck)) if Dealer::is_named_in(deck) => deck.parse().map(Item::Number),
        _ => Err(format!(
            "{:?} has no seed, and no deal number such as pysol:5; files go after [`deck`]",
            quoted()
        )),
    }
}

fn parse_seed(cell: &str) -> Result<u64, String> {
    if let Ok(seed) = cell.parse() {
        return Ok(seed);
    }
    let seed = numbers::parse_cell(cell).map_err(|error| error.to_string())?;
    if may_be_rounded(cell, seed) {
        return Err(format!(
            "{:?} looks like a seed that a spreadsheet has rounded; save the column as text, with \
             every digit",
            text::excerpt(cell)
        ));
    }
    Ok(seed)
}

/// Whether a number with an exponent may have lost digits.
fn may_be_rounded(cell: &str, seed: u64) -> bool {
    /// More digits than this before `e+` are more likely the six that `printf` rounds to.
    const MAX_ROUND_DIGITS: usize = 3;
    let Some((mantissa, exponent)) = cell.split_once(['e', 'E']) else {
        return false;
    };
    // Spreadsheets, with their capital E, write up to 11 digits in full, and `printf` up to 6.
    let full_digits = if cell.contains('E') { 11 } else { 6 };
    if seed < 10_u64.pow(full_digits) {
        return false;
    }
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
    let is_typed = !exponent.starts_with('+') && !mantissa.contains('.');
    let has_every_digit = digits > seed.max(1).ilog10() as usize;
    // R writes round numbers so. Spreadsheets write a capital E, and only for what they round.
    let is_round = cell.contains('e') && digits <= MAX_ROUND_DIGITS;
    !(is_typed || (seed < 10_u64.pow(FLOAT_DIGITS) && (has_every_digit || is_round)))
}

fn first_repeat<T: Ord + Copy + Display>(items: &[T]) -> Option<String> {
    if items.is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    let pair = sorted.windows(2).find(|pair| pair[0] == pair[1])?;
    Some(pair[0].to_string())
}
