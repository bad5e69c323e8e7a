//! A run folder for work that goes in steps, each of which depends on those before it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::Checkpoint;
use super::disk::{self, Draft, Lock};
use super::failures::Failures;
use super::manifest::Manifest;
use super::provenance::Program;
use super::{Deals, Error, Folder, Timing, Totals};
use crate::catalog::Attachments;

/// What `run.toml` says of the work.
pub(crate) struct Description<'a, S> {
    pub(crate) kind: &'static str,
    /// The words after `cardlab` that repeat it.
    pub(crate) command: Vec<String>,
    pub(crate) settings: &'a S,
    pub(crate) attachments: &'a Attachments,
    pub(crate) deals: Deals,
}

/// An open folder, and the state `T` that its checkpoint holds.
pub(crate) struct Journal<T> {
    folder: PathBuf,
    manifest: Manifest,
    checkpoint: Checkpoint<T>,
    saved: Instant,
    _lock: Option<Lock>,
}

impl<T: Default + Serialize + DeserializeOwned> Journal<T> {
    pub(crate) fn create(
        folder: &Path,
        work: &Description<'_, impl Serialize>,
        threads: usize,
    ) -> Result<Journal<T>, Error> {
        let draft = Draft::begin(folder)?;
        let manifest = Manifest::new(
            work.kind,
            &work.command,
            work.settings,
            Some(work.attachments),
            &work.deals,
            draft.path(),
            threads,
        )?;
        let checkpoint = Checkpoint {
            experiment: manifest.fingerprint(),
            stopped: None,
            rows: None,
            checksums: Vec::new(),
            totals: Totals {
                deals: 0,
                failures: Failures::default(),
                timing: Timing::default(),
                tally: T::default(),
            },
        };
        checkpoint.write(draft.path())?;
        manifest.write(draft.path())?;
        draft.publish()?;
        Journal::open(folder)
    }

    /// Takes the folder's lock, unless the work is complete and so will not be written.
    pub(crate) fn open(folder: &Path) -> Result<Journal<T>, Error> {
        let is_complete = Folder::open(folder)?.manifest().complete;
        let lock = (!is_complete).then(|| Lock::take(folder)).transpose()?;
        // Only what is read under the lock is sure to be the latest.
        let stored = Folder::open(folder)?;
        Ok(Journal {
            folder: folder.to_owned(),
            manifest: stored.manifest().clone(),
            checkpoint: stored.checkpoint()?,
            saved: Instant::now(),
            _lock: lock,
        })
    }

    pub(crate) fn totals(&self) -> &Totals<T> {
        &self.checkpoint.totals
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    pub(crate) fn seconds_unsaved(&self) -> f64 {
        self.saved.elapsed().as_secs_f64()
    }

    /// Counts a step's time and failures, and `deals` of the described deals. Gives the state, for
    /// the caller to add the step's result to.
    pub(crate) fn count<U>(&mut self, step: &Totals<U>, deals: u64) -> &mut T {
        let totals = &mut self.checkpoint.totals;
        totals.deals += deals;
        totals.failures.count += step.failures.count;
        totals.failures.timeouts += step.failures.timeouts;
        totals.timing.add(&step.timing);
        &mut totals.tally
    }

    /// Writes the checkpoint, the `files` that follow from it, and last the manifest.
    pub(crate) fn save(
        &mut self,
        files: &[(&str, Vec<u8>)],
        is_complete: bool,
    ) -> Result<(), Error> {
        self.checkpoint.write(&self.folder)?;
        for (name, content) in files {
            disk::replace(&self.folder, name, content)?;
        }
        disk::sync_folder(&self.folder);
        let (wall_seconds, totals) = (self.seconds_unsaved(), &self.checkpoint.totals);
        self.saved = Instant::now();
        let manifest = &mut self.manifest;
        manifest.complete = is_complete;
        manifest.reproducible = totals.failures.timeouts == 0;
        manifest.add_program(&Program::this());
        (manifest.times).end_now(wall_seconds, totals.timing.total().as_secs_f64());
        manifest.write(&self.folder)
    }
}

impl Folder {
    /// The tally of a [`Journal`].
    pub(crate) fn journal_tally<T: DeserializeOwned>(&self) -> Result<T, Error> {
        Ok(self.checkpoint()?.totals.tally)
    }

    /// The settings of a [`Journal`].
    pub(crate) fn journal_settings<S: DeserializeOwned>(&self) -> Result<S, Error> {
        let path = self.path().join(super::manifest::FILE);
        let settings = self.manifest().study.clone().try_into();
        settings.map_err(|error| Error::damaged(&path, error.message().trim_end()))
    }
}
