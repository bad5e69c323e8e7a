//! What a [`Runner`](super::Runner) asks of an experiment, whatever its kind.

use std::io::Write;
use std::path::Path;

use super::results::Results;
use crate::runner::{Deals, Error, Folder, Shard, Verified, Watcher};

/// How an experiment is played. No result depends on it, apart from which deals a shard takes.
pub struct Launch<'a> {
    pub threads: usize,
    pub shard: Option<Shard>,
    pub(crate) keeps_rows: bool,
    pub watcher: &'a mut dyn Watcher,
}

pub enum Destination<'a> {
    Memory,
    /// For the per-deal CSV alone.
    Writer(&'a mut dyn Write),
    Folder(&'a Path),
}

/// An experiment whose description has been checked.
pub trait Runnable {
    fn run(self: Box<Self>, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error>;
}

/// The experiment of a run folder. Opening it starts no other program.
pub trait Stored {
    /// The programs that playing would start, or why this build cannot play it.
    fn programs(&self) -> Result<Vec<String>, String>;

    fn results(self: Box<Self>, folder: &Folder) -> Result<Results, Error>;

    fn resume(
        self: Box<Self>,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error>;

    fn merge(
        self: Box<Self>,
        shards: &[Folder],
        destination: &Path,
        launch: Launch<'_>,
    ) -> Result<Results, Error>;

    fn verify(
        self: Box<Self>,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error>;
}
