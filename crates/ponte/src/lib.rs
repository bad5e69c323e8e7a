//! Ponte and Ponte++: the rules, what a strategy sees, the referee and the experiments.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

pub mod encoding;
#[allow(missing_docs)]
pub mod experiment;
mod odds;
mod position;
mod protocol;
mod record;
pub mod render;
mod rules;
mod sampler;
mod sequential;
mod strategy;
mod trick;
mod view;

pub use cardlab_core::catalog::{Context, Parameter, StrategyError};
pub use experiment::{Compare, register};
pub(crate) use odds::expected_tricks;
pub use odds::odds;
pub use position::{IllegalCard, Position};
pub use rules::{
    ParseVariantError, Rules, SEATS, SettingError, Sight, TRICKS, Variant, parse_tricks,
};
pub use sampler::Sampler;
pub use sequential::Ponte;
pub use strategy::{Player, Strategy};
pub use trick::{Trick, beating, score, tricks};
pub use view::View;

/// A Ponte strategy as the registry knows it.
pub type Entry = cardlab_core::catalog::Entry<Player>;

/// What a Ponte strategy's constructor is given.
pub type Settings<'a> = cardlab_core::catalog::Settings<'a, Player>;

/// The strategies that Ponte has as a sequential game, compiled here and not beside a user's own.
pub fn shared_strategies() -> Vec<Entry> {
    cardlab_lab::sequential::shared_strategies(&Ponte)
}
