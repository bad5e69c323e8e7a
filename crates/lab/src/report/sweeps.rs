//! A curve for each numeric parameter that a tournament swept.

use std::collections::{BTreeMap, BTreeSet};

use super::page::Page;
use super::parts;
use super::plot::{Estimate, Scale, Unit};

/// Beyond this the length of an axis could overflow.
const LARGEST_VALUE: f64 = 1e100;

pub(crate) struct Swept<'a> {
    pub(crate) label: &'a str,
    pub(crate) strategy: &'a str,
    /// Its value of each swept parameter.
    pub(crate) values: BTreeMap<String, String>,
    /// One for each measure that it has.
    pub(crate) scores: Vec<Option<Estimate>>,
}

/// Each measure is the end of its files' names and its scale. A parameter whose values are words
/// has no axis, and shows in the ranking only.
pub(crate) fn add(page: &mut Page, entrants: &[Swept], measures: &[(&str, Scale)]) {
    let keys: BTreeSet<&String> = entrants.iter().flat_map(|one| one.values.keys()).collect();
    for key in keys {
        let points: Vec<(String, f64, &Swept)> = (entrants.iter())
            .filter_map(|entrant| {
                let typed = entrant.values.get(key)?;
                let value = typed
                    .parse()
                    .ok()
                    .filter(|x: &f64| x.abs() < LARGEST_VALUE)?;
                Some((entrant.series_name(key, typed), value, entrant))
            })
            .collect();
        if points.is_empty() {
            continue;
        }
        let is_whole = points.iter().all(|(_, value, _)| value.fract() == 0.0);
        let x = Scale::new(key, if is_whole { Unit::Count } else { Unit::Plain });
        page.heading(&format!("Sweep of {key}"));
        for (index, (file, y)) in measures.iter().enumerate() {
            let (file, title) = (
                format!("sweep-{key}-{file}"),
                format!("{} by {key}", y.title),
            );
            let points = (points.iter()).filter_map(|(name, value, entrant)| {
                Some((name.clone(), *value, entrant.scores[index]?))
            });
            parts::curves(page, (&file, &title), (x.clone(), y.clone()), points);
        }
    }
}

impl Swept<'_> {
    /// The label with a star for the value of `key`, and so the same all along one curve.
    fn series_name(&self, key: &str, value: &str) -> String {
        if let Some(rest) = self.label.strip_prefix(self.strategy)
            && let Some(starred) = star_in_strategy(self.strategy, key, value)
        {
            return starred + rest;
        }
        let (setting, starred) = (format!("{key}={value}"), format!("{key}=*"));
        let words = self.label.split(' ');
        let words = words.map(|word| if word == setting { &starred } else { word });
        words.collect::<Vec<_>>().join(" ")
    }
}

/// A key such as `base.depth` is written `depth`, one bracket deep for each dot.
fn star_in_strategy(strategy: &str, key: &str, value: &str) -> Option<String> {
    let name = key.rsplit('.').next()?;
    strategy
        .match_indices(&format!("{name}={value}"))
        .find_map(|(at, found)| {
            let (before, after) = (&strategy[..at], &strategy[at + found.len()..]);
            let depth = before
                .matches('(')
                .count()
                .checked_sub(before.matches(')').count())?;
            let is_whole =
                before.ends_with([':', ',']) && (after.is_empty() || after.starts_with([',', ')']));
            (is_whole && depth == key.matches('.').count())
                .then(|| format!("{before}{name}=*{after}"))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_swept_value_becomes_a_star() {
        let strategy = "roll:maxdepth=1,base=(tree:depth=1),depth=1";
        let name = |label: &str, key| {
            let (values, scores) = (BTreeMap::new(), Vec::new());
            Swept {
                label,
                strategy,
                values,
                scores,
            }
            .series_name(key, "1")
        };
        assert_eq!(
            name(strategy, "depth"),
            "roll:maxdepth=1,base=(tree:depth=1),depth=*"
        );
        assert_eq!(
            name(&format!("{strategy} draw3"), "base.depth"),
            "roll:maxdepth=1,base=(tree:depth=*),depth=1 draw3"
        );
        assert_eq!(
            name("mine base.depth=1 depth=1", "depth"),
            "mine base.depth=1 depth=*"
        );
    }
}
