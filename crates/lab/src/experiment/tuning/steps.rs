//! A tuning as a search on the shared driver. One step is one generation.

use std::path::Path;

use cardlab_core::Reason;
use cardlab_core::catalog::{Attachments, Value};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::files;
use super::optimiser::Optimiser;
use super::scoring::{CANDIDATES, CENTRE, START, Score, Scoring};
use super::settings::TuningSettings;
use super::tuner::{Candidate, Tuner};
use crate::experiment::registry::Registry;
use crate::experiment::stepwise::{Search, Session, Steps};
use crate::experiment::tournament::Tally;
use crate::findings::Findings;
use crate::runner::{Error, Folder, RunDescription, shell_word};

/// The `kind` in `run.toml`.
pub const KIND: &str = "tuning";

/// What the checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) generations: Vec<Vec<Score>>,
    pub(super) test: Option<Tally>,
}

/// A tuning, and how far it has got. It has results even if this program lacks the strategy.
pub(super) struct TuningSteps {
    pub(super) settings: TuningSettings,
    pub(super) scoring: Scoring,
    pub(super) history: History,
    /// Or why this program cannot play it.
    pub(super) playable: Result<Playable, String>,
    /// The folder's own files, if the tuning cannot be played and so cannot make them again.
    pub(super) stored_files: Vec<(&'static str, Vec<u8>)>,
}

/// The state that needs the strategy. It follows from the settings and the scores alone.
pub(super) struct Playable {
    pub(super) tuner: Tuner,
    pub(super) optimiser: Optimiser,
    /// The centre and the step at the start of each generation that was played.
    pub(super) past: Vec<(Vec<Value>, f64)>,
}

impl Playable {
    fn learn(&mut self, scores: &[Score]) {
        self.past
            .push((self.optimiser.centre(), self.optimiser.step()));
        let scoring = &self.tuner.scoring;
        let merits = Vec::from_iter(scores[CANDIDATES..].iter().map(|it| scoring.merit(it)));
        // A ranking of candidates that all tie would only move the search at random.
        let all_tie = (merits.iter()).all(|merit| merit.is_some() && *merit == merits[0]);
        if !all_tie || scoring.game.legacy.learns_from_ties {
            self.optimiser.learn(&merits);
        }
    }

    pub(super) fn centre(&self) -> Candidate {
        self.tuner.candidate(&self.optimiser.centre())
    }
}

pub(crate) fn open(folder: &Folder, registry: &Registry) -> Result<Search, Error> {
    let settings: TuningSettings = folder.settings()?;
    let setup = settings.game.clone();
    let setup = setup.ok_or_else(|| folder.damaged_manifest("it names no game"))?;
    let scoring = settings
        .check()
        .and_then(|()| Scoring::new(&settings, setup.clone()));
    let scoring = scoring.map_err(|reason| folder.damaged_manifest(&reason))?;
    let game = registry.game(&setup.game);
    let tuner = || -> Result<Tuner, Error> {
        let mut tuner = Tuner::of(settings.clone(), setup, game?, folder.attachments()?)?;
        // Its files quote the command as it was stored.
        tuner.command.clone_from(&folder.manifest().command);
        Ok(tuner)
    };
    let tuner = tuner().map_err(|error| error.to_string());
    let command = folder.command().to_owned();
    search(settings, scoring, tuner, command)
}

pub(super) fn search(
    settings: TuningSettings,
    scoring: Scoring,
    tuner: Result<Tuner, String>,
    command: String,
) -> Result<Search, Error> {
    let attachments = (tuner.as_ref()).map_or(Attachments::stored([]), |it| it.attachments.clone());
    let seeds = settings.training_seeds(0, settings.generations);
    Ok(Search {
        description: RunDescription::new(KIND, command, &settings, attachments, seeds)?,
        files: &files::ALL,
        programs: tuner.as_ref().map(Tuner::programs).map_err(String::clone),
        settings_to_go_on: |folder| {
            format!("[`strategy`] {}", shell_word(&files::as_strategy(folder)))
        },
        steps: Box::new(TuningSteps {
            playable: tuner.map(|tuner| Playable {
                optimiser: Optimiser::new(&tuner.axes, tuner.population, &settings),
                tuner,
                past: Vec::new(),
            }),
            settings,
            scoring,
            history: History::default(),
            stored_files: Vec::new(),
        }),
    })
}

impl TuningSteps {
    fn playable(&mut self) -> Result<&mut Playable, Error> {
        (self.playable.as_mut()).map_err(|reason| Reason::Unplayable.refuse(reason.clone()))
    }
}

impl Steps for TuningSteps {
    fn state(&self) -> serde_json::Result<Json> {
        serde_json::to_value(&self.history)
    }

    fn restore(&mut self, state: Json, folder: &Folder) -> Result<(), Error> {
        let shape = Tally::new(2, 1, self.scoring.game.metrics.len());
        let entrants = CANDIDATES + self.settings.population.unwrap_or(0) as usize;
        let fits = |history: &History| {
            history.generations.len() as u64 <= self.settings.generations
                && (history.generations.iter()).all(|scores| scores.len() == entrants)
                && history.test.iter().all(|test| test.has_shape_of(&shape))
        };
        self.history = (History::deserialize(state).ok().filter(fits))
            .ok_or_else(|| folder.damaged_manifest("its settings do not fit the checkpoint"))?;
        if let Ok(playable) = &mut self.playable {
            (self.history.generations.iter()).for_each(|scores| playable.learn(scores));
        } else {
            let read = |name| Some((name, folder.read(name).ok()?));
            self.stored_files = files::ALL.into_iter().filter_map(read).collect();
        }
        Ok(())
    }

    /// Checks that the strategy accepts its start. On a resume, checks that it was not edited since.
    fn prepare(&mut self, session: &mut Session<'_>) -> Result<(), Error> {
        if self.history.test.is_some() {
            return Ok(());
        }
        let generation = self.history.generations.len() as u64;
        let last_score = (self.history.generations.last()).map(|scores| scores[CENTRE].clone());
        let Playable { tuner, past, .. } = self.playable()?;
        let Some(((centre, _), score)) = past.last().zip(last_score) else {
            let refusal = tuner.refusal(&tuner.start);
            return refusal.map_or(Ok(()), |reason| Err(Error::refused(reason)));
        };
        let tournament = tuner.tournament(&[tuner.candidate(centre)]);
        let seeds = tuner.settings.training_seeds(generation - 1, 1);
        let is_same = |tally: &_| tuner.scoring.score(tally, 0) == score;
        if session.plays_as_before(tournament, seeds, &is_same)? {
            return Ok(());
        }
        Err(Error::Differs(format!(
            "generation {generation} now plays differently, so the strategy has changed; \
             resume with the cardlab that began the run, or start a new one"
        )))
    }

    /// Such as `generation 7/50: 2.91% (start 2.52%)`.
    fn status(&self) -> String {
        let shown = |score| match self.scoring.per_game(score) {
            None => "refused".to_owned(),
            Some(rate) if self.scoring.objective().is_rate => format!("{:.2}%", 100.0 * rate),
            Some(mean) => format!("{mean:.2}"),
        };
        let generations = &self.history.generations;
        let latest = generations.last().map_or_else(String::new, |scores| {
            format!(
                ": {} (start {})",
                shown(&scores[CENTRE]),
                shown(&scores[START])
            )
        });
        let (next, last) = (generations.len() + 1, self.settings.generations);
        format!("generation {next}/{last}{latest}")
    }

    fn step(&mut self, session: &mut Session<'_>) -> Result<u64, Error> {
        let seeds = (self.settings).training_seeds(self.history.generations.len() as u64, 1);
        let playable = self.playable()?;
        let (tuner, candidates) = (&playable.tuner, playable.optimiser.candidates());
        let mut entrants = vec![tuner.start.clone(), playable.centre()];
        entrants.extend(candidates.iter().map(|values| tuner.candidate(values)));
        let tally = session.play(tuner.tournament(&entrants), seeds)?.tally;
        let scores = Vec::from_iter((0..entrants.len()).map(|at| tuner.scoring.score(&tally, at)));
        playable.learn(&scores);
        self.history.generations.push(scores);
        Ok(seeds.count())
    }

    fn test(&mut self, session: &mut Session<'_>) -> Result<(), Error> {
        let playable = self.playable()?;
        let (tuner, tuned) = (&playable.tuner, playable.centre());
        if let Some(refusal) = tuner.refusal(&tuned) {
            return Err(Error::Failed(format!(
                "the search ended on parameters that the strategy refuses ({refusal}); \
                 narrow their ranges with [`only`]"
            )));
        }
        let tournament = tuner.tournament(&[tuner.start.clone(), tuned]);
        self.history.test = Some(session.test(tournament, self.settings.test_deals)?.tally);
        Ok(())
    }

    fn is_tested(&self) -> bool {
        self.history.test.is_some()
    }

    fn findings(&self, out: &mut Findings) {
        super::findings::add(self, out);
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        let verb = self
            .advice()
            .filter(|_| !self.scoring.objective().is_cost)?;
        let playable = self.playable.as_ref().ok()?;
        let (catalog, tuned) = (playable.tuner.game.catalog(), playable.centre().spec);
        // A parameter file starts no program.
        let strategy = match catalog.runs_command(&tuned) {
            true => tuned.to_string(),
            false => files::as_strategy(folder),
        };
        let strategy = cardlab_core::text::mention("strategy", &strategy);
        (catalog.is_on_command_line(&tuned))
            .then(|| format!("{} them with {strategy}", verb.to_lowercase()))
    }
}
