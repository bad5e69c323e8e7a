//! `cardlab solve`: which deals can be won, and where a game was lost.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::deal_args::DealsArgs;
use super::exit::{CommandResult, OrBadInput, Stop};
use super::game_args::RulesListArgs;
use super::runner_args::{RunnerArgs, StopArgs};
use super::{console, study};
use crate::catalog::Attachments;
use crate::klondike::Storage;
use crate::klondike::review::TraceReview;
use crate::klondike::solver::{DEFAULT_MAX_NODES, DEFAULT_MEMORY_MIB, Objective};
use crate::klondike::trace::{Opening, Trace};
use crate::runner::{Deals, SeedRange, Totals};
use crate::stats::StopRule;
use crate::studies::solving::{Question, Settings, Solving, Tally, parse_objective};
use crate::{Registry, numbers, render};

const DEFAULT_SEEDS: u64 = 1000;
const MOST_NODES: u64 = 1_000_000_000_000;
const MOST_MEMORY_MIB: u32 = 65_536;

/// Decide which Klondike deals can be won with every card known
///
/// Each deal is winnable, unwinnable or, if the nodes or the memory run out, unknown. With no deals
/// given, the seeds 0..1000 are solved. To see a win, replay the strategy `solver`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab solve --rules draw1,draw3 --seeds 0..10k --out runs/ceilings
  cardlab solve --objective foundation --seed 7
  cardlab replay --seed 0 -s solver --sight all
  cardlab replay --seed 0 --format csv | cardlab solve --seed 0 --trace -")]
pub(super) struct Args {
    /// win asks whether all 52 cards can reach the foundations; foundation also asks how many can
    #[arg(long, value_name = "win|foundation", default_value = "win", value_parser = parse_objective)]
    objective: Objective,

    /// Give up on a deal after this many positions [default: 100M]
    #[arg(long, value_name = "N", value_parser = parse_nodes, allow_negative_numbers = true)]
    max_nodes: Option<u64>,

    /// Give up on a deal that needs more than this many MiB on its thread
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB, value_parser = parse_memory, allow_negative_numbers = true)]
    memory: u32,

    /// Review one game: solve from the end of this trace or saved game, and name the move that threw
    /// the win away; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seeds", "seeds_file", "out", "shard", "summary_only", "precision", "until_settled"])]
    trace: Option<PathBuf>,

    #[command(flatten)]
    deals: DealsArgs,

    #[command(flatten, next_help_heading = "Game")]
    rules: RulesListArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

fn parse_nodes(typed: &str) -> Result<u64, String> {
    match numbers::parse(typed) {
        Ok(nodes @ 1..=MOST_NODES) => Ok(nodes),
        _ => Err("give 1 to 1e12 nodes, such as 100k or 10M".to_owned()),
    }
}

/// Plain digits only: to a person `512M` is a size, not 512 million.
fn parse_memory(typed: &str) -> Result<u32, String> {
    match typed.parse() {
        Ok(mib @ 1..=MOST_MEMORY_MIB) => Ok(mib),
        _ => Err(format!(
            "give 1 to {MOST_MEMORY_MIB} mebibytes, without a unit"
        )),
    }
}

pub(super) fn run(args: &Args) -> CommandResult {
    let question = Question {
        objective: args.objective,
        max_nodes: args.max_nodes.unwrap_or(DEFAULT_MAX_NODES),
        memory_mib: args.memory,
    };
    if let Some(path) = &args.trace {
        return review(args, &question, path);
    }
    let thousand = SeedRange::new(0, DEFAULT_SEEDS).expect("a thousand seeds fit");
    let deals = args.deals.deals()?.unwrap_or(Deals::from(thousand));
    let (rules, stop) = (args.rules.rules(), args.stop.rule());
    if stop == Some(StopRule::Settled) && rules.len() < 2 {
        return Err(Stop::bad_input(
            "--until-settled needs two rule sets to compare; add one to --rules",
        ));
    }
    study::run(
        Solving {
            rules,
            question,
            stop,
        },
        deals,
        &args.runner,
    )
}

fn review(args: &Args, question: &Question, path: &Path) -> CommandResult {
    let trace = Trace::read(path).or_bad_input()?;
    let opening = opening(args, &trace)?;
    let choices = trace.follow(&opening).or_bad_input()?.choices;
    let (objective, max_nodes) = (question.objective, question.max_nodes);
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

/// The game that a trace belongs to. Flags may repeat what a saved game says, but not change it.
fn opening(args: &Args, trace: &Trace) -> Result<Opening, Stop> {
    let name = trace.name();
    let saved = trace.opening();
    let [rules] = args.rules.rules()[..] else {
        return Err(Stop::bad_input(
            "a trace has one rule set; give one with --rules",
        ));
    };
    let rules = saved
        .filter(|_| rules == Default::default())
        .map_or(rules, |saved| saved.rules);
    let mut decks = Vec::new();
    if let Some(deals) = args.deals.deals()? {
        if deals.count() != 1 {
            return Err(Stop::bad_input(
                "a trace has one deal; give one file with --deck",
            ));
        }
        deals.visit(0..1, |_, deal| {
            decks.push(deal.deck());
            true
        })?;
    }
    let Some(deck) = decks.pop().or(saved.map(|saved| saved.deck)) else {
        return Err(Stop::bad_input(format!(
            "{name} does not say which deal it is of; add --seed N or --deck FILE"
        )));
    };
    if let Some(saved) = saved.filter(|saved| (saved.deck, saved.rules) != (deck, rules)) {
        return Err(Stop::bad_input(format!(
            "{name} is a saved game with its own deal and rules ({}); leave out the flags that \
             change them",
            saved.rules
        )));
    }
    // Without an arena the trace's counters are not compared: they have no bearing on the game.
    let storage = Storage::NONE;
    Ok(Opening {
        deck,
        seed: None,
        rules,
        storage,
    })
}

impl study::Kind for Solving {
    fn restore(settings: Settings, _: &Arc<Registry>, _: Attachments) -> anyhow::Result<Solving> {
        Solving::try_from(settings).map_err(anyhow::Error::msg)
    }

    fn results(&self, totals: &Totals<Tally>, _: &Deals) -> String {
        render::solving::results(self, totals, console::width())
    }
}
