//! A run folder, opened for reading.

use std::ops::Range;
use std::path::{Path, PathBuf};

use cardlab_core::catalog::Attachments;
use cardlab_core::text;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::checkpoint::{self, Checkpoint};
use super::directory::Lock;
use super::manifest::{self, Manifest};
use super::{
    AnyRecorded, AnyTally, Deals, Digest, Directory, Error, Outcome, Schema, disk, inputs,
};

/// A folder whose manifest and checkpoint are sound and belong together.
///
/// Nothing else in it is read until it is asked for, so a published folder may lack the per-deal
/// CSV and the inputs.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    /// When it was opened.
    finished_deals: u64,
}

impl Folder {
    pub(crate) fn open(path: &Path) -> Result<Folder, Error> {
        let mut folder = Folder {
            path: path.to_owned(),
            manifest: Manifest::read(path)?,
            finished_deals: 0,
        };
        folder.finished_deals = folder.checkpoint::<IgnoredAny>()?.totals.deals;
        Ok(folder)
    }

    /// Also opens it for writing, with its lock if it has a lock file that can be written.
    pub(super) fn open_to_resume(path: &Path) -> Result<(Folder, Directory, Option<Lock>), Error> {
        let mut directory =
            Directory::open(path).or_else(|error| Folder::open(path).and(Err(error)))?;
        let lock = directory.lock_if_present()?;
        // Only what is read under the lock is sure to be the latest.
        let folder = Folder::open(path)?;
        if directory.was_moved() {
            let shown = path.display();
            return Err(Error::Refused(format!(
                "{shown} was replaced while it was being read"
            )));
        }
        if let Some(rows) = &folder.manifest.rows
            && lock.as_ref().is_some_and(Lock::has_displaced)
        {
            directory.replace_with_copy(rows)?;
        }
        Ok((folder, directory, lock))
    }

    /// Takes the lock that [`Folder::open_to_resume`] did not, unless another writer has come since.
    pub(super) fn lock_late(&self, directory: &mut Directory) -> Result<Lock, Error> {
        let lock = directory.lock()?;
        if lock.has_displaced() || Folder::open(&self.path)?.progress() != self.progress() {
            return Err(Error::Refused(format!(
                "another cardlab wrote to {} while it was being read; try again",
                self.path.display()
            )));
        }
        Ok(lock)
    }

    fn progress(&self) -> (u64, Range<u64>, bool) {
        (
            self.finished_deals,
            self.manifest.positions(),
            self.manifest.complete,
        )
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The last part of its path, even if that was typed as `.`.
    #[cfg(feature = "report")]
    pub(crate) fn name(&self) -> String {
        let path = self.path.canonicalize().unwrap_or(self.path.clone());
        let name = path.file_name().unwrap_or(path.as_os_str());
        name.display().to_string()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The [`Schema::kind`] of its study.
    pub(crate) fn kind(&self) -> &str {
        &self.manifest.kind
    }

    pub(crate) fn format(&self) -> u32 {
        self.manifest.format
    }

    /// Its `[study]` table.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let settings = self.manifest.study.clone().try_into();
        settings.map_err(|error| self.damaged_manifest(error.message()))
    }

    /// How its `study` stood at the last checkpoint.
    pub(crate) fn outcome(&self, study: &AnyRecorded) -> Result<Outcome<AnyTally>, Error> {
        let mut state = self.checkpoint_of(study)?;
        state.stopped.clone_from(&self.manifest.stopped);
        state.rows = state.rows.filter(|_| self.rows_path().is_some());
        Ok(Outcome::of(state, self.manifest.complete))
    }

    /// All the deals of the experiment, of which a shard or an unfinished run holds only some.
    pub(crate) fn deals(&self) -> Result<Deals, Error> {
        self.manifest.deals.load(&self.path)
    }

    /// Where its first deal is among [`Folder::deals`].
    pub(crate) fn first_position(&self) -> u64 {
        self.manifest.positions().start
    }

    /// One of its summary files.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        disk::read_at_most(&self.path.join(name), disk::MAX_FILE_BYTES)
    }

    pub(crate) fn unknown_kind(&self) -> Error {
        Error::Refused(format!(
            "{} holds a run of kind {:?}, which this cardlab does not know; use a newer one",
            self.path.display(),
            text::excerpt(self.kind())
        ))
    }

    pub fn attachments(&self) -> Result<Attachments, Error> {
        inputs::load_attachments(&self.manifest.attachments, &self.path)
    }

    /// The per-deal CSV, if the folder has it. In a run that was killed, it may end mid-row.
    pub(crate) fn rows_path(&self) -> Option<PathBuf> {
        let path = self.path.join(self.manifest.rows.as_ref()?);
        path.exists().then_some(path)
    }

    /// The per-deal CSV as the last checkpoint recorded it.
    pub(crate) fn rows_digest(&self) -> Result<Option<Digest>, Error> {
        Ok(self.checkpoint::<IgnoredAny>()?.rows)
    }

    pub(super) fn checkpoint_of(&self, study: &AnyRecorded) -> Result<Checkpoint<AnyTally>, Error> {
        let Checkpoint {
            experiment,
            stopped,
            rows,
            checksums,
            mut totals,
        } = self.checkpoint()?;
        let damaged = |error| Error::damaged(&self.path.join(checkpoint::FILE), error);
        let tally = study
            .read_tally(std::mem::take(&mut totals.tally))
            .map_err(damaged)?;
        let totals = totals.with_tally(tally);
        Ok(Checkpoint {
            experiment,
            stopped,
            rows,
            checksums,
            totals,
        })
    }

    pub(super) fn checkpoint<T: DeserializeOwned>(&self) -> Result<Checkpoint<T>, Error> {
        let checkpoint = Checkpoint::read(&self.path)?;
        let positions = self.manifest.positions();
        let (held, planned) = (checkpoint.totals.deals, positions.end - positions.start);
        if checkpoint.experiment != self.manifest.fingerprint() {
            let reason = format!("its settings are not those of {}", checkpoint::FILE);
            return Err(self.damaged_manifest(&reason));
        }
        let must_be_whole = self.manifest.complete && checkpoint.stopped.is_none();
        if held > planned || (must_be_whole && held < planned) {
            let reason = format!("it stands for {planned} deals, and {held} were played");
            return Err(self.damaged_manifest(&reason));
        }
        Ok(checkpoint)
    }

    pub(super) fn check_revision(&self, schema: Schema) -> Result<(), Error> {
        if self.manifest.revision == schema.revision {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "{} was made by revision {} of `{}`, and this cardlab has revision {}; use {}, or start a new run",
            self.path.display(),
            self.manifest.revision.unwrap_or(0),
            schema.kind,
            schema.revision.unwrap_or(0),
            self.manifest.program,
        )))
    }

    pub fn damaged_manifest(&self, reason: &str) -> Error {
        Error::damaged(&self.path.join(manifest::FILE), reason.trim_end())
    }
}
