//! Appends rows to a run folder and keeps its checkpoint up to date.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::checkpoint::{self, Checkpoint};
use super::handle::Access;
use super::{Directory, Error};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);
/// Syncing as the rows come leaves little to wait for at the end, or after a signal.
const CHECKPOINT_BYTES: u64 = 8 << 20;

/// The deals and the bytes of rows that a checkpoint covers.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    deals: u64,
    bytes: u64,
}

impl Mark {
    fn of<T>(state: &Checkpoint<T>) -> Mark {
        Mark {
            deals: state.totals.deals,
            bytes: state.rows.map_or(0, |rows| rows.bytes),
        }
    }
}

pub(super) struct Recorder {
    files: Arc<Files>,
    saved: Mark,
    /// Waiting for the disk happens on a thread of its own, so that rows keep flowing.
    saving: Option<(Mark, JoinHandle<Result<(), Error>>)>,
    last_save: Instant,
}

struct Files {
    folder: Directory,
    rows: Option<(PathBuf, File)>,
}

impl Files {
    fn save(&self, checkpoint: &[u8]) -> Result<(), Error> {
        if let Some((path, file)) = &self.rows {
            file.sync_data().map_err(Error::writing(path))?;
        }
        self.folder.replace(checkpoint::FILE, checkpoint)
    }
}

impl Recorder {
    /// Drops any rows that were written after `state`, the folder's checkpoint.
    pub(super) fn open<T>(
        folder: &Directory,
        rows_name: &str,
        state: &Checkpoint<T>,
    ) -> Result<Recorder, Error> {
        let saved = Mark::of(state);
        let path = folder.path().join(rows_name);
        let open = || {
            let mut file = folder.open_file(rows_name, Access::Write)?;
            let cut = file
                .set_len(saved.bytes)
                .and_then(|()| file.seek(SeekFrom::End(0)));
            cut.map(|_| file).map_err(Error::writing(&path))
        };
        let file = state.rows.map(|_| open()).transpose()?;
        Ok(Recorder {
            files: Arc::new(Files {
                folder: folder.clone(),
                rows: file.map(|file| (path, file)),
            }),
            saved,
            saving: None,
            last_save: Instant::now(),
        })
    }

    pub(super) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        let Some((path, file)) = &self.files.rows else {
            return Ok(());
        };
        self.files.folder.check_lock()?;
        let mut file: &File = file;
        file.write_all(rows).map_err(Error::writing(path))
    }

    pub(super) fn save_if_due<T: Serialize>(&mut self, state: &Checkpoint<T>) -> Result<(), Error> {
        if self
            .saving
            .as_ref()
            .is_some_and(|(_, thread)| !thread.is_finished())
        {
            return Ok(());
        }
        self.wait_for_save()?;
        let mark = Mark::of(state);
        let is_due = self.last_save.elapsed() >= CHECKPOINT_INTERVAL
            || mark.bytes - self.saved.bytes >= CHECKPOINT_BYTES;
        if is_due && mark != self.saved {
            let (files, bytes) = (self.files.clone(), state.to_bytes()?);
            let thread = std::thread::Builder::new().spawn(move || files.save(&bytes));
            self.saving = Some((
                mark,
                thread.map_err(self.files.folder.failure(checkpoint::FILE))?,
            ));
            self.last_save = Instant::now();
        }
        Ok(())
    }

    pub(super) fn save<T: Serialize>(&mut self, state: &Checkpoint<T>) -> Result<(), Error> {
        self.wait_for_save()?;
        self.files.save(&state.to_bytes()?)?;
        self.saved = Mark::of(state);
        Ok(())
    }

    fn wait_for_save(&mut self) -> Result<(), Error> {
        if let Some((mark, thread)) = self.saving.take() {
            let panicked = |_| Error::Failed("the checkpoint could not be saved".to_owned());
            thread.join().map_err(panicked)??;
            self.saved = mark;
        }
        Ok(())
    }

    /// After a failed write: leaves no row beyond the last checkpoint, and so no half row.
    pub(super) fn roll_back(mut self) {
        let _ = self.wait_for_save();
        if let (Some((_, file)), Ok(())) = (&self.files.rows, self.files.folder.check_lock()) {
            let _ = file.set_len(self.saved.bytes);
        }
    }
}
