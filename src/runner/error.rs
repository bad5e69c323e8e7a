//! Why the runner gave up.

use std::io;
use std::path::{Path, PathBuf};

use crate::text;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arguments or the folder are at fault, and nothing was changed.
    #[error("{0}")]
    Refused(String),
    /// Stored results are not what this program gives.
    #[error("{0}")]
    Differs(String),
    #[error("{0}")]
    Failed(String),
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        |source| Error::Write {
            path: path.to_owned(),
            source,
        }
    }

    pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        |error| Error::Refused(format!("cannot read {}: {error}", path.display()))
    }

    pub(super) fn rereading_deals(error: io::Error) -> Error {
        Error::Failed(format!("cannot read the deals back: {error}"))
    }

    pub(super) fn damaged(file: &Path, reason: impl std::fmt::Display) -> Error {
        let reason = text::abridge(&reason.to_string());
        Error::Refused(format!(
            "{} is damaged: {reason}; restore it from a copy, or start a new run",
            file.display()
        ))
    }
}
