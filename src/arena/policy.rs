//! The policies by name.

use std::fmt;
use std::str::FromStr;

use super::garwick::Shares;
use crate::text;

/// A built-in way for piles that share one vector to make room for each other. To write another,
/// see [`ArenaPolicy`](super::ArenaPolicy).
///
/// ```
/// use cardlab::arena::Policy;
///
/// assert_eq!("garwick".parse(), Ok(Policy::GARWICK));
/// assert!("garwick-equal2-growth4-size4".parse::<Policy>().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Policy(Method);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Method {
    Garwick(Shares),
    Shift,
    Paired,
    Tuned,
    None,
}

/// Keeps Garwick's arithmetic exact in 64 bits.
pub(super) const MAX_SHARE: u8 = 100;

impl Policy {
    /// Repacks every pile: a tenth of the free cells equally, nine tenths by recent growth.
    pub const GARWICK: Policy = Policy(Method::Garwick(Shares::KNUTH));
    /// Moves the neighbours by one cell.
    pub const SHIFT: Policy = Policy(Method::Shift);
    /// Piles grow toward each other in pairs, and fetch room from the cheapest gap.
    pub const PAIRED: Policy = Policy(Method::Paired);
    /// Pairs in an order tuned for the game, with room shared out by a forecast. The cheapest.
    pub const TUNED: Policy = Policy(Method::Tuned);
    /// No shared vector: each pile has room of its own, and nothing is counted.
    pub const NONE: Policy = Policy(Method::None);

    const NAMED: [(&str, Policy); 5] = [
        ("garwick", Policy::GARWICK),
        ("shift", Policy::SHIFT),
        ("paired", Policy::PAIRED),
        ("tuned", Policy::TUNED),
        ("none", Policy::NONE),
    ];

    /// Garwick's method, unless a share is too large or all are 0.
    pub(super) fn garwick(shares: Shares) -> Option<Policy> {
        let largest = shares.equal.max(shares.growth).max(shares.size);
        ((1..=MAX_SHARE).contains(&largest)).then_some(Policy(Method::Garwick(shares)))
    }

    pub(super) fn method(self) -> Method {
        self.0
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Policy::NAMED.iter().find(|named| named.1 == *self), self.0) {
            (Some((name, _)), _) => f.pad(name),
            (None, Method::Garwick(shares)) => f.pad(&format!(
                "garwick-equal{}-growth{}-size{}",
                shares.equal, shares.growth, shares.size
            )),
            (None, _) => unreachable!("only Garwick's method has parameters"),
        }
    }
}

/// The text names no policy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePolicyError(String);

impl FromStr for Policy {
    type Err = ParsePolicyError;

    fn from_str(typed: &str) -> Result<Policy, ParsePolicyError> {
        if let Some(&(_, policy)) = Policy::NAMED.iter().find(|named| named.0 == typed) {
            return Ok(policy);
        }
        let Some(fields) = typed.strip_prefix("garwick-") else {
            let names = Policy::NAMED.map(|named| named.0);
            return Err(ParsePolicyError(text::unknown("arena", typed, names)));
        };
        parse_shares(fields)
            .and_then(Policy::garwick)
            .ok_or_else(|| {
                ParsePolicyError(format!(
                    "cannot read the shares in {:?}; write them like garwick-equal1-growth9-size0, \
                 as whole numbers from 0 to {MAX_SHARE} that are not all 0",
                    text::excerpt(typed)
                ))
            })
    }
}

fn parse_shares(text: &str) -> Option<Shares> {
    let mut fields = text.split('-');
    let mut share = |name| fields.next()?.strip_prefix(name)?.parse::<u8>().ok();
    let (equal, growth, size) = (share("equal")?, share("growth")?, share("size")?);
    fields.next().is_none().then_some(Shares {
        equal,
        growth,
        size,
    })
}
