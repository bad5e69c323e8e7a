//! Plays experiments, and works with their run folders.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::words::printable;
use cardlab_core::{Reason, Refusal};

use super::plan::{Destination, Experiment, Launch, Salvage};
use super::progress::{Callbacks, OnNote, OnProgress, Progress, RandomnessCheck};
use super::registry::{Registry, Stored};
use super::results::Results;
use crate::runner::{self, Deals, Error, Folder, Shard, Verified};

const MAX_THREADS: usize = 4096;

/// Plays experiments on every core. No result depends on the number of threads.
pub struct Runner<'a> {
    registry: Arc<Registry>,
    threads: usize,
    shard: Option<Shard>,
    keeps_rows: bool,
    allows_exec: bool,
    on_progress: OnProgress<'a>,
    on_note: OnNote<'a>,
    randomness_check: RandomnessCheck<'a>,
    last_folder: Option<PathBuf>,
    salvage: Salvage,
}

impl<'a> Runner<'a> {
    /// A runner for the games and strategies in `registry`.
    pub fn new(registry: impl Into<Registry>) -> Runner<'a> {
        Runner::sharing(Arc::new(registry.into()))
    }

    #[doc(hidden)]
    pub fn sharing(registry: Arc<Registry>) -> Runner<'a> {
        Runner {
            registry,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            shard: None,
            keeps_rows: true,
            allows_exec: false,
            on_progress: Box::new(|_| ControlFlow::Continue(())),
            on_note: Box::new(|_| ()),
            randomness_check: Box::new(|| false),
            last_folder: None,
            salvage: Salvage::default(),
        }
    }

    #[doc(hidden)]
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Plays on this many threads, from 1 to 4096.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Plays only one part of each experiment. [`Runner::merge`] joins the parts' folders.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Skips the per-deal CSV of each experiment, for very long runs. They cannot then be
    /// [compared](super::compare).
    #[must_use]
    pub fn summary_only(mut self) -> Self {
        self.keeps_rows = false;
        self
    }

    /// Lets a run folder start the programs of its `exec:` strategies. Only for trusted folders.
    #[must_use]
    pub fn allow_exec(mut self) -> Self {
        self.allows_exec = true;
        self
    }

    /// Calls `callback` on the calling thread, about twenty times a second. To cancel the run it
    /// returns [`ControlFlow::Break`].
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(&Progress) -> ControlFlow<()> + 'a) -> Self {
        self.on_progress = Box::new(callback);
        self
    }

    /// Calls `callback` with what a user should be told, such as a deal that does not end.
    #[must_use]
    pub fn on_note(mut self, callback: impl FnMut(&str) + 'a) -> Self {
        self.on_note = Box::new(callback);
        self
    }

    /// Asks `check`, after games were played, whether a strategy drew random numbers from outside
    /// its context. The run is then not [reproducible](Results::is_reproducible).
    #[doc(hidden)]
    #[must_use]
    pub fn with_randomness_check(mut self, check: impl FnMut() -> bool + 'a) -> Self {
        self.randomness_check = Box::new(check);
        self
    }

    /// Plays an experiment, and keeps its results in memory.
    ///
    /// # Errors
    /// [`Error::Refused`] if the description is wrong, and [`Error::Interrupted`] if the run is
    /// cancelled. A strategy's lost games are no error: see [`Results::failed_games`].
    pub fn run(&mut self, experiment: &dyn Experiment) -> Result<Results, Error> {
        self.start(experiment, Destination::Memory)
    }

    /// Plays an experiment into a new run folder. If it is cancelled, the finished deals are kept,
    /// and their results are not [complete](Results::is_complete).
    ///
    /// # Errors
    /// As [`Runner::run`], and if the folder holds something already or cannot be written.
    pub fn run_into(
        &mut self,
        experiment: &dyn Experiment,
        folder: impl AsRef<Path>,
    ) -> Result<Results, Error> {
        self.start(experiment, Destination::Folder(folder.as_ref()))
    }

    /// As [`Runner::run`], but writes the per-deal CSV to `out` and does not keep it.
    ///
    /// # Errors
    /// As [`Runner::run`], and if `out` fails.
    pub fn stream(
        &mut self,
        experiment: &dyn Experiment,
        out: &mut dyn Write,
    ) -> Result<Results, Error> {
        self.start(experiment, Destination::Writer(out))
    }

    /// The results in a run folder of any release. Nothing is played, and its strategies need not
    /// be in the registry.
    ///
    /// # Errors
    /// If it is not a run folder, or is damaged.
    pub fn open(&self, folder: impl AsRef<Path>) -> Result<Results, Error> {
        let mut folder = Folder::open(folder.as_ref())?;
        match self.registry.restore(&mut folder)? {
            Stored::PerDeal(run) => run.results(&folder),
            Stored::Search(search) => search.results(&folder),
        }
    }

    /// Finishes the run in a folder, to the same bytes as if it had never stopped.
    ///
    /// # Errors
    /// As [`Runner::open`], and [`Error::Differs`] if a strategy has changed since the run began.
    pub fn resume(&mut self, folder: impl AsRef<Path>) -> Result<Results, Error> {
        self.go_on(folder.as_ref(), None)
    }

    /// Resumes a run, and goes on to the end of `seeds`: a range that starts where the run's does.
    ///
    /// # Errors
    /// As [`Runner::resume`], and if the run cannot be extended.
    pub fn extend(&mut self, folder: impl AsRef<Path>, seeds: &Deals) -> Result<Results, Error> {
        self.go_on(folder.as_ref(), Some(seeds))
    }

    /// Joins all the shards of an experiment into a new folder, with the bytes of a single run.
    ///
    /// # Errors
    /// As [`Runner::resume`], and if a shard is missing, unfinished or of another experiment.
    pub fn merge(
        &mut self,
        shards: &[impl AsRef<Path>],
        folder: impl AsRef<Path>,
    ) -> Result<Results, Error> {
        runner::check_destination(folder.as_ref())?;
        let shards = shards.iter().map(|path| Folder::open(path.as_ref()));
        let mut shards = runner::order_shards(shards.collect::<Result<_, _>>()?)?;
        let nothing = || Error::refused("there are no shards to merge");
        let (first, others) = shards.split_first_mut().ok_or_else(nothing)?;
        let Stored::PerDeal(run) = self.playable(first)? else {
            return Err(first.damaged_manifest("its kind of run has no shards"));
        };
        for shard in others {
            shard.contents = first.contents.clone();
        }
        self.launch(|launch| run.merge(&shards, folder.as_ref(), launch))
    }

    /// Plays a run again, or only about `sample` of its deals, and compares. Changes nothing.
    ///
    /// # Errors
    /// As [`Runner::open`], and [`Error::Differs`] with the first difference.
    pub fn verify(
        &mut self,
        folder: impl AsRef<Path>,
        sample: Option<u64>,
    ) -> Result<Verified, Error> {
        if sample == Some(0) {
            return Err(Refusal::of_setting("sample", "a sample needs at least one deal").into());
        }
        let mut folder = Folder::open(folder.as_ref())?;
        let stored = self.playable(&mut folder)?;
        if !folder.manifest().reproducible {
            (self.on_note)(
                "some games of this run timed out or depended on chance, so they may differ now",
            );
        }
        if !folder.manifest().complete {
            (self.on_note)("the run is incomplete, so only its finished deals are checked");
        }
        self.launch(|launch| match stored {
            Stored::PerDeal(run) => run.verify(&folder, sample, launch),
            Stored::Search(search) => search.verify(&folder, sample, launch),
        })
    }

    fn start(&mut self, experiment: &dyn Experiment, to: Destination) -> Result<Results, Error> {
        let plan = experiment.plan(&self.registry)?;
        self.play(|launch| (plan.0)(to, launch))
    }

    fn go_on(&mut self, folder: &Path, extended: Option<&Deals>) -> Result<Results, Error> {
        let mut folder = Folder::open(folder)?;
        let stored = self.playable(&mut folder)?;
        self.play(|launch| match stored {
            Stored::PerDeal(run) => run.resume(&folder, extended, launch),
            Stored::Search(search) => search.resume(&folder, extended, launch),
        })
    }

    #[doc(hidden)]
    pub fn launch<T>(&mut self, work: impl FnOnce(Launch) -> Result<T, Error>) -> Result<T, Error> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            let cure = format!(
                "give 1 to {MAX_THREADS} threads, or leave out [`threads`] to use every core"
            );
            return Err(Refusal::of_setting("threads", cure).into());
        }
        self.salvage = Salvage::default();
        let mut callbacks = Callbacks::new(
            &mut self.on_progress,
            &mut self.on_note,
            &mut self.randomness_check,
        );
        let outcome = work(Launch {
            threads: self.threads,
            shard: self.shard,
            keeps_rows: self.keeps_rows,
            watcher: &mut callbacks,
            salvage: &self.salvage,
        });
        self.last_folder = callbacks.folder();
        outcome
    }

    /// Launches work whose folder may be moved while it runs.
    fn play(
        &mut self,
        work: impl FnOnce(Launch) -> Result<Results, Error>,
    ) -> Result<Results, Error> {
        let mut results = self.launch(work)?;
        if let Some(path) = &self.last_folder {
            results.location.move_to(path);
        }
        Ok(results)
    }

    /// What the last run had finished when an error ended it, if it got as far as playing.
    pub fn take_partial_results(&mut self) -> Option<Results> {
        (self.salvage.0.take()).or_else(|| self.open(self.last_folder()?).ok())
    }

    /// Where the folder of the last run is now, if that got as far as one that can be resumed.
    #[doc(hidden)]
    pub fn last_folder(&self) -> Option<&Path> {
        self.last_folder.as_deref()
    }

    /// Whether the registry has every strategy of the run in a folder.
    #[doc(hidden)]
    pub fn can_play(&self, folder: &Path) -> Result<bool, Error> {
        let mut folder = Folder::open(folder)?;
        Ok(self.registry.restore(&mut folder)?.programs().is_ok())
    }

    fn playable(&self, folder: &mut Folder) -> Result<Stored, Error> {
        let stored = self.registry.restore(folder)?;
        let programs = stored.programs().map_err(|reason| {
            let path = folder.path().display();
            let cure = match folder.manifest().program.is_python() {
                true => {
                    "\nthe run was made from Python, so its strategies may be Python functions; \
                         give them again, as in cardlab.resume(FOLDER, {\"mine\": mine}), with any \
                         game= or arena= of your own"
                }
                false => "",
            };
            Reason::Unplayable.refuse::<Error>(format!(
                "this cardlab cannot play the run in {path}: {reason}{cure}"
            ))
        })?;
        check_trust(folder.path(), programs, self.allows_exec)?;
        Ok(stored)
    }
}

/// A folder may come from anyone, so it starts no program unless the user allows that.
pub fn check_trust(folder: &Path, programs: &[String], is_allowed: bool) -> Result<(), Error> {
    if programs.is_empty() || is_allowed {
        return Ok(());
    }
    let list: Vec<String> = programs.iter().map(|text| printable(text)).collect();
    Err(Reason::NeedsExec.refuse(format!(
        "{} would start these programs; if you trust it, add [`allow_exec=true`]\n  {}",
        folder.display(),
        list.join("\n  ")
    )))
}
