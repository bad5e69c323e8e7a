//! Ranges of seeds, as people write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{numbers, text};

/// One or more consecutive seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct SeedRange {
    first: u64,
    count: u64,
}

impl SeedRange {
    /// `None` if `count` is 0 or the last seed would overflow.
    pub(crate) fn new(first: u64, count: u64) -> Option<SeedRange> {
        first.checked_add(count.checked_sub(1)?)?;
        Some(SeedRange { first, count })
    }

    pub(crate) fn single(seed: u64) -> SeedRange {
        SeedRange {
            first: seed,
            count: 1,
        }
    }

    pub(crate) fn first(self) -> u64 {
        self.first
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    pub(crate) fn iter(self) -> std::ops::RangeInclusive<u64> {
        self.first..=self.first + (self.count - 1)
    }
}

impl FromStr for SeedRange {
    type Err = String;

    fn from_str(typed: &str) -> Result<SeedRange, String> {
        let number = |part| numbers::parse::<u64>(part).map_err(|error| error.to_string());
        let Some((first, end)) = typed.split_once("..") else {
            let n = number(typed).map_err(|_| {
                let typed = text::excerpt(typed);
                format!("{typed:?} is not a range of seeds; write A..B, such as 0..1M")
            })?;
            return Err(format!(
                "one number could mean two things: write --seeds 0..{n} for the first {n} deals, or --seed {n} for that one deal"
            ));
        };
        let (end, includes_end) = end
            .strip_prefix('=')
            .map_or((end, false), |end| (end, true));
        if first.trim().is_empty() || end.trim().is_empty() {
            return Err("a range needs both ends, such as 0..1M".to_owned());
        }
        let (first, end) = (number(first)?, number(end)?);
        if end < first {
            return Err(format!("the range is reversed; write {end}..{first}"));
        }
        match (end - first).checked_add(includes_end.into()) {
            Some(0) => Err(format!(
                "the range is empty, since A..B leaves B out; write {first}..={end} for that one deal"
            )),
            Some(count) => Ok(SeedRange { first, count }),
            None => Err("the range has too many seeds to count; leave one out".to_owned()),
        }
    }
}

impl fmt::Display for SeedRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first.checked_add(self.count) {
            Some(end) => write!(f, "{}..{end}", self.first),
            None => write!(f, "{}..={}", self.first, u64::MAX),
        }
    }
}

impl TryFrom<String> for SeedRange {
    type Error = String;

    fn try_from(text: String) -> Result<SeedRange, String> {
        text.parse()
    }
}

impl From<SeedRange> for String {
    fn from(range: SeedRange) -> String {
        range.to_string()
    }
}
