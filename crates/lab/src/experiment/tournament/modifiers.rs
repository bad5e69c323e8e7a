//! Sweeps of the settings that change an option's value, as Klondike's `passes` changes its `rules`.

use std::collections::BTreeMap;

use cardlab_core::catalog::{Attachments, StrategyError};

use super::any_game::AnyGame;
use super::settings::{OptionValues, TournamentSettings};
use crate::experiment::labels::distinct;
use crate::game::{OptionLists, Options, Role};

/// The modified option and then its modifiers, as they were `given`. Empty unless a modifier has
/// several values.
pub(super) fn swept(game: &dyn AnyGame, given: &OptionLists) -> Vec<OptionValues> {
    let game = game.description();
    let setting = |name: &String| {
        let default = || Some(vec![game.option(name)?.default.clone()]);
        Some(OptionValues {
            name: name.clone(),
            role: Role::Swept,
            values: distinct(given.get(name).cloned().or_else(default)?),
        })
    };
    let settings = Vec::from_iter(game.modifiers.iter().filter_map(setting));
    match settings.iter().skip(1).any(OptionValues::varies) {
        true => settings,
        false => Vec::new(),
    }
}

/// How the values of the modified option were written.
pub(super) struct Spellings {
    option: String,
    /// For each value, the first of the swept values that gave it.
    written: BTreeMap<String, Vec<(String, String)>>,
}

impl Spellings {
    pub(super) fn of(
        settings: &TournamentSettings,
        game: &dyn AnyGame,
    ) -> Result<Option<Spellings>, StrategyError> {
        let Some(option) = settings.modifiers.first().map(|first| first.name.clone()) else {
            return Ok(None);
        };
        let mut as_written = settings.clone();
        as_written.options.clone_from(&settings.modifiers);
        let mut written = BTreeMap::new();
        for combination in as_written.combinations(game, Role::Swept)? {
            let lists =
                (combination.0.iter()).map(|(name, value)| (name.clone(), vec![value.clone()]));
            let mut read: OptionLists = lists.collect();
            game.read_options(&mut read, &mut Attachments::stored([]))?;
            let swept = as_written.varying().into_iter();
            let swept = swept.map(|name| (name.to_owned(), combination.0[name].clone()));
            (written.entry(read[&option].concat())).or_insert(swept.collect());
        }
        Ok(Some(Spellings { option, written }))
    }

    /// Rewrites the option for a label, such as `draw3 passes=2`. Returns the swept modifiers.
    pub(super) fn respell(&self, options: &mut Options) -> Vec<(String, String)> {
        let written = &self.written[&options.0[&self.option]];
        let word = |(name, value): &(String, String)| match *name == self.option {
            true => value.clone(),
            false => format!("{name}={value}"),
        };
        options.set(
            &self.option,
            Vec::from_iter(written.iter().map(word)).join(" "),
        );
        Vec::from_iter(
            written
                .iter()
                .filter(|(name, _)| *name != self.option)
                .cloned(),
        )
    }
}

impl TournamentSettings {
    /// The options, with any swept modifiers in place of the values that they gave.
    pub(super) fn options_as_written(&self) -> Vec<OptionValues> {
        let written = |option: &OptionValues| match self.modifiers.first() {
            Some(first) if first.name == option.name => self.modifiers.clone(),
            _ => vec![option.clone()],
        };
        self.options.iter().flat_map(written).collect()
    }
}
