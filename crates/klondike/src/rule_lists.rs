//! The settings of Klondike as users type them, alone or in lists.

use std::collections::BTreeMap;
use std::str::FromStr;

use cardlab_core::{Refusal, numbers, text};
use cardlab_lab::runner::SeedRange;

use super::deal::check_slots;
use super::rules::{Passes, Rules, Runs};

/// A game keeps its moves in memory.
const MAX_MOVES: u32 = 1_000_000;
const MAX_RULE_SETS: usize = 10_000;

/// The options that name rule sets: the presets, and then the changes to them.
pub const RULE_OPTIONS: [&str; 5] = ["rules", "draw", "passes", "runs", "worry-back"];

/// Takes the [`RULE_OPTIONS`] out of `options`, and gives each preset with every combination of
/// the changes, once.
pub fn take_rule_sets(options: &mut BTreeMap<String, Vec<String>>) -> Result<Vec<Rules>, Refusal> {
    let [presets, draws, passes, runs, worry_backs] =
        RULE_OPTIONS.map(|name| (name, options.remove(name).unwrap_or_default()));
    let mut sets: Vec<Rules> = parse_each(&presets, parse)?;
    if sets.is_empty() {
        sets.push(Rules::default());
    }
    let with_draw = |rules: Rules, draw| rules.with_draw(draw).unwrap_or(rules);
    sets = vary(sets, &draws, parse_draw, with_draw)?;
    sets = vary(sets, &passes, parse::<Passes>, Rules::with_passes)?;
    sets = vary(sets, &runs, parse::<Runs>, Rules::with_runs)?;
    sets = vary(sets, &worry_backs, text::yes_or_no, Rules::with_worry_back)?;
    Ok(cardlab_lab::experiment::labels::distinct(sets))
}

/// An option's name and its values.
type Typed = (&'static str, Vec<String>);

fn parse_each<T>(
    (name, typed): &Typed,
    parse: fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Refusal> {
    let values: Result<_, _> = typed.iter().map(|typed| parse(typed)).collect();
    values.map_err(|error| Refusal::of_setting(name, error))
}

fn vary<T: Copy>(
    sets: Vec<Rules>,
    typed: &Typed,
    parse: fn(&str) -> Result<T, String>,
    change: fn(Rules, T) -> Rules,
) -> Result<Vec<Rules>, Refusal> {
    let values = parse_each(typed, parse)?;
    if sets.len() * values.len() > MAX_RULE_SETS {
        return Err(Refusal::new(format!(
            "the lists make more than {MAX_RULE_SETS} rule sets"
        )));
    }
    let changed = |&rules: &Rules| values.iter().map(move |&value| change(rules, value));
    Ok(if values.is_empty() {
        sets
    } else {
        sets.iter().flat_map(changed).collect()
    })
}

pub fn parse<T: FromStr<Err: ToString>>(typed: &str) -> Result<T, String> {
    typed.parse().map_err(|error: T::Err| error.to_string())
}

pub fn parse_draw(typed: &str) -> Result<u8, String> {
    let draw = numbers::parse(typed).map_err(|_| "a draw turns 1 to 24 cards")?;
    let rules = Rules::default().with_draw(draw);
    rules.map(Rules::draw).map_err(|error| error.to_string())
}

pub fn parse_slots(typed: &str) -> Result<u8, String> {
    let slots = numbers::parse(typed).map_err(|error| error.to_string())?;
    check_slots(slots).map_err(|error| error.to_string())
}

/// `60`, or a range such as `52..=120`.
pub fn parse_slot_range(typed: &str) -> Result<std::ops::RangeInclusive<u8>, String> {
    if !typed.contains("..") {
        return parse_slots(typed).map(|slots| slots..=slots);
    }
    let (first, last) = parse::<SeedRange>(typed)?.iter().into_inner();
    Ok(parse_slots(&first.to_string())?..=parse_slots(&last.to_string())?)
}

pub fn parse_max_moves(typed: &str) -> Result<u32, String> {
    match numbers::parse(typed) {
        Ok(moves @ 1..=MAX_MOVES) => Ok(moves),
        _ => Err(format!("[`max_moves`] must be 1 to {MAX_MOVES}")),
    }
}
