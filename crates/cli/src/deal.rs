//! `cardlab deal`: deals as files, in cardlab's formats or another program's.

use std::io::Write;

use cardlab_core::cards::{DealFormat, PORTUGUESE_NOTE};

use super::deal_args::DealsArgs;
use super::exit::{CommandResult, Stop, note};

/// Print deals as a deck file, as CSV, or in another program's format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab deal --seed 7 > seven.txt
  cardlab deal --seed random --format solvitaire > deal.json
  cardlab deal --deck deal.json --format pysol
  cardlab deal --seed pysol:12345 --format minimal-klondike
  cardlab deal --seeds 0..10k --format csv > deals.csv")]
pub(super) struct Args {
    /// What to write; --deck reads all of these
    #[arg(long, value_enum, default_value_t = Format::Deck, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    deals: DealsArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// 52 lines such as "10 O", with the top of the deck last
    Deck,
    /// The JSON of Solvitaire and lonelybot
    #[value(alias = "lonelybot")]
    Solvitaire,
    /// The 156 digits of MinimalKlondike and Klondike-Solver
    #[value(aliases = ["minimalklondike", "klondike-solver"])]
    MinimalKlondike,
    /// The text of PySol and fc-solve
    #[value(alias = "fc-solve")]
    Pysol,
    /// A row seed,deck,cards for each deal, with the top of the deck first
    Csv,
}

pub(super) fn run(args: &Args) -> CommandResult {
    let deals = args.deals.deals()?.ok_or_else(|| {
        Stop::bad_input("say which deal: --seed N, --seed random, --seeds A..B or --deck FILE")
    })?;
    let mut out = std::io::stdout().lock();
    let format = match args.format {
        Format::Csv => return Ok(deals.write_csv(&mut out)?),
        Format::Deck => DealFormat::Deck,
        Format::Solvitaire => DealFormat::Solvitaire,
        Format::MinimalKlondike => DealFormat::MinimalKlondike,
        Format::Pysol => DealFormat::PySol,
    };
    if format == DealFormat::Deck {
        note(format_args!("note: {PORTUGUESE_NOTE}"));
    }
    let (mut out, mut gap) = (std::io::BufWriter::new(out), "");
    deals.for_each(|deal| -> CommandResult {
        write!(out, "{gap}{}", format.write(&deal.deck()))?;
        if format != DealFormat::MinimalKlondike {
            gap = "\n";
        }
        Ok(())
    })?;
    Ok(out.flush()?)
}
