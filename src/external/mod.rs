//! Strategies in other processes: `exec:COMMAND`, which speaks JSON Lines.
//!
//! `docs/external-strategies.md` is the reference for the protocol.

mod children;
mod command;
pub(crate) mod link;
#[cfg(any(not(unix), test))]
mod portable;
mod process;
pub(crate) mod protocol;
mod stderr;
#[cfg(unix)]
mod unix;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use children::end_children;
pub(crate) use command::declared_metrics;
pub(crate) use link::restart_failure;
#[cfg(not(unix))]
use portable::Pipes;
pub(crate) use stderr::{STDERR_FILE, keep_stderr_in};
#[cfg(unix)]
use unix::Pipes;

use crate::catalog::{Fault, FaultKind};

pub(crate) const NAME: &str = "exec";
pub(crate) const SUMMARY: &str =
    "Your program, in any language: 'exec:[timeout=SECONDS] [metrics=NAME,...] COMMAND'";

fn crashed(message: String) -> Fault {
    Fault {
        kind: FaultKind::Crashed,
        message,
    }
}

/// Children must still be ended, and their words kept, after a panic on another thread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
