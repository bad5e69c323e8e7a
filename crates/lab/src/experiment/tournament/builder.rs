//! The public description of a tournament.

use std::fmt::Display;

use cardlab_core::catalog::Attachments;

use super::any_game::AnyGame;
use super::entrants::Request;
use super::run::TournamentRun;
use super::settings::{Entrant, TournamentSettings};
use crate::experiment::command::texts;
use crate::experiment::labels;
use crate::experiment::plan::{Experiment, Plan};
use crate::experiment::registry::Registry;
use crate::runner::{Deals, Error};
use crate::stats::StopRule;

/// Strategies that play the same deals. Each combination of a strategy and the game's options is
/// one entrant.
///
/// Nothing is checked until a [`Runner`](crate::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Tournament {
    game: String,
    deals: Deals,
    request: Request,
}

impl Tournament {
    /// A tournament of `game`, such as `klondike` or `ponte`. If it is given no strategy, the
    /// game's quick ones play. Another program's Klondike deals need the option `rules`.
    pub fn new(game: &str, deals: Deals) -> Tournament {
        Tournament {
            game: game.to_owned(),
            deals,
            request: Request::default(),
        }
    }

    /// Adds strategies, written as for `-s`: `greedy`, `mine=heuristic:waste=5|10`.
    #[must_use]
    pub fn with_strategies(mut self, strategies: impl IntoIterator<Item: Display>) -> Tournament {
        self.request.strategies.extend(texts(strategies));
        self
    }

    /// In a multiplayer game, has each entrant play these strategies, and not the other entrants.
    #[must_use]
    pub fn with_opponents(mut self, strategies: impl IntoIterator<Item: Display>) -> Tournament {
        self.request.against.extend(texts(strategies));
        self
    }

    /// Sets one of the game's options, by the name of its flag: `rules`, `slots`, `max-moves`.
    /// Several values sweep it, if the flag takes a list.
    #[must_use]
    pub fn with_option(
        mut self,
        name: &str,
        values: impl IntoIterator<Item: Display>,
    ) -> Tournament {
        self.request.options.insert(name.to_owned(), texts(values));
        self
    }

    /// Gives the strategies other random numbers.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Tournament {
        self.request.strategy_seed = strategy_seed;
        self
    }

    /// Compares the others with this entrant only.
    #[must_use]
    pub fn with_baseline(mut self, entrant: &str) -> Tournament {
        self.request.baseline = Some(entrant.to_owned());
        self
    }

    /// Ranks the entrants, and applies the stopping rule, by the mean of this metric. Otherwise it is
    /// the game's first metric, and where the entrants meet, their head-to-head results in that.
    #[must_use]
    pub fn with_rank_by(mut self, metric: &str) -> Tournament {
        self.request.rank_by = Some(metric.to_owned());
        self
    }

    /// Ends the run before its last deal once the rule is met.
    #[must_use]
    pub fn with_stop_rule(mut self, rule: StopRule) -> Tournament {
        self.request.stop = Some(rule);
        self
    }

    /// Makes the entrant with this number, from 1, play `strategy` whatever its alias means today.
    #[doc(hidden)]
    pub fn with_pin(mut self, entrant: usize, strategy: &str) -> Tournament {
        self.request.pins.insert(entrant, strategy.to_owned());
        self
    }

    /// The passive option is off, since its costs are counted from the deal.
    fn settings_for_positions(
        &self,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<TournamentSettings, Error> {
        let mut request = self.request.clone();
        if let Some((name, off)) = &game.description().off_value {
            let given = request.options.insert(name.clone(), vec![off.clone()]);
            if given.iter().flatten().any(|value| value != off) {
                return Err(Error::refused(format!(
                    "a game from a position has no {name}; leave out [`{name}`]"
                )));
            }
        }
        let settings = request.settings(game, attachments)?;
        let options = |entrant: &Entrant| settings.all_options(&entrant.options);
        let all = labels::distinct(settings.entrants.iter().map(options));
        self.deals.check_positions(&|text| {
            (all.iter()).try_for_each(|options| game.check_position(text, options))
        })?;
        Ok(settings)
    }
}

impl Experiment for Tournament {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let (game, mut attachments) = (registry.game(&self.game)?, Attachments::from_disk());
        game.check_defaults(&self.deals, &self.request.options)?;
        let settings = match self.deals.are_positions() {
            true => self.settings_for_positions(&*game, &mut attachments)?,
            false => {
                self.deals.check_decks()?;
                self.request.settings(&*game, &mut attachments)?
            }
        };
        let notes = attachments.notes().to_vec();
        let tournament = TournamentRun::new(settings, Some(game), attachments);
        match &tournament.lineup {
            Ok(_) => Ok(Plan::of(tournament, &self.deals).with_notes(&notes)),
            Err(reason) => Err(reason.clone().into()),
        }
    }
}
