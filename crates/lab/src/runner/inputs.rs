//! The copies of a run's input files, which make its folder self-contained.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::cards::DealNumber;
use cardlab_core::catalog::Attachments;
use serde::{Deserialize, Serialize};

use super::deals::{Deals, Source};
use super::disk::Digest;
use super::error::Error;
use super::file_deals::{FILES_AT_ONCE, FileDeal, FileDeals};
use super::seed_list::SeedList;
use super::seeds::DealRange;

const FOLDER: &str = "inputs";
const SEEDS_FILE: &str = "seeds.txt";
const DEALS_FILE: &str = "deals.csv";

impl Deals {
    /// These deals as those of a run in `folder`, whose copy of them a command then names.
    pub(crate) fn stored_in(&self, folder: &Path) -> Deals {
        let name = if self.are_card_files() {
            DEALS_FILE
        } else {
            SEEDS_FILE
        };
        let copy = folder.join(FOLDER).join(name).display().to_string();
        Deals {
            copy: Some(copy.into()),
            ..self.clone()
        }
    }

    /// Whether `pysol:32000` is among them, with PySolFC's own cards.
    fn has_corrected_deal(&self) -> bool {
        let deal = DealNumber::PYSOL_32000;
        let has_deal = match &self.source {
            Source::Range(range) => range.position_of(DealRange::single(deal)).is_some(),
            Source::List { list, .. } => {
                matches!(&**list, SeedList::Numbers(numbers) if numbers.contains(&deal))
            }
            Source::Files(_) => false,
        };
        has_deal && !self.is_uncorrected
    }
}

/// The `[deals]` table. Without `corrected_32000`, `pysol:32000` has the cards of `pysol:ms32000`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "kebab-case")]
pub(super) enum StoredDeals {
    Seeds {
        seeds: DealRange,
        #[serde(default, skip_serializing_if = "Not::not")]
        corrected_32000: bool,
    },
    SeedsFile {
        count: u64,
        /// Where the list was read.
        path: Option<String>,
        #[serde(default, skip_serializing_if = "Not::not")]
        corrected_32000: bool,
        #[serde(flatten)]
        digest: Digest,
    },
    Files {
        count: u64,
        #[serde(flatten)]
        digest: Digest,
    },
}

/// One of the `[[attachments]]`. The first is stored as `inputs/attachment-1`, and so on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredFile {
    /// The path as the settings write it.
    pub(super) path: String,
    #[serde(flatten)]
    pub(super) digest: Digest,
}

impl StoredDeals {
    pub(super) fn store(deals: &Deals, folder: &Path) -> Result<StoredDeals, Error> {
        let count = deals.count();
        Ok(match &deals.source {
            &Source::Range(seeds) => StoredDeals::of_range(seeds, deals),
            Source::List { list, path } => {
                let lines = list.lines().map(Ok);
                StoredDeals::SeedsFile {
                    count,
                    path: path.clone(),
                    corrected_32000: deals.has_corrected_deal(),
                    digest: store(folder, SEEDS_FILE, lines)?,
                }
            }
            Source::Files(files) => {
                let starts = (0..count).step_by(FILES_AT_ONCE as usize);
                let rows = starts.map(|at| files.stored_text(at..count.min(at + FILES_AT_ONCE)));
                let parts = std::iter::once(Ok(files.stored_header().into())).chain(rows);
                let digest = store(folder, DEALS_FILE, parts)?;
                StoredDeals::Files { count, digest }
            }
        })
    }

    /// `seeds` is the range of `deals`.
    pub(super) fn of_range(seeds: DealRange, deals: &Deals) -> StoredDeals {
        StoredDeals::Seeds {
            seeds,
            corrected_32000: deals.has_corrected_deal(),
        }
    }

    pub(super) fn is_corrected(&self) -> bool {
        match *self {
            StoredDeals::Seeds {
                corrected_32000, ..
            }
            | StoredDeals::SeedsFile {
                corrected_32000, ..
            } => corrected_32000,
            StoredDeals::Files { .. } => false,
        }
    }

    pub(super) fn load(&self, folder: &Path) -> Result<Deals, Error> {
        let mut deals = self.read(folder)?;
        deals.is_uncorrected = deals.has_corrected_deal() && !self.is_corrected();
        Ok(deals)
    }

    fn read(&self, folder: &Path) -> Result<Deals, Error> {
        let (copy, source) = match self {
            &StoredDeals::Seeds { seeds, .. } => {
                return Ok(Deals::new(Source::Range(seeds), Vec::new()));
            }
            StoredDeals::SeedsFile { path, digest, .. } => {
                let (copy, file) = open_checked(folder, SEEDS_FILE, *digest)?;
                let (list, _) =
                    SeedList::read(file).map_err(|error| Error::damaged(&copy, error))?;
                let (list, path) = (Arc::new(list), path.clone());
                (copy, Source::List { list, path })
            }
            StoredDeals::Files { digest, .. } => {
                let (copy, file) = open_checked(folder, DEALS_FILE, *digest)?;
                let files = read_file_deals(file).map_err(Error::reading(&copy))?;
                (copy, Source::Files(Arc::new(files)))
            }
        };
        let deals = Deals::new(source, Vec::new()).stored_in(folder);
        if deals.count() != self.count() {
            return Err(Error::damaged(&copy, "it has the wrong number of deals"));
        }
        Ok(deals)
    }

    pub(super) fn count(&self) -> u64 {
        match *self {
            StoredDeals::Seeds { seeds, .. } => seeds.count,
            StoredDeals::SeedsFile { count, .. } | StoredDeals::Files { count, .. } => count,
        }
    }

    /// With the count, this tells one list of deals from another.
    pub(super) fn origin(&self) -> u64 {
        match self {
            StoredDeals::Seeds { seeds, .. } => match seeds.seeds() {
                Some(seeds) => seeds.first(),
                // The high bit keeps a numbered range apart from any list.
                None => 1 << 63 | u64::from(crc32fast::hash(seeds.first_text().as_bytes())),
            },
            StoredDeals::SeedsFile { digest, .. } | StoredDeals::Files { digest, .. } => {
                digest.crc32.into()
            }
        }
    }
}

fn read_file_deals(file: File) -> io::Result<FileDeals> {
    let mut files = FileDeals::new();
    for cells in csv::Reader::from_reader(file).into_records() {
        files.push(&FileDeal::from_cells(&cells?)?)?;
    }
    Ok(files)
}

fn attachment_name(index: usize) -> String {
    format!("attachment-{}", index + 1)
}

pub(super) fn store_attachments(
    attachments: Option<&Attachments>,
    folder: &Path,
) -> Result<Vec<StoredFile>, Error> {
    let files = attachments.into_iter().flat_map(Attachments::files);
    let stored = files.enumerate().map(|(index, (path, content))| {
        let digest = store(folder, &attachment_name(index), [Ok(content)])?;
        let path = path.to_owned();
        Ok(StoredFile { path, digest })
    });
    stored.collect()
}

pub(super) fn load_attachments(files: &[StoredFile], folder: &Path) -> Result<Attachments, Error> {
    let mut loaded = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let copy = folder.join(FOLDER).join(attachment_name(index));
        let content = file.digest.read(&copy)?;
        loaded.push((file.path.clone(), content.into()));
    }
    Ok(Attachments::stored(loaded))
}

fn store(
    folder: &Path,
    name: &str,
    parts: impl IntoIterator<Item = io::Result<impl AsRef<[u8]>>>,
) -> Result<Digest, Error> {
    let path = folder.join(FOLDER).join(name);
    let write = || {
        fs::create_dir_all(folder.join(FOLDER))?;
        let mut file = BufWriter::new(File::create_new(&path)?);
        let mut digest = Digest::default();
        for part in parts {
            let part = part?;
            digest.update(part.as_ref());
            file.write_all(part.as_ref())?;
        }
        file.into_inner()?.sync_data()?;
        Ok(digest)
    };
    write().map_err(Error::writing(&path))
}

fn open_checked(folder: &Path, name: &str, digest: Digest) -> Result<(PathBuf, File), Error> {
    let path = folder.join(FOLDER).join(name);
    digest.read_checked(&path, |_| Ok(()))?;
    let file = File::open(&path).map_err(Error::reading(&path))?;
    Ok((path, file))
}
