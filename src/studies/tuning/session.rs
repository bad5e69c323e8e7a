//! Plays the generations and the final test, and keeps the folder up to date.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::search::{CANDIDATES, CENTRE, START, Score, Search};
use super::{KIND, Objective, Results, Tuning, files};
use crate::catalog::{Spec, Value};
use crate::runner::{self, Deals, Description, Error, Journal, SeedRange, Totals, Watcher};
use crate::stats::pairs_csv;

/// Quick generations would otherwise spend their time waiting for the disk.
const SECONDS_BETWEEN_SAVES: f64 = 2.0;

/// The tally of a tuning folder's checkpoint.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) generations: Vec<Vec<Score>>,
    pub(super) test: Option<[Results; 2]>,
    first_failure: Option<FailedGame>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FailedGame {
    pub(crate) strategy: String,
    pub(crate) seed: u64,
    pub(crate) reason: String,
}

pub(crate) struct Conclusion {
    /// One for each axis.
    pub(crate) values: Vec<Value>,
    /// The start, then the tuned strategy.
    pub(crate) test: [Results; 2],
    pub(crate) failed_games: u64,
    pub(crate) first_failure: Option<FailedGame>,
}

/// A tuning run and its open folder.
pub(crate) struct Session<'a> {
    tuning: &'a Tuning,
    threads: usize,
    journal: Journal<History>,
    search: Search,
    curve: String,
    /// The centre of the last generation played, and its score.
    probe: Option<(Spec, Score)>,
}

impl<'a> Session<'a> {
    /// Makes a new folder.
    pub(crate) fn begin(tuning: &'a Tuning, folder: &Path, threads: usize) -> Result<Self, Error> {
        if let Some(refusal) = tuning.refusal(&tuning.start) {
            return Err(Error::Refused(refusal));
        }
        let settings = &tuning.settings;
        let description = Description {
            kind: KIND,
            command: settings.command(),
            settings,
            attachments: &tuning.attachments,
            deals: Deals::from(settings.training_seeds(0, settings.generations)),
        };
        let journal = Journal::create(folder, &description, threads)?;
        Session::of(tuning, journal, threads)
    }

    /// Opens the folder that `tuning` was read from.
    pub(crate) fn resume(tuning: &'a Tuning, folder: &Path, threads: usize) -> Result<Self, Error> {
        Session::of(tuning, Journal::open(folder)?, threads)
    }

    fn of(tuning: &'a Tuning, journal: Journal<History>, threads: usize) -> Result<Self, Error> {
        let mut session = Session {
            tuning,
            threads,
            search: Search::new(&tuning.axes, tuning.population, &tuning.settings),
            curve: files::curve_header(tuning),
            probe: None,
            journal,
        };
        let generations = session.history().generations.clone();
        let is_whole = |scores: &Vec<Score>| scores.len() == CANDIDATES + tuning.population;
        if generations.len() as u64 > tuning.settings.generations
            || !generations.iter().all(is_whole)
        {
            let reason = "the checkpoint does not fit the run's settings; start a new run";
            return Err(Error::Refused(reason.to_owned()));
        }
        for (generation, scores) in (0..).zip(&generations) {
            session.learn(generation, scores);
        }
        Ok(session)
    }

    pub(crate) fn generations_done(&self) -> u64 {
        self.history().generations.len() as u64
    }

    fn history(&self) -> &History {
        &self.journal.totals().tally
    }

    /// Plays what is left. However that ends, the finished generations are kept.
    pub(crate) fn finish(&mut self, watcher: &mut dyn Watcher) -> Result<Conclusion, Error> {
        watcher.writing_to(self.journal.directory());
        if self.journal.is_complete() {
            self.save()?;
        } else {
            self.check_unchanged(watcher)?;
            let played = self.play_the_rest(watcher);
            self.save()?;
            played?;
        }
        let untested = || Error::Refused("the checkpoint lacks the final test".to_owned());
        Ok(Conclusion {
            values: self.search.centre(),
            test: self.history().test.ok_or_else(untested)?,
            failed_games: self.journal.totals().failures.count,
            first_failure: self.history().first_failure.clone(),
        })
    }

    /// A strategy that was edited between two starts would mix two searches.
    fn check_unchanged(&self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        let is_repeatable = self.journal.totals().failures.timeouts == 0;
        let Some((centre, score)) = self.probe.clone().filter(|_| is_repeatable) else {
            return Ok(());
        };
        let generation = self.generations_done();
        let seeds = self.tuning.settings.training_seeds(generation - 1, 1);
        watcher.begin("checking the last generation", 0, seeds.count());
        let totals = self.play(vec![centre], seeds, watcher)?;
        if score_of(&totals.tally[0]) != score {
            return Err(Error::Differs(format!(
                "generation {generation} now plays differently, so the strategy has changed; \
                 resume with the cardlab that began the run, or start a new one"
            )));
        }
        Ok(())
    }

    fn play_the_rest(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        let (tuning, settings) = (self.tuning, &self.tuning.settings);
        for generation in self.generations_done()..settings.generations {
            let total = settings.generations * settings.deals;
            watcher.begin(&self.status(), generation * settings.deals, total);
            let mut entrants = vec![tuning.start.clone(), self.tuned()];
            entrants.extend(self.search.candidates().iter().map(|v| tuning.spec(v)));
            let seeds = settings.training_seeds(generation, 1);
            let totals = self.play(entrants.clone(), seeds, watcher)?;
            let scores: Vec<Score> = totals.tally.iter().map(score_of).collect();
            self.learn(generation, &scores);
            let history = self.count(&totals, &entrants, seeds, settings.deals);
            history.generations.push(scores);
            if generation == 0 || self.journal.seconds_unsaved() >= SECONDS_BETWEEN_SAVES {
                self.save()?;
            }
        }
        self.save()?;
        let entrants = vec![tuning.start.clone(), self.tuned()];
        if let Some(refusal) = entrants.iter().find_map(|spec| tuning.refusal(spec)) {
            return Err(Error::Failed(format!(
                "the search ended on parameters that the strategy refuses ({refusal}); \
                 narrow their ranges with --only"
            )));
        }
        watcher.begin("testing on fresh deals", 0, settings.test_deals);
        let totals = self.play(entrants.clone(), settings.test_seeds(), watcher)?;
        let history = self.count(&totals, &entrants, settings.test_seeds(), 0);
        history.test = Some([totals.tally[START], totals.tally[CENTRE]]);
        Ok(())
    }

    fn play(
        &self,
        entrants: Vec<Spec>,
        seeds: SeedRange,
        watcher: &mut dyn Watcher,
    ) -> Result<Totals<Vec<Results>>, Error> {
        if watcher.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let (round, deals) = (self.tuning.round(entrants), Deals::from(seeds));
        runner::in_memory(&round, &deals, self.threads, &mut WithinStage(watcher))
    }

    fn count(
        &mut self,
        totals: &Totals<Vec<Results>>,
        entrants: &[Spec],
        seeds: SeedRange,
        training_deals: u64,
    ) -> &mut History {
        let history = self.journal.count(totals, training_deals);
        if let Some(failure) = &totals.failures.first {
            history.first_failure.get_or_insert_with(|| FailedGame {
                strategy: entrants[failure.entrant].to_string(),
                seed: seeds.first() + failure.position,
                reason: failure.reason.clone(),
            });
        }
        history
    }

    fn learn(&mut self, generation: u64, scores: &[Score]) {
        self.curve += &files::curve_row(&self.tuning.settings, generation, &self.search, scores);
        self.probe = Some((self.tuned(), scores[CENTRE]));
        self.search.learn(&scores[CANDIDATES..]);
    }

    fn tuned(&self) -> Spec {
        self.tuning.spec(&self.search.centre())
    }

    /// Such as `generation 7/50: 2.91% (start 2.52%)`.
    fn status(&self) -> String {
        let settings = &self.tuning.settings;
        let shown = |score| match (files::per_game(settings, score), settings.objective) {
            (None, _) => "refused".to_owned(),
            (Some(rate), Objective::Win) => format!("{:.2}%", 100.0 * rate),
            (Some(cards), Objective::Foundation) => format!("{cards:.2}"),
        };
        let latest = (self.history().generations.last()).map(|scores| {
            format!(
                ": {} (start {})",
                shown(scores[CENTRE]),
                shown(scores[START])
            )
        });
        let (next, last) = (self.generations_done() + 1, settings.generations);
        format!("generation {next}/{last}{}", latest.unwrap_or_default())
    }

    fn save(&mut self) -> Result<(), Error> {
        let (settings, tuned, test) = (&self.tuning.settings, self.tuned(), self.history().test);
        let parameters = files::parameters(settings, &tuned, self.history().generations.len());
        let mut contents = vec![
            (files::CURVE, self.curve.clone().into_bytes()),
            (files::PARAMETERS, parameters.into_bytes()),
        ];
        if let Some(test) = &test {
            let summary = files::summary(settings, [&self.tuning.start, &tuned], test);
            let pairs = pairs_csv(&files::gains(&test[CENTRE]), &files::LABELS);
            contents.extend([(files::SUMMARY, summary), (files::PAIRS, pairs)]);
        }
        self.journal.save(&contents, test.is_some())
    }
}

fn score_of(results: &Results) -> Score {
    let cards = &results.foundation;
    (cards.count() > 0).then(|| (results.wins, cards.sum() as u64))
}

/// Hides the runner's own stage, so that one bar spans all the generations.
struct WithinStage<'a>(&'a mut dyn Watcher);

impl Watcher for WithinStage<'_> {
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }

    fn progress(&mut self, played: u64) {
        self.0.progress(played);
    }

    fn note(&mut self, message: &str) {
        self.0.note(message);
    }
}
