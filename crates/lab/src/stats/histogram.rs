//! How often each whole number occurred.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Values below this index a vector. Larger ones go in a map, so one outlier costs one entry.
const DENSE_VALUES: u64 = 1024;

/// Counts per value. Stored as a list of `[value, count]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<(u64, u64)>", from = "Vec<(u64, u64)>")]
pub struct Histogram {
    dense: Vec<u64>,
    sparse: BTreeMap<u64, u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u64) {
        let index = usize::try_from(value).unwrap_or(usize::MAX);
        match self.dense.get_mut(index) {
            Some(count) => *count += 1,
            None => self.add_many(value, 1),
        }
    }

    fn add_many(&mut self, value: u64, times: u64) {
        if times == 0 {
            return;
        }
        let count = if value < DENSE_VALUES {
            let index = value as usize;
            if self.dense.len() <= index {
                self.dense.resize(index + 1, 0);
            }
            &mut self.dense[index]
        } else {
            self.sparse.entry(value).or_default()
        };
        *count = count.saturating_add(times);
    }

    pub fn merge(&mut self, other: &Histogram) {
        for (value, times) in other.iter() {
            self.add_many(value, times);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// How often `value` occurred.
    pub fn count_of(&self, value: u64) -> u64 {
        let count = if value < DENSE_VALUES {
            self.dense.get(value as usize)
        } else {
            self.sparse.get(&value)
        };
        count.copied().unwrap_or(0)
    }

    /// Each value that occurred and how often, from the smallest value up.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let dense = (0..).zip(self.dense.iter().copied());
        let sparse = self.sparse.iter().map(|(&value, &count)| (value, count));
        dense.filter(|&(_, count)| count > 0).chain(sparse)
    }
}

impl From<Histogram> for Vec<(u64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.iter().collect()
    }
}

impl From<Vec<(u64, u64)>> for Histogram {
    fn from(counts: Vec<(u64, u64)>) -> Histogram {
        let mut histogram = Histogram::default();
        for (value, times) in counts {
            histogram.add_many(value, times);
        }
        histogram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_huge_values_merge_and_survive_storage() {
        let (mut first, mut second) = (Histogram::default(), Histogram::default());
        for [a, b] in [[3, 0], [3, 3], [1023, 1024], [u64::MAX; 2]] {
            first.add(a);
            second.add(b);
        }
        first.merge(&second);
        let counts: Vec<_> = first.iter().collect();
        assert_eq!(
            counts,
            [(0, 1), (3, 3), (1023, 1), (1024, 1), (u64::MAX, 2)]
        );
        assert_eq!([3, 4, 1024].map(|value| first.count_of(value)), [3, 0, 1]);
        let stored = serde_json::to_string(&first).unwrap();
        assert_eq!(serde_json::from_str::<Histogram>(&stored).unwrap(), first);
    }
}
