//! `cardlab GAME solve`

use std::sync::Arc;

use cardlab_lab::Registry;
use cardlab_lab::experiment::Deals;
use cardlab_lab::game::Description;
use cardlab_lab::sequential::solve::{Budget, Solve};
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::{OpponentArgs, default_seeds, opponents, settings};
use crate::budget_args::BudgetArgs;
use crate::deal_args::DealsArgs;
use crate::exit::CommandResult;
use crate::outcome;
use crate::runner_args::{RunnerArgs, StopArgs};

#[derive(Args)]
struct SolveArgs {
    #[command(flatten)]
    budget: BudgetArgs,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn command(game: &Description) -> Command {
    let mut command = Command::new("solve");
    let mut what = "that can be done in each deal";
    if game.seats > 1 {
        let help = "The strategy in the other seats; repeat for more";
        command = OpponentArgs::augment_args(command).mut_arg("against", |arg| arg.help(help));
        what = "that each seat can do against copies of a rival";
    }
    let seeds = default_seeds(game);
    SolveArgs::augment_args(command)
        .mut_arg("max_nodes", |arg| {
            arg.help("Give up a search after this many positions [default: 10M]")
        })
        // A search against rivals remembers no positions.
        .mut_arg("memory", |arg| arg.hide(game.seats > 1))
        .about(format!(
            "Find the best {what} with every card known, by default on seeds 0..{seeds}"
        ))
}

pub(super) fn run(
    game: &Description,
    matches: &ArgMatches,
    registry: &Arc<Registry>,
) -> CommandResult {
    let (args, settings) = (
        SolveArgs::from_arg_matches(matches)?,
        settings(game, matches),
    );
    let deals = args
        .deals
        .deals()?
        .map_or_else(|| Deals::seeds(0..default_seeds(game)), Ok);
    let budget = args.budget.or(Budget::DEFAULT);
    let mut solve = Solve::new(&game.name, deals?)
        .with_opponents(opponents(game, matches)?)
        .with_strategy_seed(settings.strategy_seed)
        .with_max_nodes(budget.max_nodes)
        .with_memory_mib(budget.memory_mib);
    for (name, values) in &settings.options {
        solve = solve.with_option(name, values);
    }
    if let Some(rule) = args.stop.rule() {
        solve = solve.with_stop_rule(rule);
    }
    outcome::run(&solve, "solve", &args.runner, registry)
}
