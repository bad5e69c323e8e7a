//! Where the rows of some results are, and how they are found again.

use std::fs::File;
use std::path::{self, Path, PathBuf};

use cardlab_core::Reason;

use crate::runner::{Digest, Error, Folder, Manifest};

pub enum Location {
    /// With the per-deal CSV, unless it was skipped or written elsewhere.
    Memory(Option<Vec<u8>>),
    Folder(Box<FolderState>),
}

/// A run folder as it was when the results were made. It may since have grown, or been replaced.
pub struct FolderState {
    given: PathBuf,
    absolute: PathBuf,
    #[cfg_attr(not(feature = "report"), allow(dead_code))]
    pub(super) manifest: Manifest,
    /// The part of the per-deal CSV that the results cover.
    pub(super) rows: Option<Digest>,
}

impl Location {
    pub(super) fn folder(path: &Path, manifest: Manifest, rows: Option<Digest>) -> Location {
        Location::Folder(Box::new(FolderState {
            given: path.to_owned(),
            absolute: absolute(path),
            manifest,
            rows,
        }))
    }

    /// Follows a folder that was moved during its run.
    pub(super) fn move_to(&mut self, path: &Path) {
        if let Location::Folder(state) = self
            && state.given != path
        {
            (state.given, state.absolute) = (path.to_owned(), absolute(path));
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl FolderState {
    /// As it was given, unless the current directory has changed since.
    pub(super) fn path(&self) -> &Path {
        match absolute(&self.given) == self.absolute {
            true => &self.given,
            false => &self.absolute,
        }
    }

    /// The last part of its path, even if that was typed as `.`.
    #[cfg(feature = "report")]
    pub(super) fn name(&self) -> String {
        let path = (self.absolute.canonicalize()).unwrap_or(self.absolute.clone());
        let name = path.file_name().unwrap_or(path.as_os_str());
        name.display().to_string()
    }

    /// Opens the per-deal CSV, if it still starts with `rows`.
    pub(super) fn open_rows(&self, name: &str, rows: Digest) -> Result<File, Error> {
        let path = self.path().join(name);
        let Err(error) = rows.read_checked(&path, |_| Ok(())) else {
            return File::open(&path).map_err(Error::reading(&path));
        };
        let recorded = Folder::open(self.path()).and_then(|folder| folder.rows_digest());
        if recorded.is_ok_and(|recorded| recorded == Some(rows)) {
            return Err(error);
        }
        Err(Reason::NotARun.refuse(format!(
            "{} was moved, deleted or replaced after these results were made, so their rows are \
             not there; open the folder again, or repeat the run",
            self.path().display()
        )))
    }
}
