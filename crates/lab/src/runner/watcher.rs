//! How a caller follows a run, and ends it.

use super::{Directory, Error};

/// Called on the thread that started the run, about twenty times a second.
pub trait Watcher {
    fn is_interrupted(&self) -> bool;

    /// A stage of `total` deals begins, of which `done` need no more work.
    fn begin(&mut self, _stage: &str, _done: u64, _total: u64) {}

    /// This many deals were finished since the stage began.
    fn progress(&mut self, _played: u64) {}

    /// From now on this folder holds the run, and can be resumed.
    fn writing_to(&mut self, _folder: &Directory) {}

    /// Whether a strategy has drawn random numbers that do not follow from the settings.
    fn saw_outside_randomness(&mut self) -> bool {
        false
    }

    /// Something that the user should hear at once, such as a deal that does not end.
    fn note(&mut self, _message: &str) {}
}

pub(crate) fn check_interrupt(watcher: &dyn Watcher) -> Result<(), Error> {
    if watcher.is_interrupted() {
        return Err(Error::Interrupted);
    }
    Ok(())
}
