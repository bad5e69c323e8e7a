//! Ponte and Ponte++: four seats, up to thirteen tricks, no trumps, and the ace low.
//!
//! The highest card of the suit led takes a trick. In Ponte seat 0 leads every trick; in Ponte++
//! each trick's winner leads the next. [`score`] counts the tricks in a list of cards, [`odds`]
//! gives their exact distribution for a shuffled deck, and a
//! [`Referee`](crate::sequential::Referee) of [`Ponte`] plays a deal between four implementations of
//! [`Strategy`].

pub use cardlab_ponte::{
    Compare, Context, Entry, IllegalCard, Parameter, ParseVariantError, Player, Ponte, Position,
    Rules, SEATS, Sampler, SettingError, Settings, Sight, Strategy, StrategyError, Trick, Variant,
    View, beating, encoding, odds, score, tricks,
};
