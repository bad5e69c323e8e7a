//! Klondike's own flags, labels and columns in a tournament.

use cardlab_core::arena::BoxedPolicy;
use cardlab_core::catalog::{Attachments, Numeric, Spec, StrategyError, Value};
use cardlab_lab::experiment::command::{flag, flag_unless, join_list, texts};
use cardlab_lab::experiment::tournament::{
    Entrant, Extension, OptionLists, Setting, Settings, View,
};
use cardlab_lab::findings::Findings;
use cardlab_lab::game::{Game, Options};
use cardlab_lab::runner::Deals;

use super::game::{Klondike, profit};
use crate::rule_lists::{parse, parse_max_moves, parse_slot_range, take_rule_sets};
use crate::{Rules, Sight};

impl Klondike {
    fn arena_spec(
        &self,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<Spec, StrategyError> {
        let text: String = options.parse("arena")?;
        Spec::only(self.arenas.expand_policies(&text, attachments)?, &text)
    }
}

impl Extension for Klondike {
    fn normalize(
        &self,
        options: &mut OptionLists,
        _: &mut Vec<String>,
        attachments: &mut Attachments,
    ) -> Result<(), StrategyError> {
        let rules = take_rule_sets(options).map_err(StrategyError::new)?;
        options.insert("rules".to_owned(), texts(rules));
        for (name, values) in options {
            let mut spelt = Vec::new();
            for typed in values.iter() {
                let read = match &**name {
                    "sight" => parse::<Sight>(typed).map(|sight| texts([sight])),
                    "slots" => parse_slot_range(typed).map(texts),
                    "max-moves" => parse_max_moves(&values.join(",")).map(|moves| texts([moves])),
                    "arena" => {
                        let specs = self.arenas.expand_policies(typed, attachments)?;
                        let policies = specs.iter().map(|spec| self.arenas.build_policy(spec));
                        Ok(texts(policies.collect::<Result<Vec<_>, _>>()?))
                    }
                    _ => Ok(vec![typed.clone()]),
                };
                spelt.extend(read.map_err(StrategyError::new)?);
            }
            *values = spelt;
        }
        Ok(())
    }

    fn required_option(&self, deals: &Deals) -> Option<(&'static str, String)> {
        Some(("rules", Rules::default_for(deals).err()?.to_string()))
    }

    fn simplify(&self, options: &mut Options) {
        if options.text("arena") == Some(&BoxedPolicy::NONE.to_string()) {
            options.0.remove("slots");
        }
    }

    /// Such as `draw3 stock garwick/80`.
    fn label_words(&self, options: &Options, all: &[Setting]) -> Vec<String> {
        let varies = |name: &str| all.iter().any(|of| of.name == name && of.varies());
        let value = |name: &str| options.text(name).filter(|_| varies(name));
        let mut words = texts(["rules", "sight"].into_iter().filter_map(value));
        let arena = options.text("arena").unwrap_or_default();
        words.extend(match value("slots") {
            Some(slots) => Some(format!("{arena}/{slots}")),
            None => value("arena").map(str::to_owned),
        });
        words
    }

    fn complete(&self, settings: &mut Settings, _: usize) -> Result<(), StrategyError> {
        let is_vegas = |name: &String| {
            [Rules::VEGAS1, Rules::VEGAS3]
                .map(Ok)
                .contains(&name.parse())
        };
        if settings.values("rules").iter().any(is_vegas) {
            settings.metrics.push(profit());
        }
        Ok(())
    }

    fn check_metric(&self, settings: &Settings, name: &str) -> Result<(), StrategyError> {
        let needed = match settings
            .metric_index(name)
            .map(|index| &settings.metrics[index])
        {
            None if name == profit().name => "vegas1 or vegas3 among the rules",
            Some(of) if of.is_cost && settings.values("arena") == texts([BoxedPolicy::NONE]) => {
                "an arena"
            }
            _ => return Ok(()),
        };
        Err(StrategyError::new(format!(
            "the metric {name} needs {needed}"
        )))
    }

    fn command(&self, _: &str, verb: &str) -> Vec<String> {
        vec![verb.to_owned()]
    }

    fn is_on_command_line(&self, options: &Options, attachments: &Attachments) -> bool {
        let arena = self.arena_spec(options, &mut attachments.clone());
        arena.is_ok_and(|spec| self.arenas.is_on_command_line(&spec))
    }

    fn flag(&self, setting: &Setting) -> Vec<String> {
        match &*setting.name {
            "slots" => flag("slots", slot_list(&setting.values)),
            name => flag(name, setting.values.join(",")),
        }
    }

    fn replay_command(&self, settings: &Settings, entrant: &Entrant) -> Option<Vec<String>> {
        let options = settings.all_options(&entrant.options);
        let mut words = [texts(["replay"]), flag("strategy", &entrant.strategy)].concat();
        for option in self.describe().options {
            let value = options.text(&option.name).unwrap_or(&option.default);
            // The deal that follows may be one that has no default rules.
            if option.name == "rules" || value != option.default {
                words.extend(flag(&option.name, value));
            }
        }
        Some(
            [
                words,
                flag_unless("strategy-seed", settings.strategy_seed, 0),
            ]
            .concat(),
        )
    }

    fn divergence_command(
        &self,
        _: &Settings,
        folder: &str,
        runs_program: bool,
        [a, b]: [&Entrant; 2],
    ) -> Option<Vec<String>> {
        Some(
            [
                texts(["replay", folder]),
                flag("strategy", &a.label),
                flag("against", &b.label),
                texts(runs_program.then_some("--allow-exec")),
            ]
            .concat(),
        )
    }

    fn row_columns(&self) -> Option<&'static str> {
        Some(
            "seed,rules,sight,strategy,arena,slots,won,foundation,moves,end,collisions,\
            reallocations,cards_moved,deck",
        )
    }

    fn summary_columns(&self) -> Option<&'static str> {
        Some(
            "rules,sight,strategy,arena,slots,games,wins,win_rate,win_low,win_high,\
            foundation_mean,collisions_mean,reallocations_mean,cards_moved_mean,entrant,\
            foundation_low,foundation_high,moves_mean,move_limits,failures",
        )
    }

    fn details(&self) -> &'static [&'static str] {
        &["move_limits"]
    }

    fn more_findings(&self, view: &View<'_>, out: &mut Findings) -> Option<(String, f64)> {
        super::ceiling::add_shares(view, out)
    }

    /// The arena never changes a move, so it is worth its time only when a cost is tuned.
    fn set_tuning_defaults(
        &self,
        options: &mut OptionLists,
        is_cost: bool,
    ) -> Result<(), StrategyError> {
        let is_given = |name| {
            options
                .get(name)
                .is_some_and(|values: &Vec<String>| !values.is_empty())
        };
        let has_arena = options
            .get("arena")
            .is_some_and(|of| *of != texts([BoxedPolicy::NONE]));
        match is_cost {
            true => Ok(()),
            false if (is_given("arena") && has_arena) || is_given("slots") => {
                Err(StrategyError::new(
                    "the arena changes no move; to tune it, add --objective cards_moved",
                ))
            }
            false => {
                options.insert("arena".to_owned(), texts([BoxedPolicy::NONE]));
                Ok(())
            }
        }
    }

    fn numeric_options(
        &self,
        options: &Options,
        attachments: &mut Attachments,
    ) -> Result<(Vec<Numeric>, String), StrategyError> {
        let spec = self.arena_spec(options, attachments)?;
        Ok((
            self.arenas.numeric_parameters(&spec),
            format!("the arena {}", spec.name()),
        ))
    }

    fn assign_options(
        &self,
        options: &mut Options,
        values: &[(&str, Value)],
        attachments: &Attachments,
    ) {
        let Ok(mut spec) = self.arena_spec(options, &mut attachments.clone()) else {
            return;
        };
        for (path, value) in values {
            self.arenas.assign(&mut spec, path, value.clone());
        }
        // Values that the policy refuses are kept as written, and refused again with their table.
        let name = self
            .arenas
            .build_policy(&spec)
            .map(|policy| policy.to_string());
        options.set("arena", name.unwrap_or_else(|_| spec.to_string()));
    }
}

/// `52..=60,80`.
fn slot_list(slots: &[String]) -> String {
    let slots: Vec<u8> = slots
        .iter()
        .filter_map(|slots| slots.parse::<u8>().ok())
        .collect();
    let runs = slots.chunk_by(|&a, &b| a.checked_add(1) == Some(b));
    let written = runs.map(|run| match run {
        [first, .., last] => format!("{first}..={last}"),
        single => single[0].to_string(),
    });
    join_list(&written.collect::<Vec<_>>())
}
