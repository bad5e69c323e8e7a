//! Locks that outlast a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Children must still be ended, and their output kept, after a panic on another thread.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
