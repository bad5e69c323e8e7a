//! Ponte and Ponte++: four seats, thirteen tricks, no trumps, and the ace low.
//!
//! The highest card of the suit led takes a trick. In Ponte seat 0 leads every trick; in Ponte++
//! each trick's winner leads the next. [`score`] counts the tricks in a list of cards, [`odds`]
//! gives their exact distribution for a shuffled deck, and a [`Referee`] plays a deal between four
//! implementations of [`Strategy`].

mod odds;
mod position;
pub(crate) mod protocol;
mod record;
mod referee;
mod rules;
mod sampler;
mod strategy;
mod trick;
mod view;

pub(crate) use odds::expected_tricks;
pub use odds::odds;
pub use position::{IllegalCard, Position};
pub use referee::{End, Game, Referee};
pub use rules::{ParseVariantError, Rules, Variant};
pub use sampler::Sampler;
pub use strategy::{Player, Strategy};
pub use trick::{Trick, score, tricks};
pub use view::View;

pub use crate::catalog::{Context, Parameter, StrategyError};

use crate::cards::{Card, CardSet, Suit};

/// A Ponte strategy as the registry knows it.
pub type Entry = crate::catalog::Entry<Player>;

/// What a Ponte strategy's constructor is given.
pub type Settings<'a> = crate::catalog::Settings<'a, Player>;

/// The seats are numbered from 0, in playing order.
pub const SEATS: usize = 4;

/// The tricks in a whole deck.
pub const TRICKS: usize = 13;

/// The cards that beat `card` when its suit is led: the higher ones of that suit.
#[inline]
pub const fn beating(card: Card) -> CardSet {
    // Shifted by a card's code, the clubs from the two up become its suit from the next rank up.
    let clubs_above_ace = CardSet::of_suit(Suit::Clubs).bits() << 4;
    CardSet::from_bits(clubs_above_ace << (card.code() & 63))
}
