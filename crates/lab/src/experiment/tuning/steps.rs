//! A tuning as a search on the shared driver. One step is one generation.

use cardlab_core::catalog::Attachments;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::files;
use super::optimiser::Optimiser;
use super::scoring::{CANDIDATES, CENTRE, START, Score, Scoring};
use super::settings::TuningSettings;
use super::tuner::{Candidate, Tuner};
use crate::experiment::registry::Registry;
use crate::experiment::stepwise::{Findings, Search, Session, Steps};
use crate::runner::{Description, Error, Folder};

/// The `kind` in `run.toml`.
pub const KIND: &str = "tuning";

/// What the checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) generations: Vec<Vec<Score>>,
    /// The tally of the final test.
    pub(super) test: Option<Json>,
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
    /// The rows of `curve.csv`.
    pub(super) curve: Vec<String>,
    /// The centre in the last generation that was played.
    last_centre: Option<Candidate>,
}

impl Playable {
    fn learn(&mut self, scores: &[Score]) {
        let generation = self.curve.len() as u64;
        let row = files::curve_row(&self.tuner, generation, &self.optimiser, scores);
        self.curve.push(row);
        self.last_centre = Some(self.centre());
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
        description: Description::new(KIND, command, &settings, attachments, seeds)?,
        files: &files::ALL,
        programs: tuner.as_ref().map(Tuner::programs).map_err(String::clone),
        flags_to_go_on: files::parameters_flag,
        steps: Box::new(TuningSteps {
            playable: tuner.map(|tuner| Playable {
                optimiser: Optimiser::new(&tuner.axes, tuner.population, &settings),
                tuner,
                curve: Vec::new(),
                last_centre: None,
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
        (self.playable.as_mut()).map_err(|reason| Error::Refused(reason.clone()))
    }
}

impl Steps for TuningSteps {
    fn state(&self) -> serde_json::Result<Json> {
        serde_json::to_value(&self.history)
    }

    fn restore(&mut self, state: Json, folder: &Folder) -> Result<(), Error> {
        let misfit = || folder.damaged_manifest("its settings do not fit the checkpoint");
        self.history = History::deserialize(state).map_err(|_| misfit())?;
        let Ok(playable) = &mut self.playable else {
            let read = |name| Some((name, folder.read(name).ok()?));
            self.stored_files = files::ALL.into_iter().filter_map(read).collect();
            return Ok(());
        };
        for (generation, scores) in (0..).zip(&self.history.generations) {
            let is_whole = scores.len() == CANDIDATES + playable.tuner.population;
            if !is_whole || generation >= self.settings.generations {
                return Err(misfit());
            }
            playable.learn(scores);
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
        let Playable {
            tuner, last_centre, ..
        } = self.playable()?;
        let Some((centre, score)) = last_centre.clone().zip(last_score) else {
            return tuner
                .refusal(&tuner.start)
                .map_or(Ok(()), |reason| Err(Error::Refused(reason)));
        };
        let seeds = tuner.settings.training_seeds(generation - 1, 1);
        let is_same = |tally: &_| tuner.scoring.score(tally, 0) == score;
        if session.plays_as_before(tuner.tournament(&[centre]), seeds, &is_same)? {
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
                 narrow their ranges with --only"
            )));
        }
        let study = tuner.tournament(&[tuner.start.clone(), tuned]);
        let totals = session.test(study, self.settings.test_deals)?;
        self.history.test = serde_json::to_value(totals.tally).ok();
        Ok(())
    }

    fn findings(&self) -> Findings {
        super::findings::of(self)
    }
}
