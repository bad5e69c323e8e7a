//! Any policy as one type, and the policies in a catalog.

use std::fmt;
use std::str::FromStr;

use super::custom::{ArenaError, ArenaPolicy, Custom};
use super::garwick::Shares;
use super::method::{MAX_SHARE, Method};
use crate::catalog::{self, Attachments, Catalog, FromStrategy, Parameter, Spec, StrategyError};
use crate::{Named, text};

/// An arena policy's name, parameters and constructor, for a `Registry`.
pub type Entry = catalog::Entry<BoxedPolicy>;

/// What an [`Entry`]'s constructor is given.
pub type Settings<'a> = catalog::Settings<'a, BoxedPolicy>;

/// A built-in policy or any [`ArenaPolicy`], ready for a referee. Its text is its name in rows.
#[derive(Clone)]
pub struct BoxedPolicy(pub(super) Kind);

#[derive(Clone)]
pub(super) enum Kind {
    BuiltIn(Method),
    Custom(Custom),
}

impl BoxedPolicy {
    /// Garwick's method with Knuth's shares, which is the default.
    pub const GARWICK: BoxedPolicy = BoxedPolicy::built_in(Method::KNUTH);
    /// No shared vector: each pile has room of its own, and nothing is counted.
    pub const NONE: BoxedPolicy = BoxedPolicy::built_in(Method::None);

    const fn built_in(method: Method) -> BoxedPolicy {
        BoxedPolicy(Kind::BuiltIn(method))
    }

    /// Boxes `policy`.
    pub fn new<P: ArenaPolicy + Clone + 'static>(policy: P) -> BoxedPolicy {
        BoxedPolicy(Kind::Custom(Custom::new(policy)))
    }

    /// Whether it is one of the policies that ship with cardlab.
    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        matches!(self.0, Kind::BuiltIn(_))
    }

    /// Whether the piles share a vector, as they do under every policy but `none`.
    #[doc(hidden)]
    pub fn has_arena(&self) -> bool {
        !matches!(self.0, Kind::BuiltIn(Method::None))
    }
}

impl FromStr for BoxedPolicy {
    type Err = ArenaError;

    /// Reads a built-in policy's name in rows, such as `shift` or `garwick-equal2-growth4-size4`.
    fn from_str(name: &str) -> Result<BoxedPolicy, ArenaError> {
        name.parse().map(BoxedPolicy::built_in)
    }
}

/// Policies are equal if their names are.
impl PartialEq for BoxedPolicy {
    fn eq(&self, other: &BoxedPolicy) -> bool {
        self.to_string() == other.to_string()
    }
}

impl fmt::Display for BoxedPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::BuiltIn(method) => method.fmt(f),
            Kind::Custom(custom) => f.pad(&custom.name),
        }
    }
}

impl fmt::Debug for BoxedPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl catalog::Player for BoxedPolicy {
    type Setup = ();
}

impl<P: ArenaPolicy + Clone + 'static> FromStrategy<P> for BoxedPolicy {
    fn from_strategy(policy: P) -> BoxedPolicy {
        BoxedPolicy::new(policy)
    }
}

impl FromStrategy<BoxedPolicy> for BoxedPolicy {
    fn from_strategy(policy: BoxedPolicy) -> BoxedPolicy {
        policy
    }
}

/// The policies that ship with cardlab.
pub fn built_in_entries() -> [Entry; 5] {
    let share = |name, default: u8, how: &str| {
        let help = format!("Parts of the free cells that are shared {how}");
        Parameter::integer(name, default.into(), 0..=MAX_SHARE.into(), &help)
    };
    let garwick = Entry::new("garwick", "Repacks every pile, as in Knuth", |settings| {
        let shares = Shares {
            equal: settings.integer("equal")?,
            growth: settings.integer("growth")?,
            size: settings.integer("size")?,
        };
        Method::garwick(shares)
            .map(BoxedPolicy::built_in)
            .ok_or_else(|| StrategyError::new("one share must be above 0"))
    });
    let plain = |method: Method, summary| {
        Entry::new(&method.to_string(), summary, move |_| {
            Ok(BoxedPolicy::built_in(method))
        })
    };
    [
        garwick
            .parameter(share("equal", Shares::KNUTH.equal, "equally"))
            .parameter(share("growth", Shares::KNUTH.growth, "by recent growth"))
            .parameter(share("size", Shares::KNUTH.size, "by size")),
        plain(Method::Shift, "Moves the neighbours by one cell"),
        plain(Method::Paired, "Piles grow toward each other in pairs"),
        plain(
            Method::Tuned,
            "Pairs in a tuned order; moves the fewest cards",
        ),
        plain(Method::None, "No shared vector, and no counters"),
    ]
}

impl Catalog<BoxedPolicy> {
    /// A spec for each policy in a list such as `shift,garwick:equal=1|2,size=3,mine`. Garwick's
    /// shares may also be written as in rows: `garwick-equal2-growth4-size4`.
    #[doc(hidden)]
    pub fn expand_policies(
        &self,
        list: &str,
        attachments: &mut Attachments,
    ) -> Result<Vec<Spec>, StrategyError> {
        let mut specs = Vec::new();
        for typed in split_list(list) {
            specs.extend(self.expand(&self.in_catalog_form(typed.trim())?, (), attachments)?);
        }
        Ok(specs)
    }

    /// Builds the policy that `spec` describes. Its text is its name in rows, which
    /// [`Catalog::policy`] reads back.
    #[doc(hidden)]
    pub fn build_policy(&self, spec: &Spec) -> Result<BoxedPolicy, StrategyError> {
        let built = catalog::guard::catch(|| self.build(spec, ()));
        let mut policy =
            built.map_err(|panic| StrategyError::new(format!("{spec}: {panic}")))??;
        if let Kind::Custom(custom) = &mut policy.0 {
            custom.name = spec.to_string().into();
        }
        Ok(policy)
    }

    /// Builds the one policy that `text` names.
    #[doc(hidden)]
    pub fn policy(
        &self,
        text: &str,
        attachments: &mut Attachments,
    ) -> Result<BoxedPolicy, StrategyError> {
        match &self.expand_policies(text, attachments)?[..] {
            [spec] => self.build_policy(spec),
            specs => Err(StrategyError::new(format!(
                "{:?} names {} arenas, but one is needed here",
                text::excerpt(text),
                specs.len()
            ))),
        }
    }

    fn in_catalog_form(&self, typed: &str) -> Result<String, StrategyError> {
        let name = typed.split(':').next().unwrap_or(typed).trim();
        if self.entry(name).is_ok() || typed.to_lowercase().ends_with(".toml") {
            return Ok(typed.to_owned());
        }
        match typed.parse() {
            Ok(Method::Garwick(shares)) => Ok(format!(
                "garwick:equal={},growth={},size={}",
                shares.equal, shares.growth, shares.size
            )),
            Err(error) if name.starts_with("garwick-") => {
                Err(StrategyError::new(error.to_string()))
            }
            _ => {
                let names = self.entries().iter().map(Entry::name);
                Err(Named::Arena.unknown(name, names))
            }
        }
    }
}

/// Splits at the commas that start another policy: those outside brackets and not before `key=`.
fn split_list(list: &str) -> Vec<&str> {
    let (mut policies, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in list.char_indices() {
        let rest = &list[at + c.len_utf8()..];
        let is_before_a_key = || rest.chars().find(|c| ",:=".contains(*c)) == Some('=');
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if depth == 0 && !is_before_a_key() => {
                policies.push(&list[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    policies.push(&list[start..]);
    policies
}
