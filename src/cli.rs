//! The `cardlab` command line, for a program with games or strategies of its own.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::Registry;

/// Runs the whole `cardlab` command line, with the games and strategies in `registry`.
pub fn main(registry: Registry) -> ExitCode {
    ExitCode::from(run(registry, std::env::args_os()))
}

/// As [`main`], with these arguments, of which the first is the program's name. Returns the exit
/// status. Like any command line, it takes over Ctrl-C.
pub fn run(registry: Registry, arguments: impl IntoIterator<Item: Into<OsString>>) -> u8 {
    let arguments = arguments.into_iter().map(Into::into).collect();
    cardlab_cli::run(registry.into(), arguments)
}

/// cardlab's own program. Its runs are recorded as made by this commit alone.
#[doc(hidden)]
pub fn run_stock(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    cardlab_lab::runner::mark_as_stock();
    run(Registry::builtin(), arguments)
}
