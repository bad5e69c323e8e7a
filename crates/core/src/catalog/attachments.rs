//! The files that strategies' parameters name, such as weights.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::StrategyError;
use crate::Reason;
use crate::decode::decode;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// The contents of the files that parameters name, by the path as it was written.
///
/// A run stores them, so that it can be repeated after the files have moved.
#[derive(Clone, Debug)]
pub struct Attachments {
    files: BTreeMap<String, Arc<[u8]>>,
    reads_disk: bool,
    notes: Vec<String>,
    /// Whether a program is asked for its parameters even if none is given, as a tuning needs.
    #[doc(hidden)]
    pub asks_programs: bool,
}

impl Attachments {
    /// Reads each file from disk when it is first named.
    pub fn from_disk() -> Attachments {
        Attachments {
            files: BTreeMap::new(),
            reads_disk: true,
            asks_programs: false,
            notes: Vec::new(),
        }
    }

    /// Knows only `files`, so a run folder from someone else cannot name a file outside itself.
    pub fn stored(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Attachments {
        Attachments {
            files: files.into_iter().collect(),
            reads_disk: false,
            asks_programs: false,
            notes: Vec::new(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    pub(super) fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    pub fn load(&mut self, path: &str) -> Result<Arc<[u8]>, StrategyError> {
        if let Some(bytes) = self.files.get(path) {
            return Ok(bytes.clone());
        }
        if !self.reads_disk {
            return Err(Reason::BadFile.refuse(format!("the run does not hold the file {path:?}")));
        }
        let bytes: Arc<[u8]> = read_at_most(path, MAX_FILE_BYTES)?.into();
        self.files.insert(path.to_owned(), bytes.clone());
        Ok(bytes)
    }

    /// Takes `bytes` for the file at `path`, which is then not looked for on disk.
    pub(super) fn offer(&mut self, path: &str, bytes: &Arc<[u8]>) {
        if self.reads_disk {
            self.files.insert(path.to_owned(), bytes.clone());
        }
    }

    /// A path that gives `content`: `path` if that file still holds it, and otherwise a name within
    /// the file `source` that it came from.
    pub(super) fn name_for(&mut self, path: &str, content: &str, source: &str) -> String {
        let now = self.clone().load(path);
        if now.is_ok_and(|bytes| decode(&bytes).is_ok_and(|text| text == content)) {
            return path.to_owned();
        }
        let name = format!(
            "{source}/{}",
            path.rsplit(['/', '\\']).next().unwrap_or(path)
        );
        self.offer(&name, &content.as_bytes().into());
        name
    }

    /// What the files' author should be told, such as that a line has no effect.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn add_notes(&mut self, notes: impl Iterator<Item = String>) {
        for note in notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
    }

    pub(super) fn reads_disk(&self) -> bool {
        self.reads_disk
    }
}

pub(super) fn read_at_most(path: &str, limit: u64) -> Result<Vec<u8>, StrategyError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| {
            Reason::BadFile.refuse::<StrategyError>(format!("cannot read {path:?}: {error}"))
        })?;
    if bytes.len() as u64 > limit {
        return Err(Reason::BadFile.refuse(format!(
            "{path:?} is over the limit of {} MiB; is it the right file?",
            limit >> 20
        )));
    }
    Ok(bytes)
}
