//! From lists of strategies and options to labelled entrants.

use std::collections::{BTreeMap, HashSet};

use cardlab_core::Named;
use cardlab_core::catalog::{Attachments, Domain, Parameter, Spec, StrategyError};

use super::any_game::AnyGame;
use super::metrics::check_stop_rule;
use super::modifiers::{self, Spellings};
use super::seating::SEATS_OPTION;
use super::settings::{Entrant, TournamentSettings};
use crate::experiment::command::split_list;
use crate::experiment::labels::{self, label_of, split_label, unused};
use crate::game::{GameOption, OptionLists, Options, Role};
use crate::runner::SeedRange;
use crate::stats::StopRule;

const MAX_ENTRANTS: usize = 10_000;

/// A tournament as a user asks for it. Every combination is one entrant.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Each is `[LABEL=]STRATEGY`. None means the game's default ones.
    pub strategies: Vec<String>,
    pub against: Vec<String>,
    pub options: OptionLists,
    /// The strategy of an entrant, by its number from 1.
    pub pins: BTreeMap<usize, String>,
    pub strategy_seed: u64,
    pub baseline: Option<String>,
    pub rank_by: Option<String>,
    pub stop: Option<StopRule>,
}

fn too_many() -> StrategyError {
    StrategyError::new(format!(
        "the sweep has more than {MAX_ENTRANTS} entrants; split it into several runs"
    ))
}

impl Request {
    fn given_options(&self) -> OptionLists {
        let split = |(name, values): (&String, &Vec<String>)| {
            let values = values.iter().flat_map(|list| split_list(list));
            (name.replace('_', "-"), values.collect::<Vec<_>>())
        };
        let given = self.options.iter().map(split);
        given.filter(|(_, values)| !values.is_empty()).collect()
    }

    /// The settings with their options checked, and as yet no entrant.
    pub(crate) fn empty_settings(
        &self,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<TournamentSettings, StrategyError> {
        let (description, mut strategies) = (game.description(), self.strategies.clone());
        let mut given = self.given_options();
        game.read_options(&mut given, attachments)?;
        if let Some(seats) = description.seating().and(given.get(SEATS_OPTION)) {
            if !strategies.is_empty() {
                return Err(StrategyError::new(
                    "give either [`seats`] or [`strategy`], not both",
                ));
            }
            strategies.clone_from(seats);
        }
        let mut settings = TournamentSettings::of_game(description, self.strategy_seed);
        for (option, setting) in description.options.iter().zip(&mut settings.options) {
            if let Some(typed) = given.remove(&option.name.replace('_', "-")) {
                setting.values = typed;
            }
            if let Some(parameter) = &option.parameter {
                let read = read_values(option, parameter, &setting.values);
                setting.values =
                    read.map_err(|error| StrategyError::of_setting(&option.name, error))?;
            }
            if option.role != Role::Fixed {
                setting.values = labels::distinct(setting.values.drain(..));
            }
        }
        if let Some(name) = given.keys().next() {
            let known = description.options.iter().map(|option| &*option.name);
            let modifiers = description.modifiers.iter().skip(1).map(String::as_str);
            return Err(Named::Option.unknown(name, known.chain(modifiers)));
        }
        (settings.strategies, settings.stop) = (strategies, self.stop);
        Ok(settings)
    }

    pub fn settings(
        &self,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<TournamentSettings, StrategyError> {
        let mut settings = self.empty_settings(game, attachments)?;
        if settings.strategies.is_empty() {
            settings.strategies = game.catalog().default_strategies();
        }
        settings.modifiers = modifiers::swept(game, &self.given_options());
        let specs = self.enter(&mut settings, game, attachments)?;
        self.add_opponents(&mut settings, game, attachments)?;
        settings.add_metrics(game, &specs, self.against.len())?;
        if let Some(typed) = &self.baseline {
            let names =
                (settings.entrants.iter()).map(|entrant| (&*entrant.label, &*entrant.strategy));
            let index = labels::find(typed, names)?;
            settings.baseline = Some(settings.entrants[index].label.clone());
        }
        settings.choose_ranking(game.description(), self.rank_by.as_deref())?;
        check_stop_rule(&settings, game, &specs)?;
        Ok(settings)
    }

    fn add_opponents(
        &self,
        settings: &mut TournamentSettings,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<(), StrategyError> {
        if self.against.is_empty() {
            return Ok(());
        } else if !settings.multiplayer {
            return Err(StrategyError::new(format!(
                "{} has no opponents",
                settings.game
            )));
        }
        let options = settings.all_options(&settings.entrants[0].options);
        for text in &self.against {
            settings
                .against
                .push(game.parse(text, &options, attachments)?.to_string());
        }
        settings.excuses_opponents = true;
        Ok(())
    }

    /// Adds the entrants, and returns their strategies.
    fn enter(
        &self,
        settings: &mut TournamentSettings,
        game: &dyn AnyGame,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError> {
        let passive = settings.combinations(game, Role::Passive)?;
        let mut entries: Vec<StrategyArgument> = settings
            .strategies
            .iter()
            .map(|typed| StrategyArgument::new(typed))
            .collect();
        let (mut labels, mut specs, mut pins) = (HashSet::new(), Vec::new(), self.pins.clone());
        let setups = settings.combinations(game, Role::Swept)?;
        let spellings = Spellings::of(settings, game)?;
        for swept in &setups {
            let first = settings.entrants.len();
            let all_options = settings.all_options(swept);
            for entry in &mut entries {
                let (name, text) = split_label(&entry.typed)?;
                let name = name.or(game.catalog().is_alias(text.trim()).then(|| text.trim()));
                entry.name = name.map(str::to_owned);
                for written in game.expand(text, &all_options, attachments)? {
                    let number = settings.entrants.len() + 1;
                    if settings.entrants.len() + passive.len() > MAX_ENTRANTS {
                        return Err(too_many());
                    }
                    let pinned = pins.remove(&number);
                    let spec = match &pinned {
                        Some(text) => game.parse(text, &all_options, attachments)?,
                        None => written.clone(),
                    };
                    entry.is_pinned |= pinned.is_some();
                    entry.resolved.push((number, spec.to_string()));
                    let place = (settings.entrants.len() - first) / passive.len();
                    for passive in &passive {
                        let mut options = swept.clone();
                        options.0.extend(passive.0.clone());
                        let mut words = vec![label_of(name, &spec, &written)];
                        let (mut shown, mut columns) = (options.clone(), written.columns());
                        if let Some(spellings) = &spellings {
                            columns.extend(spellings.respell(&mut shown));
                        }
                        words.extend(game.label(&shown, &settings.varying()));
                        settings.entrants.push(Entrant {
                            label: unused(words.join(" "), &mut labels),
                            strategy: spec.to_string(),
                            entry: Some(place),
                            options,
                            swept: columns.into_iter().collect(),
                        });
                        specs.push(spec.clone());
                    }
                }
            }
        }
        if let Some(number) = pins.keys().next() {
            return Err(StrategyError::new(format!(
                "[`pin={number}`] is not the first entrant of a strategy; leave it out"
            )));
        }
        if settings.entrants.is_empty() {
            return Err(StrategyError::new(
                "there is nobody to play; name a strategy with [`strategy`]",
            ));
        }
        let recorded = entries
            .iter()
            .map(|entry| entry.recorded(game, setups.len()));
        let (strategies, pins): (_, Vec<_>) = recorded.unzip();
        (settings.strategies, settings.pins) = (strategies, pins.concat());
        Ok(specs)
    }
}

/// The values of an option as results spell them. Integers may come as ranges, such as `2..=4`.
fn read_values(
    option: &GameOption,
    parameter: &Parameter,
    typed: &[String],
) -> Result<Vec<String>, String> {
    let read = |text: &str| {
        let value = parameter.read_plain(text);
        let value =
            value.or_else(|error| parameter.read_plain(&text.to_lowercase()).or(Err(error)));
        value.map(|value| value.to_string())
    };
    let mut values = Vec::new();
    for text in typed {
        match (parameter.domain(), text.parse::<SeedRange>()) {
            (Domain::Integer(_), Ok(range))
                if text.contains("..") && option.role != Role::Fixed =>
            {
                for number in range.iter().take(MAX_ENTRANTS + 1) {
                    values.push(read(&number.to_string())?);
                }
            }
            _ => values.push(read(text)?),
        }
    }
    match option.role == Role::Fixed && values.len() > 1 {
        true => Err(format!("{} takes one value", option.name)),
        false => Ok(values),
    }
}

/// One value of `-s`, and the strategies that it resolved to.
struct StrategyArgument {
    typed: String,
    /// Its label or alias.
    name: Option<String>,
    is_pinned: bool,
    /// The number of the first entrant that plays each of its strategies, and that strategy.
    resolved: Vec<(usize, String)>,
}

impl StrategyArgument {
    fn new(typed: &str) -> StrategyArgument {
        StrategyArgument {
            typed: typed.to_owned(),
            name: None,
            is_pinned: false,
            resolved: Vec::new(),
        }
    }

    /// The values of `-s` and `--pin` that give the same strategies in any later release.
    fn recorded(&self, game: &dyn AnyGame, setups: usize) -> (String, Vec<String>) {
        let first = &self.resolved[0].1;
        if self.resolved.len() == setups && self.resolved.iter().all(|(_, text)| text == first) {
            let label = self.name.as_ref().map(|name| format!("{name}="));
            return (label.unwrap_or_default() + first, Vec::new());
        }
        let mut words = self
            .typed
            .split(['=', ':', ',', '|', '(', ')'])
            .map(str::trim);
        let may_change = self.is_pinned
            || words.any(|word| game.catalog().is_alias(word))
            || self.typed.to_lowercase().contains(".toml");
        let pins = self.resolved.iter().filter(|_| may_change);
        let pins = pins.map(|(number, text)| format!("{number}={text}"));
        (self.typed.clone(), pins.collect())
    }
}

impl TournamentSettings {
    /// Every combination of the values of the options with this role, the last changing fastest.
    pub(crate) fn combinations(
        &self,
        game: &dyn AnyGame,
        role: Role,
    ) -> Result<Vec<Options>, StrategyError> {
        let mut combinations = vec![Options::default()];
        for setting in self.with_role(role) {
            if combinations.len() * setting.values.len() > MAX_ENTRANTS {
                return Err(too_many());
            }
            let extend = |options: &Options| {
                let with = |value| {
                    let mut options = options.clone();
                    options.set(&setting.name, value);
                    options
                };
                setting.values.iter().map(with).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        (combinations.iter_mut()).for_each(|options| game.description().drop_unused(options));
        Ok(labels::distinct(combinations))
    }

    /// The one value of each option that is not fixed. `user` is what needs that, such as `a tuning`.
    pub(crate) fn single_options(
        &self,
        game: &dyn AnyGame,
        user: &str,
    ) -> Result<Options, StrategyError> {
        if let Some(name) = self.varying().first() {
            return Err(StrategyError::new(format!(
                "{user} plays under one value of [`{name}`]"
            )));
        }
        let both = [
            self.combinations(game, Role::Swept)?,
            self.combinations(game, Role::Passive)?,
        ];
        Ok(Options(
            both.into_iter()
                .flatten()
                .flat_map(|options| options.0)
                .collect(),
        ))
    }
}
