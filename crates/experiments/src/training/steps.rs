//! A training as a search on the shared driver. One step is one round of games.

use std::path::Path;

use cardlab_core::Reason;
use cardlab_core::catalog::Attachments;
use cardlab_core::words::counted;
use cardlab_klondike::solver::Objective;
use cardlab_lab::experiment::command::flag;
use cardlab_lab::experiment::kind::Kind;
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::stepwise::{self, Search, Session, Steps};
use cardlab_lab::experiment::tournament::Tally;
use cardlab_lab::findings::{File, Findings};
use cardlab_lab::runner::{
    Error, Folder, RunDescription, Totals, path_argument, shell_command, shell_word,
};
use cardlab_learn::trained::Round;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::curve::{Curve, Point};
use super::learner::Learner;
use super::settings::{Training, WEIGHTS};

/// The `kind` in `run.toml`.
pub const KIND: &str = "training";
const CURVE: &str = "curve.csv";

/// What the checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
struct History {
    curve: Curve,
    test: Option<Totals<Tally>>,
    /// Of the weights that played the test. Older folders lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    weights_crc32: Option<u32>,
}

struct TrainingSteps {
    training: Training,
    history: History,
    /// `None` if the training is only shown, or was finished already.
    learner: Option<Learner>,
    stored_weights: Option<Vec<u8>>,
}

/// A folder that lacks its inputs still has results.
pub(crate) fn open(folder: &Folder, registry: &Registry) -> Result<Search, Error> {
    let attachments = folder.attachments().map_err(|error| error.to_string());
    let files = attachments.clone().unwrap_or(Attachments::stored([]));
    let training = Training::new(folder.settings()?, files, registry.game("klondike")?)
        .map_err(|reason| folder.damaged_manifest(&reason))?;
    // The test's entrants are read from the folder, which may come from anyone.
    let test = training.test(Some(&[]));
    let programs = attachments.and_then(|_| test.why_unplayable().map_or(Ok(test.programs()), Err));
    search(training, folder.command().to_owned(), programs)
}

pub(super) fn search(
    training: Training,
    command: String,
    programs: Result<Vec<String>, String>,
) -> Result<Search, Error> {
    let (attachments, seeds) = (training.attachments.clone(), training.seeds());
    Ok(Search {
        description: RunDescription::new(KIND, command, &training.settings, attachments, seeds)?,
        files: &[CURVE, WEIGHTS, "summary.csv", "pairs.csv"],
        programs,
        settings_to_go_on: |_| "more [`games`], or [`from`] its weights".to_owned(),
        steps: Box::new(TrainingSteps {
            training,
            history: History::default(),
            learner: None,
            stored_weights: None,
        }),
    })
}

impl TrainingSteps {
    fn weights(&self) -> Option<Vec<u8>> {
        (self.learner.as_ref().map(Learner::weights)).or_else(|| self.stored_weights.clone())
    }

    /// Whether the folder's weights are those that played `test`. Without a checksum, they play it again.
    fn were_tested(&self, test: &Tally, session: &mut Session<'_>) -> Result<bool, Error> {
        let weights = self.stored_weights.as_deref().unwrap_or_default();
        if let Some(crc32) = self.history.weights_crc32 {
            return Ok(crc32fast::hash(weights) == crc32);
        }
        let sums = |tally: &Tally| {
            Vec::from_iter(
                tally.entrants[1]
                    .metrics
                    .iter()
                    .map(|metric| metric.moments.sum()),
            )
        };
        let tournament = self.training.test(Some(weights));
        let seeds = stepwise::test_seeds(self.training.settings.test_deals);
        match session.plays_as_before(tournament, seeds, &|tally| sums(tally) == sums(test)) {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            played => Ok(played.unwrap_or(false)),
        }
    }
}

impl Steps for TrainingSteps {
    fn state(&self) -> serde_json::Result<Json> {
        serde_json::to_value(&self.history)
    }

    fn snapshot(&self) -> Option<Vec<u8>> {
        self.learner.as_ref().map(Learner::snapshot)
    }

    fn restore(&mut self, state: Json, folder: &Folder) -> Result<(), Error> {
        let shape = self.training.test(None).empty_tally();
        self.history = (History::deserialize(state).ok())
            .filter(|history| {
                history
                    .test
                    .iter()
                    .all(|test| test.tally.has_shape_of(&shape))
            })
            .ok_or_else(|| folder.damaged_manifest("its settings do not fit the checkpoint"))?;
        self.stored_weights = folder.read(WEIGHTS).ok();
        Ok(())
    }

    fn prepare(&mut self, session: &mut Session<'_>) -> Result<(), Error> {
        match &self.history.test {
            None => self.learner = Some(Learner::new(&self.training, session.snapshot.take())?),
            Some(test) if self.were_tested(&test.tally, session)? => {}
            Some(_) => {
                return Err(Reason::Damaged.refuse(format!(
                    "{WEIGHTS} is missing, or is not the file that the training wrote; restore it from a copy, or train again"
                )));
            }
        }
        Ok(())
    }

    /// Such as `training: 51.20%`, from the last whole point of the curve.
    fn status(&self) -> String {
        let objective = self.training.objective;
        let latest = self.history.curve.0.iter().nth_back(1);
        match (latest.map(|point| point.mean(objective)), objective) {
            (None, _) => "training".to_owned(),
            (Some(rate), Objective::Win) => format!("training: {:.2}%", 100.0 * rate),
            (Some(cards), Objective::Foundation) => format!("training: {cards:.2} cards"),
        }
    }

    fn step(&mut self, session: &mut Session<'_>) -> Result<u64, Error> {
        let learner = self.learner.as_mut().expect("the training was prepared");
        let mut round = Round::default();
        session.compute(&mut || round = learner.round())?;
        (self.history.curve).add(&round, self.training.settings.recipe.games);
        Ok(round.games)
    }

    fn test(&mut self, session: &mut Session<'_>) -> Result<(), Error> {
        let weights = self.weights();
        let tournament = self.training.test(weights.as_deref());
        self.history.test = Some(session.test(tournament, self.training.settings.test_deals)?);
        self.history.weights_crc32 = weights.as_deref().map(crc32fast::hash);
        Ok(())
    }

    fn is_tested(&self) -> bool {
        self.history.test.is_some()
    }

    fn findings(&self, out: &mut Findings) {
        let (training, tournament) = (&self.training, self.training.test(None));
        let (settings, objective) = (&training.settings, tournament.settings.rank_metric());
        let title = format!("Training {}", training.player());
        out.conditions = tournament.figure_conditions(false);
        out.csv(CURVE, self.history.curve.table());
        (out.files).extend(self.weights().map(|bytes| (WEIGHTS, File::Bytes(bytes))));
        if let Some(totals) = &self.history.test {
            stepwise::add_test(out, &tournament, totals);
            let verdict = match stepwise::outcome(&out.pairs, &objective.name, false) {
                (true, true) => "The trained weights are better.",
                (_, true) => {
                    "The trained weights are worse. Try more [`games`], or a lower [`rate`]."
                }
                _ => "These deals do not tell the two apart. Try more [`games`] or [`test_deals`].",
            };
            let metrics = &tournament.settings.metrics;
            stepwise::show_gain(out, &title, totals.deals, metrics, objective, verdict);
        }
        let point = |point: &Point| ("training games", point.end, point.mean(training.objective));
        let points = Vec::from_iter(self.history.curve.0.iter().map(point));
        out.deals = counted(settings.recipe.games, "game") + " in up to 50 parts";
        stepwise::show_curve(out, &title, "Games played", objective, &points);
    }

    fn hint(&self, folder: &Path) -> Option<String> {
        let (player, setup) = (self.training.player(), self.training.setups[0]);
        let path = folder.join(WEIGHTS).display().to_string();
        let open_brackets = path
            .chars()
            .try_fold(0_usize, |depth, letter| match letter {
                '(' => Some(depth + 1),
                ')' => depth.checked_sub(1),
                _ => Some(depth),
            });
        let (first, weights) = match open_brackets {
            Some(0) if path.contains([',', '|', '(']) => (String::new(), format!("({path})")),
            Some(0) => (String::new(), path),
            // A strategy's parameter cannot hold a path whose brackets do not match.
            _ => {
                let folder = shell_word(&path_argument(&folder.display().to_string()));
                (format!("cd {folder} && "), WEIGHTS.to_owned())
            }
        };
        let words = [
            vec!["run".to_owned()],
            flag("rules", setup.rules),
            flag("sight", setup.sight),
            flag("strategy", format!("{player}:weights={weights}")),
        ];
        let command = shell_command(&words.concat());
        Some(format!("play them with: {first}{command}"))
    }
}
