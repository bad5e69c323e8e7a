//! What is wrong with a card file, and where.

use std::fmt::Display;

/// Why a card file cannot be used. The message names the file, the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CardFileError(String);

/// An error or a note, before it is known which file it is about.
#[derive(Debug)]
pub struct Diagnostic {
    pub(super) line: Option<usize>,
    pub(super) message: String,
}

impl Diagnostic {
    pub fn on_file(message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            line: None,
            message: message.into(),
        }
    }

    pub fn on_line(line: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            line: Some(line),
            message: message.into(),
        }
    }

    pub(super) fn and(mut self, more: impl Display) -> Diagnostic {
        self.message += &format!("; {more}");
        self
    }

    /// Says that this is about one of several deals, which starts at `line`.
    pub(super) fn in_deal(self, number: usize, line: usize) -> Diagnostic {
        let message = format!("deal {number}: {}", self.message);
        Diagnostic::on_line(self.line.unwrap_or(line), message)
    }

    pub fn about(&self, file: &str) -> String {
        match self.line {
            Some(line) => format!("{file}, line {line}: {}", self.message),
            None => format!("{file}: {}", self.message),
        }
    }

    pub(super) fn into_error(self, file: &str) -> CardFileError {
        CardFileError(self.about(file))
    }
}

/// A user's text, shortened and with its control characters escaped.
pub(super) fn quote(text: &str) -> String {
    format!("{:?}", crate::text::excerpt(text))
}
