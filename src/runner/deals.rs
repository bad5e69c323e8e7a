//! The deals of an experiment, in order.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_deals::{FileDeal, FileDeals};
use super::{Error, SeedRange};
use crate::cards::{Card, Deck, row_names};

/// How many deals from files are in memory at once, on each thread.
pub(super) const FILES_AT_ONCE: u64 = 1024;
/// A command with more files than this names their folder instead, if they have one.
const MOST_FILES_IN_A_COMMAND: u64 = 20;

/// Seeds or files. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Deals(pub(super) Source);

#[derive(Clone, Debug)]
pub(super) enum Source {
    Range(SeedRange),
    List { seeds: Arc<Vec<u64>>, path: String },
    Files(Arc<FileDeals>),
}

/// One deal.
pub(crate) struct Deal<'a>(Origin<'a>);

enum Origin<'a> {
    Seed(u64),
    File(&'a FileDeal),
}

impl Deal<'_> {
    #[inline]
    pub(crate) fn seed(&self) -> Option<u64> {
        match self.0 {
            Origin::Seed(seed) => Some(seed),
            Origin::File(_) => None,
        }
    }

    #[inline]
    pub(crate) fn file_name(&self) -> Option<&str> {
        self.file().map(|file| file.name.as_str())
    }

    /// The cards of a file, as its reader gave them.
    #[inline]
    pub(crate) fn cards(&self) -> Option<&[Card]> {
        self.file().map(|file| &file.cards[..])
    }

    /// The deck of the seed, or the cards of the file from the top.
    ///
    /// # Panics
    /// If the file holds less than a deck. The runner turns that into an error.
    #[inline]
    pub(crate) fn deck(&self) -> Deck {
        match self.0 {
            Origin::Seed(seed) => Deck::from_seed(seed),
            Origin::File(file) => Deck::from_top(&file.cards).expect("a deck file holds a deck"),
        }
    }

    #[inline]
    fn file(&self) -> Option<&FileDeal> {
        match self.0 {
            Origin::Seed(_) => None,
            Origin::File(file) => Some(file),
        }
    }
}

impl Deals {
    pub(crate) fn seeds(range: SeedRange) -> Deals {
        Deals(Source::Range(range))
    }

    /// The seeds that were read from `path`.
    pub(crate) fn listed(seeds: Vec<u64>, path: &Path) -> Deals {
        Deals(Source::List {
            seeds: Arc::new(seeds),
            path: path.display().to_string(),
        })
    }

    /// One deal for each file. `read` gives its cards; those of a deck come top first.
    ///
    /// Rows call each by its file name, or by its path if two files have the same name.
    pub(crate) fn from_files<E: From<Error>>(
        paths: &[PathBuf],
        mut read: impl FnMut(&Path) -> Result<Vec<Card>, E>,
    ) -> Result<Deals, E> {
        let mut files = FileDeals::new();
        for (path, name) in paths.iter().zip(row_names(paths)) {
            let deal = FileDeal {
                name,
                path: path.display().to_string(),
                cards: read(path)?,
            };
            (files.push(&deal)).map_err(|error| Error::writing(&std::env::temp_dir())(error))?;
        }
        Ok(Deals(Source::Files(Arc::new(files))))
    }

    pub(crate) fn count(&self) -> u64 {
        match &self.0 {
            Source::Range(range) => range.count(),
            Source::List { seeds, .. } => seeds.len() as u64,
            Source::Files(files) => files.count(),
        }
    }

    pub(crate) fn are_files(&self) -> bool {
        matches!(self.0, Source::Files(_))
    }

    pub(crate) fn seed_range(&self) -> Option<SeedRange> {
        match self.0 {
            Source::Range(range) => Some(range),
            Source::List { .. } | Source::Files(_) => None,
        }
    }

    /// The flag and values that name these deals: `--seeds`, `--seeds-file` or `--deck`.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let (flag, values) = match &self.0 {
            Source::Range(range) => ("--seeds", vec![range.to_string()]),
            Source::List { path, .. } => ("--seeds-file", vec![path.clone()]),
            Source::Files(files) => ("--deck", paths_in_brief(files).unwrap_or_default()),
        };
        std::iter::once(flag.to_owned()).chain(values).collect()
    }

    /// The flag and value that name one deal: `--seed` or `--deck`.
    pub(crate) fn arguments_of(&self, position: u64) -> [String; 2] {
        let mut arguments = Default::default();
        let _ = self.visit(position..position.saturating_add(1), |_, deal| {
            arguments = match deal.0 {
                Origin::Seed(seed) => ["--seed".to_owned(), seed.to_string()],
                Origin::File(file) => ["--deck".to_owned(), file.path.clone()],
            };
            false
        });
        arguments
    }

    /// One deal in words: `seed 7` or `deck a.txt`.
    pub(crate) fn describe(&self, position: u64) -> String {
        self.arguments_of(position).join(" ").replacen("--", "", 1)
    }

    /// Calls `visitor` with each position and its deal, until it returns false.
    #[inline]
    pub(crate) fn visit(
        &self,
        positions: Range<u64>,
        mut visitor: impl FnMut(u64, &Deal<'_>) -> bool,
    ) -> io::Result<()> {
        let end = positions.end.min(self.count());
        let mut loaded = Vec::new();
        for position in positions.start..end {
            let origin = match &self.0 {
                Source::Range(range) => Origin::Seed(range.first() + position),
                Source::List { seeds, .. } => Origin::Seed(seeds[position as usize]),
                Source::Files(files) => {
                    let index = (position - positions.start) % FILES_AT_ONCE;
                    if index == 0 {
                        loaded = files.read(position..end.min(position + FILES_AT_ONCE))?;
                    }
                    Origin::File(&loaded[index as usize])
                }
            };
            if !visitor(position, &Deal(origin)) {
                break;
            }
        }
        Ok(())
    }
}

fn paths_in_brief(files: &FileDeals) -> io::Result<Vec<String>> {
    let count = files.count();
    let first = files.read(0..count.min(MOST_FILES_IN_A_COMMAND))?;
    let mut paths: Vec<String> = first.into_iter().map(|file| file.path).collect();
    if count > MOST_FILES_IN_A_COMMAND {
        let last = files.read(count - 1..count)?.remove(0).path;
        let folder = Path::new(&last)
            .parent()
            .filter(|folder| *folder != Path::new(""));
        match folder.filter(|&folder| Path::new(&paths[0]).parent() == Some(folder)) {
            Some(folder) => paths = vec![folder.display().to_string()],
            None => paths.push("...".to_owned()),
        }
    }
    Ok(paths)
}
