//! Klondike's options as results spell them, and in an entrant's label.

use cardlab_core::catalog::{Attachments, StrategyError};
use cardlab_lab::experiment::command::texts;
use cardlab_lab::game::{OptionLists, Options};

use super::game::Klondike;
use crate::Sight;
use crate::rule_lists::{parse, parse_max_moves, parse_slot_range, take_rule_sets};

pub(super) fn read(
    game: &Klondike,
    options: &mut OptionLists,
    files: &mut Attachments,
) -> Result<(), StrategyError> {
    let rules = take_rule_sets(options)?;
    options.insert("rules".to_owned(), texts(rules));
    for (name, values) in options {
        let mut normalised = Vec::new();
        for typed in values.iter() {
            let read = match &**name {
                "sight" => parse::<Sight>(typed).map(|sight| texts([sight])),
                "slots" => parse_slot_range(typed).map(texts),
                "max-moves" => parse_max_moves(&values.join(",")).map(|moves| texts([moves])),
                "arena" => {
                    let specs = game.arenas.expand_policies(typed, files)?;
                    let policies = specs.iter().map(|spec| game.arenas.build_policy(spec));
                    Ok(texts(policies.collect::<Result<Vec<_>, _>>()?))
                }
                _ => Ok(vec![typed.clone()]),
            };
            normalised.extend(read.map_err(|error| StrategyError::of_setting(name, error))?);
        }
        *values = normalised;
    }
    Ok(())
}

/// Such as `draw3 stock garwick/80`.
pub(super) fn label(options: &Options, varying: &[&str]) -> Vec<String> {
    let value = |name: &str| options.text(name).filter(|_| varying.contains(&name));
    let mut words = texts(["rules", "sight"].into_iter().filter_map(value));
    let arena = options.text("arena").unwrap_or_default();
    words.extend(match value("slots") {
        Some(slots) => Some(format!("{arena}/{slots}")),
        None => value("arena").map(str::to_owned),
    });
    words
}
