//! The flags that name a game in progress: a position file, or a deal and a trace.

use std::path::Path;

use super::deal_args::{OneDeal, OneDealArgs, note_likely_rules};
use super::exit::{OrBadInput, Stop, note};
use super::game_args::RulesArgs;
use crate::klondike::trace::{Opening, Trace};
use crate::klondike::{Position, PositionFile, Storage};
use crate::words::printable;

/// Reads a position file, and prints its notes.
pub(super) fn read_position(path: &Path) -> Result<PositionFile, Stop> {
    let file = PositionFile::read(path).or_bad_input()?;
    file.notes().iter().for_each(|text| note(printable(text)));
    Ok(file)
}

/// The position after `trace`, or after the deal if there is none.
pub(super) fn end_of_trace(
    deal: &OneDealArgs,
    trace: Option<&Path>,
    flags: &RulesArgs,
) -> Result<Position, Stop> {
    let stdin = Some(Path::new("-"));
    if trace == stdin && deal.deck.as_deref() == stdin {
        return Err(Stop::bad_input(
            "only one of --trace and --deck can be standard input",
        ));
    }
    let trace = trace.map(Trace::read).transpose().or_bad_input()?;
    let saved = trace.as_ref().and_then(Trace::opening);
    let rules = flags.rules.or(saved.map(|saved| saved.rules));
    let rules = flags.changes.applied_to(rules.unwrap_or_default());
    let deals = deal.deals()?;
    if let (Some(deals), None, None) = (&deals, flags.rules, saved) {
        note_likely_rules(deals, rules);
    }
    let deal = deals.as_ref().map(OneDeal::first_of).transpose()?;
    let deck = deal.map(|deal| deal.deck);
    let deck = deck.or(saved.map(|saved| saved.deck)).ok_or_else(|| {
        Stop::bad_input(match &trace {
            Some(trace) => format!(
                "{} does not say which deal it is of; add --seed N or --deck FILE",
                trace.name()
            ),
            None => "name a game with --position FILE, --seed N or --deck FILE".to_owned(),
        })
    })?;
    let Some(trace) = trace else {
        return Ok(Position::deal(&deck, rules));
    };
    if let Some(saved) = saved.filter(|saved| (saved.deck, saved.rules) != (deck, rules)) {
        return Err(Stop::bad_input(format!(
            "{} is a saved game with its own deal and rules ({}); leave out the flags that \
             change them",
            trace.name(),
            saved.rules
        )));
    }
    // Without an arena the trace's counters are not compared: they have no bearing on the game.
    let opening = Opening {
        deck,
        seed: None,
        rules,
        storage: Storage::NONE,
    };
    Ok(trace.follow(&opening).or_bad_input()?.game.position())
}
