//! The public description of a solve.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use cardlab_core::Named;
use cardlab_klondike::experiment::game::FOUNDATION_TAIL;
use cardlab_klondike::rule_lists::{RULE_OPTIONS, take_rule_sets};
use cardlab_klondike::solver::Objective;
use cardlab_klondike::{Position, Rules};
use cardlab_lab::experiment::command::split_list;
use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::{Experiment, Plan};
use cardlab_lab::runner::{Deals, Error};
use cardlab_lab::stats::StopRule;

use super::play::{Question, Solving};

/// Decides which deals can be won with every card known.
///
/// The entrants of its [results](cardlab_lab::experiment::Results) are its rule sets, with the metric
/// `winnable`. Nothing is checked until a [`Runner`](cardlab_lab::experiment::Runner) is given it.
#[derive(Clone, Debug)]
pub struct Solve {
    deals: Deals,
    options: BTreeMap<String, Vec<String>>,
    question: Question,
    stop: Option<StopRule>,
}

impl Solve {
    /// Solves `deals`. Another program's deals need the option `rules`.
    pub fn new(deals: Deals) -> Solve {
        Solve {
            deals,
            options: BTreeMap::new(),
            question: Question::DEFAULT,
            stop: None,
        }
    }

    /// Solves [positions](cardlab_klondike::positions) instead of deals.
    ///
    /// # Errors
    /// If a file does not hold a position in which every card is known.
    pub fn positions(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Solve, Error> {
        cardlab_klondike::positions(paths).map(Solve::new)
    }

    /// Sets `rules`, `draw`, `passes`, `runs` or `worry-back`. Every combination is solved.
    #[must_use]
    pub fn with_option(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Solve {
        let values = values
            .into_iter()
            .flat_map(|value| split_list(&value.to_string()));
        self.options
            .insert(name.replace('_', "-"), values.collect());
        self
    }

    /// Says whether to ask only for a win, or also for the most foundation cards.
    #[must_use]
    pub fn with_objective(mut self, objective: Objective) -> Solve {
        self.question.objective = objective;
        self
    }

    /// Gives up on a deal after this many positions.
    #[must_use]
    pub fn with_max_nodes(mut self, max_nodes: u64) -> Solve {
        self.question.budget.max_nodes = max_nodes;
        self
    }

    /// Gives up on a deal that needs more than this many mebibytes on its thread.
    #[must_use]
    pub fn with_memory_mib(mut self, memory_mib: u32) -> Solve {
        self.question.budget.memory_mib = memory_mib;
        self
    }

    /// Ends the run before its last deal once the rule is met.
    #[must_use]
    pub fn with_stop_rule(mut self, rule: StopRule) -> Solve {
        self.stop = Some(rule);
        self
    }

    fn solving(&self) -> Result<Solving, Error> {
        if self.options.get("rules").is_none_or(Vec::is_empty) {
            Rules::default_for(&self.deals).map_err(|error| Error::refused(error.to_string()))?;
        }
        let mut options = self.options.clone();
        let rules = take_rule_sets(&mut options)?;
        if let Some(name) = options.keys().next() {
            return Err(Named::Option.unknown(name, RULE_OPTIONS).into());
        }
        let checked = self.stop.map_or(Ok(()), |rule| rule.check(true));
        (self.question.budget.check().and(checked)).map_err(Error::refused)?;
        if self.stop == Some(StopRule::Settled) && rules.len() < 2 {
            return Err(Error::refused(
                "[`until_settled`] needs two rule sets to compare; add one to [`rules`]",
            ));
        }
        match self.deals.are_positions() {
            true => self.deals.check_positions(&|text| {
                (rules.iter()).try_for_each(|&rules| Position::of_start(text, rules).map(drop))
            })?,
            false => self.deals.check_decks()?,
        }
        let (question, stop) = (self.question, self.stop);
        Ok(Solving {
            tail: (self.question.objective == Objective::Foundation).then_some(FOUNDATION_TAIL),
            rules,
            positions: Vec::new(),
            question,
            stop,
            first_line: Default::default(),
        })
    }
}

impl Experiment for Solve {
    fn plan(&self, _: &Registry) -> Result<Plan, Error> {
        Ok(Plan::of(self.solving()?, &self.deals))
    }
}
