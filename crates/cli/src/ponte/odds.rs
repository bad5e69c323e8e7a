//! `cardlab ponte odds`

use std::io::{self, Write};

use cardlab_ponte::experiment::odds_table;
use cardlab_ponte::parse_tricks;
use cardlab_ponte::{SEATS, TRICKS, Variant};

use super::format::Format;
use crate::exit::CommandResult;

/// Compute the exact chance of each number of tricks for a shuffled deck
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab ponte odds
  cardlab ponte odds --tricks 5 --format csv")]
pub(super) struct Args {
    /// How many tricks are played from the top of the deck
    #[arg(long, value_name = "N", default_value_t = TRICKS, value_parser = parse_tricks, allow_negative_numbers = true)]
    tricks: usize,

    /// A table, or a CSV row for each rule, seat and number of tricks
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub(super) fn run(args: &Args) -> CommandResult {
    let mut out = io::stdout().lock();
    if let Format::Text = args.format {
        return Ok(write!(out, "{}", odds_table(args.tricks))?);
    }
    writeln!(out, "rules,seat,tricks,probability")?;
    for variant in Variant::ALL {
        for seat in 0..SEATS {
            for (tricks, chance) in cardlab_ponte::odds(variant, seat, args.tricks)
                .iter()
                .enumerate()
            {
                // Six decimals would round the rarest results to nothing.
                writeln!(out, "{variant},{seat},{tricks},{chance:.9e}")?;
            }
        }
    }
    Ok(())
}
