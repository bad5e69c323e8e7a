//! A game's name, options and metrics.

use cardlab_core::catalog::Parameter;
use serde::{Deserialize, Serialize};

use super::metric::Metric;

/// What experiments need to know of a game before they play it.
#[derive(Clone, Debug, Default)]
pub struct Description {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub summary: String,
    #[doc(hidden)]
    pub options: Vec<GameOption>,
    #[doc(hidden)]
    pub metrics: Vec<Metric>,
    #[doc(hidden)]
    pub is_multiplayer: bool,
    #[doc(hidden)]
    pub is_sequential: bool,
    #[doc(hidden)]
    pub is_main: bool,
    #[doc(hidden)]
    pub seats: usize,
    pub(crate) variant_option: Option<String>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) histogram_end: Option<u64>,
    /// A passive option, and the value at which it measures nothing.
    pub(crate) off_value: Option<(String, String)>,
    /// An option, and then the settings that change its value.
    pub(crate) modifiers: Vec<String>,
    pub(crate) row_columns: Option<Vec<String>>,
    pub(crate) summary_columns: Option<Vec<String>>,
}

/// A setting of the game, such as its rules.
#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: String,
    pub role: Role,
    /// Empty for an option that is unset by default.
    pub default: String,
    pub help: String,
    /// Checks a value. Without one, the game does that.
    pub parameter: Option<Parameter>,
}

impl GameOption {
    /// Whether its flag takes no value.
    pub fn is_switch(&self) -> bool {
        self.role == Role::Fixed && self.default == "no" && self.parameter.is_some()
    }
}

/// What several values of an option mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Each value makes other entrants.
    Swept,
    /// As `Swept`, but it changes only what is measured, so those entrants share their games.
    Passive,
    /// The values hold for the whole experiment.
    Fixed,
}

/// One of the versions of a game under which each deal is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub name: String,
    pub title: String,
}

/// What a run records of a sequential game with several seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub seats: usize,
    pub variant_option: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Variant>,
    /// If the first metric has a histogram: that lists every value up to this one.
    pub histogram_end: Option<u64>,
}

impl Description {
    /// A game called `name`, which is also its command. `summary` is one line.
    ///
    /// # Panics
    /// If `name` holds anything but ASCII letters, digits, `-` and `_`.
    pub fn new(name: &str, summary: &str) -> Description {
        cardlab_core::catalog::assert_plain_name(name);
        Description {
            name: name.to_owned(),
            summary: summary.to_owned(),
            seats: 1,
            ..Description::default()
        }
    }

    /// Adds a number, flag or choice that a tournament can sweep. It is a flag of the game's
    /// commands and a column of its CSV files.
    #[must_use]
    pub fn with_option(self, parameter: Parameter) -> Description {
        self.with_option_as(Role::Swept, parameter)
    }

    /// As [`Description::with_option`], with another role.
    #[must_use]
    pub fn with_option_as(mut self, role: Role, parameter: Parameter) -> Description {
        self.options.push(GameOption {
            name: parameter.name().to_owned(),
            role,
            default: parameter.default_text().unwrap_or_default().to_owned(),
            help: format!("{}: {}", parameter.help(), parameter.domain()),
            parameter: Some(parameter),
        });
        self
    }

    /// Adds an option whose values the game checks itself.
    #[must_use]
    pub fn with_text_option(
        mut self,
        name: &str,
        role: Role,
        default: impl ToString,
        help: &str,
    ) -> Description {
        self.options.push(GameOption {
            name: name.to_owned(),
            role,
            default: default.to_string(),
            help: help.to_owned(),
            parameter: None,
        });
        self
    }

    /// Says that no [cost](Metric::cost) is measured when this passive option has this value. The
    /// other passive options are then dropped.
    #[must_use]
    pub fn with_off_value(mut self, option: &str, value: impl ToString) -> Description {
        self.off_value = Some((option.to_owned(), value.to_string()));
        self
    }

    /// Names a swept option, and then the settings that [`Game::read_options`](super::Game::read_options)
    /// folds into its value. A sweep of one of those gets a column, and a place in labels.
    #[doc(hidden)]
    #[must_use]
    pub fn with_modifiers(mut self, names: &[&str]) -> Description {
        self.modifiers = names.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Adds a metric. They are numbered from 0 in this order, and the first ranks a tournament.
    #[must_use]
    pub fn with_metric(mut self, metric: Metric) -> Description {
        self.metrics.push(metric);
        self
    }

    /// Seats all entrants with the same options at one table, to play each other.
    #[must_use]
    pub fn multiplayer(mut self) -> Description {
        self.is_multiplayer = true;
        self
    }

    /// Gives a [sequential](crate::sequential::Sequential) game this many seats, and not one.
    ///
    /// # Panics
    /// Unless there are 1 to 16.
    #[must_use]
    pub fn with_seats(mut self, seats: usize) -> Description {
        assert!((1..=16).contains(&seats), "a game has 1 to 16 seats");
        (self.seats, self.is_multiplayer) = (seats, seats > 1);
        self
    }

    /// Has a game with several seats play each deal under each of these variants, given by name and
    /// title. The option of this name can choose fewer, and tells the game which one it is playing.
    #[must_use]
    pub fn with_variants(mut self, option: &str, variants: &[(&str, &str)]) -> Description {
        let variant = |&(name, title): &(&str, &str)| Variant {
            name: name.to_owned(),
            title: title.to_owned(),
        };
        self.variant_option = Some(option.to_owned());
        self.variants = variants.iter().map(variant).collect();
        let all = Vec::from_iter(variants.iter().map(|&(name, _)| name)).join(",");
        self.with_text_option(
            option,
            Role::Fixed,
            all,
            "Play each deal under each of these",
        )
    }

    /// Chooses the columns that `games.csv` and `summary.csv` start with, and their order. Each list
    /// has commas between the names. With several seats, the first must name every metric's columns.
    #[must_use]
    pub fn with_columns(mut self, games: &str, summary: &str) -> Description {
        let split = |list: &str| Some(list.split(',').map(str::to_owned).collect());
        (self.row_columns, self.summary_columns) = (split(games), split(summary));
        self
    }

    /// Says that the program has its own `run`, `tune` and `replay` for this game, which do not
    /// start with the game's name.
    #[must_use]
    pub fn main_game(mut self) -> Description {
        self.is_main = true;
        self
    }

    pub(crate) fn option(&self, name: &str) -> Option<&GameOption> {
        self.options.iter().find(|option| option.name == name)
    }

    #[doc(hidden)]
    pub fn seating(&self) -> Option<Seating> {
        (self.is_sequential && self.seats > 1).then(|| Seating {
            seats: self.seats,
            variant_option: self.variant_option.clone(),
            variants: self.variants.clone(),
            histogram_end: self.histogram_end,
        })
    }
}
