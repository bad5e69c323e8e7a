//! A parameter as data, so that listing, sweeping and tuning work for any strategy.

use std::fmt;
use std::ops::RangeInclusive;

use super::spec::Value;
use crate::text;

/// The values that a parameter can take.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// A whole number in this range.
    Integer(RangeInclusive<i64>),
    /// A number in this range.
    Real(RangeInclusive<f64>),
    /// `yes` or `no`.
    Flag,
    /// One of these words, or any word if there are none.
    Choice(Vec<String>),
    /// Another strategy of the same game, in brackets if it has parameters.
    Strategy,
    /// The path of a file, which a run stores.
    File,
}

/// A named setting of a strategy, with its default.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    name: String,
    help: String,
    domain: Domain,
    default: Option<String>,
    pub(super) is_effort: bool,
}

impl Parameter {
    /// A whole number. `cardlab tune` searches `range`.
    ///
    /// # Panics
    /// Like every constructor here, if `name` holds anything but ASCII letters, digits, `-` and `_`.
    pub fn integer(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Parameter {
        Parameter::new(name, Domain::Integer(range), Some(&default), help)
    }

    /// A number. `cardlab tune` searches `range`.
    pub fn real(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Parameter {
        Parameter::new(name, Domain::Real(range), Some(&default), help)
    }

    /// `yes` or `no`.
    pub fn flag(name: &str, default: bool, help: &str) -> Parameter {
        Parameter::new(name, Domain::Flag, Some(&Value::Flag(default)), help)
    }

    /// One of `options`.
    pub fn choice(name: &str, default: &str, options: &[&str], help: &str) -> Parameter {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        Parameter::new(name, Domain::Choice(options), Some(&default), help)
    }

    /// Another strategy, such as the one that a rollout plays.
    pub fn strategy(name: &str, default: &str, help: &str) -> Parameter {
        Parameter::new(name, Domain::Strategy, Some(&default), help)
    }

    /// An optional file, such as weights.
    pub fn file(name: &str, help: &str) -> Parameter {
        Parameter::new(name, Domain::File, None, help)
    }

    /// Marks a number that buys strength with time, such as a count of samples. More is always
    /// better, so `cardlab tune` leaves it alone unless it is named.
    #[must_use]
    pub fn effort(mut self) -> Parameter {
        self.is_effort = true;
        self
    }

    fn new(
        name: &str,
        domain: Domain,
        default: Option<&dyn fmt::Display>,
        help: &str,
    ) -> Parameter {
        assert_plain_name(name);
        Parameter {
            name: name.to_owned(),
            help: help.to_owned(),
            domain,
            default: default.map(ToString::to_string),
            is_effort: false,
        }
    }

    /// The key in `name:key=value`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what it changes.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The values that it can take.
    #[doc(hidden)]
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The default as a user would write it. A file has none.
    pub fn default_text(&self) -> Option<&str> {
        self.default.as_deref()
    }

    /// Reads a number, flag or choice. Strategies and files need the catalog.
    #[doc(hidden)]
    pub fn read_plain(&self, typed: &str) -> Result<Value, String> {
        let value = match &self.domain {
            Domain::Integer(range) => crate::numbers::parse_signed(typed)
                .ok()
                .filter(|number| range.contains(number))
                .map(Value::Integer),
            Domain::Real(range) => typed
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .map(Value::Real),
            Domain::Flag => match typed {
                "yes" | "true" | "1" => Some(Value::Flag(true)),
                "no" | "false" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            Domain::Choice(options) if options.is_empty() => {
                is_word(typed).then(|| Value::Choice(typed.to_owned()))
            }
            Domain::Choice(options) if options.iter().any(|option| option == typed) => {
                Some(Value::Choice(typed.to_owned()))
            }
            Domain::Choice(options) => {
                let options = options.iter().map(String::as_str);
                return Err(text::unknown(&self.name, typed, options));
            }
            Domain::Strategy | Domain::File => None,
        };
        value.ok_or_else(|| {
            let typed = text::excerpt(typed);
            format!("{} must be {}, not {typed:?}", self.name, self.domain)
        })
    }
}

impl Domain {
    /// Whether it is a number that was given no range.
    pub fn is_unbounded(&self) -> bool {
        match self {
            Domain::Integer(range) => *range == (i64::MIN..=i64::MAX),
            Domain::Real(range) => *range == (f64::MIN..=f64::MAX),
            _ => false,
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Domain::Integer(_) if self.is_unbounded() => f.write_str("an integer"),
            Domain::Real(_) if self.is_unbounded() => f.write_str("a number"),
            Domain::Integer(range) => {
                write!(f, "an integer from {} to {}", range.start(), range.end())
            }
            Domain::Real(range) => write!(f, "a number from {} to {}", range.start(), range.end()),
            Domain::Flag => f.write_str("yes or no"),
            Domain::Choice(options) if options.is_empty() => {
                f.write_str("a word of letters, digits and . + - _")
            }
            Domain::Choice(options) => write!(f, "one of {}", options.join(", ")),
            Domain::Strategy => f.write_str("a strategy"),
            Domain::File => f.write_str("a file"),
        }
    }
}

/// Whether it can stand in a strategy's text as it is.
pub fn is_word(text: &str) -> bool {
    !text.is_empty() && (text.chars()).all(|c| c.is_alphanumeric() || ".+-_".contains(c))
}

/// Names end up in command lines and CSV headers, where anything else would need quoting.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_plain)
}

pub fn assert_plain_name(name: &str) {
    assert!(
        is_plain_name(name),
        "{name:?} is not a usable name: start with a letter or digit, and add only - and _"
    );
}
