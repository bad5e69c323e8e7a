//! A run folder for work that goes in steps, each of which depends on those before it.

use std::path::Path;
use std::time::Instant;

use cardlab_core::catalog::Attachments;
use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::directory::Lock;
use super::draft::Draft;
use super::manifest::{Manifest, unwritable};
use super::provenance::Program;
use super::{Deals, Directory, Error, Folder, SeedRange, Totals};

/// What `run.toml` says of the work.
pub struct RunDescription {
    /// Such as `tuning`.
    pub kind: &'static str,
    /// The shell command that repeats the work. Empty if none can.
    pub command: String,
    /// The `[study]` table.
    pub settings: toml::Table,
    pub attachments: Attachments,
    /// The budget: the work ends when its steps have spent as many deals as this holds.
    pub seeds: SeedRange,
}

impl RunDescription {
    pub fn new(
        kind: &'static str,
        command: String,
        settings: &impl Serialize,
        attachments: Attachments,
        seeds: SeedRange,
    ) -> Result<RunDescription, Error> {
        Ok(RunDescription {
            kind,
            command,
            settings: toml::Table::try_from(settings).map_err(unwritable)?,
            attachments,
            seeds,
        })
    }
}

/// A folder that is open for writing.
pub(crate) struct Journal {
    directory: Directory,
    pub(crate) manifest: Manifest,
    saved: Instant,
    _lock: Option<Lock>,
}

fn checkpoint<T>(manifest: &Manifest, totals: Totals<T>) -> Checkpoint<T> {
    Checkpoint {
        experiment: manifest.fingerprint(),
        stopped: None,
        rows: None,
        checksums: Vec::new(),
        totals,
    }
}

impl Journal {
    pub(crate) fn create(
        folder: &Path,
        work: &RunDescription,
        totals: Totals<impl Serialize>,
        threads: usize,
    ) -> Result<Journal, Error> {
        let draft = Draft::begin(folder)?;
        let mut manifest = Manifest::new(
            work.kind,
            work.settings.clone(),
            Some(&work.attachments),
            &Deals::from(work.seeds),
            draft.path(),
            threads,
        )?;
        manifest.command.clone_from(&work.command);
        checkpoint(&manifest, totals).write(draft.directory())?;
        manifest.write(draft.directory())?;
        let (directory, lock) = draft.publish()?;
        Ok(Journal {
            directory,
            manifest,
            saved: Instant::now(),
            _lock: Some(lock),
        })
    }

    /// Also gives the folder as it is under the lock.
    pub(crate) fn open(folder: &Folder) -> Result<(Journal, Folder), Error> {
        let (stored, mut directory, mut lock) = folder.reopen_to_write()?;
        if lock.is_none() && !stored.manifest().complete {
            lock = Some(stored.lock_late(&mut directory)?);
        }
        let journal = Journal {
            directory,
            manifest: stored.manifest().clone(),
            saved: Instant::now(),
            _lock: lock,
        };
        Ok((journal, stored))
    }

    pub(crate) fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(crate) fn seconds_unsaved(&self) -> f64 {
        self.saved.elapsed().as_secs_f64()
    }

    /// Writes the checkpoint, the `files` that follow from it, and last the manifest.
    ///
    /// If the work was complete already, it only puts back the files that have been deleted.
    pub(crate) fn save(
        &mut self,
        totals: Totals<impl Serialize>,
        files: &[(&str, Vec<u8>)],
        is_complete: bool,
    ) -> Result<(), Error> {
        if self.manifest.complete {
            return self.directory.restore(files);
        }
        let checkpoint = checkpoint(&self.manifest, totals);
        checkpoint.write(&self.directory)?;
        let seconds = std::mem::replace(&mut self.saved, Instant::now())
            .elapsed()
            .as_secs_f64();
        self.manifest.complete = is_complete;
        self.manifest.add_program(&Program::this());
        (self.manifest).conclude(&self.directory, &checkpoint.totals, files, seconds)
    }
}
