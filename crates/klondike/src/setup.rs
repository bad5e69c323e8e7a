//! What is fixed before a game starts: the rules and the sight.

use std::fmt;
use std::str::FromStr;

use cardlab_core::text;

use super::Rules;

/// A setting is out of range or mistyped. The message gives the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(#[doc(hidden)] pub String);

/// What a strategy may know. Each sight includes the ones before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sight {
    /// Every card that has been face up, and where it went.
    #[default]
    Table,
    /// Also the order of the stock.
    Stock,
    /// Every card.
    All,
}

impl Sight {
    /// From the least knowledge to the most.
    pub const ALL: &[Sight] = &[Sight::Table, Sight::Stock, Sight::All];

    /// Its name on the command line and in results.
    pub const fn name(self) -> &'static str {
        match self {
            Sight::Table => "table",
            Sight::Stock => "stock",
            Sight::All => "all",
        }
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Sight {
    type Err = SettingError;

    fn from_str(typed: &str) -> Result<Sight, SettingError> {
        let names = || Sight::ALL.iter().map(|sight| sight.name());
        match names().position(|name| name == typed) {
            Some(index) => Ok(Sight::ALL[index]),
            None => Err(SettingError(text::unknown("sight", typed, names()))),
        }
    }
}

/// The game that a strategy is built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The rule set.
    pub rules: Rules,
    /// What the strategy may know.
    pub sight: Sight,
}

impl Setup {
    /// These rules with this sight.
    pub const fn new(rules: Rules, sight: Sight) -> Setup {
        Setup { rules, sight }
    }
}
