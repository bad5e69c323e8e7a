//! Binary state that is too large for a journal's checkpoint, and is kept beside it.

use serde::{Deserialize, Serialize};

use super::disk::Digest;
use super::{Directory, Error};

/// They are written in turn, so that a crash never harms the one that the checkpoint names.
const FILES: [&str; 2] = ["checkpoint-a.bin", "checkpoint-b.bin"];

/// What a checkpoint holds in place of the bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    is_second: bool,
    digest: Digest,
}

impl Snapshot {
    fn file(self) -> &'static str {
        FILES[usize::from(self.is_second)]
    }

    /// Writes to the file that `last` does not use.
    pub fn write(
        folder: &Directory,
        bytes: &[u8],
        last: Option<Snapshot>,
    ) -> Result<Snapshot, Error> {
        let snapshot = Snapshot {
            is_second: last.is_some_and(|last| !last.is_second),
            digest: Digest::of(bytes),
        };
        folder.replace(snapshot.file(), bytes)?;
        folder.sync();
        Ok(snapshot)
    }

    pub fn read(self, folder: &Directory) -> Result<Vec<u8>, Error> {
        self.digest.read(&folder.path().join(self.file()))
    }

    /// Call it only after a checkpoint that names `kept` is on disk.
    pub fn remove_all_but(folder: &Directory, kept: Option<Snapshot>) {
        let others = FILES
            .into_iter()
            .filter(|&name| Some(name) != kept.map(Snapshot::file));
        others.for_each(|name| folder.remove(name));
    }
}
