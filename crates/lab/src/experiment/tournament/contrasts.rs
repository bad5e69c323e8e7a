//! The entrants that differ in one thing only, which are the pairs worth showing in a sweep.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::settings::TournamentSettings;

/// A larger group has too many pairs: each member is compared with the first.
const MAX_FOR_ALL_PAIRS: usize = 6;

/// Groups of entrants that differ only in their strategy, or only in one option. An option with
/// many values makes no group, since a curve shows it better.
pub(super) fn groups(settings: &TournamentSettings) -> Vec<Vec<usize>> {
    let entrants = &settings.entrants;
    let mut groups = match settings.multiplayer && settings.against.is_empty() {
        true => settings.tables().into_iter().map(Vec::from_iter).collect(),
        false => grouped(entrants.iter().map(|entrant| &entrant.options)),
    };
    let varying = settings.options.iter().filter(|setting| setting.varies());
    for setting in varying.filter(|setting| setting.values.len() <= MAX_FOR_ALL_PAIRS) {
        groups.extend(grouped(entrants.iter().map(|entrant| {
            let mut others = entrant.options.clone();
            others.0.remove(&setting.name);
            let strategy = entrant.entry.is_none().then_some(&entrant.strategy);
            (entrant.entry, strategy, others)
        })));
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// The indexes of equal keys, in the order first seen.
fn grouped(keys: impl Iterator<Item: Eq + Hash>) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, key) in keys.enumerate() {
        let place = *places.entry(key).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(index);
    }
    groups
}

/// The pairs to tally: those of `pairs.csv`, and then any more that the groups need.
pub(super) fn tallied_pairs(settings: &TournamentSettings) -> Vec<(usize, usize)> {
    let mut pairs = settings.pairs();
    if settings.legacy.tallies_listed_pairs_only || settings.baseline.is_some() {
        return pairs;
    }
    let mut seen: HashSet<_> = pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    for group in groups(settings) {
        let firsts = if group.len() <= MAX_FOR_ALL_PAIRS {
            group.len()
        } else {
            1
        };
        for (place, &a) in group.iter().enumerate().take(firsts) {
            let later = group[place + 1..].iter().map(|&b| (a, b));
            pairs.extend(later.filter(|&pair| seen.insert(pair)));
        }
    }
    pairs
}
