//! Plays the generations and the final test, and keeps the folder up to date.

use std::path::Path;
use std::sync::Arc;

use cardlab_core::catalog::Value;

use super::files;
use super::history::{CANDIDATES, CENTRE, FirstFailure, History, START, Score};
use super::search::Search;
use super::tuner::{Candidate, Tuner};
use crate::experiment::kind::Kind;
use crate::experiment::stepwise::WithinStage;
use crate::experiment::tournament::Tally;
use crate::runner::{self, Deals, Description, Error, Journal, SeedRange, Totals, Watcher};

/// The `kind` in `run.toml`.
pub const KIND: &str = "tuning";
/// Quick generations would otherwise spend their time waiting for the disk.
const SECONDS_BETWEEN_SAVES: f64 = 2.0;

/// Where a search has got to. It follows from the settings and the scores alone.
pub(super) struct State<'a> {
    tuner: &'a Tuner,
    search: Search,
    curve: String,
    generations: u64,
    /// The centre of the last generation played, and its score.
    last_centre: Option<(Candidate, Score)>,
}

impl<'a> State<'a> {
    pub(super) fn after(tuner: &'a Tuner, history: &History) -> Result<State<'a>, Error> {
        let is_whole = |scores: &Vec<Score>| scores.len() == CANDIDATES + tuner.population;
        let generations = &history.generations;
        if generations.len() as u64 > tuner.settings.generations
            || !generations.iter().all(is_whole)
        {
            let reason = "the checkpoint does not fit the run's settings; start a new run";
            return Err(Error::Refused(reason.to_owned()));
        }
        let mut state = State {
            tuner,
            search: Search::new(&tuner.axes, tuner.population, &tuner.settings),
            curve: files::curve_header(tuner),
            generations: 0,
            last_centre: None,
        };
        generations.iter().for_each(|scores| state.learn(scores));
        Ok(state)
    }

    fn learn(&mut self, scores: &[Score]) {
        self.curve += &files::curve_row(self.tuner, self.generations, &self.search, scores);
        self.generations += 1;
        self.last_centre = Some((self.tuned(), scores[CENTRE].clone()));
        let scoring = &self.tuner.scoring;
        let merits: Vec<_> = scores[CANDIDATES..]
            .iter()
            .map(|of| scoring.merit(of))
            .collect();
        // A ranking of candidates that all tie would only move the search at random.
        let all_tie = merits
            .iter()
            .all(|merit| merit.is_some() && *merit == merits[0]);
        if !all_tie || scoring.game.legacy.learns_from_ties {
            self.search.learn(&merits);
        }
    }

    /// One for each axis.
    pub(super) fn values(&self) -> Vec<Value> {
        self.search.centre()
    }

    pub(super) fn tuned(&self) -> Candidate {
        self.tuner.candidate(&self.values())
    }

    pub(super) fn files(&self, history: &History) -> Vec<(&'static str, Vec<u8>)> {
        let test = self
            .tuner
            .scoring
            .test(history, self.tuner.game.extension());
        files::files(
            self.tuner,
            &self.curve,
            history.generations.len(),
            &self.tuned(),
            test.as_ref(),
        )
    }
}

/// A tuning and its open folder.
pub(super) struct Session<'a> {
    pub(super) state: State<'a>,
    pub(super) journal: Journal<History>,
    threads: usize,
}

impl<'a> Session<'a> {
    /// Makes a new folder.
    pub(super) fn begin(tuner: &'a Tuner, folder: &Path, threads: usize) -> Result<Self, Error> {
        if let Some(refusal) = tuner.round(std::slice::from_ref(&tuner.start)).refusal() {
            return Err(Error::Refused(refusal));
        }
        let settings = &tuner.settings;
        let description = Description {
            kind: KIND,
            command: tuner.command_words(),
            settings,
            attachments: &tuner.attachments,
            deals: Deals::from(settings.training_seeds(0, settings.generations)),
        };
        Session::of(
            tuner,
            Journal::create(folder, &description, threads)?,
            threads,
        )
    }

    pub(super) fn of(
        tuner: &'a Tuner,
        journal: Journal<History>,
        threads: usize,
    ) -> Result<Self, Error> {
        Ok(Session {
            state: State::after(tuner, &journal.totals().tally)?,
            journal,
            threads,
        })
    }

    pub(super) fn history(&self) -> &History {
        &self.journal.totals().tally
    }

    /// Plays what is left. However that ends, the finished generations are kept.
    pub(super) fn finish(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        if self.journal.is_complete() {
            return self.save();
        }
        self.check_unchanged(watcher)?;
        let played = self.play_the_rest(watcher);
        self.save()?;
        played
    }

    /// A strategy that was edited between two starts would mix two searches.
    fn check_unchanged(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        let failures = self.journal.totals().failures.clone();
        let Some((centre, score)) = self
            .state
            .last_centre
            .clone()
            .filter(|_| failures.timeouts == 0)
        else {
            return Ok(());
        };
        let (tuner, generation) = (self.state.tuner, self.state.generations);
        let seeds = tuner.settings.training_seeds(generation - 1, 1);
        watcher.begin("checking the last generation", 0, seeds.count());
        let (totals, _) = self.play(&[centre], seeds, watcher)?;
        if tuner.scoring.score(&totals.tally, 0) == score {
            return Ok(());
        }
        // A program may have been killed by chance, but not if all of several failures are gone.
        let may_lack_one_failure =
            failures.count == 1 || (1..failures.count).contains(&totals.failures.count);
        if may_lack_one_failure && !tuner.programs().is_empty() {
            self.journal.excuse_failure(watcher);
            return Ok(());
        }
        Err(Error::Differs(format!(
            "generation {generation} now plays differently, so the strategy has changed; \
             resume with the cardlab that began the run, or start a new one"
        )))
    }

    fn play_the_rest(&mut self, watcher: &mut dyn Watcher) -> Result<(), Error> {
        let tuner = self.state.tuner;
        let settings = &tuner.settings;
        for generation in self.state.generations..settings.generations {
            let total = settings.generations * settings.deals;
            watcher.begin(&self.status(), generation * settings.deals, total);
            let mut entrants = vec![tuner.start.clone(), self.state.tuned()];
            entrants.extend(
                self.state
                    .search
                    .candidates()
                    .iter()
                    .map(|of| tuner.candidate(of)),
            );
            let played = self.play(&entrants, settings.training_seeds(generation, 1), watcher)?;
            let score = |entrant| tuner.scoring.score(&played.0.tally, entrant);
            let scores: Vec<Score> = (0..entrants.len()).map(score).collect();
            self.state.learn(&scores);
            self.count(played, settings.deals).generations.push(scores);
            if generation == 0 || self.journal.seconds_unsaved() >= SECONDS_BETWEEN_SAVES {
                self.save()?;
            }
        }
        self.save()?;
        let tuned = self.state.tuned();
        if let Some(refusal) = tuner.round(std::slice::from_ref(&tuned)).refusal() {
            return Err(Error::Failed(format!(
                "the search ended on parameters that the strategy refuses ({refusal}); \
                 narrow their ranges with --only"
            )));
        }
        watcher.begin("testing on fresh deals", 0, settings.test_deals);
        let played = self.play(
            &[tuner.start.clone(), tuned],
            settings.test_seeds(),
            watcher,
        )?;
        let test = serde_json::to_value(&played.0.tally).ok();
        self.count(played, 0).test = test;
        Ok(())
    }

    fn play(
        &self,
        entrants: &[Candidate],
        seeds: SeedRange,
        watcher: &mut dyn Watcher,
    ) -> Result<(Totals<Tally>, Option<FirstFailure>), Error> {
        if watcher.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let (round, deals) = (
            Arc::new(self.state.tuner.round(entrants)),
            Deals::from(seeds),
        );
        let totals = runner::in_memory(&round, &deals, self.threads, &mut WithinStage(watcher))?;
        let failure = totals.failures.first.as_ref().map(|first| FirstFailure {
            strategy: match &totals.tally.failed_opponent {
                Some(opponent) => format!("the opponent {opponent}"),
                None => entrants[first.entrant].spec.to_string(),
            },
            seed: seeds.first() + first.position,
            reason: first.reason.clone(),
            replay: round.replay_command(&totals),
        });
        Ok((totals, failure))
    }

    fn count(
        &mut self,
        played: (Totals<Tally>, Option<FirstFailure>),
        training_deals: u64,
    ) -> &mut History {
        let history = self.journal.count(&played.0, training_deals);
        history.first_failure = history.first_failure.take().or(played.1);
        history
    }

    /// Such as `generation 7/50: 2.91% (start 2.52%)`.
    fn status(&self) -> String {
        let tuner = self.state.tuner;
        let shown = |score| match tuner.scoring.per_game(score) {
            None => "refused".to_owned(),
            Some(rate) if tuner.scoring.objective().is_rate => format!("{:.2}%", 100.0 * rate),
            Some(mean) => format!("{mean:.2}"),
        };
        let latest = (self.history().generations.last()).map(|scores| {
            format!(
                ": {} (start {})",
                shown(&scores[CENTRE]),
                shown(&scores[START])
            )
        });
        let (next, last) = (self.state.generations + 1, tuner.settings.generations);
        format!("generation {next}/{last}{}", latest.unwrap_or_default())
    }

    fn save(&mut self) -> Result<(), Error> {
        let (files, is_complete) = (
            self.state.files(self.history()),
            self.history().test.is_some(),
        );
        self.journal.save(&files, is_complete)
    }
}
