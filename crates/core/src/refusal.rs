//! Why a request was refused: a reason for programs, and a message for people.

use std::fmt::Display;
use std::ops::Deref;

use crate::text::{self, Mention};

/// A request that cannot be met. It prints as its message, and has the methods of `str`.
///
/// The message gives the cause and the cure. It mentions a setting as ``[`max_nodes`]`` or
/// ``[`sight=all`]``, which the command line shows as a flag and Python as a keyword. It mentions an
/// action as ``[`resume()`]``, which they show as a command and a function. In Rust these are
/// `with_max_nodes`, the option `sight` and `Runner::resume`; `out` is where results are written.
/// The first line of a strategy's `StrategyError` can mention settings in the same way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// What is wrong.
    pub reason: Reason,
    message: String,
    known: Box<[String]>,
}

/// The refusals that a program may want to tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing of this sort has this name.
    Unknown(Named, String),
    /// This setting, option or parameter is wrong or missing. Its words are joined by `_`.
    Setting(String),
    /// A file of deals, seeds, positions or parameters is missing or malformed.
    BadFile,
    /// The folder to write holds something already.
    Exists,
    /// The folder to read is missing, or holds no run.
    NotARun,
    /// A file of the run is missing, unreadable or changed.
    Damaged,
    /// Another process is writing the folder.
    Busy,
    /// A later release of cardlab wrote the folder.
    LaterFormat,
    /// The run would start programs, and that was not allowed.
    NeedsExec,
    /// This build lacks the run's game or one of its strategies, or plays them differently.
    Unplayable,
    /// The run is unfinished, or some of its shards are missing.
    Incomplete,
    /// The results have no per-deal rows.
    NoRows,
    /// Anything else. A later release may give it a reason of its own.
    Other,
}

/// The sorts of things that are asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Named {
    Game,
    Strategy,
    Parameter,
    Arena,
    Option,
    Metric,
    Entrant,
    File,
    Column,
}

impl Reason {
    #[doc(hidden)]
    pub fn refuse<E: From<Refusal>>(self, message: impl Into<String>) -> E {
        let (reason, message) = (self, message.into());
        let known = Box::default();
        Refusal {
            reason,
            message,
            known,
        }
        .into()
    }
}

impl Named {
    #[doc(hidden)]
    pub fn unknown<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
        let known = Vec::from_iter(known);
        Refusal {
            reason: Reason::Unknown(self, typed.to_owned()),
            known: known.iter().map(|&name| name.to_owned()).collect(),
            message: text::unknown(&format!("{self:?}").to_lowercase(), typed, known),
        }
    }
}

impl Refusal {
    /// A refusal with this message. Its reason is the first setting that it mentions, if any.
    pub fn new(message: impl Into<String>) -> Refusal {
        let message = message.into();
        let reason = match text::first_mention(&message) {
            Some((_, Mention::Setting(name, _), _)) => Reason::Setting(name.replace('-', "_")),
            _ => Reason::Other,
        };
        reason.refuse(message)
    }

    /// The names that would have done in place of an [unknown](Reason::Unknown) one.
    #[doc(hidden)]
    pub fn known(&self) -> &[String] {
        &self.known
    }

    #[doc(hidden)]
    pub fn of_setting(name: &str, message: impl Into<String>) -> Refusal {
        Reason::Setting(name.replace('-', "_")).refuse(message)
    }

    /// Puts `place` before the message.
    #[doc(hidden)]
    pub fn within(self, place: impl Display) -> Refusal {
        self.reason.refuse(format!("{place}: {}", self.message))
    }
}

impl Deref for Refusal {
    type Target = str;

    fn deref(&self) -> &str {
        &self.message
    }
}
