//! Plays the training games and the final test, and keeps the folder up to date.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use cardlab_klondike::solver::Objective;
use cardlab_lab::experiment::stepwise::{WithinStage, test_seeds};
use cardlab_lab::experiment::tournament::Tally;
use cardlab_lab::runner::{self, Deals, Description, Error, Journal, Snapshot, Totals, Watcher};
use cpu_time::ThreadTime;

use super::learner::{self, Learner};
use super::settings::{Training, WEIGHTS};
use super::summary::{History, TrainingSummary};

/// The `kind` in `run.toml`.
pub const KIND: &str = "training";
/// A save writes several megabytes.
const SECONDS_BETWEEN_SAVES: f64 = 10.0;

/// A training and its open folder.
pub(super) struct Session<'a> {
    pub(super) training: &'a Training,
    pub(super) journal: Journal<History>,
    /// As they were last saved.
    pub(super) weights: Option<Vec<u8>>,
    pub(super) threads: usize,
}

impl<'a> Session<'a> {
    /// Makes a new folder.
    pub(super) fn begin(
        training: &'a Training,
        folder: &Path,
        threads: usize,
    ) -> Result<Self, Error> {
        let description = Description {
            kind: KIND,
            command: training.command(),
            settings: &training.settings,
            attachments: &training.attachments,
            deals: Deals::from(training.seeds()),
        };
        Ok(Session {
            training,
            journal: Journal::create(folder, &description, threads)?,
            weights: None,
            threads,
        })
    }

    fn history(&self) -> &History {
        &self.journal.totals().tally
    }

    pub(super) fn summary(&self) -> TrainingSummary {
        TrainingSummary::new(self.training, self.history(), self.weights.clone())
    }

    /// Plays what is left. If that is interrupted, the finished training games are kept.
    pub(super) fn finish(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        if self.history().test.is_none() {
            self.train(watcher)?;
            let totals = self.play_test(watcher)?;
            let history = self.journal.count(&totals, 0);
            (history.test, history.snapshot) = (Some(totals), None);
            history.weights_crc32 = self.weights.as_deref().map(crc32fast::hash);
        } else if !self.has_tested_weights(watcher)? {
            return Err(Error::Refused(format!(
                "{WEIGHTS} is not the file that the training wrote; restore it from a copy, or train again"
            )));
        }
        self.save()
    }

    fn train(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        let snapshot = self.history().snapshot;
        let state = snapshot.map(|of| of.read(self.journal.directory()));
        let mut learner = learner::start(self.training, state.transpose()?.as_deref())?;
        let pool = runner::thread_pool(self.threads)?;
        let cpu_time = || -> Duration {
            let times = pool.broadcast(|_| ThreadTime::now().as_duration());
            times.into_iter().sum()
        };
        let (games, mut counted) = (self.training.settings.recipe.games, cpu_time());
        loop {
            let played = self.journal.totals().deals;
            watcher.begin(&self.status(), played, games);
            if played == games || watcher.is_interrupted() {
                return self.save_learner(&*learner);
            }
            let round = pool.install(|| learner.round());
            let before = std::mem::replace(&mut counted, cpu_time());
            let history = self.journal.count_time(counted - before, round.games);
            history.curve.add(&round, games);
            if played == 0 || self.journal.seconds_unsaved() >= SECONDS_BETWEEN_SAVES {
                self.save_learner(&*learner)?;
            }
        }
    }

    /// Such as `training: 51.20%`, from the last whole point of the curve.
    fn status(&self) -> String {
        let objective = self.training.objective;
        let latest = self.history().curve.0.iter().nth_back(1);
        match (latest.map(|point| point.mean(objective)), objective) {
            (None, _) => "training".to_owned(),
            (Some(rate), Objective::Win) => format!("training: {:.2}%", 100.0 * rate),
            (Some(cards), Objective::Foundation) => format!("training: {cards:.2} cards"),
        }
    }

    fn play_test(&self, watcher: &mut dyn Watcher) -> Result<Totals<Tally>, Error> {
        if watcher.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let deals = Deals::from(test_seeds(self.training.settings.test_deals));
        watcher.begin("testing on fresh deals", 0, deals.count());
        let study = Arc::new(self.training.test(self.weights.as_deref()));
        runner::in_memory(&study, &deals, self.threads, &mut WithinStage(watcher))
    }

    /// Whether the weights are those that played the test. Without a checksum, they play it again.
    fn has_tested_weights(&self, watcher: &mut dyn Watcher) -> Result<bool, Error> {
        let weights = self.weights.as_deref().unwrap_or_default();
        if let Some(crc32) = self.history().weights_crc32 {
            return Ok(crc32fast::hash(weights) == crc32);
        }
        let test = match self.play_test(watcher) {
            Ok(totals) => Some(totals),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(_) => return Ok(false),
        };
        let standings = |history| {
            let summary = TrainingSummary::new(self.training, history, None);
            summary
                .files
                .into_iter()
                .find(|&(name, _)| name == "summary.csv")
        };
        let repeated = History {
            test,
            ..History::default()
        };
        Ok(standings(&repeated) == standings(self.history()))
    }

    fn save_learner(&mut self, learner: &dyn Learner) -> Result<(), Error> {
        let last = self.history().snapshot;
        let snapshot = Snapshot::write(self.journal.directory(), &learner.state(), last)?;
        self.journal.state_mut().snapshot = Some(snapshot);
        self.weights = Some(learner.weights());
        self.save()
    }

    fn save(&mut self) -> Result<(), Error> {
        let is_complete = self.history().test.is_some();
        self.journal.save(&self.summary().files, is_complete)?;
        Snapshot::remove_all_but(self.journal.directory(), self.history().snapshot);
        Ok(())
    }
}
