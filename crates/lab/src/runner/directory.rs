//! A directory that is open for writing, and its lock.
//!
//! Every write goes to the directory that was opened, even if another has taken its path since.

use std::ffi::OsStr;
use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::Reason;

use super::claim::{self, Claim, FileLock};
use super::disk::{Digest, MAX_FILE_BYTES};
use super::handle::{Access, FileId, Handle};
use super::{Error, retry_if_blocked};

pub(super) const LOCK_FILE: &str = ".lock";

/// Cheap to clone. A clone does not keep the lock.
#[derive(Clone)]
pub struct Directory {
    handle: Arc<Handle>,
    /// As it was opened, for messages.
    path: PathBuf,
    held: Option<HeldLock>,
}

/// The lock file and the claim. If either is gone, the [`Lock`] is lost.
#[derive(Clone)]
struct HeldLock {
    file: FileId,
    claim: String,
}

/// The right to write a directory. It ends with the process, however that ends.
pub(super) struct Lock {
    pub(super) file: File,
    claim: Claim,
}

impl Lock {
    /// Whether the last writer may be alive, with files of the directory still open.
    pub(super) fn has_displaced(&self) -> bool {
        self.claim.has_displaced
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file would not do: a forked process keeps it open.
        if !self.claim.is_inherited() {
            let _ = self.file.unlock();
        }
    }
}

impl Directory {
    pub fn open(path: &Path) -> Result<Directory, Error> {
        Ok(Directory {
            handle: Arc::new(Handle::open(path).map_err(Error::writing(path))?),
            path: path.to_owned(),
            held: None,
        })
    }

    /// The same directory, after it was renamed to `path`.
    pub(super) fn renamed(&self, path: &Path) -> Result<Directory, Error> {
        Ok(Directory {
            handle: Arc::new(self.handle.renamed(path).map_err(Error::writing(path))?),
            path: path.to_owned(),
            held: None,
        })
    }

    /// Where it was opened.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn was_moved(&self) -> bool {
        !self.handle.is_at(&self.path)
    }

    /// Where it is now. `None` if it was deleted, or moved to a place that the system does not tell.
    pub(crate) fn location(&self) -> Option<PathBuf> {
        if self.has_lost_lock_file() {
            return None;
        }
        match self.was_moved() {
            true => self.handle.current_path(),
            false => Some(self.path.clone()),
        }
    }

    /// If the last writer was on another host and left no sign that it ended, this takes some seconds.
    pub(super) fn lock(&mut self) -> Result<Lock, Error> {
        let mut file = self.open_file(LOCK_FILE, Access::Lock)?;
        let attempt = file_lock(file.try_lock());
        let claim = Claim::take(&self.handle, attempt).map_err(Error::writing(&self.path))?;
        let Some(claim) = claim else {
            return Err(Reason::Busy.refuse(format!(
                "another cardlab is writing {}; wait for it, or stop it first",
                self.path.display()
            )));
        };
        if attempt == FileLock::HeldByAnother {
            // A child of a dead writer still holds the old lock file, so make a new one.
            self.remove(LOCK_FILE);
            file = self.open_file(LOCK_FILE, Access::Lock)?;
            let _ = file.try_lock();
        }
        self.held = Some(HeldLock {
            file: FileId::of(&file).map_err(self.failure(LOCK_FILE))?,
            claim: claim.name.clone(),
        });
        Ok(Lock { file, claim })
    }

    /// Takes the lock, unless that would add a lock file or the directory is read-only.
    pub(super) fn lock_if_present(&mut self) -> Result<Option<Lock>, Error> {
        let is_present = self.handle.open_file(LOCK_FILE, Access::Write).is_ok()
            || claim::claims_in(&self.handle).is_ok_and(|claims| !claims.is_empty());
        match is_present.then(|| self.lock()).transpose() {
            Err(Error::Write { .. }) => Ok(None),
            locked => locked,
        }
    }

    fn has_lost_lock_file(&self) -> bool {
        (self.held.as_ref()).is_some_and(|held| !self.handle.holds(LOCK_FILE, &held.file))
    }

    /// Fails if the lock was lost, since the directory may now be another run's.
    pub(super) fn check_lock(&self) -> Result<(), Error> {
        let shown = self.path.display();
        match &self.held {
            _ if self.has_lost_lock_file() => Err(Error::Failed(format!(
                "{shown} or its {LOCK_FILE} was deleted while this run was writing to it"
            ))),
            Some(held) if !self.handle.contains(&held.claim) => Err(Error::Failed(format!(
                "another cardlab has taken over {shown} while this one was suspended or cut off, \
                 or {} was deleted; this one writes no more",
                held.claim
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn open_file(&self, name: &str, access: Access) -> Result<File, Error> {
        self.check_lock()?;
        let opened = self.handle.open_file(name, access);
        // If the lock was lost in between, this may be the next writer's file.
        self.check_lock()?;
        opened.map_err(self.failure(name))
    }

    /// Opens a log, which is made if it is missing.
    pub(crate) fn append_to(&self, name: &str) -> io::Result<File> {
        (self.open_file(name, Access::Append)).map_err(io::Error::other)
    }

    pub(super) fn lacks(&self, name: &str) -> bool {
        let opened = self.handle.open_file(name, Access::Read);
        opened.is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// After a crash the file holds all of its old bytes or all of the new ones.
    pub(crate) fn replace(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.check_lock()?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let reason = format!("it would be over the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(self.failure(name)(io::Error::other(reason)));
        }
        let draft = self.own_draft(name);
        let draft = draft.unwrap_or_else(|| shared_draft(name, bytes));
        self.replace_through(&draft, name, &|file| file.write_all(bytes))
    }

    /// Swaps the file for a copy, so that a process that has it open cannot change it. Needs the lock.
    pub(super) fn replace_with_copy(&self, name: &str) -> Result<(), Error> {
        let Some(draft) = self.own_draft(name).filter(|_| !self.lacks(name)) else {
            return Ok(());
        };
        let old = self.open_file(name, Access::Read)?;
        self.replace_through(&draft, name, &|file| io::copy(&mut &old, file).map(drop))
    }

    fn own_draft(&self, name: &str) -> Option<String> {
        (self.held.as_ref()).map(|held| format!(".{name}{}.new", held.claim))
    }

    fn replace_through(
        &self,
        draft: &str,
        name: &str,
        fill: &dyn Fn(&mut File) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = loop {
            let _ = self.handle.remove(draft);
            let file = self.handle.open_file(draft, Access::Create);
            if let Err(error) =
                file.and_then(|mut file| fill(&mut file).and_then(|()| file.sync_data()))
            {
                break Err(error);
            }
            // If the lock is lost after this check, its new holder removes the draft, so the rename
            // fails.
            if let Err(lost) = self.check_lock() {
                break Err(io::Error::other(lost));
            }
            match self.rename(draft, name) {
                // Another process has renamed the draft that we share.
                Err(error) if error.kind() == ErrorKind::NotFound && self.held.is_none() => {}
                renamed => break renamed,
            }
        };
        if written.is_err() {
            let _ = self.handle.remove(draft);
            self.check_lock()?;
        }
        written.map_err(self.failure(name))
    }

    /// Makes a file that appears whole. One that is there already is left as it is, and must hold
    /// these bytes. Any number of processes may do this at once.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let draft = shared_draft(name, bytes);
        let added = self.add_through(&draft, name, bytes);
        let _ = self.handle.remove(&draft);
        added.map_err(self.failure(name))
    }

    fn add_through(&self, draft: &str, name: &str, bytes: &[u8]) -> io::Result<()> {
        // A second round finds the file that another process made meanwhile.
        let mut outcome = Ok(());
        for _ in 0..2 {
            match self.handle.open_file(name, Access::Read) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                old => return check_content(old?, bytes),
            }
            self.write(draft, bytes)?;
            outcome = self
                .handle
                .link(draft, name)
                .or_else(|error| match error.kind() {
                    ErrorKind::AlreadyExists | ErrorKind::NotFound => Err(error),
                    // The file system has no hard links.
                    _ => self.rename(draft, name),
                });
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        (self.handle.open_file(name, Access::Create)?).write_all(bytes)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        retry_if_blocked(|| (self.handle).rename(from.as_ref(), &self.handle, to.as_ref()))
    }

    pub(super) fn move_file(&self, name: &OsStr, target: &Directory) -> io::Result<()> {
        retry_if_blocked(|| self.handle.rename(name, &target.handle, name))
    }

    /// A file that cannot be removed is left.
    pub(super) fn remove(&self, name: &str) {
        if self.check_lock().is_ok() {
            let _ = self.handle.remove(name);
        }
    }

    /// Unlike [`Directory::remove`], this also works just after the lock was released.
    pub(super) fn remove_lock_file(&self) {
        if !self.has_lost_lock_file() {
            let _ = self.handle.remove(LOCK_FILE);
        }
    }

    /// Flushes its renames to disk. Errors are ignored: some systems have no such call, and need
    /// none.
    pub(super) fn sync(&self) {
        let _ = self.handle.sync();
    }

    /// Writes those of `files` that are missing. Takes the lock for that, unless it is held.
    pub(super) fn restore(&self, files: &[(&str, Vec<u8>)]) -> Result<(), Error> {
        let mut directory = self.clone();
        let missing: Vec<_> = files.iter().filter(|(name, _)| self.lacks(name)).collect();
        let needs_lock = !missing.is_empty() && self.held.is_none();
        let _lock = needs_lock.then(|| directory.lock()).transpose()?;
        (missing.into_iter()).try_for_each(|(name, bytes)| directory.replace(name, bytes))
    }

    pub(super) fn failure(&self, name: &str) -> impl Fn(io::Error) -> Error {
        move |error| Error::writing(&self.path.join(name))(error)
    }
}

#[cfg(test)]
thread_local! {
    /// Makes this thread's file systems seem to have no locks.
    pub(super) static LACKS_LOCKS: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

fn file_lock(answer: Result<(), TryLockError>) -> FileLock {
    match answer {
        #[cfg(test)]
        _ if LACKS_LOCKS.get() => FileLock::Unsupported,
        Ok(()) => FileLock::Taken,
        Err(TryLockError::WouldBlock) => FileLock::HeldByAnother,
        // Cluster file systems without locks answer ENOLCK, ENOSYS, EOPNOTSUPP or 524.
        Err(TryLockError::Error(_)) => FileLock::Unsupported,
    }
}

/// Without a lock, a draft is named by its content. Processes that share one write the same bytes
/// to it, and the next attempt takes over what a killed one left.
fn shared_draft(name: &str, bytes: &[u8]) -> String {
    format!(".{name}.{:08x}.new", Digest::of(bytes).crc32)
}

fn check_content(file: File, bytes: &[u8]) -> io::Result<()> {
    let mut found = Vec::new();
    file.take(bytes.len() as u64 + 1).read_to_end(&mut found)?;
    if found != bytes {
        let reason = "it exists and holds something else; choose another [`out`]";
        return Err(io::Error::other(reason));
    }
    Ok(())
}

/// Replaces one file. After a crash it holds all of its old bytes or all of the new ones.
pub fn replace_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    Directory::open(folder)?.replace(name, bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_holder_makes_locking_fail() {
        for errno in [37, 38, 95, 524] {
            let answer = TryLockError::Error(io::Error::from_raw_os_error(errno));
            assert_eq!(file_lock(Err(answer)), FileLock::Unsupported);
        }
        let scratch = tempfile::tempdir().unwrap();
        let open = || Directory::open(scratch.path()).unwrap();
        let lock = open().lock().unwrap();
        assert!(matches!(open().lock(), Err(Error::Refused(_))));
        // Windows locks a file that is open for reading, but not one open only to append.
        assert_eq!((&lock.file).read(&mut [0]).unwrap(), 0);
    }

    #[test]
    fn adding_a_file_takes_over_the_draft_of_a_killed_process() {
        let scratch = tempfile::tempdir().unwrap();
        let directory = Directory::open(scratch.path()).unwrap();
        for _ in ["before the file appeared", "after it"] {
            directory
                .write(&shared_draft("a", b"whole"), b"wh")
                .unwrap();
            directory.add("a", b"whole").unwrap();
            assert_eq!(std::fs::read_dir(scratch.path()).unwrap().count(), 1);
        }
        assert!(directory.add("a", b"other").is_err());
        assert_eq!(std::fs::read(scratch.path().join("a")).unwrap(), b"whole");
    }
}
