//! A number that a strategy counts for itself in each game.

use crate::text::excerpt;

/// A metric that a strategy declares with [`Entry::with_metric`](super::Entry::with_metric).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metric {
    #[doc(hidden)]
    pub name: String,
    pub(super) description: String,
}

impl Metric {
    /// The name of its column.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on what it counts.
    pub fn description(&self) -> &str {
        &self.description
    }
}

/// The name becomes a column, which R and pandas must be able to use as a variable.
pub fn check_metric_name(name: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    if name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(format!(
        "{:?} cannot name a metric: start with a lower-case letter, and add only those, digits and _",
        excerpt(name)
    ))
}
