//! Writing that a crash cannot leave half done, and the lock on a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Error;

const LOCK_FILE: &str = ".lock";
pub(super) const BLOCK_BYTES: usize = 256 << 10;

/// The length and CRC-32 of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Digest {
    pub(super) bytes: u64,
    pub(super) crc32: u32,
}

impl Digest {
    pub(super) fn of(bytes: &[u8]) -> Digest {
        let mut digest = Digest::default();
        digest.update(bytes);
        digest
    }

    pub(super) fn update(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        self.crc32 = hasher.finalize();
        self.bytes += bytes.len() as u64;
    }

    /// Passes the first `self.bytes` bytes of a file to `sink`, and fails if they are not the ones
    /// that were digested.
    pub(super) fn read_checked(
        self,
        path: &Path,
        mut sink: impl FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut file = open_regular(path)
            .map_err(Error::reading(path))?
            .take(self.bytes);
        let mut found = Digest::default();
        let mut block = vec![0; BLOCK_BYTES];
        loop {
            match file.read(&mut block).map_err(Error::reading(path))? {
                0 => break,
                count => {
                    found.update(&block[..count]);
                    sink(&block[..count])?;
                }
            }
        }
        if found.bytes < self.bytes {
            let reason = format!("it has {} bytes of the {} written", found.bytes, self.bytes);
            return Err(Error::damaged(path, reason));
        }
        if found != self {
            return Err(Error::damaged(path, "it was changed after it was written"));
        }
        Ok(())
    }
}

/// Opening a pipe or a device that stands in a folder's place could block for ever.
pub(super) fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

pub(super) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let mut file = open_regular(path).map_err(Error::reading(path))?;
    if file.metadata().map_err(Error::reading(path))?.len() > limit {
        let reason = format!("it is over the limit of {} MiB", limit >> 20);
        return Err(Error::damaged(path, reason));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Error::reading(path))?;
    Ok(bytes)
}

/// After a crash the file holds all of its old bytes or all of the new ones.
pub(crate) fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    let (path, draft) = (folder.join(name), folder.join(format!(".{name}.new")));
    let _ = fs::remove_file(&draft);
    let written = File::create_new(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()))
        .and_then(|()| fs::rename(&draft, &path));
    if written.is_err() {
        let _ = fs::remove_file(&draft);
    }
    written.map_err(Error::writing(&path))
}

/// Makes the renames in a folder last. Not every system can, and those that cannot need not.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// The right to write a folder. The system takes it back when the process ends, however it ends.
pub(super) struct Lock {
    _file: File,
}

impl Lock {
    pub(super) fn take(folder: &Path) -> Result<Lock, Error> {
        let path = folder.join(LOCK_FILE);
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(Error::writing(&path))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::Refused(format!(
                "another cardlab is writing {}; wait for it, or stop it first",
                folder.display()
            ))),
            // Some cluster file systems are mounted without locks, and must still be usable.
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => {
                Err(Error::writing(&path)(error))
            }
            _ => Ok(Lock { _file: file }),
        }
    }

    /// Takes the lock if that adds no file to the folder.
    pub(super) fn take_if_present(folder: &Path) -> Result<Option<Lock>, Error> {
        let is_present = folder.join(LOCK_FILE).exists();
        is_present.then(|| Lock::take(folder)).transpose()
    }
}

/// Refuses a path that holds anything: a run never overwrites.
pub(crate) fn check_destination(path: &Path) -> Result<(), Error> {
    let shown = path.display();
    let refusal = match fs::read_dir(path).map(|mut entries| entries.next().is_none()) {
        Ok(true) => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Ok(false) if path.join(super::manifest::FILE).exists() => format!(
            "{shown} already holds a run; choose another --out, or continue that run with `cardlab resume`"
        ),
        Ok(false) => format!("{shown} is not empty; choose a new or empty folder for --out"),
        Err(error) => format!("cannot use {shown} as a folder: {error}; choose another --out"),
    };
    Err(Error::Refused(refusal))
}

/// A folder in the making. It gets its name only when it is whole, and is removed if dropped.
pub(super) struct Draft {
    scratch: tempfile::TempDir,
    destination: PathBuf,
    /// An empty folder of the user's may be a mount point or a working directory, so it is filled
    /// rather than replaced.
    fills_existing: bool,
}

impl Draft {
    pub(super) fn begin(destination: &Path) -> Result<Draft, Error> {
        check_destination(destination)?;
        let fills_existing = destination.is_dir();
        let parent = match destination.parent() {
            _ if fills_existing => destination,
            Some(parent) if parent != Path::new("") => parent,
            _ => Path::new("."),
        };
        let scratch = fs::create_dir_all(parent)
            .and_then(|()| {
                tempfile::Builder::new()
                    .prefix(".cardlab-")
                    .tempdir_in(parent)
            })
            .map_err(|error| Error::writing(destination)(error.kind().into()))?;
        Ok(Draft {
            scratch,
            destination: destination.to_owned(),
            fills_existing,
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.scratch.path()
    }

    pub(super) fn publish(mut self) -> Result<(), Error> {
        let destination = &self.destination;
        sync_folder(self.scratch.path());
        if self.fills_existing {
            return self.move_files().map_err(Error::writing(destination));
        }
        if let Err(error) = fs::rename(self.scratch.path(), destination) {
            check_destination(destination)?;
            return Err(Error::writing(destination)(error));
        }
        self.scratch.disable_cleanup(true);
        sync_folder(&destination.join(".."));
        Ok(())
    }

    fn move_files(&self) -> io::Result<()> {
        // Of two processes that found the folder empty, only one can make this file.
        File::create_new(self.destination.join(LOCK_FILE))?;
        let entries = fs::read_dir(self.path())?.map(|entry| Ok(entry?.file_name()));
        let mut names = entries.collect::<io::Result<Vec<_>>>()?;
        // The manifest is what makes it a run folder, so it comes last.
        names.sort_by_key(|name| name == super::manifest::FILE);
        for name in names {
            fs::rename(self.path().join(&name), self.destination.join(&name))?;
        }
        sync_folder(&self.destination);
        Ok(())
    }
}
