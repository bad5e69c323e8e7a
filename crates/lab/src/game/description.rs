//! A game's name, options and metrics.

use cardlab_core::catalog::Parameter;
use serde::{Deserialize, Serialize};

use super::metric::Metric;

/// What experiments need to know of a game before they play it.
#[derive(Clone, Debug)]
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
    /// At the table of a sequential game.
    #[doc(hidden)]
    pub seats: usize,
}

/// A setting of the game, such as its rules.
#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: String,
    pub role: Role,
    /// Empty for an option that is unset by default.
    pub default: String,
    /// Checks a value. Without one, the game does that.
    pub parameter: Option<Parameter>,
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
            options: Vec::new(),
            metrics: Vec::new(),
            is_multiplayer: false,
            seats: 1,
        }
    }

    /// Adds a number, flag or choice that a tournament can sweep. It is a flag of the game's
    /// commands and a column of its CSV files.
    #[must_use]
    pub fn with_option(mut self, parameter: Parameter) -> Description {
        self.options.push(GameOption {
            name: parameter.name().to_owned(),
            role: Role::Swept,
            default: parameter.default_text().unwrap_or_default().to_owned(),
            parameter: Some(parameter),
        });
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

    /// Adds an option whose values the game checks itself.
    #[doc(hidden)]
    pub fn with_text_option(
        mut self,
        name: &str,
        role: Role,
        default: impl ToString,
    ) -> Description {
        self.options.push(GameOption {
            name: name.to_owned(),
            role,
            default: default.to_string(),
            parameter: None,
        });
        self
    }
}
