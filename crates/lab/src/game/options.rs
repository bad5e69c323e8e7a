//! The values of a game's options for one entrant.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use cardlab_core::catalog::StrategyError;
use serde::{Deserialize, Serialize};

/// The values that were given for each option, by its name.
pub type OptionLists = BTreeMap<String, Vec<String>>;

/// One value for each of a game's [options](super::Description::with_option).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options(#[doc(hidden)] pub BTreeMap<String, String>);

impl Options {
    /// The value as the CSV files write it. That of a flag is `yes` or `no`.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The value as a number, or as any type that can be parsed.
    ///
    /// # Errors
    /// If the game has no such option, or its value is not of that type.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, StrategyError> {
        let missing = || StrategyError::new(format!("the game has no option {name:?}"));
        let parsed = self.text(name).ok_or_else(missing)?.parse();
        parsed.map_err(|error| StrategyError::new(format!("{name}: {error}")))
    }

    /// Whether a flag is set to `yes`.
    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == Some("yes")
    }

    /// `name=value` for each of these options.
    pub(crate) fn label(&self, names: &[&str]) -> Vec<String> {
        let word = |name: &&str| Some(format!("{name}={}", self.text(name)?));
        names.iter().filter_map(word).collect()
    }

    pub(crate) fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.to_owned(), value.to_string());
    }
}
