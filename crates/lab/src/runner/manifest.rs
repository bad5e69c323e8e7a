//! `run.toml`: what a run is, and how far it got.

use std::ops::Range;
use std::path::Path;

use cardlab_core::Reason;
use cardlab_core::catalog::Attachments;
use cardlab_core::decode::decode;
use serde::{Deserialize, Serialize};

use super::disk::{self, Digest};
use super::inputs::{StoredDeals, StoredFile};
use super::provenance::{Machine, Program, Times};
use super::{Deals, Directory, Error, Shard, Totals};

/// The format of new run folders. Every earlier one, from 1, is still read and resumed.
const FORMAT: u32 = 3;
pub(super) const FILE: &str = "run.toml";
const MAX_BYTES: u64 = 256 << 20;

/// Keys that this release does not know are ignored, so later ones may add some to a format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub(super) format: u32,
    pub(crate) kind: String,
    pub(crate) revision: Option<u32>,
    /// The shell command that repeats the whole experiment.
    pub(crate) command: String,
    pub(crate) shard: Option<Shard>,
    /// The name of the per-deal CSV, unless it was skipped.
    pub(super) rows: Option<String>,
    pub(crate) complete: bool,
    /// Why the stopping rule ended the run before its last deal.
    pub(crate) stopped: Option<String>,
    /// False if a game was lost on the clock, or failed once and not when it was played again.
    pub(crate) reproducible: bool,
    pub(super) deals: StoredDeals,
    #[serde(rename = "study")]
    pub(super) settings: toml::Table,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) attachments: Vec<StoredFile>,
    pub(crate) program: Program,
    /// Other builds that resumed the run or played a shard of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_programs: Vec<Program>,
    pub(crate) machine: Machine,
    pub(crate) times: Times,
}

impl Manifest {
    /// Describes a run that is about to begin, and stores its inputs in `folder`.
    pub(super) fn new(
        kind: &str,
        settings: toml::Table,
        attachments: Option<&Attachments>,
        deals: &Deals,
        folder: &Path,
        threads: usize,
    ) -> Result<Manifest, Error> {
        Ok(Manifest {
            format: FORMAT,
            kind: kind.to_owned(),
            revision: None,
            command: String::new(),
            shard: None,
            rows: None,
            complete: false,
            stopped: None,
            reproducible: true,
            deals: StoredDeals::store(deals, folder)?,
            settings,
            attachments: super::inputs::store_attachments(attachments, folder)?,
            program: Program::this(),
            other_programs: Vec::new(),
            machine: Machine::this(threads),
            times: Times::starting_now(),
        })
    }

    pub(super) fn read(folder: &Path) -> Result<Manifest, Error> {
        let path = folder.join(FILE);
        if !path.exists() {
            let shown = folder.display();
            return Err(Reason::NotARun.refuse(if holds_only_pairs(folder) {
                format!(
                    "{shown} is not a run folder: it holds only the pairs.csv of [`compare()`]; \
                     name the folders of the compared runs instead"
                )
            } else if folder.exists() {
                format!("{shown} is not a run folder: it has no {FILE}")
            } else {
                format!("there is no folder {shown}")
            }));
        }
        let bytes = disk::read_at_most(&path, MAX_BYTES)?;
        let damaged = |error: toml::de::Error| Error::damaged(&path, error.message().trim_end());
        let text = decode(&bytes).map_err(|error| Error::damaged(&path, error))?;
        let table: toml::Table = text.parse().map_err(damaged)?;
        if let Some(&toml::Value::Integer(format)) = table.get("format")
            && !(1..=FORMAT.into()).contains(&format)
        {
            return Err(Reason::LaterFormat.refuse(format!(
                "{} has format {format}, and this cardlab reads formats 1 to {FORMAT}; use a newer cardlab",
                path.display()
            )));
        }
        let manifest: Manifest = table.try_into().map_err(damaged)?;
        let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|last| last == name);
        if !manifest.rows.as_deref().is_none_or(is_plain) {
            return Err(Error::damaged(&path, "it names a file outside the folder"));
        }
        Ok(manifest)
    }

    pub(super) fn write(&self, folder: &Directory) -> Result<(), Error> {
        let text = toml::to_string(self).map_err(unwritable)?;
        if text.len() as u64 > MAX_BYTES {
            return Err(Error::refused(format!(
                "the settings take more than the {} MiB that {FILE} may have; split the run into several",
                MAX_BYTES >> 20
            )));
        }
        folder.replace(FILE, text.as_bytes())
    }

    /// Writes the summary `files`, and then the manifest. So a manifest is never newer than they
    /// are.
    pub(super) fn conclude<T>(
        &mut self,
        folder: &Directory,
        totals: &Totals<T>,
        files: &[(&str, Vec<u8>)],
        wall_seconds: f64,
    ) -> Result<(), Error> {
        (files.iter()).try_for_each(|(name, content)| folder.replace(name, content))?;
        folder.sync();
        self.reproducible = totals.failures.are_reproducible();
        (self.times).end_now(wall_seconds, totals.timing.total().as_secs_f64());
        self.write(folder)
    }

    /// The positions of the deals that this folder is to hold.
    pub(super) fn positions(&self) -> Range<u64> {
        Shard::positions(self.shard, self.deals.count())
    }

    /// Ties a checkpoint to its manifest. It leaves out where a range ends, which may be extended.
    pub(super) fn fingerprint(&self) -> u32 {
        let files: Vec<_> = self
            .attachments
            .iter()
            .map(|file| (&file.path, file.digest.crc32))
            .collect();
        let deals = (self.deals.origin(), self.positions().start);
        let identity = (
            &self.kind,
            self.revision,
            &self.rows,
            deals,
            &self.settings,
            files,
        );
        let mut identity = serde_json::to_value(identity).unwrap_or_default();
        // Format 1 has only the rest, and its fingerprints must not change.
        if self.format > 1 {
            identity = serde_json::json!([self.format, identity]);
        }
        // Another crate in a user's build may make tables keep the order of their keys.
        identity.sort_all_objects();
        Digest::of(identity.to_string().as_bytes()).crc32
    }

    pub(super) fn add_program(&mut self, program: &Program) {
        if self.program != *program && !self.other_programs.contains(program) {
            self.other_programs.push(program.clone());
        }
    }

    pub(super) fn add_programs_of(&mut self, other: &Manifest) {
        for program in std::iter::once(&other.program).chain(&other.other_programs) {
            self.add_program(program);
        }
    }
}

pub(super) fn unwritable(error: toml::ser::Error) -> Error {
    Error::Failed(format!("cannot put the settings in {FILE}: {error}"))
}

/// Whether `cardlab compare` made the folder. A run that lost its manifest still has a summary.
fn holds_only_pairs(folder: &Path) -> bool {
    folder.join("pairs.csv").exists() && !folder.join("summary.csv").exists()
}
