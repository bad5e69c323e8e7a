//! Strategies in other processes: `exec:COMMAND`, which speaks JSON Lines.
//!
//! `docs/external-strategies.md` is the reference for the protocol.

mod children;
mod command;
mod countdown;
mod entry;
pub mod link;
mod lock;
pub mod parameters;
#[cfg(any(not(unix), test))]
mod portable;
mod process;
mod protocol;
mod stderr;
#[cfg(unix)]
mod unix;

pub use children::end_children;
pub use entry::entry;
pub use link::{restart_failure, with_own_processes};
pub use stderr::{STDERR_FILE, StderrTarget, keep_stderr_in};
