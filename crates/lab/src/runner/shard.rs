//! One of several equal parts of an experiment.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use cardlab_core::{numbers, text};
use serde::{Deserialize, Serialize};

/// One of several equal parts of an experiment's deals. Parse it from `I/N`, with I from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) index: u32,
    pub(super) count: u32,
}

impl Shard {
    /// The positions that `shard` takes of this many deals. No shard means all of them.
    pub(crate) fn positions(shard: Option<Shard>, deals: u64) -> Range<u64> {
        let Shard { index, count } = shard.unwrap_or(Shard { index: 0, count: 1 });
        let border =
            |index: u32| (u128::from(index) * u128::from(deals) / u128::from(count)) as u64;
        border(index)..border(index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(typed: &str) -> Result<Shard, String> {
        let Some((index, count)) = typed.split_once('/') else {
            let typed = text::excerpt(typed);
            return Err(format!("{typed:?} is not a shard; write I/N, such as 0/4"));
        };
        let number = |part| numbers::parse::<u32>(part).map_err(|error| error.to_string());
        match (number(index)?, number(count)?) {
            (_, 0) => Err("there must be at least one shard".to_owned()),
            (index, count) if index >= count => Err(format!(
                "shards count from 0, so the last of {count} is {}/{count}",
                count - 1
            )),
            (index, count) => Ok(Shard { index, count }),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_split_at_the_floor_without_overflow() {
        let positions = |typed: &str, deals| Shard::positions(typed.parse().ok(), deals);
        let thirds = ["0/3", "1/3", "2/3"].map(|shard| positions(shard, 10));
        assert_eq!(thirds, [0..3, 3..6, 6..10]);
        assert_eq!(positions("1/2", u64::MAX), u64::MAX / 2..u64::MAX);
    }

    #[test]
    fn a_shard_outside_its_count_is_refused() {
        for typed in ["4/4", "0/0", "1", "-1/4", "1/2/3", "/"] {
            assert!(typed.parse::<Shard>().is_err(), "{typed}");
        }
    }
}
