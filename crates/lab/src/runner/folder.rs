//! A run folder, opened for reading.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use cardlab_core::catalog::Attachments;
use cardlab_core::{Reason, text};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value as Json;

use super::checkpoint::{self, Checkpoint};
use super::directory::Lock;
use super::manifest::{self, Manifest};
use super::{Deals, Digest, Directory, Error, Outcome, Schema, Totals, Work, disk, inputs};

/// A folder whose manifest and checkpoint are sound and belong together.
///
/// Nothing else in it is read until it is asked for, so a published folder may lack the per-deal
/// CSV and the inputs.
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    /// As of when it was opened.
    finished_deals: u64,
    deals: OnceLock<Deals>,
    /// Copied from the manifest, and then upgraded. The files themselves stay as they are.
    pub(crate) contents: Contents,
}

/// A run as this release reads it.
#[derive(Clone)]
pub(crate) struct Contents {
    pub(crate) kind: String,
    pub(crate) settings: toml::Table,
    pub(crate) command: String,
    /// Whether the checkpoint says on which deals games failed.
    pub(crate) lists_failed_deals: bool,
    pub(crate) upgrade_tally: Arc<dyn Fn(&mut Json) + Send + Sync>,
}

impl Folder {
    /// Reads it as it is stored. The registry upgrades it.
    pub(crate) fn open(path: &Path) -> Result<Folder, Error> {
        let manifest = Manifest::read(path)?;
        let mut folder = Folder {
            path: path.to_owned(),
            contents: Contents {
                kind: manifest.kind.clone(),
                settings: manifest.settings.clone(),
                command: manifest.command.clone(),
                lists_failed_deals: true,
                upgrade_tally: Arc::new(|_| ()),
            },
            manifest,
            finished_deals: 0,
            deals: OnceLock::new(),
        };
        folder.finished_deals = folder.stored_checkpoint::<IgnoredAny>()?.totals.deals;
        Ok(folder)
    }

    /// Reads it again, with its lock if it has a lock file that can be written.
    pub(super) fn reopen_to_write(&self) -> Result<(Folder, Directory, Option<Lock>), Error> {
        let path = self.path();
        let mut directory =
            Directory::open(path).or_else(|error| Folder::open(path).and(Err(error)))?;
        let lock = directory.lock_if_present()?;
        // Only what is read under the lock is sure to be the latest.
        let mut folder = Folder::open(path)?;
        folder.contents = self.contents.clone();
        if directory.was_moved() || folder.manifest.fingerprint() != self.manifest.fingerprint() {
            let shown = path.display();
            return Err(
                Reason::Busy.refuse(format!("{shown} was replaced while it was being read"))
            );
        }
        if let Some(rows) = &folder.manifest.rows
            && lock.as_ref().is_some_and(Lock::has_displaced)
        {
            directory.replace_with_copy(rows)?;
        }
        Ok((folder, directory, lock))
    }

    /// Takes the lock if [`Folder::reopen_to_write`] could not. Fails if the run has moved on since.
    pub(super) fn lock_late(&self, directory: &mut Directory) -> Result<Lock, Error> {
        let lock = directory.lock()?;
        if lock.has_displaced() || Folder::open(&self.path)?.progress() != self.progress() {
            return Err(Reason::Busy.refuse(format!(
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

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// See [`Schema::kind`].
    pub fn kind(&self) -> &str {
        &self.contents.kind
    }

    /// The shell command that repeats the run, or nothing if none can.
    pub fn command(&self) -> &str {
        &self.contents.command
    }

    /// Only an upgrade may depend on it.
    pub fn format(&self) -> u32 {
        self.manifest.format
    }

    pub(super) fn lists_failed_deals(&self) -> bool {
        self.contents.lists_failed_deals
    }

    /// Its `[study]` table.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let settings = self.contents.settings.clone().try_into();
        settings.map_err(|error| self.damaged_manifest(error.message()))
    }

    /// How its `work` stood at the last checkpoint.
    pub(crate) fn outcome(&self, work: &dyn Work) -> Result<Outcome, Error> {
        let mut state = self.checkpoint_of(work)?;
        state.stopped.clone_from(&self.manifest.stopped);
        state.rows = state.rows.filter(|_| self.rows_path().is_some());
        Ok(state.outcome(self.first_position(), self.manifest.complete))
    }

    /// All the deals of the experiment, of which a shard or an unfinished run holds only some.
    pub fn deals(&self) -> Result<Deals, Error> {
        if let Some(deals) = self.deals.get() {
            return Ok(deals.clone());
        }
        let deals = self.manifest.deals.load(&self.path)?;
        Ok(self.deals.get_or_init(|| deals).clone())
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
        Reason::Unplayable.refuse(format!(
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
        Ok(self.stored_checkpoint::<IgnoredAny>()?.rows)
    }

    /// The totals of a [`Journal`](super::Journal).
    pub(crate) fn journal_totals<T: DeserializeOwned>(&self) -> Result<Totals<T>, Error> {
        Ok(self.checkpoint(serde_json::from_value)?.totals)
    }

    pub(super) fn checkpoint_of(&self, work: &dyn Work) -> Result<Checkpoint, Error> {
        self.checkpoint(|tally| work.read_tally(tally))
    }

    /// `read` is given the tally in today's shape.
    fn checkpoint<T>(
        &self,
        read: impl FnOnce(Json) -> serde_json::Result<T>,
    ) -> Result<Checkpoint<T>, Error> {
        let mut stored: Checkpoint<Json> = self.stored_checkpoint()?;
        (self.contents.upgrade_tally)(&mut stored.totals.tally);
        let damaged = |error| Error::damaged(&self.path.join(checkpoint::FILE), error);
        let tally = read(stored.totals.tally.take()).map_err(damaged)?;
        Ok(Checkpoint {
            experiment: stored.experiment,
            stopped: stored.stopped,
            rows: stored.rows,
            checksums: stored.checksums,
            totals: stored.totals.map(|_| tally),
        })
    }

    fn stored_checkpoint<T: DeserializeOwned>(&self) -> Result<Checkpoint<T>, Error> {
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
        Err(Reason::Unplayable.refuse(format!(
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
