//! Stops work on other threads for Ctrl-C, or for a strategy that raises `SystemExit`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;

use crate::seat::lock;

/// Shared by the caller of a run and its Python strategies.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<State>);

#[derive(Default)]
struct State {
    error: Mutex<Option<PyErr>>,
    has_run_ended: AtomicBool,
}

impl Interrupt {
    /// For the caller's thread, now and then: the reason to stop, if there is one.
    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        lock(&self.0.error).take().map_or(Ok(()), Err)
    }

    /// Makes the next [`Interrupt::check`] return `error`.
    pub fn request(&self, error: PyErr) {
        lock(&self.0.error).get_or_insert(error);
    }

    /// Tells strategies that nothing they do will be recorded any more.
    pub fn mark_run_ended(&self) {
        self.0.has_run_ended.store(true, Relaxed);
    }

    pub fn has_run_ended(&self) -> bool {
        self.0.has_run_ended.load(Relaxed)
    }

    /// For a strategy's thread: passes `error` to the caller. It returns only after the run has
    /// ended, so that the game which was cut short is not recorded as lost.
    pub fn raise(&self, py: Python<'_>, error: PyErr) {
        self.request(error);
        py.detach(|| {
            while !self.has_run_ended() {
                std::thread::sleep(Duration::from_millis(5));
            }
        });
    }
}
