//! Reading the files of a run folder, and their checksums.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use cardlab_core::Reason;

use super::Error;

/// No checkpoint or summary is written or read that is larger.
pub(super) const MAX_FILE_BYTES: u64 = 1 << 30;
pub(super) const BLOCK_BYTES: usize = 256 << 10;

/// The length and CRC-32 of some bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub(crate) bytes: u64,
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
    pub(crate) fn read_checked(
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
        if found != self && self.matches_without_cr(path) {
            return Err(crlf_error(path));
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

    /// The bytes that were digested.
    pub(super) fn read(self, path: &Path) -> Result<Vec<u8>, Error> {
        let mut content = Vec::new();
        self.read_checked(path, |block| {
            content.extend_from_slice(block);
            Ok(())
        })?;
        Ok(content)
    }

    fn matches_without_cr(self, path: &Path) -> bool {
        let Ok(file) = open_regular(path) else {
            return false;
        };
        let mut bytes = BufReader::new(file)
            .bytes()
            .map_while(Result::ok)
            .filter(|&byte| byte != b'\r');
        let mut found = Digest::default();
        loop {
            let wanted = (self.bytes - found.bytes).min(BLOCK_BYTES as u64);
            let block: Vec<u8> = bytes.by_ref().take(wanted as usize).collect();
            if block.is_empty() {
                return found == self;
            }
            found.update(&block);
        }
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

/// The usual reason for a changed file, and its cure.
pub(super) fn crlf_error(path: &Path) -> Error {
    Reason::Damaged.refuse(format!(
        "the line ends of {} were changed from LF to CRLF, as git does on Windows; \
         put `* -text` in .gitattributes and check the folder out again, or convert its files back to LF",
        path.display()
    ))
}
