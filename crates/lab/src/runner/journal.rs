//! A run folder for work that goes in steps, each of which depends on those before it.

use std::path::Path;
use std::time::{Duration, Instant};

use cardlab_core::catalog::Attachments;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::Checkpoint;
use super::directory::Lock;
use super::draft::Draft;
use super::failures::Failures;
use super::manifest::Manifest;
use super::provenance::Program;
use super::{Deals, Directory, Error, Folder, Timing, Totals, Watcher};

/// What `run.toml` says of the work.
pub struct Description<'a, S> {
    pub kind: &'static str,
    /// The words after `cardlab` that repeat it.
    pub command: Vec<String>,
    pub settings: &'a S,
    pub attachments: &'a Attachments,
    pub deals: Deals,
}

/// An open folder, and the state `T` that its checkpoint holds.
pub struct Journal<T> {
    directory: Directory,
    manifest: Manifest,
    checkpoint: Checkpoint<T>,
    saved: Instant,
    _lock: Option<Lock>,
}

impl<T: Default + Serialize + DeserializeOwned> Journal<T> {
    pub fn create(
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
        checkpoint.write(draft.directory())?;
        manifest.write(draft.directory())?;
        let (directory, lock) = draft.publish()?;
        Ok(Journal {
            directory,
            manifest,
            checkpoint,
            saved: Instant::now(),
            _lock: Some(lock),
        })
    }

    pub fn open(folder: &Path) -> Result<Journal<T>, Error> {
        let (stored, mut directory, mut lock) = Folder::open_to_resume(folder)?;
        if lock.is_none() && !stored.manifest().complete {
            lock = Some(stored.lock_late(&mut directory)?);
        }
        Ok(Journal {
            directory,
            manifest: stored.manifest().clone(),
            checkpoint: stored.checkpoint()?,
            saved: Instant::now(),
            _lock: lock,
        })
    }

    /// Tells `watcher` that the work goes into this folder.
    pub fn announce(&self, watcher: &mut dyn Watcher) {
        watcher.writing_to(&self.directory);
    }

    /// Records that a failure did not recur, and was taken for a chance kill.
    pub(crate) fn excuse_failure(&mut self, watcher: &mut dyn Watcher) {
        self.checkpoint.totals.failures.excuse_one(watcher);
    }

    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    pub fn totals(&self) -> &Totals<T> {
        &self.checkpoint.totals
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.manifest.complete
    }

    pub fn seconds_unsaved(&self) -> f64 {
        self.saved.elapsed().as_secs_f64()
    }

    /// Counts a step's time and failures, and `deals` of the described deals. Gives the state, for
    /// the caller to add the step's result to.
    pub fn count<U>(&mut self, step: &Totals<U>, deals: u64) -> &mut T {
        let totals = &mut self.checkpoint.totals;
        totals.deals += deals;
        totals.failures.count += step.failures.count;
        totals.failures.timeouts += step.failures.timeouts;
        totals.failures.has_outside_randomness |= step.failures.has_outside_randomness;
        totals.timing.add(&step.timing);
        &mut totals.tally
    }

    /// As [`Journal::count`], for deals that the runner did not play.
    pub fn count_time(&mut self, cpu_time: Duration, deals: u64) -> &mut T {
        let totals = &mut self.checkpoint.totals;
        totals.deals += deals;
        totals.timing.cpu_nanoseconds += cpu_time.as_nanos() as u64;
        &mut totals.tally
    }

    pub fn state_mut(&mut self) -> &mut T {
        &mut self.checkpoint.totals.tally
    }

    /// Writes the checkpoint, the `files` that follow from it, and last the manifest.
    ///
    /// Of work that was complete already, it writes only the files that have been deleted.
    pub fn save(&mut self, files: &[(&str, Vec<u8>)], is_complete: bool) -> Result<(), Error> {
        if self.is_complete() {
            return self.directory.restore(files);
        }
        self.checkpoint.write(&self.directory)?;
        for (name, content) in files {
            self.directory.replace(name, content)?;
        }
        self.directory.sync();
        let (wall_seconds, totals) = (self.seconds_unsaved(), &self.checkpoint.totals);
        self.saved = Instant::now();
        let manifest = &mut self.manifest;
        manifest.complete = is_complete;
        manifest.reproducible = totals.failures.are_reproducible();
        manifest.add_program(&Program::this());
        (manifest.times).end_now(wall_seconds, totals.timing.total().as_secs_f64());
        manifest.write(&self.directory)
    }
}

impl Folder {
    /// The totals of a [`Journal`].
    pub fn journal_totals<T: DeserializeOwned>(&self) -> Result<Totals<T>, Error> {
        Ok(self.checkpoint()?.totals)
    }
}
