//! All that a training's results depend on.

use std::sync::Arc;

use cardlab_core::catalog::Attachments;
use cardlab_core::{Named, Refusal};
use cardlab_klondike::rule_lists::{RULE_OPTIONS, parse, take_rule_sets};
use cardlab_klondike::solver::Objective;
use cardlab_klondike::{Setup, Sight};
use cardlab_lab::experiment::command::{flag, texts};
use cardlab_lab::experiment::labels::distinct;
use cardlab_lab::experiment::stepwise::MAX_TEST_DEALS;
use cardlab_lab::experiment::tournament::{self, AnyGame, TournamentRun};
use cardlab_lab::game::OptionLists;
use cardlab_lab::runner::SeedRange;
use cardlab_learn::trained::Recipe;
use serde::{Deserialize, Serialize};

use crate::solving::parse_objective;

/// The label of the result in the final test.
pub(super) const TRAINED: &str = "trained";
pub(super) const WEIGHTS: &str = "weights.bin";
/// Where the folder keeps its copy of a network that is not built in.
pub(super) const INPUT: &str = "inputs/attachment-1";

/// The `[study]` table of `run.toml`.
#[derive(Serialize, Deserialize)]
pub(super) struct TrainingSettings {
    pub(super) objective: String,
    /// The value of `--from`, or with `imitates` of `--teacher`.
    pub(super) network: String,
    pub(super) imitates: bool,
    pub(super) test_deals: u64,
    pub(super) recipe: Recipe,
    /// The lists `rules` and `sight`, if the training games take several combinations in turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mix: Option<OptionLists>,
    /// The final test, with the first rules and sight.
    pub(super) test: tournament::TournamentSettings,
}

/// A training whose settings have been checked.
pub(super) struct Training {
    pub(super) settings: TrainingSettings,
    /// At least one.
    pub(super) setups: Vec<Setup>,
    pub(super) objective: Objective,
    /// Holds [`INPUT`], unless the network is built in.
    pub(super) attachments: Attachments,
    game: Arc<dyn AnyGame>,
}

impl Training {
    pub(super) fn new(
        settings: TrainingSettings,
        attachments: Attachments,
        game: Arc<dyn AnyGame>,
    ) -> Result<Training, String> {
        settings.recipe.check()?;
        if !(1..=MAX_TEST_DEALS).contains(&settings.test_deals) {
            return Err(format!(
                "[`test_deals`] must be 1 to {MAX_TEST_DEALS}, not {}",
                settings.test_deals
            ));
        }
        let of_test = |name: &str| (name.to_owned(), settings.test.values(name).to_vec());
        let lists =
            (settings.mix.clone()).unwrap_or_else(|| ["rules", "sight"].map(of_test).into());
        Ok(Training {
            setups: setups(lists).map_err(|error| error.to_string())?,
            objective: parse_objective(&settings.objective)?,
            settings,
            attachments,
            game,
        })
    }

    /// The strategy that plays the trained weights.
    pub(super) fn player(&self) -> &'static str {
        match self.settings.imitates {
            true => "reflex",
            false => "learned",
        }
    }

    pub(super) fn seeds(&self) -> SeedRange {
        let recipe = &self.settings.recipe;
        SeedRange::new(recipe.seed(0), recipe.games).expect("the limits keep the seeds in range")
    }

    /// The final test. Without the trained `weights` it can only show results.
    pub(super) fn test(&self, weights: Option<&[u8]>) -> TournamentRun {
        let files = (self.attachments.files()).chain(weights.map(|bytes| (WEIGHTS, bytes)));
        let files = Attachments::stored(files.map(|(path, bytes)| (path.into(), bytes.into())));
        let settings = self.settings.test.clone();
        TournamentRun::new(settings, Some(self.game.clone()), files)
    }

    /// The words after `cardlab` that repeat the run.
    pub(super) fn command(&self) -> Vec<String> {
        let (settings, recipe) = (&self.settings, &self.settings.recipe);
        let network = match settings.imitates {
            true => flag("teacher", &settings.network),
            false => [flag("from", &settings.network), flag("width", recipe.width)].concat(),
        };
        let setups = option_lists(&self.setups).into_iter();
        [
            vec!["train".to_owned()],
            setups
                .flat_map(|(name, values)| flag(&name, values.join(",")))
                .collect(),
            flag("objective", self.objective),
            flag("games", recipe.games),
            network,
            flag("rate", recipe.rate),
            flag("offset", recipe.offset),
            flag("test-deals", settings.test_deals),
        ]
        .concat()
    }
}

/// Each rule set that `options` name, with each of their sights.
pub(super) fn setups(mut options: OptionLists) -> Result<Vec<Setup>, Refusal> {
    let rule_sets = take_rule_sets(&mut options)?;
    let typed = options.remove("sight").unwrap_or_default();
    if let Some(name) = options.keys().next() {
        let known = RULE_OPTIONS.into_iter().chain(["sight"]);
        return Err(Named::Option.unknown(name, known));
    }
    let sights = typed
        .iter()
        .map(|sight| parse(sight).map_err(|error| Refusal::of_setting("sight", error)));
    let mut sights = distinct(sights.collect::<Result<Vec<Sight>, _>>()?);
    if sights.is_empty() {
        sights.push(Sight::default());
    }
    let with_sights = |rules| sights.iter().map(move |&sight| Setup::new(rules, sight));
    Ok(rule_sets.into_iter().flat_map(with_sights).collect())
}

/// The inverse of [`setups`].
pub(super) fn option_lists(setups: &[Setup]) -> OptionLists {
    let rules = texts(distinct(setups.iter().map(|setup| setup.rules)));
    let sights = texts(distinct(setups.iter().map(|setup| setup.sight)));
    [("rules".to_owned(), rules), ("sight".to_owned(), sights)].into()
}

/// The name of the metric that an objective is judged by.
pub(super) fn metric(objective: Objective) -> &'static str {
    match objective {
        Objective::Win => "won",
        Objective::Foundation => "foundation",
    }
}
