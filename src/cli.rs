//! The `cardlab` command line, for a program with games or strategies of its own.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::Registry;

/// Runs the whole `cardlab` command line, with the games and strategies in `registry`. Like any
/// command line, it takes over Ctrl-C.
pub fn main(registry: Registry) -> ExitCode {
    cardlab_cli::run(
        registry.on_command_line().into(),
        std::env::args_os().collect(),
    )
    .into()
}

/// cardlab's own program. Its runs are recorded as made by this commit alone.
#[doc(hidden)]
pub fn run_stock(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    cardlab_lab::runner::mark_as_stock();
    cardlab_cli::run(Registry::builtin().into(), arguments.into_iter().collect())
}
