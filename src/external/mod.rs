//! Strategies in other processes: `exec:COMMAND`, which speaks JSON Lines.
//!
//! `docs/external-strategies.md` is the reference for the protocol.

mod children;
mod command;
pub(crate) mod link;
mod lock;
#[cfg(any(not(unix), test))]
mod portable;
mod process;
pub(crate) mod protocol;
mod stderr;
#[cfg(unix)]
mod unix;

pub(crate) use children::end_children;
pub(crate) use command::declared_metrics;
pub(crate) use link::{restart_failure, with_own_processes};
pub(crate) use stderr::{STDERR_FILE, StderrTarget, keep_stderr_in};

pub(crate) const NAME: &str = "exec";
pub(crate) const SUMMARY: &str =
    "Your program, in any language: 'exec:[timeout=SECONDS] [metrics=NAME,...] COMMAND'";
