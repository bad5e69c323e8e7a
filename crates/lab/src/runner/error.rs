//! Why the runner gave up.

use std::io;
use std::path::{Path, PathBuf};

use cardlab_core::{Reason, Refusal, text};

/// Why an experiment could not be run or read. The message gives the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments or the folder are at fault, and nothing was changed.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Stored results are not what this program gives.
    #[error("{0}")]
    Differs(String),
    /// The work began, and could not be finished.
    #[error("{0}")]
    Failed(String),
    /// A file could not be written.
    #[error("cannot write {}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// The run was cancelled.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    #[doc(hidden)]
    pub fn refused(message: impl Into<String>) -> Error {
        Refusal::new(message).into()
    }

    #[doc(hidden)]
    pub fn bad_file(error: impl ToString) -> Error {
        Reason::BadFile.refuse(error.to_string())
    }

    #[doc(hidden)]
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        |source| Error::Write {
            path: path.to_owned(),
            source,
        }
    }

    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        |error| Reason::Damaged.refuse(format!("cannot read {}: {error}", path.display()))
    }

    pub(crate) fn rereading_deals(error: io::Error) -> Error {
        Error::Failed(format!("cannot read the deals back: {error}"))
    }

    pub(super) fn damaged(file: &Path, reason: impl std::fmt::Display) -> Error {
        let reason = text::abridge(&reason.to_string());
        Reason::Damaged.refuse(format!(
            "{} is damaged: {reason}; restore it from a copy, or start a new run",
            file.display()
        ))
    }
}
