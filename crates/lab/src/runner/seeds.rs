//! Ranges of seeds and of other programs' deal numbers, as people write them.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use cardlab_core::cards::{DealNumber, Dealer};
use cardlab_core::{numbers, text};
use serde::{Deserialize, Serialize};

/// One or more consecutive seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeedRange {
    first: u64,
    count: u64,
}

impl SeedRange {
    /// `None` if `count` is 0 or the last seed would overflow.
    pub fn new(first: u64, count: u64) -> Option<SeedRange> {
        first.checked_add(count.checked_sub(1)?)?;
        Some(SeedRange { first, count })
    }

    pub(crate) fn single(seed: u64) -> SeedRange {
        SeedRange {
            first: seed,
            count: 1,
        }
    }

    pub fn first(self) -> u64 {
        self.first
    }

    pub(crate) fn count(self) -> u64 {
        self.count
    }

    pub fn iter(self) -> std::ops::RangeInclusive<u64> {
        self.first..=self.first + (self.count - 1)
    }
}

impl FromStr for SeedRange {
    type Err = String;

    fn from_str(typed: &str) -> Result<SeedRange, String> {
        let (first, count) = first_and_count::<u64>(None, typed)?;
        Ok(SeedRange { first, count })
    }
}

/// Reads `A..B` or `A..=B`. `dealer` is the program that was named before it.
fn first_and_count<T>(dealer: Option<Dealer>, typed: &str) -> Result<(T, u64), String>
where
    T: TryFrom<u128> + Into<u128> + Copy + fmt::Display,
{
    let prefix = dealer.map_or("", Dealer::prefix);
    let number = |part| numbers::parse::<T>(part).map_err(|error| error.to_string());
    let Some((first, end)) = typed.split_once("..") else {
        let n = number(typed).map_err(|_| {
            let typed = text::excerpt(typed);
            format!("{typed:?} is not a range of seeds; write A..B, such as {prefix}0..1M")
        })?;
        let range = match prefix {
            "" => format!("0..{n}"),
            _ => format!("{prefix}1..={n}"),
        };
        return Err(format!(
            "one number could mean two things: write [`seeds={range}`] for the first {n} deals, or [`seed={prefix}{n}`] for that one deal"
        ));
    };
    let (end, includes_end) = end
        .strip_prefix('=')
        .map_or((end, false), |end| (end, true));
    if first.trim().is_empty() || end.trim().is_empty() {
        return Err("a range needs both ends, such as 0..1M".to_owned());
    }
    let end = match Dealer::split(end) {
        Ok((named, end)) if named == dealer => end,
        _ => end,
    };
    let (first, end) = (number(first)?, number(end)?);
    let Some(gap) = end.into().checked_sub(first.into()) else {
        return Err(format!(
            "the range is reversed; write {prefix}{end}..{first}"
        ));
    };
    match u64::try_from(gap.saturating_add(includes_end.into())) {
        Ok(0) => Err(format!(
            "the range is empty, since A..B leaves B out; write {prefix}{first}..={end} for that one deal"
        )),
        Ok(count) => Ok((first, count)),
        Err(_) => Err("the range has too many seeds to count; leave some out".to_owned()),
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

/// What `--seeds` takes: consecutive seeds, or consecutive deal numbers of another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct DealRange {
    /// `None` for seeds.
    pub(super) dealer: Option<Dealer>,
    pub(super) first: u128,
    pub(super) count: u64,
}

impl From<SeedRange> for DealRange {
    fn from(SeedRange { first, count }: SeedRange) -> DealRange {
        DealRange {
            dealer: None,
            first: first.into(),
            count,
        }
    }
}

impl DealRange {
    /// Reads one seed or one deal number.
    pub(super) fn parse_one(typed: &str) -> Result<DealRange, String> {
        if typed.contains("..") {
            return Err("[`seed`] takes one seed; a range needs [`seeds`]".to_owned());
        }
        if Dealer::is_named_in(typed) {
            return typed.parse().map(DealRange::single);
        }
        let seed = numbers::parse(typed).map_err(|error| error.to_string())?;
        Ok(SeedRange::single(seed).into())
    }

    pub(super) fn single(deal: DealNumber) -> DealRange {
        DealRange {
            dealer: Some(deal.dealer()),
            first: deal.number(),
            count: 1,
        }
    }

    pub(super) fn seeds(self) -> Option<SeedRange> {
        let (first, count) = (self.first as u64, self.count);
        self.dealer.is_none().then_some(SeedRange { first, count })
    }

    /// `None` for a range of seeds.
    #[inline]
    pub(super) fn number_at(self, position: u64) -> Option<DealNumber> {
        let number = DealNumber::new(self.dealer?, self.first + u128::from(position));
        Some(number.expect("both ends of a range are checked"))
    }

    /// The first deal as `--seed` takes it.
    pub(super) fn first_text(self) -> String {
        format!("{}{}", self.dealer.map_or("", Dealer::prefix), self.first)
    }

    /// Where this range has the first deal of `other`.
    pub(super) fn position_of(self, other: DealRange) -> Option<u64> {
        let at = u64::try_from(other.first.checked_sub(self.first)?).ok()?;
        (at < self.count && self.number_at(at) == other.number_at(0)).then_some(at)
    }

    /// `None` if it has no deal at these positions.
    pub(super) fn part(self, positions: Range<u64>) -> Option<DealRange> {
        let count = positions.end.min(self.count).checked_sub(positions.start)?;
        (count > 0).then(|| DealRange {
            dealer: self.dealer,
            first: self.first + u128::from(positions.start),
            count,
        })
    }
}

impl FromStr for DealRange {
    type Err = String;

    fn from_str(typed: &str) -> Result<DealRange, String> {
        let (Some(dealer), range) = Dealer::split(typed)? else {
            return typed.parse::<SeedRange>().map(DealRange::from);
        };
        let (first, count) = first_and_count(Some(dealer), range)?;
        DealNumber::new(dealer, first)?;
        DealNumber::new(dealer, first + u128::from(count - 1))?;
        Ok(DealRange {
            dealer: Some(dealer),
            first,
            count,
        })
    }
}

impl fmt::Display for DealRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.first + u128::from(self.count - 1);
        match self.seeds() {
            Some(seeds) => seeds.fmt(f),
            None => write!(f, "{}..={last}", self.first_text()),
        }
    }
}

impl TryFrom<String> for DealRange {
    type Error = String;

    fn try_from(text: String) -> Result<DealRange, String> {
        text.parse()
    }
}

impl From<DealRange> for String {
    fn from(range: DealRange) -> String {
        range.to_string()
    }
}
