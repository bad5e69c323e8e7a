//! A tuning whose settings have been checked against the strategy that they name.

use std::sync::Arc;

use cardlab_core::catalog::{Attachments, Spec, StrategyError, Value};

use super::cma;
use super::scoring::Scoring;
use super::settings::TuningSettings;
use super::space::{self, Axis};
use crate::experiment::command::flag;
use crate::experiment::tournament::{self, AnyGame, Entrant, Request, TournamentRun};
use crate::game::Options;
use crate::runner::shell_command;

pub(super) struct Tuner {
    pub(super) settings: TuningSettings,
    pub(super) scoring: Scoring,
    pub(super) axes: Vec<Axis>,
    /// The parameters that set an effort, and that are not tuned.
    pub(super) fixed_efforts: Vec<String>,
    pub(super) population: usize,
    pub(super) start: Candidate,
    pub(super) attachments: Attachments,
    pub(super) game: Arc<dyn AnyGame>,
    /// The shell command that repeats the tuning. Empty if none can.
    pub(super) command: String,
    opponents: Vec<Spec>,
}

/// A strategy and the options that it plays under.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) spec: Spec,
    pub(super) options: Options,
}

impl Candidate {
    pub(super) fn entrant(&self, label: &str) -> Entrant {
        Entrant {
            label: label.to_owned(),
            strategy: self.spec.to_string(),
            options: self.options.clone(),
            entry: None,
            swept: Default::default(),
        }
    }
}

impl Tuner {
    /// A new tuning. Builds no strategy, but asks a program for its parameters.
    pub(super) fn new(
        mut settings: TuningSettings,
        minimise: Option<bool>,
        mut request: Request,
        game: Arc<dyn AnyGame>,
    ) -> Result<Tuner, StrategyError> {
        let (description, mut attachments) = (game.description(), Attachments::from_disk());
        if settings.objective.is_empty() {
            settings
                .objective
                .extend(description.metrics.first().map(|metric| &*metric.name));
        }
        let is_cost = (description.metrics.iter())
            .any(|metric| metric.is_cost && metric.name == settings.objective);
        if !is_cost {
            description.turn_off_costs(&mut request.options)?;
        }
        let mut setup = request.empty_settings(&*game, &mut attachments)?;
        match (setup.multiplayer, settings.against.is_empty()) {
            (true, true) => settings.against.push(settings.strategy.clone()),
            (false, false) => {
                return Err(StrategyError::new(format!(
                    "{} has no opponents",
                    setup.game
                )));
            }
            _ => {}
        }
        let (start, _) = Tuner::strategies(&settings, &setup, &*game, &mut attachments)?;
        setup.add_metrics(&*game, &[start.spec], settings.against.len())?;
        let objective = &setup.metrics[setup.measured_metric(description, &settings.objective)?];
        settings.minimise = minimise.unwrap_or(objective.is_lower_better);
        setup.excuses_opponents = setup.multiplayer;
        let mut tuner = Tuner::of(settings, setup, game, attachments)?;
        tuner.command = shell_command(&tuner.command_words());
        Ok(tuner)
    }

    /// The tuning with these settings, whose game is `setup`.
    pub(super) fn of(
        mut settings: TuningSettings,
        setup: tournament::TournamentSettings,
        game: Arc<dyn AnyGame>,
        mut attachments: Attachments,
    ) -> Result<Tuner, StrategyError> {
        settings.check().map_err(StrategyError::new)?;
        let (start, opponents) = Tuner::strategies(&settings, &setup, &*game, &mut attachments)?;
        let scoring = Scoring::new(&settings, setup).map_err(StrategyError::new)?;
        let (mut numbers, name) = match scoring.objective().is_cost {
            true => game.numeric_options(&start.options, &mut attachments)?,
            false => (
                game.catalog().numeric_parameters(&start.spec),
                start.spec.name().to_owned(),
            ),
        };
        if numbers.is_empty() {
            let typed = settings.strategy.trim();
            let name = match game.catalog().is_alias(typed) && !scoring.objective().is_cost {
                true => format!("{typed}, which stands for {name},"),
                false => name,
            };
            let cure = match start.spec.file_text() {
                Some(_) => "declare one in its file",
                None if start.spec.command().is_some() => "declare one in its answer to hello",
                None if !game.catalog().is_on_command_line(&start.spec) => {
                    "declare one, in Python with cardlab.parameter on a field of a dataclass"
                }
                None => "[`strategies()`] lists those that have",
            };
            return Err(StrategyError::new(format!(
                "{name} has no numeric parameter to tune; {cure}"
            )));
        }
        if scoring.game.legacy.tunes_efforts {
            numbers
                .iter_mut()
                .for_each(|number| number.is_effort = false);
        }
        let axes =
            space::axes(&numbers, &settings.only, &settings.except).map_err(StrategyError::new)?;
        let searched: Vec<String> = axes.iter().map(Axis::to_string).collect();
        if !settings.searched.is_empty() && settings.searched != searched {
            return Err(StrategyError::new(format!(
                "the parameters of {name} have changed since the run began; start a new run"
            )));
        }
        let is_searched = |path: &str| axes.iter().any(|axis| axis.path == path);
        let fixed_efforts = numbers
            .into_iter()
            .filter(|number| number.is_effort && !is_searched(&number.path));
        let usual = cma::default_population(axes.len());
        let population = *settings.population.get_or_insert(usual as u64) as usize;
        settings.searched = searched;
        settings.strategy = start.spec.to_string();
        settings.against = opponents.iter().map(Spec::to_string).collect();
        settings.game = Some(scoring.game.clone());
        Ok(Tuner {
            settings,
            scoring,
            fixed_efforts: fixed_efforts.map(|number| number.path).collect(),
            axes,
            population,
            start,
            attachments,
            game,
            command: String::new(),
            opponents,
        })
    }

    /// The start and the opponents.
    fn strategies(
        settings: &TuningSettings,
        setup: &tournament::TournamentSettings,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<(Candidate, Vec<Spec>), StrategyError> {
        let options = setup.single_options(game, "a tuning")?;
        let all_options = setup.all_options(&options);
        attachments.asks_programs = true;
        let spec = game.parse(&settings.strategy, &all_options, attachments)?;
        attachments.asks_programs = false;
        let parse = |text: &String| game.parse(text, &all_options, attachments);
        let opponents = settings
            .against
            .iter()
            .map(parse)
            .collect::<Result<_, _>>()?;
        Ok((Candidate { spec, options }, opponents))
    }

    /// The strategies that start another program.
    pub(super) fn programs(&self) -> Vec<String> {
        let specs = std::iter::once(&self.start.spec).chain(&self.opponents);
        specs
            .filter(|spec| self.game.catalog().runs_command(spec))
            .map(Spec::to_string)
            .collect()
    }

    /// The start with these values, one for each axis.
    pub(super) fn candidate(&self, values: &[Value]) -> Candidate {
        let mut candidate = self.start.clone();
        let paths = self.axes.iter().map(|axis| &*axis.path);
        let values: Vec<(&str, Value)> = paths.zip(values.iter().cloned()).collect();
        match self.scoring.objective().is_cost {
            true => self
                .game
                .assign_options(&mut candidate.options, &values, &self.attachments),
            false => (values.into_iter()).for_each(|(path, value)| {
                self.game.catalog().assign(&mut candidate.spec, path, value);
            }),
        }
        candidate
    }

    /// A tournament in which each candidate is compared with the first.
    pub(super) fn tournament(&self, candidates: &[Candidate]) -> TournamentRun {
        let mut settings = self.scoring.game.clone();
        settings.rank_by = Some(self.scoring.objective().name.clone());
        settings.entrants = candidates
            .iter()
            .map(|candidate| candidate.entrant(&candidate.spec.to_string()))
            .collect();
        let specs: Vec<Spec> = candidates
            .iter()
            .map(|candidate| candidate.spec.clone())
            .collect();
        TournamentRun::of_candidates(
            settings,
            self.game.clone(),
            &self.attachments,
            &specs,
            &self.opponents,
        )
    }

    /// Why the strategy refuses the candidate's parameters, if it does.
    pub(super) fn refusal(&self, candidate: &Candidate) -> Option<String> {
        self.tournament(std::slice::from_ref(candidate)).refusal()
    }

    /// The words after `cardlab` that repeat the run, or none if no command can.
    fn command_words(&self) -> Vec<String> {
        if !self
            .tournament(std::slice::from_ref(&self.start))
            .has_command()
        {
            return Vec::new();
        }
        [
            self.tournament(&[]).verb("tune"),
            flag("strategy", &self.settings.strategy),
            self.tournament(&[]).option_flags(),
            self.settings.flags(self.scoring.objective()),
        ]
        .concat()
    }
}
