//! Builds each kind of experiment from a dict of keywords.

use cardlab::experiment::{self, StopRule, Tournament, Tuning};
use cardlab::klondike::{Discover, Review, Solve, Train};
use cardlab::ponte::Compare;
use pyo3::prelude::*;

use super::deals::Deals;
use super::results::Results;
use crate::convert::{integer, objective, plain, python_error, value_error};
use crate::keywords::Keywords;

#[pyclass(frozen, module = "cardlab._native")]
pub struct Experiment(pub Box<dyn experiment::Experiment + Send + Sync>);

fn stop_rule(keywords: &Keywords<'_>) -> PyResult<Option<StopRule>> {
    match (
        keywords.take::<f64>("precision")?,
        keywords.flag("until_settled")?,
    ) {
        (None, is_settled) => Ok(is_settled.then_some(StopRule::Settled)),
        (Some(_), true) => Err(value_error("give precision or until_settled, not both")),
        (Some(margin), _) if margin > 0.0 && margin.is_finite() => {
            Ok(Some(StopRule::Precision(margin)))
        }
        (Some(margin), _) => Err(value_error(format!(
            "{margin} is not a margin above 0; write it like 0.001"
        ))),
    }
}

/// Applies a builder's method if its keyword was given.
trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B: experiment::Experiment> With for B {}

#[pymethods]
impl Experiment {
    #[staticmethod]
    fn tournament(
        game: &str,
        deals: &Deals,
        strategies: Vec<String>,
        keywords: Keywords<'_>,
    ) -> PyResult<Experiment> {
        let mut tournament = Tournament::new(game, deals.0.clone())
            .with_strategies(strategies)
            .with_opponents(keywords.take::<Vec<String>>("against")?.unwrap_or_default())
            .with(
                keywords.integer("strategy_seed")?,
                Tournament::with_strategy_seed,
            )
            .with(
                keywords.text("baseline")?.as_deref(),
                Tournament::with_baseline,
            )
            .with(
                keywords.text("rank_by")?.as_deref(),
                Tournament::with_rank_by,
            )
            .with(stop_rule(&keywords)?, Tournament::with_stop_rule);
        for (name, values) in keywords.into_options()? {
            tournament = tournament.with_option(&name, values);
        }
        Ok(Experiment(Box::new(tournament)))
    }

    #[staticmethod]
    fn solve(deals: &Deals, keywords: Keywords<'_>) -> PyResult<Experiment> {
        let goal = keywords.text("objective")?.as_deref().map(objective);
        let mut solve = Solve::new(deals.0.clone())
            .with(goal.transpose()?, Solve::with_objective)
            .with(keywords.integer("max_nodes")?, Solve::with_max_nodes)
            .with(keywords.integer("memory")?, Solve::with_memory_mib)
            .with(stop_rule(&keywords)?, Solve::with_stop_rule);
        for (name, values) in keywords.into_options()? {
            solve = solve.with_option(&name, values);
        }
        Ok(Experiment(Box::new(solve)))
    }

    /// `solve` for a game that is played move by move.
    #[staticmethod]
    fn ceiling(
        game: &str,
        deals: &Deals,
        against: Vec<String>,
        keywords: Keywords<'_>,
    ) -> PyResult<Experiment> {
        use cardlab::sequential::Solve;
        let mut solve = Solve::new(game, deals.0.clone())
            .with_opponents(against)
            .with(
                keywords.integer("strategy_seed")?,
                Solve::with_strategy_seed,
            )
            .with(keywords.integer("max_nodes")?, Solve::with_max_nodes)
            .with(keywords.integer("memory")?, Solve::with_memory_mib)
            .with(stop_rule(&keywords)?, Solve::with_stop_rule);
        for (name, values) in keywords.into_options()? {
            solve = solve.with_option(&name, values);
        }
        Ok(Experiment(Box::new(solve)))
    }

    #[staticmethod]
    fn tuning(
        game: &str,
        strategy: &str,
        against: Vec<String>,
        keywords: Keywords<'_>,
    ) -> PyResult<Experiment> {
        let mut tuning = Tuning::new(game, strategy)
            .with_opponents(against)
            .only(keywords.list("only")?)
            .except(keywords.list("except_")?)
            .with(
                keywords.text("objective")?.as_deref(),
                Tuning::with_objective,
            )
            .with(keywords.integer("generations")?, Tuning::with_generations)
            .with(keywords.integer("population")?, Tuning::with_population)
            .with(keywords.integer("deals")?, Tuning::with_deals)
            .with(keywords.integer("test_deals")?, Tuning::with_test_deals)
            .with(keywords.take("step")?, Tuning::with_step)
            .with(keywords.integer("tuning_seed")?, Tuning::with_tuning_seed)
            .with(
                keywords.integer("strategy_seed")?,
                Tuning::with_strategy_seed,
            );
        tuning = match (
            keywords.flag("minimise")? | keywords.flag("minimize")?,
            keywords.flag("maximise")? | keywords.flag("maximize")?,
        ) {
            (true, true) => return Err(value_error("give minimise or maximise, not both")),
            (true, false) => tuning.minimise(),
            (false, true) => tuning.maximise(),
            (false, false) => tuning,
        };
        for (name, values) in keywords.into_options()? {
            tuning = tuning.with_option(&name, values.join(","));
        }
        Ok(Experiment(Box::new(tuning)))
    }

    #[staticmethod]
    fn training(
        #[pyo3(from_py_with = plain)] games: i128,
        start: Option<&str>,
        teacher: Option<&str>,
        keywords: Keywords<'_>,
    ) -> PyResult<Experiment> {
        let goal = keywords.text("objective")?.as_deref().map(objective);
        let mut train = Train::new(integer("games", games)?)
            .with(goal.transpose()?, Train::with_objective)
            .with(start, Train::with_start)
            .with(teacher, Train::with_teacher)
            .with(keywords.integer("width")?, Train::with_width)
            .with(keywords.take("rate")?, Train::with_rate)
            .with(keywords.integer("offset")?, Train::with_offset)
            .with(keywords.integer("test_deals")?, Train::with_test_deals);
        for (name, values) in keywords.into_options()? {
            train = train.with_option(&name, values.join(","));
        }
        Ok(Experiment(Box::new(train)))
    }

    #[staticmethod]
    fn discovery(start: Option<&str>, keywords: Keywords<'_>) -> PyResult<Experiment> {
        let mut discover = Discover::default()
            .with(start, Discover::with_start)
            .with(
                keywords.text("objective")?.as_deref(),
                Discover::with_objective,
            )
            .with(keywords.integer("games")?, Discover::with_games)
            .with(keywords.integer("lines")?, Discover::with_lines)
            .with(keywords.integer("search_seed")?, Discover::with_search_seed)
            .with(keywords.integer("test_deals")?, Discover::with_test_deals);
        for (name, values) in keywords.into_options()? {
            discover = discover.with_option(&name, values.join(","));
        }
        Ok(Experiment(Box::new(discover)))
    }

    #[staticmethod]
    fn review(
        tournament: &Results,
        entrants: Vec<String>,
        keywords: Keywords<'_>,
    ) -> PyResult<Experiment> {
        let mut review = (Review::new(&tournament.0).map_err(python_error)?)
            .with_entrants(entrants)
            .with(keywords.integer("max_nodes")?, Review::with_max_nodes);
        if keywords.flag("allow_exec")? {
            review = review.allow_exec();
        }
        keywords.finish()?;
        Ok(Experiment(Box::new(review)))
    }

    #[staticmethod]
    fn ponte_comparison(deals: &Deals, keywords: Keywords<'_>) -> PyResult<Experiment> {
        let comparison = Compare::new(deals.0.clone())
            .with(keywords.integer("tricks")?, Compare::with_tricks)
            .with(stop_rule(&keywords)?, Compare::with_stop_rule);
        keywords.finish()?;
        Ok(Experiment(Box::new(comparison)))
    }
}
