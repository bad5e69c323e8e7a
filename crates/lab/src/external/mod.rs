//! Strategies in other processes: `exec:COMMAND`, which speaks JSON Lines.
//!
//! `docs/external-strategies.md` is the reference for the protocol.

mod children;
mod command;
mod countdown;
pub mod link;
mod lock;
#[cfg(any(not(unix), test))]
mod portable;
mod process;
mod protocol;
mod stderr;
#[cfg(unix)]
mod unix;

pub use children::end_children;
pub use command::declared_metrics;
pub use link::{restart_failure, with_own_processes};
pub use stderr::{STDERR_FILE, StderrTarget, keep_stderr_in};

pub const NAME: &str = "exec";
pub const SUMMARY: &str =
    "Your program, in any language: 'exec:[timeout=SECONDS] [metrics=NAME,...] COMMAND'";
