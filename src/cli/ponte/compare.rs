//! `cardlab ponte compare`

use std::path::PathBuf;
use std::sync::Arc;

use super::parse_tricks;
use crate::catalog::Attachments;
use crate::cli::deal_args::{SeedsArgs, noted};
use crate::cli::exit::{CommandResult, Stop};
use crate::cli::runner_args::{RunnerArgs, StopArgs};
use crate::cli::study::{self, Kind};
use crate::ponte::TRICKS;
use crate::runner::{Deals, Totals};
use crate::studies::ponte::{Comparison, ComparisonSettings, ComparisonTally};
use crate::{Registry, render};

/// Compare Ponte with Ponte++ on many trick files or shuffled decks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte compare games/
  cardlab ponte compare --seeds 0..10M --summary-only
  cardlab ponte compare --seeds 0..100 --tricks 5 --out -")]
pub(super) struct Args {
    /// Trick files, or folders of them; - is standard input
    #[arg(value_name = "PATH", conflicts_with_all = ["seeded", "tricks"])]
    paths: Vec<PathBuf>,

    /// Cut each seed's deck to this many tricks [default: 13]
    #[arg(long, value_name = "N", value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: Option<usize>,

    #[command(flatten)]
    seeds: SeedsArgs,

    #[command(flatten)]
    stop: StopArgs,

    #[command(flatten)]
    runner: RunnerArgs,
}

pub(super) fn run(args: &Args) -> CommandResult {
    let deals = match args.seeds.deals()? {
        Some(deals) => deals,
        None if args.paths.is_empty() => {
            let cure = "name trick files or a folder of them, or give --seeds A..B";
            return Err(Stop::bad_input(format!("nothing to compare: {cure}")));
        }
        None => noted(Deals::trick_files(&args.paths))?,
    };
    let settings = ComparisonSettings {
        tricks: (!deals.are_card_files()).then(|| args.tricks.unwrap_or(TRICKS)),
        stop: args.stop.rule(),
    };
    let comparison = Comparison::new(settings).map_err(Stop::bad_input)?;
    study::run(comparison, deals, &args.runner)
}

impl Kind for Comparison {
    fn restore(
        settings: ComparisonSettings,
        _: &Arc<Registry>,
        _: Attachments,
    ) -> anyhow::Result<Comparison> {
        Comparison::new(settings).map_err(anyhow::Error::msg)
    }

    fn results(&self, totals: &Totals<ComparisonTally>, deals: &Deals) -> String {
        let noun = if deals.are_card_files() {
            "file"
        } else {
            "deck"
        };
        render::ponte::results::comparison(self, totals, noun)
    }
}
