//! Runs, resumes, verifies and opens a training.

use std::path::Path;

use cardlab_core::catalog::Attachments;
use cardlab_core::words::{counted, printable};
use cardlab_lab::experiment::registry::{Open, Registry};
use cardlab_lab::experiment::results::{Location, Results};
use cardlab_lab::experiment::stepwise;
use cardlab_lab::experiment::stored::{Destination, Launch, Runnable, Stored};
use cardlab_lab::runner::{Deals, Error, Folder, Journal, Study, Totals, Verified, shell_command};

use super::session::{KIND, Session};
use super::settings::{Training, WEIGHTS};
use super::summary::{FILES, History, TrainingSummary};

const NO_SHARDS: &str = "each step of a training run depends on the last, so it has no shards";

/// A training's folder. Its results can be shown even if it lacks its inputs.
struct StoredTraining {
    training: Training,
    totals: Totals<History>,
    why_unplayable: Option<String>,
}

pub(crate) fn opener() -> (&'static str, Open) {
    (KIND, |folder, registry| {
        Ok(Box::new(StoredTraining::open(folder, registry)?))
    })
}

impl StoredTraining {
    fn open(folder: &Folder, registry: &Registry) -> Result<StoredTraining, Error> {
        let attachments = folder.attachments();
        let why_unplayable = attachments.as_ref().err().map(Error::to_string);
        let attachments = attachments.unwrap_or(Attachments::stored([]));
        let training = Training::new(folder.settings()?, attachments, registry.game("klondike")?)
            .map_err(|reason| folder.damaged_manifest(&reason))?;
        let totals: Totals<History> = folder.journal_totals()?;
        if let Some(test) = &totals.tally.test
            && !test.tally.has_shape_of(&training.test(None).empty_tally())
        {
            return Err(folder.damaged_manifest("its test does not fit the checkpoint"));
        }
        Ok(StoredTraining {
            training,
            totals,
            why_unplayable,
        })
    }
}

impl Training {
    fn results(
        &self,
        summary: TrainingSummary,
        totals: &Totals<History>,
        location: Location,
    ) -> Results {
        Results {
            location,
            command: shell_command(&self.command()),
            all_deals: Ok(Deals::from(self.seeds())),
            positions: 0..totals.deals,
            is_complete: summary.test.is_some(),
            has_stop_rule: false,
            stop_reason: None,
            failed_games: totals.failures.count,
            timeouts: totals.failures.timeouts,
            is_reproducible: totals.failures.are_reproducible(),
            runs_programs: false,
            summary: Box::new(summary),
        }
    }

    fn run_in_memory(&self, launch: Launch<'_>) -> Result<Results, Error> {
        let scratch = stepwise::scratch_folder()?;
        let mut session = Session::begin(self, &scratch.path().join("run"), launch.threads)?;
        session.finish(launch.watcher)?;
        Ok(self.results(
            session.summary(),
            session.journal.totals(),
            Location::Memory(None),
        ))
    }

    /// Plays what is left. A cancelled run still has results.
    fn finish_in(
        &self,
        folder: &Path,
        mut session: Session<'_>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        session.journal.announce(launch.watcher);
        match session.finish(launch.watcher) {
            Err(Error::Interrupted) if session.journal.totals().tally.test.is_none() => {}
            ended => ended?,
        }
        let location = Location::folder(folder);
        Ok(self.results(session.summary(), session.journal.totals(), location))
    }
}

impl Runnable for Training {
    fn run(self: Box<Self>, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        let refuse = |reason: &str| Err(Error::Refused(reason.to_owned()));
        if launch.shard.is_some() {
            return refuse(NO_SHARDS);
        }
        let settings = &self.settings;
        launch.watcher.note(&format!(
            "training on {}, {} {}",
            counted(settings.recipe.games, "game"),
            if settings.imitates {
                "to imitate"
            } else {
                "starting from"
            },
            printable(&settings.network)
        ));
        match to {
            Destination::Writer(_) => {
                refuse("train writes several files, so --out must name a folder")
            }
            Destination::Memory => self.run_in_memory(launch),
            Destination::Folder(path) => {
                self.finish_in(path, Session::begin(&self, path, launch.threads)?, launch)
            }
        }
    }
}

impl Stored for StoredTraining {
    fn programs(&self) -> Result<Vec<String>, String> {
        // The test's entrants are read from the folder, which may come from anyone.
        let programs = self.training.test(Some(&[])).programs();
        self.why_unplayable.clone().map_or(programs, Err)
    }

    fn results(self: Box<Self>, folder: &Folder) -> Result<Results, Error> {
        let weights = folder.read(WEIGHTS).ok();
        let summary = TrainingSummary::new(&self.training, &self.totals.tally, weights);
        let location = Location::folder(folder.path());
        Ok(Results {
            command: folder.manifest().command.clone(),
            ..self.training.results(summary, &self.totals, location)
        })
    }

    fn resume(
        self: Box<Self>,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        if extended.is_some() {
            let reason = "a training run cannot be extended; start a new one, with more --games \
                or --from its weights";
            return Err(Error::Refused(reason.to_owned()));
        }
        let journal = Journal::<History>::open(folder.path())?;
        // Once the test is played, the folder has no other copy of the weights.
        let is_tested = journal.totals().tally.test.is_some();
        let session = Session {
            training: &self.training,
            weights: is_tested.then(|| folder.read(WEIGHTS)).transpose()?,
            journal,
            threads: launch.threads,
        };
        self.training.finish_in(folder.path(), session, launch)
    }

    fn merge(self: Box<Self>, _: &[Folder], _: &Path, _: Launch<'_>) -> Result<Results, Error> {
        Err(Error::Refused(NO_SHARDS.to_owned()))
    }

    fn verify(
        self: Box<Self>,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        stepwise::verify(folder, sample, &FILES, || {
            self.training.run_in_memory(launch)
        })
    }
}
