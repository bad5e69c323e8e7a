//! The public description of a solve.

use std::collections::HashSet;
use std::fmt::Display;

use cardlab_core::catalog::{Attachments, StrategyError};

use super::settings::Settings;
use super::{Budget, Solving};
use crate::experiment::command::texts;
use crate::experiment::registry::Registry;
use crate::experiment::tournament::{AnyGame, Entrant, Request, SEATS_OPTION};
use crate::experiment::{Experiment, Plan, labels};
use crate::game::Role;
use crate::runner::{Deals, Error};
use crate::stats::StopRule;

/// A table needs a strategy, even if it is never asked. Every sequential game has this one.
const NO_RIVAL: &str = "random";

/// Finds the best that a player of a [sequential](crate::sequential::Sequential) game can do in its
/// first metric, with every card known.
///
/// For one player and a rate, that is whether each deal can be won, and the metric of the
/// [results](crate::experiment::Results) is `winnable`. With several seats, each seat is solved
/// against copies of a [rival](Solve::with_opponents). Nothing is checked until a
/// [`Runner`](crate::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Solve {
    game: String,
    deals: Deals,
    request: Request,
    budget: Budget,
}

impl Solve {
    /// Solves `deals` of `game`, such as `ponte`.
    pub fn new(game: &str, deals: Deals) -> Solve {
        Solve {
            game: game.to_owned(),
            deals,
            request: Request::default(),
            budget: Budget::DEFAULT,
        }
    }

    /// Adds rivals, written as for `-s`. Each is solved against by itself.
    #[must_use]
    pub fn with_opponents(mut self, strategies: impl IntoIterator<Item: Display>) -> Solve {
        self.request.against.extend(texts(strategies));
        self
    }

    /// Sets one of the game's options, by the name of its flag. Every combination is solved.
    #[must_use]
    pub fn with_option(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Solve {
        self.request.options.insert(name.to_owned(), texts(values));
        self
    }

    /// Gives the rivals other random numbers.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Solve {
        self.request.strategy_seed = strategy_seed;
        self
    }

    /// Gives up a search after this many positions.
    #[must_use]
    pub fn with_max_nodes(mut self, max_nodes: u64) -> Solve {
        self.budget.max_nodes = max_nodes;
        self
    }

    /// Gives up a search of one player that needs more than this many mebibytes.
    #[must_use]
    pub fn with_memory_mib(mut self, memory_mib: u32) -> Solve {
        self.budget.memory_mib = memory_mib;
        self
    }

    /// Ends the run before its last deal once the rule is met.
    #[must_use]
    pub fn with_stop_rule(mut self, rule: StopRule) -> Solve {
        self.request.stop = Some(rule);
        self
    }

    fn settings(
        &self,
        game: &dyn AnyGame,
        files: &mut Attachments,
    ) -> Result<Settings, StrategyError> {
        let (description, name) = (game.description(), &self.game);
        let refuse = |why: &str| Err(StrategyError::new(format!("{name} {why}")));
        let rivals = match (description.seats, &self.request.against[..]) {
            _ if !description.is_sequential => {
                return refuse("has no shared solver, since it is not a sequential game");
            }
            _ if description.metrics.is_empty() => return refuse("has no metric"),
            (1, []) => texts([NO_RIVAL]),
            (1, _) => return refuse("has no opponents"),
            (_, []) => {
                return refuse(
                    "has several seats, so name the strategy in the others with [`against`]",
                );
            }
            (_, rivals) => rivals.to_vec(),
        };
        let mut setup = self.request.empty_settings(game, files)?;
        if setup.seating.is_some() && !setup.values(SEATS_OPTION).is_empty() {
            return refuse("is solved for each seat, so leave out the option seats");
        }
        setup.metrics.truncate(1);
        setup.metrics[0].games = description.seats as u64;
        let mut settings = Settings {
            budget: self.budget,
            setup,
        };
        add_entrants(&mut settings, &rivals, game, files)?;
        check(&settings).map_err(StrategyError::new)?;
        Ok(settings)
    }
}

/// One for each choice of options, variant and rival.
fn add_entrants(
    settings: &mut Settings,
    rivals: &[String],
    game: &dyn AnyGame,
    files: &mut Attachments,
) -> Result<(), StrategyError> {
    let (setup, mut entrants) = (&settings.setup, Vec::new());
    let mut choices = setup.combinations(game, Role::Swept)?;
    if let Some(option) = settings.variant_option() {
        for swept in std::mem::take(&mut choices) {
            choices.extend(setup.values(option).iter().map(|variant| {
                let mut options = swept.clone();
                options.set(option, variant);
                options
            }));
        }
    }
    let (columns, mut taken) = (Vec::from_iter(settings.option_columns()), HashSet::new());
    for options in choices {
        for text in rivals {
            let rival = game.parse(text, &setup.all_options(&options), files)?;
            let mut words = options.label(&columns);
            words.extend((settings.seats() > 1).then(|| format!("against {rival}")));
            words.extend(words.is_empty().then(|| setup.game.clone()));
            entrants.push(Entrant {
                label: labels::unused(words.join(" "), &mut taken),
                strategy: rival.to_string(),
                entry: None,
                options: options.clone(),
                swept: Default::default(),
            });
        }
    }
    let named = entrants
        .iter()
        .take(rivals.len())
        .filter(|_| settings.seats() > 1);
    settings.setup.against = named.map(|entrant| entrant.strategy.clone()).collect();
    settings.setup.entrants = entrants;
    Ok(())
}

fn check(settings: &Settings) -> Result<(), String> {
    settings.budget.check()?;
    let mut taken = HashSet::new();
    if let Some(name) = settings
        .row_columns()
        .into_iter()
        .find(|&name| !taken.insert(name))
    {
        return Err(format!(
            "two columns would be called {name}; rename that option or metric"
        ));
    }
    match settings.setup.stop {
        Some(StopRule::Settled) if settings.setup.entrants.len() < 2 => Err(
            "[`until_settled`] needs two ceilings to compare; give an option two values".to_owned(),
        ),
        rule => rule.map_or(Ok(()), |rule| rule.check(settings.metric().is_rate)),
    }
}

impl Experiment for Solve {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let (game, mut files) = (registry.game(&self.game)?, Attachments::from_disk());
        self.deals.check_decks()?;
        let settings = self.settings(&*game, &mut files)?;
        let solving = Solving::new(settings, Ok(game), files);
        match &solving.tables {
            Ok(_) => Ok(Plan::of(solving, &self.deals)),
            Err(reason) => Err(Error::refused(reason.clone())),
        }
    }
}
