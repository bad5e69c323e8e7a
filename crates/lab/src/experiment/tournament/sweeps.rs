//! The figures of a sweep: a curve along each numeric parameter or option.

use std::collections::{BTreeMap, HashSet};

use super::findings::add_differences;
use super::scoreboard::Scoreboard;
use crate::findings::{Findings, Plot, Scale, Unit};
use crate::game::{Metric, Role};

/// Beyond this the length of an axis could overflow.
const LARGEST_VALUE: f64 = 1e100;
/// With more pairs than this, the differences in a cost are left to `pairs.csv`.
const MAX_COST_PAIRS: usize = 33;

/// The `scores` of the `players` by each swept number. Values that are words have no axis.
pub(super) fn add_scores(
    board: &Scoreboard<'_>,
    players: &[usize],
    names: &[String],
    scores: &[(usize, &Metric)],
    out: &mut Findings,
) {
    // For each key: an entrant, the name of its curve, and its value.
    let mut sweeps = BTreeMap::<&str, Vec<(usize, String, f64)>>::new();
    for &at in players {
        let entrant = &board.settings.entrants[at];
        let varying = (board.settings.with_role(Role::Swept)).filter(|option| option.varies());
        let options = varying.filter_map(|option| entrant.options.0.get_key_value(&option.name));
        for (key, typed) in BTreeMap::from_iter(entrant.swept.iter().chain(options)) {
            if let Some(x) = typed.parse().ok().filter(|x: &f64| x.abs() < LARGEST_VALUE) {
                let curve = curve_name(&names[at], key, typed);
                sweeps.entry(key).or_default().push((at, curve, x));
            }
        }
    }
    for (key, entrants) in sweeps {
        let mut curves = HashSet::new();
        if entrants.iter().all(|(_, curve, _)| curves.insert(curve)) {
            // No curve would have two points.
            continue;
        }
        let is_whole = entrants.iter().all(|(.., x)| x.fract() == 0.0);
        let x = Scale::new(key, if is_whole { Unit::Count } else { Unit::Plain });
        out.heading(format!("Sweep of {key}"));
        for &(index, metric) in scores {
            let points = entrants.iter().cloned();
            let points = points.filter_map(|(at, name, x)| Some((name, x, board.mean(at, index)?)));
            let plot = Plot::curves(x.clone(), metric.scale(), points.collect());
            let title = format!("{} by {key}", metric.title);
            out.figure(&format!("sweep-{key}-{}", metric.name), &title, plot);
        }
    }
}

/// Each entrant's cost of the passive `option`, as curves if a numeric passive option varies.
pub(super) fn add_cost(
    board: &Scoreboard<'_>,
    option: &str,
    cost: (usize, &Metric),
    out: &mut Findings,
) {
    let (settings, (index, metric)) = (board.settings, cost);
    let (labels, players) = (settings.labels(), board.players());
    let means = (0..labels.len()).filter_map(|at| Some((at, board.mean(at, index)?)));
    let file = format!("{option}-{}", metric.name);
    let is_numeric = |values: &[String]| values.iter().all(|value| value.parse::<u32>().is_ok());
    let mut passive = settings.with_role(Role::Passive);
    if let Some(axis) = passive.find(|axis| axis.varies() && is_numeric(&axis.values)) {
        let points = means.filter_map(|(at, mean)| {
            let (_, player) = &players[players.partition_point(|&(first, _)| first <= at) - 1];
            let options = &settings.entrants[at].options;
            let curve = format!("{player} {}", options.text(option).unwrap_or_default());
            Some((curve, options.parse(&axis.name).ok()?, mean))
        });
        let x = Scale::new(&axis.name, Unit::Count);
        let plot = Plot::curves(x, metric.scale(), points.collect());
        out.figure(&file, &format!("{}, by {}", metric.title, axis.name), plot);
    } else {
        let rows = means.map(|(at, mean)| (labels[at].clone(), mean)).collect();
        let plot = Plot::intervals(metric.scale(), Some(0.0), rows);
        out.figure(&file, &metric.title, plot);
    }
    let pairs = board.contrasts(index, false);
    if pairs.len() <= MAX_COST_PAIRS {
        add_differences(metric, pairs, &labels, out);
    }
}

/// The label with a star for the value of `key`, and so the same all along one curve.
fn curve_name(label: &str, key: &str, value: &str) -> String {
    if let Some(starred) = star_in_strategy(label, key, value) {
        return starred;
    }
    let (setting, starred) = (format!("{key}={value}"), format!("{key}=*"));
    let words = label.split(' ');
    let words = words.map(|word| if word == setting { &starred } else { word });
    words.collect::<Vec<_>>().join(" ")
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
            let is_whole = before.ends_with([':', ','])
                && (after.is_empty() || after.starts_with([',', ')', ' ']));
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
        let name = |label: &str, key| curve_name(label, key, "1");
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
