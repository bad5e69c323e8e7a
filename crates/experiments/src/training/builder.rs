//! The public description of a training.

use std::fmt::Display;

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::catalog::Attachments;
use cardlab_core::words::{counted, printable};
use cardlab_klondike::solver::Objective;
use cardlab_klondike::{Passes, Setup};
use cardlab_lab::experiment::command::{split_list, texts};
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::tournament::Request;
use cardlab_lab::experiment::{Experiment, Plan};
use cardlab_lab::game::OptionLists;
use cardlab_lab::runner::{Error, shell_command};
use cardlab_learn::trained::{
    BUILT_IN, Imitation, Network, Recipe, built_in, learned_with, nearest_specialist,
};

use super::settings::{
    INPUT, TRAINED, Training, TrainingSettings, WEIGHTS, metric, option_lists, setups,
};
use super::{learner, steps};

const RANDOM: &str = "random";

/// Trains a network for the `learned` strategy, by self-play.
///
/// Its [results](cardlab_lab::experiment::Results) have the files `weights.bin` and `curve.csv`, and the
/// entrants `start` and `trained`, on deals that the training never saw. Nothing is checked until a
/// [`Runner`](cardlab_lab::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Train {
    games: u64,
    options: OptionLists,
    objective: Objective,
    start: Option<String>,
    teacher: Option<String>,
    width: Option<u32>,
    rate: Option<f32>,
    offset: u64,
    test_deals: Option<u64>,
}

impl Train {
    /// Trains on this many games, for wins under the default rules and sight.
    pub fn new(games: u64) -> Train {
        Train {
            games,
            options: OptionLists::new(),
            objective: Objective::default(),
            start: None,
            teacher: None,
            width: None,
            rate: None,
            offset: 0,
            test_deals: None,
        }
    }

    /// Sets `rules`, `draw`, `passes`, `runs`, `worry-back` or `sight`. With lists, such as `1,2,3`,
    /// the games take every combination in turn, and the final test plays the first.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl Display) -> Train {
        let values = split_list(&value.to_string());
        self.options.insert(name.replace('_', "-"), values);
        self
    }

    /// Says whether to train for wins or for foundation cards.
    #[must_use]
    pub fn with_objective(mut self, objective: Objective) -> Train {
        self.objective = objective;
        self
    }

    /// Starts from a built-in network's name, `random`, or else the path of a weight file. The
    /// default is the built-in network of the nearest single rule set and sight.
    #[must_use]
    pub fn with_start(mut self, weights: &str) -> Train {
        self.start = Some(weights.to_owned());
        self
    }

    /// Trains a policy for the `reflex` strategy instead, to choose as this network does: a built-in
    /// one's name, or else the path of a weight file. The entrants are `built-in` and `trained`.
    #[must_use]
    pub fn with_teacher(mut self, weights: &str) -> Train {
        self.teacher = Some(weights.to_owned());
        self
    }

    /// The units in the network's first layer: 64, 128, 192 or 256, and no fewer than the start has.
    #[must_use]
    pub fn with_width(mut self, units: u32) -> Train {
        self.width = Some(units);
        self
    }

    /// The first learning rate. It falls to nothing by the last game.
    #[must_use]
    pub fn with_rate(mut self, rate: f32) -> Train {
        self.rate = Some(rate);
        self
    }

    /// Skips this many of the [training seeds](cardlab_core::cards::TRAINING_SEEDS_START).
    #[must_use]
    pub fn with_offset(mut self, offset: u64) -> Train {
        self.offset = offset;
        self
    }

    /// The fresh deals of the final test: by default a tenth of the games, from 1,000 to 100,000.
    #[must_use]
    pub fn with_test_deals(mut self, deals: u64) -> Train {
        self.test_deals = Some(deals);
        self
    }

    /// A copy of the network with this name, unless it is built in.
    fn attachments(&self, name: &str) -> Result<Attachments, Error> {
        let bytes = match name {
            _ if built_in(name).is_some() => return Ok(Attachments::stored([])),
            RANDOM if self.teacher.is_none() => Network::random(self.offset).to_bytes().into(),
            path => Attachments::from_disk().load(path).map_err(|error| {
                let names: Vec<&str> = BUILT_IN.iter().map(|network| network.name).collect();
                Error::bad_file(format!(
                    "{error}; give a weight file, or a built-in network: {}",
                    names.join(", ")
                ))
            })?,
        };
        Ok(Attachments::stored([(INPUT.to_owned(), bytes)]))
    }

    fn recipe(&self, network: &Network) -> Result<Recipe, String> {
        let mut recipe = Recipe::new(self.games);
        recipe.offset = self.offset;
        let for_policy = self.teacher.as_ref().map(|_| Imitation::RATE);
        recipe.rate = self.rate.or(for_policy).unwrap_or(recipe.rate);
        let least = network.width();
        recipe.width = self.width.unwrap_or(recipe.width.max(least));
        recipe.check()?;
        if recipe.width < least {
            return Err(format!(
                "the start is {least} wide, and cannot be narrowed; raise [`width`], or add [`from=random`]"
            ));
        }
        Ok(recipe)
    }

    /// The final test, whose start is the `network` with this name.
    fn test(&self, setup: Setup, network: &str) -> Request {
        let (baseline, start, player) = match built_in(network) {
            _ if self.teacher.is_some() => ("built-in", "reflex".to_owned(), "reflex"),
            Some(_) => ("start", learned_with(network), "learned"),
            None => ("start", format!("learned:weights={INPUT}"), "learned"),
        };
        let mut options = option_lists(&[setup]);
        options.insert("arena".to_owned(), texts([BoxedPolicy::NONE]));
        Request {
            strategies: vec![
                format!("{baseline}={start}"),
                format!("{TRAINED}={player}:weights={WEIGHTS}"),
            ],
            options,
            baseline: Some(baseline.to_owned()),
            rank_by: Some(metric(self.objective).to_owned()),
            ..Request::default()
        }
    }
}

impl Experiment for Train {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let (setups, game) = (setups(self.options.clone())?, registry.game("klondike")?);
        if self.teacher.is_some() && (self.start.is_some() || self.width.is_some()) {
            let reason =
                "[`teacher`] trains a new policy of a fixed size; leave out [`from`] and [`width`]";
            return Err(Error::refused(reason));
        }
        if self.teacher.is_some() && setups.len() > 1 {
            let reason = "[`teacher`] trains a policy under one rule set and one sight";
            return Err(Error::refused(reason));
        }
        let setup = setups[0];
        let named = self.teacher.as_deref().or(self.start.as_deref());
        let name = named.unwrap_or(nearest_specialist(setup));
        let attachments = self.attachments(name)?;
        let network = learner::network(name, &attachments)?;
        let has_limited_passes = setup.rules.passes() != Passes::Unlimited;
        if self.teacher.is_some() && network.model.needs_stock && has_limited_passes {
            let reason = "this teacher needs a known stock, which a policy does not use; give one \
                          that was trained with [`sight=table`]";
            return Err(Error::refused(reason));
        }
        // Naming the entrants builds no player, so their files may be empty.
        let mut files = Attachments::stored([INPUT, WEIGHTS].map(|path| (path.into(), [].into())));
        let settings = TrainingSettings {
            objective: self.objective.to_string(),
            network: name.to_owned(),
            imitates: self.teacher.is_some(),
            test_deals: (self.test_deals).unwrap_or((self.games / 10).clamp(1000, 100_000)),
            recipe: self.recipe(&network).map_err(Error::refused)?,
            mix: (setups.len() > 1).then(|| option_lists(&setups)),
            test: self.test(setup, name).settings(&*game, &mut files)?,
        };
        let training = Training::new(settings, attachments, game).map_err(Error::refused)?;
        let aim = if self.teacher.is_some() {
            "to imitate"
        } else {
            "starting from"
        };
        let games = counted(self.games, "game");
        let note = format!("training on {games}, {aim} {}", printable(name));
        let command = shell_command(&training.command());
        Ok(Plan::search(steps::search(training, command, Ok(Vec::new()))?).with_notes(&[note]))
    }
}
