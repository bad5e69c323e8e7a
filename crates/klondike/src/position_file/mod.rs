//! Position files: a game in progress as PySol's text, Solvitaire's JSON or board, or named piles.

mod board;
mod json;
mod suite;
mod text;
mod token;

use std::path::Path;

use cardlab_core::cards::{Board, DeckFile, Diagnostic, MAX_BYTES, read_text};
use cardlab_core::decode::decode;
pub use suite::positions;

use super::default_rules::missing_rules;
use super::{
    PartialPosition, Position, PositionBuilder, PositionError, Rules, SettingError, Sight,
};

/// The piles of a game in progress, from a file. A deal in any format is the game before its first
/// move.
///
/// ```
/// use cardlab::klondike::{PositionFile, Rules};
///
/// let text = "Foundations: C-K D-K H-K S-T\nTalon: JS\n:\n: <QS> KS\n:\n:\n:\n:\n:\n";
/// let position = PositionFile::parse("end.txt", text.as_bytes())?.position(Rules::DRAW3)?;
/// assert_eq!(position.foundation(), 49);
/// # Ok::<(), cardlab::klondike::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionFile {
    name: String,
    piles: PositionBuilder,
    likely_rules: &'static str,
    notes: Vec<String>,
}

const LIKELY_RULES: &str = "draw1 or draw3";

impl PositionFile {
    /// Reads the file at `path`, or standard input if it is `-`.
    ///
    /// # Errors
    /// If it cannot be read, is over 1 MiB, or does not hold a position that some rules allow.
    pub fn read(path: &Path) -> Result<PositionFile, PositionError> {
        let (name, text) = read_text(path).map_err(|error| PositionError(error.to_string()))?;
        PositionFile::from_text(&name, &text)
    }

    /// As [`PositionFile::read`], from a file's bytes. Messages call the file `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<PositionFile, PositionError> {
        if bytes.len() > MAX_BYTES {
            return Err(PositionError(format!(
                "{name}: it is over the limit of 1 MiB"
            )));
        }
        let text = decode(bytes).map_err(|error| PositionError(format!("{name}: {error}")))?;
        PositionFile::from_text(name, &text)
    }

    fn from_text(name: &str, text: &str) -> Result<PositionFile, PositionError> {
        let board = Board::find(name, text).map_err(|error| PositionError(error.to_string()))?;
        let (board, titles) = board.unzip();
        let mut remarks = Vec::new();
        let piles = match (&board, json::find(text)) {
            (Some(board), _) => board::read(board, &mut remarks).map_err(Diagnostic::on_file),
            (None, Some(start)) => json::read(text, start, &mut remarks),
            (None, None) => text::read(text, &mut remarks),
        };
        let remarks = remarks.iter().map(|remark| remark.about(name));
        let file = piles.map_err(|fault| PositionError(fault.about(name)));
        let file = file.map(|piles| PositionFile {
            name: name.to_owned(),
            piles,
            likely_rules: board.map_or(LIKELY_RULES, |board| board.likely_rules),
            notes: titles.into_iter().flatten().chain(remarks).collect(),
        });
        // These rules allow whatever any rules do.
        file.and_then(|file| file.partial(Rules::DRAW1).map(|_| file))
            .or_else(|error| PositionFile::from_deal(name, text).ok_or(error))
    }

    fn from_deal(name: &str, text: &str) -> Option<PositionFile> {
        // The reader of deals would skip a faulty line of a position as a title.
        if text::is_in_progress(text) {
            return None;
        }
        let deal = DeckFile::parse(name, text.as_bytes()).ok()?;
        let start = Position::deal(&deal.deck(), Rules::DRAW1);
        Some(PositionFile {
            name: name.to_owned(),
            piles: PositionBuilder::from_view(&start.view(Sight::All)),
            likely_rules: LIKELY_RULES,
            notes: deal.notes().to_vec(),
        })
    }

    /// The piles as written.
    pub fn piles(&self) -> &PositionBuilder {
        &self.piles
    }

    /// What the user should be told, such as a title that was skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The error for a user who chose no rules, since a position has no default ones. It names the
    /// likely rules.
    pub fn missing_rules(&self) -> SettingError {
        missing_rules(&self.name, "a position", self.likely_rules)
    }

    /// As [`PositionBuilder::build`], with the file's name in an error.
    pub fn position(&self, rules: Rules) -> Result<Position, PositionError> {
        self.piles.build(rules).map_err(|error| self.named(&error))
    }

    /// As [`PositionBuilder::build_partial`], with the file's name in an error.
    pub fn partial(&self, rules: Rules) -> Result<PartialPosition, PositionError> {
        (self.piles.build_partial(rules)).map_err(|error| self.named(&error))
    }

    fn named(&self, error: &PositionError) -> PositionError {
        PositionError(format!("{}: {error}", self.name))
    }
}
