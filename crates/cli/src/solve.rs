//! `cardlab solve`: which deals can be won, and where a game was lost.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_experiments::Solve;
use cardlab_experiments::solving::{Question, parse_objective};
use cardlab_klondike::Rules;
use cardlab_klondike::rule_lists::take_rule_sets;
use cardlab_klondike::solver::Objective;
use cardlab_klondike::trace::{Opening, Trace};
use cardlab_lab::Registry;
use cardlab_lab::experiment::Deals;
use cardlab_learn::review::TraceReview;

use super::budget_args::BudgetArgs;
use super::deal_args::DealsArgs;
use super::exit::{CommandResult, OrBadInput, Stop};
use super::game_args::RulesListArgs;
use super::position_args::opening_of;
use super::runner_args::{RunnerArgs, StopArgs};
use super::{console, outcome};

const DEFAULT_SEEDS: u64 = 1000;

/// Decide which Klondike deals can be won with every card known
///
/// Each deal is winnable, unwinnable or, if the nodes or the memory run out, unknown. With no deals
/// given, the seeds 0..1000 are solved. For one deal, the winning line is printed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab solve --rules draw1,draw3 --seeds 0..10k --out runs/ceilings
  cardlab solve --objective foundation --seed 7
  cardlab solve --position game.txt --rules draw3
  cardlab replay --seed 0 -s solver --sight all
  cardlab replay --seed 0 --format csv | cardlab solve --seed 0 --trace -")]
pub(super) struct Args {
    /// win asks whether all 52 cards can reach the foundations; foundation also asks how many can
    #[arg(long, value_name = "win|foundation", default_value = "win", value_parser = parse_objective)]
    objective: Objective,

    #[command(flatten)]
    budget: BudgetArgs,

    /// Review one game: solve from the end of this trace or saved game, and name the move that threw
    /// the win away; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seeds", "seeds_file", "out", "shard", "summary_only", "precision", "until_settled"])]
    trace: Option<PathBuf>,

    /// Solve games in progress instead of deals: position files, or folders of them; - is standard
    /// input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seeded", "deck", "trace"])]
    position: Vec<PathBuf>,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesListArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    let question = Question {
        objective: args.objective,
        budget: args.budget.or(Question::DEFAULT.budget),
    };
    if let Some(path) = &args.trace {
        question.budget.check().map_err(Stop::bad_input)?;
        return review(args, &question, path);
    }
    let deals = args.deals.deals_or(&args.position)?;
    let mut solve = Solve::new(deals.map_or_else(|| Deals::seeds(0..DEFAULT_SEEDS), Ok)?)
        .with_objective(question.objective)
        .with_max_nodes(question.budget.max_nodes)
        .with_memory_mib(question.budget.memory_mib);
    for (name, values) in args.rules.options() {
        solve = solve.with_option(&name, values);
    }
    if let Some(rule) = args.stop.rule() {
        solve = solve.with_stop_rule(rule);
    }
    outcome::run(&solve, "solve", &args.runner, registry)
}

fn review(args: &Args, question: &Question, path: &Path) -> CommandResult {
    let trace = Trace::read(path).or_bad_input()?;
    let opening = opening(args, &trace)?;
    let choices = trace.follow(&opening).or_bad_input()?.choices;
    let (objective, max_nodes) = (question.objective, question.budget.max_nodes);
    let review = TraceReview::new(
        &mut question.solver(),
        objective,
        max_nodes,
        &opening,
        &choices,
    );
    let text = review.text(console::width());
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn opening(args: &Args, trace: &Trace) -> Result<Opening, Stop> {
    let mut options: BTreeMap<_, _> = args.rules.options().into_iter().collect();
    let has_rules = options.get("rules").is_some_and(|names| !names.is_empty());
    let [rules] = take_rule_sets(&mut options).or_bad_input()?[..] else {
        return Err(Stop::bad_input(
            "a trace has one rule set; give one with --rules",
        ));
    };
    let saved = trace.opening().filter(|_| rules == Default::default());
    let rules = saved.map_or(rules, |saved| saved.rules);
    let deals = args.deals.deals()?;
    if let (Some(deals), None, false) = (&deals, trace.opening(), has_rules) {
        Rules::default_for(deals).or_bad_input()?;
    }
    opening_of(trace, deals.as_ref(), rules)
}
