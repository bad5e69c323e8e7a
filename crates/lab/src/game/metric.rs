//! A whole number that is measured in each game.

use std::ops::{Not, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::findings::{Scale, Unit};
use crate::stats::{Discordant, Moments, Paired, Rate, Sample, Tail};

/// The sum of squares of a trillion such values fits a tally.
const MAX_VALUE: i64 = 1_000_000_000_000;

/// A named whole number for each game. It can be ranked by, stopped on and tuned for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metric {
    #[doc(hidden)]
    pub name: String,
    pub(crate) title: String,
    /// A shorter title, for a terminal's table.
    pub(crate) heading: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    #[doc(hidden)]
    pub is_rate: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_lower_better: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) has_histogram: bool,
    /// Whether it depends on the passive options.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_cost: bool,
    /// Left out of tables and paired tests, unless it ranks the entrants.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_minor: bool,
    /// Whether a strategy declared it, and not the game.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) is_from_strategy: bool,
    /// A deal's value is the total of this many games, and is reported per game.
    pub(crate) games: u64,
    /// `None` for a rate, and in the folders of earlier releases.
    #[doc(hidden)]
    pub tail: Option<Tail>,
    /// In one game.
    pub(crate) worst: Option<i64>,
    /// A seated game's histogram lists every value up to this one.
    #[serde(skip)]
    pub(crate) histogram_end: u64,
    /// An option, and the values of which a run needs one to have this metric.
    #[serde(skip)]
    pub(crate) condition: Option<(String, Vec<String>)>,
}

impl Metric {
    /// A count or an amount, reported as its mean. `name` is its column, and `title` its heading.
    ///
    /// # Panics
    /// If `name` holds anything but ASCII letters, digits, `-` and `_`.
    pub fn mean(name: &str, title: &str) -> Metric {
        cardlab_core::catalog::assert_plain_name(name);
        Metric::named(name, title)
    }

    /// 1 or 0, reported as the share of games with 1. Call a win `won`.
    ///
    /// # Panics
    /// As [`Metric::mean`].
    pub fn rate(name: &str, title: &str) -> Metric {
        Metric {
            is_rate: true,
            tail: None,
            ..Metric::mean(name, title)
        }
    }

    pub(crate) fn named(name: &str, title: &str) -> Metric {
        Metric {
            name: name.to_owned(),
            title: title.to_owned(),
            heading: None,
            is_rate: false,
            is_lower_better: false,
            has_histogram: false,
            is_cost: false,
            is_minor: false,
            is_from_strategy: false,
            games: 1,
            tail: Some(Tail::UNKNOWN),
            worst: None,
            histogram_end: 0,
            condition: None,
        }
    }

    /// Ranks the lowest mean first.
    #[must_use]
    pub fn lower_is_better(mut self) -> Metric {
        self.is_lower_better = true;
        self
    }

    /// Declares the worst value that one game can give. A mean needs one if lower is better, or if
    /// it can be negative. A seat whose strategy fails then gets it, so that failing never pays.
    #[must_use]
    pub fn with_worst(mut self, worst: i64) -> Metric {
        self.worst = Some(worst);
        self
    }

    /// The declared worst value, unless a seat that fails can safely keep what it has earned.
    pub(crate) fn penalty(&self) -> Option<i64> {
        self.worst
            .filter(|&worst| self.is_lower_better || worst < 0)
    }

    /// The value for a seat that failed when it had `earned` this much, if there is a safe one.
    pub(crate) fn after_failure(&self, earned: i64) -> Option<i64> {
        match (self.is_rate, self.is_lower_better) {
            (true, is_lower_better) => Some(is_lower_better.into()),
            (false, true) => self.penalty(),
            (false, false) => self.penalty().or(Some(earned)),
        }
    }

    /// Counts the games with each value in `histograms.csv`. The values must not be negative.
    #[must_use]
    pub fn with_histogram(mut self) -> Metric {
        self.has_histogram = true;
        self
    }

    /// As [`Metric::with_histogram`]. In a game with several seats, every value up to `most` is
    /// listed even if no game had it.
    #[must_use]
    pub fn with_histogram_up_to(mut self, most: u64) -> Metric {
        self.histogram_end = most;
        self.with_histogram()
    }

    /// Marks a metric that depends on the [passive](super::Role::Passive) options. Lower is better.
    #[must_use]
    pub fn cost(mut self) -> Metric {
        self.is_cost = true;
        self.lower_is_better()
    }

    /// Leaves it out of tables and paired tests, unless it ranks the entrants.
    #[must_use]
    pub fn minor(mut self) -> Metric {
        self.is_minor = true;
        self
    }

    /// Leaves it out of the runs in which `option` has none of these values. Only a game's last
    /// metric can be left out.
    #[must_use]
    pub fn only_with(mut self, option: &str, values: impl IntoIterator<Item: ToString>) -> Metric {
        self.condition = Some((option.to_owned(), crate::experiment::command::texts(values)));
        self
    }

    /// Gives it a shorter title, for a terminal's table.
    #[must_use]
    pub fn with_heading(mut self, heading: &str) -> Metric {
        self.heading = Some(heading.to_owned());
        self
    }

    /// Says what is known of its rare values, which widen the intervals of a short run.
    #[must_use]
    pub fn with_tail(mut self, tail: Tail) -> Metric {
        self.tail = Some(tail);
        self
    }

    pub(crate) fn heading(&self) -> &str {
        self.heading.as_ref().unwrap_or(&self.title)
    }

    /// The axis of its means.
    #[doc(hidden)]
    pub fn scale(&self) -> Scale {
        match self.is_rate {
            true => Scale::new(&self.title, Unit::Percent),
            false => Scale::new(&self.title, Unit::Plain),
        }
    }

    /// The axis of its paired differences.
    pub(crate) fn difference_scale(&self) -> Scale {
        match self.is_rate {
            true => Scale::new("Percentage points", Unit::Points),
            false => self.scale(),
        }
    }

    /// The values that one game can give.
    pub(crate) fn range(&self) -> RangeInclusive<i64> {
        let (least, most) = match (self.is_rate, self.has_histogram) {
            (true, _) => (0, 1),
            (false, true) => (0, MAX_VALUE),
            (false, false) => (-MAX_VALUE, MAX_VALUE),
        };
        match self.is_lower_better {
            true => least..=self.worst.unwrap_or(most),
            false => self.worst.unwrap_or(least)..=most,
        }
    }

    /// A rate over several games of a deal is a mean, since those games are not independent.
    fn tail_of_mean(&self) -> Option<Tail> {
        match self.is_rate {
            true => Some(Tail::between(0, self.games as i64)),
            false => self.tail,
        }
    }

    pub(crate) fn sample(&self, totals: Moments) -> Sample {
        match self.is_rate && self.games == 1 {
            true => Sample::Rate(Rate::new(totals.sum() as u64, totals.count())),
            false => Sample::Mean {
                totals,
                per: self.games,
                tail: self.tail_of_mean(),
            },
        }
    }

    /// `values` are those of the two entrants.
    pub(crate) fn paired(&self, differences: Moments, values: [Moments; 2]) -> Paired {
        match self.is_rate && self.games == 1 {
            true => Paired::Wins(Discordant::from(differences)),
            false => Paired::Mean {
                differences,
                per: self.games,
                tail: self.tail_of_mean().map(|tail| tail.of_difference(values)),
            },
        }
    }
}
