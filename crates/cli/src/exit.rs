//! How a command ends: its exit status and its last message.

use std::io::{self, Write};

use cardlab_lab::experiment::Error;
use cardlab_lab::runner::with_flags;

pub(super) type CommandResult = Result<(), Stop>;

/// Why a command did not finish. `?` keeps the meaning of the library's [`Error`], and takes any
/// other error for `Failed`; see [`OrBadInput`].
#[derive(Debug)]
pub(super) enum Stop {
    /// The work failed, or a check found a difference.
    Failed(anyhow::Error),
    BadInput(anyhow::Error),
    /// The command has already said how to go on.
    Interrupted,
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Stop {
        let error = error.into();
        match error.downcast_ref() {
            Some(Error::Interrupted) => Stop::Interrupted,
            Some(Error::Refused(_)) => Stop::BadInput(error),
            _ => Stop::Failed(error),
        }
    }
}

impl Stop {
    pub(super) fn bad_input(message: impl Into<String>) -> Stop {
        Stop::BadInput(anyhow::Error::msg(message.into()))
    }
}

/// Marks an error as the fault of an argument or an input file.
pub(super) trait OrBadInput<T> {
    fn or_bad_input(self) -> Result<T, Stop>;
}

impl<T, E: Into<anyhow::Error>> OrBadInput<T> for Result<T, E> {
    fn or_bad_input(self) -> Result<T, Stop> {
        self.map_err(|error| Stop::BadInput(error.into()))
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when nobody reads.
pub(super) fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn status(result: CommandResult) -> u8 {
    let (error, status) = match result.and_then(|()| Ok(io::stdout().flush()?)) {
        Ok(()) => return 0,
        Err(Stop::Failed(error)) if is_closed_pipe(&error) => return 0,
        Err(Stop::Interrupted) => return 130,
        Err(Stop::Failed(error)) => (error, 1),
        Err(Stop::BadInput(error)) => (error, 2),
    };
    note(with_flags(&format!("error: {error:#}")));
    status
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let io_error = match cause.downcast_ref::<csv::Error>().map(csv::Error::kind) {
            Some(csv::ErrorKind::Io(inner)) => Some(inner),
            _ => cause.downcast_ref::<io::Error>(),
        };
        io_error.is_some_and(|inner| inner.kind() == io::ErrorKind::BrokenPipe)
    })
}
