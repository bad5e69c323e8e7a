//! Ponte and Ponte++: four seats, up to thirteen tricks, no trumps, and the ace low.
//!
//! The highest card of the suit led takes a trick. In Ponte seat 0 leads every trick; in Ponte++
//! each trick's winner leads the next. [`score`] counts the tricks in a list of cards, [`odds`]
//! gives their exact distribution for a shuffled deck, and a [`Referee`] plays a deal between four
//! implementations of [`Strategy`].

pub mod encoding;
pub(crate) mod experiment;
mod game;
mod odds;
mod position;
pub(crate) mod protocol;
mod record;
mod referee;
pub(crate) mod render;
mod rules;
mod sampler;
mod strategy;
mod trick;
mod view;

pub use experiment::Compare;
pub use game::{End, Failure, Game};
pub(crate) use odds::expected_tricks;
pub use odds::odds;
pub use position::{IllegalCard, Position};
pub use referee::Referee;
pub use rules::{ParseVariantError, Rules, SEATS, SettingError, Sight, TRICKS, Variant};
pub use sampler::Sampler;
pub use strategy::{Player, Strategy};
pub use trick::{Trick, beating, score, tricks};
pub use view::View;

pub use crate::catalog::{Context, Parameter, StrategyError};

/// A Ponte strategy as the registry knows it.
pub type Entry = crate::catalog::Entry<Player>;

/// What a Ponte strategy's constructor is given.
pub type Settings<'a> = crate::catalog::Settings<'a, Player>;
