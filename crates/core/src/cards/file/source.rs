//! From a path to bytes, from bytes to text, and from text to numbered lines.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::{CardFileError, Diagnostic, quote};
use crate::cards::DealNumber;

pub const MAX_BYTES: usize = 1 << 20;
/// Room for an ordinary file, so that one call reads it.
const USUAL_BYTES: usize = 2048;

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the file.
pub(super) fn display_name(path: &Path) -> String {
    match is_standard_input(path) {
        true => "standard input".to_owned(),
        false => path.display().to_string(),
    }
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read>, CardFileError> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    if path.is_dir() {
        let fault = Diagnostic::on_file("it is a folder; name one file in it");
        return Err(fault.into_error(&display_name(path)));
    }
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    Ok(Box::new(file))
}

/// The file's bytes, up to one past the limit.
pub(super) fn read_start(file: &mut impl Read) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    match file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Diagnostic::on_file(format!("cannot read it: {error}"))),
    }
}

/// What messages call a file of at most 1 MiB, and its text. `-` is standard input.
pub fn read_text(path: &Path) -> Result<(String, String), CardFileError> {
    let name = display_name(path);
    let text = read_start(&mut open(path)?).and_then(|bytes| {
        check_size(&bytes)?;
        Ok(decode(&bytes)?.into_owned())
    });
    let text = text.map_err(|fault| fault.into_error(&name))?;
    Ok((name, text))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> CardFileError {
    let name = display_name(path);
    let fault = Diagnostic::on_file(match error.kind() {
        _ if name.parse::<DealNumber>().is_ok() => {
            "no such file; a deal's number goes after [`seed`]".to_owned()
        }
        io::ErrorKind::NotFound => "no such file or folder; check the path".to_owned(),
        _ => format!("cannot read it: {error}"),
    });
    fault.into_error(&name)
}

pub(super) fn check_size(bytes: &[u8]) -> Result<(), Diagnostic> {
    if bytes.len() > MAX_BYTES {
        return Err(Diagnostic::on_file(
            "it is over the limit of 1 MiB for a card file; is it the right file?",
        ));
    }
    Ok(())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Diagnostic> {
    crate::decode::decode(bytes).map_err(|error| Diagnostic::on_file(error.to_string()))
}

/// A line without its comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

/// The lines that are still to be read.
pub(super) type Lines<'a> = VecDeque<Line<'a>>;

impl<'a> Line<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.chars().all(is_separator)
    }

    /// The parts before and after a byte offset, trimmed.
    pub(super) fn split_at(self, offset: usize) -> (Line<'a>, Line<'a>) {
        let part = |text: &'a str| Line {
            text: text.trim(),
            ..self
        };
        (part(&self.text[..offset]), part(&self.text[offset..]))
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text
            .split(is_separator)
            .filter(|token| !token.is_empty())
    }

    /// The tokens without their brackets, for formats in which those mean nothing.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_bracket = |c| matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>');
        (self.text.split(move |c| is_separator(c) || is_bracket(c))).filter(|word| !word.is_empty())
    }

    /// A fault that quotes the line.
    pub(super) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::on_line(self.number, format!("{}: {message}", quote(self.text)))
    }
}

/// The lines that hold more than separators and comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split('\n').zip(1..).filter_map(|(line, number)| {
        let text = line.split_once('#').map_or(line, |(text, _)| text).trim();
        Some(Line { number, text }).filter(|line| !line.is_blank())
    })
}

pub(super) fn is_separator(c: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '«' | '»'
        )
        || matches!(c, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK)
}

/// Where `part`, a slice of `whole`, starts.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
