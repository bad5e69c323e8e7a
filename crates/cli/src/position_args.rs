//! The flags that name a game in progress: a position file, or a deal and a trace.

use std::path::Path;

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::words::printable;
use cardlab_klondike::trace::{Opening, Trace};
use cardlab_klondike::{DEFAULT_SLOTS, PartialPosition, Position, PositionFile, Rules};
use cardlab_lab::runner::{Deals, OneDeal};

use super::deal_args::OneDealArgs;
use super::exit::{OrBadInput, Stop, note};
use super::game_args::RulesArgs;

/// Reads a position file, and prints its notes.
pub(super) fn read_position(path: &Path, flags: &RulesArgs) -> Result<PartialPosition, Stop> {
    let file = PositionFile::read(path).or_bad_input()?;
    file.notes().iter().for_each(|text| note(printable(text)));
    let rules = flags
        .rules
        .ok_or_else(|| file.missing_rules())
        .or_bad_input()?;
    file.partial(flags.changes.applied_to(rules)).or_bad_input()
}

pub(super) fn read_trace(trace: Option<&Path>, deal: &OneDealArgs) -> Result<Option<Trace>, Stop> {
    let stdin = Some(Path::new("-"));
    if trace == stdin && deal.deck.as_deref() == stdin {
        return Err(Stop::bad_input(
            "only one of --trace and --deck can be standard input",
        ));
    }
    trace.map(Trace::read).transpose().or_bad_input()
}

/// The position after `trace`, or after the deal if there is none.
pub(super) fn end_of_trace(
    deal: &OneDealArgs,
    trace: Option<&Path>,
    flags: &RulesArgs,
) -> Result<Position, Stop> {
    let trace = read_trace(trace, deal)?;
    let saved = trace.as_ref().and_then(Trace::opening);
    let deals = deal.deals()?;
    let rules = flags.of_game(deals.as_ref(), saved)?;
    let Some(trace) = trace else {
        let no_game =
            || Stop::bad_input("name a game with --position FILE, --seed N or --deck FILE");
        let deals = deals.ok_or_else(no_game)?;
        return Ok(Position::deal(&OneDeal::first_of(&deals)?.deck, rules));
    };
    let opening = opening_of(&trace, deals.as_ref(), rules)?;
    Ok(trace.follow(&opening).or_bad_input()?.game.position())
}

/// The game that a trace belongs to. Flags may repeat what a saved game says, but not change it.
pub(super) fn opening_of(
    trace: &Trace,
    deals: Option<&Deals>,
    rules: Rules,
) -> Result<Opening, Stop> {
    let (name, saved) = (trace.name(), trace.opening());
    let deck = match (deals, saved) {
        (Some(deals), _) if deals.count() == 1 => OneDeal::first_of(deals)?.deck,
        (Some(_), _) => {
            return Err(Stop::bad_input(
                "a trace has one deal; give one file with --deck",
            ));
        }
        (None, Some(saved)) => saved.deck,
        (None, None) => {
            return Err(Stop::bad_input(format!(
                "{name} does not say which deal it is of; add --seed N or --deck FILE"
            )));
        }
    };
    if let Some(saved) = saved.filter(|saved| (saved.deck, saved.rules) != (deck, rules)) {
        return Err(Stop::bad_input(format!(
            "{name} is a saved game with its own deal and rules ({}); leave out the flags that \
             change them",
            saved.rules
        )));
    }
    // Without an arena the trace's counters are not compared: they have no bearing on the game.
    Ok(Opening {
        deck,
        seed: None,
        rules,
        policy: BoxedPolicy::NONE,
        slots: DEFAULT_SLOTS,
    })
}
