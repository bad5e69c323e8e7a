//! The flags that set up Klondike, for one game and for a sweep.

use cardlab_core::{numbers, text};
use cardlab_klondike::rule_lists::{parse_draw, parse_max_moves, parse_slot_range, parse_slots};
use cardlab_klondike::trace::Opening;
use cardlab_klondike::{DEFAULT_MAX_MOVES, Passes, Rules, Runs, Sight};
use cardlab_lab::experiment::command::texts;
use cardlab_lab::runner::Deals;

use super::exit::{OrBadInput, Stop};

const RULES_HELP: &str = "paciencia, draw1, draw3, vegas1, vegas3, or a full name such as \
    draw3-passes3-whole-noworry-auto [default: paciencia; none for a position or another \
    program's deal]";
pub(super) const SIGHT_HELP: &str = "What a strategy may know: table (cards that were face up), stock (also \
    the stock's order) or all [default: table]";
const ARENA_HELP: &str = "How the piles make room in their vector: garwick, shift, paired, tuned \
    or none [default: garwick]";

/// What to tell someone who typed the name of rules without its flag.
pub(super) fn rules_flag_advice(typed: &str) -> Option<String> {
    let are_rules = typed.split(',').all(|name| name.parse::<Rules>().is_ok());
    are_rules.then(|| format!("to choose the rules, write --rules {typed}"))
}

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
    #[arg(long, value_name = "yes|no", value_parser = text::yes_or_no)]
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

    /// The rules for these deals, if any are named, or of the game that a trace has `saved`.
    pub(super) fn of_game(
        &self,
        deals: Option<&Deals>,
        saved: Option<&Opening>,
    ) -> Result<Rules, Stop> {
        let rules = match (self.rules.or(saved.map(|saved| saved.rules)), deals) {
            (None, Some(deals)) => Rules::default_for(deals).or_bad_input()?,
            (rules, _) => rules.unwrap_or_default(),
        };
        Ok(self.changes.applied_to(rules))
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

impl RefereeArgs {
    pub(super) fn max_moves(&self) -> u32 {
        self.max_moves.unwrap_or(DEFAULT_MAX_MOVES)
    }

    pub(super) fn strategy_seed(&self) -> u64 {
        self.strategy_seed.unwrap_or(0)
    }
}

/// The values of a game's options, by name, as they were typed.
pub(super) type TypedOptions = Vec<(String, Vec<String>)>;

/// What the flags of one game say.
pub(super) struct GameSettings<'a> {
    pub(super) game: &'a str,
    pub(super) options: TypedOptions,
    pub(super) strategy_seed: u64,
}

pub(super) fn option(
    name: &str,
    values: impl IntoIterator<Item: ToString>,
) -> (String, Vec<String>) {
    (name.to_owned(), texts(values))
}

/// Several rule sets: each preset with every combination of the changes.
#[derive(clap::Args)]
pub(super) struct RulesListArgs {
    #[arg(long, value_name = "R,...", value_delimiter = ',', help = RULES_HELP)]
    rules: Vec<Rules>,

    /// Turn this many cards in a draw, 1 to 24
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = parse_draw, allow_negative_numbers = true)]
    draw: Vec<u8>,

    /// Passes through the stock, the first included
    #[arg(long, value_name = "N|unlimited,...", value_delimiter = ',', value_parser = checked::<Passes>, allow_negative_numbers = true)]
    passes: Vec<String>,

    /// Whether only all of a pile's face-up cards move together, or any top part
    #[arg(long, value_name = "whole|partial,...", value_delimiter = ',', value_parser = checked::<Runs>)]
    runs: Vec<String>,

    /// Whether a foundation's card may go back to the tableau
    #[arg(long, value_name = "yes|no,...", value_delimiter = ',', value_parser = text::yes_or_no)]
    worry_back: Vec<bool>,
}

/// Checks that the text parses, so that clap's error names the flag. Returns the text.
fn checked<T: std::str::FromStr>(typed: &str) -> Result<String, T::Err> {
    typed.parse::<T>().map(|_| typed.to_owned())
}

impl RulesListArgs {
    pub(super) fn options(&self) -> TypedOptions {
        let word = |&flag: &bool| if flag { "yes" } else { "no" };
        vec![
            option("rules", &self.rules),
            option("draw", &self.draw),
            option("passes", &self.passes),
            option("runs", &self.runs),
            option("worry-back", self.worry_back.iter().map(word)),
        ]
    }
}

/// The options of a tournament or a tuning of Klondike.
#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct SweepArgs {
    #[command(flatten)]
    rules: RulesListArgs,

    #[arg(long, value_name = "S,...", value_delimiter = ',', help = SIGHT_HELP)]
    sight: Vec<Sight>,

    #[arg(long, value_name = "P,...", help = ARENA_HELP)]
    arena: Vec<String>,

    /// Cells in the vector, 52 to 255, or a range such as 52..=120 [default: 60]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = parse_slot_range, allow_negative_numbers = true)]
    slots: Vec<std::ops::RangeInclusive<u8>>,

    #[command(flatten)]
    referee: RefereeArgs,
}

impl SweepArgs {
    pub(super) fn settings(&self) -> GameSettings<'static> {
        let mut options = self.rules.options();
        options.extend([
            option("sight", &self.sight),
            option("arena", &self.arena),
            option("slots", self.slots.iter().cloned().flatten()),
            option("max-moves", self.referee.max_moves),
        ]);
        GameSettings {
            game: "klondike",
            options,
            strategy_seed: self.referee.strategy_seed(),
        }
    }
}
