//! The built-in policies, and their names.

use std::fmt;
use std::str::FromStr;

use super::custom::ArenaError;
use super::garwick::Shares;
use crate::text;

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

impl Method {
    pub(super) const KNUTH: Method = Method::Garwick(Shares::KNUTH);

    const NAMED: [(&str, Method); 5] = [
        ("garwick", Method::KNUTH),
        ("shift", Method::Shift),
        ("paired", Method::Paired),
        ("tuned", Method::Tuned),
        ("none", Method::None),
    ];

    /// Garwick's method, unless a share is too large or all are 0.
    pub(super) fn garwick(shares: Shares) -> Option<Method> {
        let largest = shares.equal.max(shares.growth).max(shares.size);
        ((1..=MAX_SHARE).contains(&largest)).then_some(Method::Garwick(shares))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Method::NAMED.iter().find(|named| named.1 == *self), self) {
            (Some((name, _)), _) => f.pad(name),
            (None, Method::Garwick(shares)) => f.pad(&format!(
                "garwick-equal{}-growth{}-size{}",
                shares.equal, shares.growth, shares.size
            )),
            (None, _) => unreachable!("only Garwick's method has parameters"),
        }
    }
}

impl FromStr for Method {
    type Err = ArenaError;

    fn from_str(typed: &str) -> Result<Method, ArenaError> {
        if let Some(&(_, policy)) = Method::NAMED.iter().find(|named| named.0 == typed) {
            return Ok(policy);
        }
        let Some(fields) = typed.strip_prefix("garwick-") else {
            let names = Method::NAMED.map(|named| named.0);
            return Err(ArenaError(text::unknown("arena", typed, names)));
        };
        parse_shares(fields)
            .and_then(Method::garwick)
            .ok_or_else(|| {
                ArenaError(format!(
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
