//! The flags that set up Klondike, for one game and for a sweep.

use crate::arena::Policy;
use crate::klondike::{DEFAULT_MAX_MOVES, Passes, Rules, Runs, Sight, Storage};
use crate::{numbers, text};

const RULES_HELP: &str = "paciencia, draw1, draw3, vegas1, vegas3, or a full name such as \
    draw3-passes3-whole-noworry-auto [default: paciencia]";
const SIGHT_HELP: &str = "What a strategy may know: table (cards that were face up), stock (also \
    the stock's order) or all [default: table]";
const ARENA_HELP: &str = "How the piles make room in their vector: garwick, shift, paired, tuned \
    or none [default: garwick]";

/// Changes to a preset.
#[derive(Clone, clap::Args)]
pub(super) struct RuleChanges {
    /// Turn this many cards in a draw, 1 to 24
    #[arg(long, value_name = "N", value_parser = parse_draw, allow_negative_numbers = true)]
    draw: Option<u8>,

    /// Passes through the stock, the first included
    #[arg(long, value_name = "N|unlimited", allow_negative_numbers = true)]
    passes: Option<Passes>,

    /// Whether only all of a pile's face-up cards move together, or any top part
    #[arg(long, value_name = "whole|partial")]
    runs: Option<Runs>,

    /// Whether a foundation's card may go back to the tableau
    #[arg(long, value_name = "yes|no", value_parser = parse_yes_or_no)]
    worry_back: Option<bool>,
}

impl RuleChanges {
    pub(super) fn applied_to(&self, rules: Rules) -> Rules {
        let drawn = self.draw.and_then(|draw| rules.with_draw(draw).ok());
        (drawn.unwrap_or(rules))
            .with_passes(self.passes.unwrap_or(rules.passes()))
            .with_runs(self.runs.unwrap_or(rules.runs()))
            .with_worry_back(self.worry_back.unwrap_or(rules.worry_back()))
    }
}

fn parse_draw(typed: &str) -> Result<u8, String> {
    let draw = numbers::parse(typed).map_err(|_| "a draw turns 1 to 24 cards")?;
    let rules = Rules::default().with_draw(draw);
    rules.map(Rules::draw).map_err(|error| error.to_string())
}

fn parse_yes_or_no(typed: &str) -> Result<bool, String> {
    match typed {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(text::unknown("answer", typed, ["yes", "no"])),
    }
}

fn parse_slots(typed: &str) -> Result<u8, String> {
    let slots = numbers::parse(typed).map_err(|error| error.to_string())?;
    Storage::new(Policy::GARWICK, slots).map_err(|error| error.to_string())?;
    Ok(slots as u8)
}

fn storage(policy: Policy, slots: u8) -> Storage {
    Storage::new(policy, slots.into()).expect("slots are checked as they are parsed")
}

/// One rule set.
#[derive(Clone, clap::Args)]
pub(super) struct RulesArgs {
    #[arg(long, value_name = "R", help = RULES_HELP)]
    pub(super) rules: Option<Rules>,

    #[command(flatten)]
    pub(super) changes: RuleChanges,
}

impl RulesArgs {
    pub(super) fn rules(&self) -> Rules {
        self.changes.applied_to(self.rules.unwrap_or_default())
    }
}

/// One sight.
#[derive(Clone, clap::Args)]
pub(super) struct SightArgs {
    #[arg(long, value_name = "S", help = SIGHT_HELP)]
    pub(super) sight: Option<Sight>,
}

/// One arena.
#[derive(Clone, clap::Args)]
pub(super) struct StorageArgs {
    #[arg(long, value_name = "P", help = ARENA_HELP)]
    pub(super) arena: Option<String>,

    /// Cells in the vector, 52 to 255 [default: 60]
    #[arg(long, value_name = "N", value_parser = parse_slots, allow_negative_numbers = true)]
    pub(super) slots: Option<u8>,
}

/// What the referee is told besides the rules.
#[derive(Clone, clap::Args)]
pub(super) struct RefereeArgs {
    /// End a game once its trace has this many rows [default: 2000]
    #[arg(long, value_name = "N", value_parser = parse_max_moves, allow_negative_numbers = true)]
    pub(super) max_moves: Option<u32>,

    /// Give the strategies other random numbers [default: 0]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    pub(super) strategy_seed: Option<u64>,
}

/// A game keeps its moves in memory.
const MOST_MOVES: u32 = 1_000_000;

fn parse_max_moves(typed: &str) -> Result<u32, String> {
    match numbers::parse(typed) {
        Ok(moves @ 1..=MOST_MOVES) => Ok(moves),
        _ => Err(format!("give 1 to {MOST_MOVES} moves")),
    }
}

impl RefereeArgs {
    pub(super) fn max_moves(&self) -> u32 {
        self.max_moves.unwrap_or(DEFAULT_MAX_MOVES)
    }

    pub(super) fn strategy_seed(&self) -> u64 {
        self.strategy_seed.unwrap_or(0)
    }
}

/// Several rule sets.
#[derive(clap::Args)]
pub(super) struct RulesListArgs {
    #[arg(long, value_name = "R,...", value_delimiter = ',', help = RULES_HELP)]
    rules: Vec<Rules>,

    #[command(flatten)]
    changes: RuleChanges,
}

impl RulesListArgs {
    pub(super) fn rules(&self) -> Vec<Rules> {
        let presets = or_default(&self.rules, Rules::default());
        distinct(
            presets
                .into_iter()
                .map(|rules| self.changes.applied_to(rules)),
        )
    }
}

/// Several sights and arenas.
#[derive(clap::Args)]
pub(super) struct SweepArgs {
    #[arg(long, value_name = "S,...", value_delimiter = ',', help = SIGHT_HELP)]
    sight: Vec<Sight>,

    #[arg(long, value_name = "P,...", value_delimiter = ',', help = ARENA_HELP)]
    arena: Vec<Policy>,

    /// Cells in the vector, 52 to 255, or a range such as 52..=120 [default: 60]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = parse_slot_range, allow_negative_numbers = true)]
    slots: Vec<std::ops::RangeInclusive<u8>>,
}

fn parse_slot_range(typed: &str) -> Result<std::ops::RangeInclusive<u8>, String> {
    if !typed.contains("..") {
        return parse_slots(typed).map(|slots| slots..=slots);
    }
    let (first, last) = typed
        .parse::<crate::runner::SeedRange>()?
        .iter()
        .into_inner();
    Ok(parse_slots(&first.to_string())?..=parse_slots(&last.to_string())?)
}

impl SweepArgs {
    pub(super) fn sights(&self) -> Vec<Sight> {
        distinct(or_default(&self.sight, Sight::default()))
    }

    /// Each policy with each number of slots.
    pub(super) fn storages(&self) -> Vec<Storage> {
        let slots = or_default(&self.slots, Storage::DEFAULT_SLOTS..=Storage::DEFAULT_SLOTS);
        let with_slots =
            |policy| (slots.iter().cloned().flatten()).map(move |n| storage(policy, n));
        distinct(
            or_default(&self.arena, Policy::GARWICK)
                .into_iter()
                .flat_map(with_slots),
        )
    }
}

fn or_default<T: Clone>(given: &[T], default: T) -> Vec<T> {
    match given {
        [] => vec![default],
        _ => given.to_vec(),
    }
}

fn distinct<T: Copy + Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    values
        .into_iter()
        .filter(|&value| seen.insert(value))
        .collect()
}
