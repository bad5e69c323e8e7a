//! Strategies that are text files, such as Klondike's priority lists.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::StrategyError;
use super::attachments::Attachments;
use super::parameter::Parameter;
use crate::Reason;
use crate::decode::decode;

/// Checks a file's text. Returns its parameters, and notes for its author.
pub type CheckFile = fn(&str) -> Result<(Vec<Parameter>, Vec<String>), StrategyError>;

/// The files that a game can play.
pub(super) struct FileFormat {
    /// Of the files' names, without the dot.
    pub(super) ending: String,
    pub(super) check: CheckFile,
    /// Files that a program has given as text, by their names.
    pub(super) in_memory: BTreeMap<String, Arc<[u8]>>,
}

/// A file that has been read and checked.
#[derive(Debug, PartialEq)]
pub(super) struct StrategyFile {
    pub(super) text: String,
    pub(super) parameters: Vec<Parameter>,
}

impl FileFormat {
    /// The path and the parameters in `PATH[:PARAMETERS]`. A path may have colons of its own.
    pub(super) fn split<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let ending = format!(".{}", self.ending);
        let splits = (text.match_indices(':')).map(|(at, _)| (&text[..at], &text[at + 1..]));
        let mut splits = splits
            .chain([(text, "")])
            .map(|(path, rest)| (path.trim(), rest));
        let (path, rest) = splits.find(|(path, _)| path.to_ascii_lowercase().ends_with(&ending))?;
        // In `rollout:base=PATH` the file is only a parameter.
        let is_parameter = (path.split_once(':'))
            .is_some_and(|(_, rest)| rest.contains('=') && !rest.starts_with(['/', '\\']));
        (!is_parameter).then_some((path, rest))
    }

    /// Says how such a file is named, if the unknown strategy `name` looks like one.
    pub(super) fn with_hint(&self, name: &str, unknown: StrategyError) -> StrategyError {
        let ending = &self.ending;
        match name.contains('.') || Path::new(&format!("{name}.{ending}")).exists() {
            true => (unknown.reason.clone()).refuse(format!(
                "{unknown}. To play a file, give its whole name, which must end in .{ending}"
            )),
            false => unknown,
        }
    }

    pub(super) fn read(
        &self,
        path: &str,
        attachments: &mut Attachments,
    ) -> Result<StrategyFile, StrategyError> {
        if let Some(bytes) = self.in_memory.get(path) {
            attachments.offer(path, bytes);
        }
        let bytes = attachments.load(path)?;
        let in_file = |error: &dyn std::fmt::Display| {
            Reason::BadFile.refuse::<StrategyError>(format!("{path}: {error}"))
        };
        let text = decode(&bytes)
            .map_err(|error| in_file(&error))?
            .into_owned();
        let (parameters, notes) = (self.check)(&text).map_err(|error| in_file(&error))?;
        attachments.add_notes(notes.iter().map(|note| format!("{path}: {note}")));
        Ok(StrategyFile { text, parameters })
    }
}
