//! The public description of a tournament.

use std::fmt::Display;

use cardlab_core::catalog::Attachments;

use super::entrants::Request;
use super::run::TournamentRun;
use crate::experiment::command::texts;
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
}

impl Experiment for Tournament {
    fn plan(&self, registry: &Registry) -> Result<Plan, Error> {
        let (game, mut attachments) = (registry.game(&self.game)?, Attachments::from_disk());
        self.deals.check_decks()?;
        if let Some((name, error)) = game.option_needed_for(&self.deals)
            && self.request.options.get(name).is_none_or(Vec::is_empty)
        {
            return Err(Error::refused(error));
        }
        let settings = self.request.settings(&*game, &mut attachments)?;
        let notes = attachments.notes().to_vec();
        let tournament = TournamentRun::new(settings, Some(game), attachments);
        match &tournament.lineup {
            Ok(_) => Ok(Plan::of(tournament, &self.deals).with_notes(&notes)),
            Err(reason) => Err(reason.clone().into()),
        }
    }
}
