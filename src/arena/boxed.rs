//! Any policy as one type, and the policies in a catalog.

use std::fmt;

use super::custom::{ArenaPolicy, Custom};
use super::garwick::Shares;
use super::policy::{MAX_SHARE, Method, Policy};
use crate::catalog::{self, Attachments, Catalog, IntoPlayer, Parameter, Spec, StrategyError};
use crate::text;

/// An arena policy's name, parameters and constructor, for a [`Registry`](crate::Registry).
pub type Entry = catalog::Entry<BoxedPolicy>;

/// What an [`Entry`]'s constructor is given.
pub type Settings<'a> = catalog::Settings<'a, BoxedPolicy>;

/// A built-in [`Policy`] or any [`ArenaPolicy`], ready for a referee. Its text is its name in rows.
#[derive(Clone)]
pub struct BoxedPolicy(pub(super) Kind);

#[derive(Clone)]
pub(super) enum Kind {
    BuiltIn(Policy),
    Custom(Custom),
}

impl BoxedPolicy {
    /// Boxes `policy`.
    pub fn new<P: ArenaPolicy + Clone + 'static>(policy: P) -> BoxedPolicy {
        BoxedPolicy(Kind::Custom(Custom::new(policy)))
    }

    /// The built-in policy that this is, if it is one.
    pub(crate) fn built_in(&self) -> Option<Policy> {
        match self.0 {
            Kind::BuiltIn(policy) => Some(policy),
            Kind::Custom(_) => None,
        }
    }
}

impl From<Policy> for BoxedPolicy {
    fn from(policy: Policy) -> BoxedPolicy {
        BoxedPolicy(Kind::BuiltIn(policy))
    }
}

impl fmt::Display for BoxedPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::BuiltIn(policy) => policy.fmt(f),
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

impl<P: ArenaPolicy + Clone + 'static> IntoPlayer<BoxedPolicy> for P {
    fn into_player(self) -> BoxedPolicy {
        BoxedPolicy::new(self)
    }
}

impl IntoPlayer<BoxedPolicy> for Policy {
    fn into_player(self) -> BoxedPolicy {
        self.into()
    }
}

/// The policies that ship with cardlab.
pub(crate) fn built_in_entries() -> [Entry; 5] {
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
        Policy::garwick(shares).ok_or_else(|| StrategyError::new("one share must be above 0"))
    });
    let plain =
        |policy: Policy, summary| Entry::new(&policy.to_string(), summary, move |_| Ok(policy));
    [
        garwick
            .parameter(share("equal", Shares::KNUTH.equal, "equally"))
            .parameter(share("growth", Shares::KNUTH.growth, "by recent growth"))
            .parameter(share("size", Shares::KNUTH.size, "by size")),
        plain(Policy::SHIFT, "Moves the neighbours by one cell"),
        plain(Policy::PAIRED, "Piles grow toward each other in pairs"),
        plain(
            Policy::TUNED,
            "Pairs in a tuned order; moves the fewest cards",
        ),
        plain(Policy::NONE, "No shared vector, and no counters"),
    ]
}

impl Catalog<BoxedPolicy> {
    /// A spec for each policy in a list such as `shift,garwick:equal=1|2,size=3,mine`. Garwick's
    /// shares may also be written as in rows: `garwick-equal2-growth4-size4`.
    pub(crate) fn expand_policies(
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
    pub(crate) fn build_policy(&self, spec: &Spec) -> Result<BoxedPolicy, StrategyError> {
        let built = catalog::guard::catch(|| self.build(spec, ()));
        let mut policy =
            built.map_err(|panic| StrategyError::new(format!("{spec}: {panic}")))??;
        if let Kind::Custom(custom) = &mut policy.0 {
            custom.name = spec.to_string().into();
        }
        Ok(policy)
    }

    /// Builds the one policy that `text` names.
    pub(crate) fn policy(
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
        match typed.parse::<Policy>().map(Policy::method) {
            Ok(Method::Garwick(shares)) => Ok(format!(
                "garwick:equal={},growth={},size={}",
                shares.equal, shares.growth, shares.size
            )),
            Err(error) if name.starts_with("garwick-") => {
                Err(StrategyError::new(error.to_string()))
            }
            _ => {
                let names = self.entries().iter().map(Entry::name);
                Err(StrategyError::new(text::unknown("arena", name, names)))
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
