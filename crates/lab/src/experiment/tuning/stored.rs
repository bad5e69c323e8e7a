//! Runs, resumes, verifies and opens a tuning.

use std::path::Path;

use cardlab_core::words::counted;

use super::files;
use super::history::{History, Scoring};
use super::session::{KIND, Session, State};
use super::settings::Settings;
use super::summary::{Found, TuningSummary};
use super::tuner::Tuner;
use crate::experiment::registry::{Open, Registry};
use crate::experiment::results::{Location, Results};
use crate::experiment::stepwise;
use crate::experiment::stored::{Destination, Launch, Runnable, Stored};
use crate::runner::{Deals, Error, Folder, Journal, Totals, Verified};

/// A tuning's folder. Its results can be shown even if this program lacks the strategy.
struct StoredTuning {
    settings: Settings,
    scoring: Scoring,
    test: Option<crate::experiment::tournament::Tally>,
    totals: Totals<History>,
    tuner: Result<Tuner, String>,
}

pub(crate) fn opener() -> (&'static str, Open) {
    (KIND, |folder, registry| {
        Ok(Box::new(StoredTuning::open(folder, registry)?))
    })
}

impl StoredTuning {
    fn open(folder: &Folder, registry: &Registry) -> Result<StoredTuning, Error> {
        let settings: Settings = folder.settings()?;
        let setup = match settings.game.clone() {
            Some(setup) => setup,
            None => registry.upgrade_settings(folder)?,
        };
        let scoring =
            Scoring::new(&settings, setup.clone()).map_err(|why| folder.damaged_manifest(&why))?;
        let (totals, game) = (folder.journal_totals()?, registry.game(&setup.game));
        let test = scoring.test(
            &totals.tally,
            game.as_ref().map_or(&(), |game| game.extension()),
        );
        let tuner = || -> Result<Tuner, Error> {
            let mut tuner = Tuner::of(settings.clone(), setup, game?, folder.attachments()?)?;
            tuner.recorded_command = Some(folder.manifest().command.clone());
            Ok(tuner)
        };
        Ok(StoredTuning {
            tuner: tuner().map_err(|error| error.to_string()),
            settings,
            scoring,
            test,
            totals,
        })
    }

    fn tuner(&self) -> Result<&Tuner, Error> {
        self.tuner
            .as_ref()
            .map_err(|reason| Error::Refused(reason.clone()))
    }
}

fn results(
    summary: TuningSummary,
    totals: &Totals<History>,
    location: Location,
    command: String,
) -> Results {
    let settings = &summary.settings;
    Results {
        location,
        command,
        all_deals: Ok(Deals::from(
            settings.training_seeds(0, settings.generations),
        )),
        positions: 0..totals.deals,
        is_complete: summary.test.is_some(),
        has_stop_rule: false,
        stop_reason: None,
        failed_games: totals.failures.count,
        timeouts: totals.failures.timeouts,
        is_reproducible: totals.failures.are_reproducible(),
        runs_programs: summary
            .found
            .as_ref()
            .is_some_and(|found| found.runs_programs),
        summary: Box::new(summary),
    }
}

/// Plays what is left. A cancelled run in a folder of the user's still has results.
fn finish(
    tuner: &Tuner,
    mut session: Session<'_>,
    location: Location,
    launch: Launch<'_>,
) -> Result<Results, Error> {
    if let Location::Folder(_) = location {
        session.journal.announce(launch.watcher);
    }
    match (session.finish(launch.watcher), &location) {
        (Ok(()), _) | (Err(Error::Interrupted), Location::Folder(_)) => {}
        (Err(error), _) => return Err(error),
    }
    let history = session.history();
    let summary = TuningSummary {
        settings: tuner.settings.clone(),
        scoring: tuner.scoring.clone(),
        history: history.clone(),
        test: tuner.scoring.test(history, tuner.game.extension()),
        files: session.state.files(history),
        found: Some(Found::of(tuner, &session.state)),
    };
    Ok(results(
        summary,
        session.journal.totals(),
        location,
        tuner.command(),
    ))
}

impl Tuner {
    fn run_in_memory(&self, launch: Launch<'_>) -> Result<Results, Error> {
        let scratch = stepwise::scratch_folder()?;
        let session = Session::begin(self, &scratch.path().join("run"), launch.threads)?;
        finish(self, session, Location::Memory(None), launch)
    }
}

impl Runnable for Tuner {
    fn run(self: Box<Self>, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        let refuse = |reason: &str| Err(Error::Refused(reason.to_owned()));
        if launch.shard.is_some() {
            return refuse("each generation of a tuning depends on the last, so it has no shards");
        }
        launch.watcher.note(&format!(
            "tuning {} to {} {}: {} of {} candidates, on {} each",
            counted(self.axes.len() as u64, "parameter"),
            if self.settings.minimise {
                "lower"
            } else {
                "raise"
            },
            self.scoring.objective().name,
            counted(self.settings.generations, "generation"),
            self.population,
            counted(self.settings.deals, "deal")
        ));
        if self.settings.only.is_empty() && !self.fixed_efforts.is_empty() {
            let efforts = self.fixed_efforts.join(", ");
            launch.watcher.note(&format!(
                "efforts are tuned only if --only names them: {efforts}"
            ));
        }
        match to {
            Destination::Writer(_) => {
                refuse("tune writes several files, so --out must name a folder")
            }
            Destination::Memory => self.run_in_memory(launch),
            Destination::Folder(path) => {
                let session = Session::begin(&self, path, launch.threads)?;
                finish(&self, session, Location::folder(path), launch)
            }
        }
    }
}

impl Stored for StoredTuning {
    fn programs(&self) -> Result<Vec<String>, String> {
        self.tuner
            .as_ref()
            .map(Tuner::programs)
            .map_err(String::clone)
    }

    fn results(self: Box<Self>, folder: &Folder) -> Result<Results, Error> {
        let history = &self.totals.tally;
        let (files, found) = match &self.tuner {
            Ok(tuner) => {
                let state = State::after(tuner, history)?;
                (state.files(history), Some(Found::of(tuner, &state)))
            }
            Err(_) => {
                let read = |name| Some((name, folder.read(name).ok()?));
                (files::ALL.into_iter().filter_map(read).collect(), None)
            }
        };
        // A stored tuning may have maximised a cost without this flag.
        let mut command = folder.manifest().command.clone();
        let raises_cost = self.scoring.objective().is_lower_better && !self.settings.minimise;
        if raises_cost && !command.is_empty() && !command.ends_with(" --maximise") {
            command += " --maximise";
        }
        let summary = TuningSummary {
            settings: self.settings,
            scoring: self.scoring,
            history: history.clone(),
            test: self.test,
            files,
            found,
        };
        let location = Location::folder(folder.path());
        Ok(results(summary, &self.totals, location, command))
    }

    fn resume(
        self: Box<Self>,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let (tuner, path) = (self.tuner()?, folder.path());
        if extended.is_some() {
            let parameters = files::parameters_flag(path);
            return Err(Error::Refused(format!(
                "a tuning run takes no --seeds; to tune further, start a new one with {parameters}"
            )));
        }
        let session = Session::of(tuner, Journal::open(path)?, launch.threads)?;
        finish(tuner, session, Location::folder(path), launch)
    }

    fn merge(self: Box<Self>, _: &[Folder], _: &Path, _: Launch<'_>) -> Result<Results, Error> {
        Err(Error::Refused("a tuning run has no shards".to_owned()))
    }

    fn verify(
        self: Box<Self>,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        stepwise::verify(folder, sample, &files::ALL, || {
            self.tuner()?.run_in_memory(launch)
        })
    }
}
