//! Klondike solitaire: the rules, what a strategy sees, and the referee.
//!
//! A [`Strategy`] is given a [`View`] and answers with a [`Move`]. To look ahead it takes a
//! [`Position`] from [`View::sample`], or a [`Game`] from [`View::sample_game`]. The [`Referee`]
//! plays whole games.
//!
//! ```
//! use cardlab::cards::Deck;
//! use cardlab::klondike::{Context, Move, Player, Referee, Rules, Setup, Sight, Strategy, View};
//!
//! #[derive(Clone)]
//! struct FirstMove;
//!
//! impl Strategy for FirstMove {
//!     fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
//!         view.moves().first().copied()
//!     }
//! }
//!
//! let mut referee = Referee::new(Setup::new(Rules::PACIENCIA, Sight::Table));
//! let outcome = referee.play(&Deck::from_seed(7), &mut Player::new(FirstMove));
//! assert!(outcome.foundation <= 52);
//! ```

mod advice;
mod batched;
mod builder;
mod choices;
mod deal;
pub mod encoding;
mod estimate;
pub(crate) mod experiment;
mod from_piles;
mod game;
mod growth;
mod history;
mod illegal;
pub(crate) mod learning;
mod live;
mod move_text;
mod moves;
mod offers;
mod outcome;
mod pile;
mod pile_cards;
mod play;
mod position;
mod position_file;
pub(crate) mod protocol;
mod referee;
#[cfg(feature = "cli")]
pub(crate) mod render;
mod requests;
pub mod review;
pub(crate) mod rule_lists;
mod rule_names;
mod rules;
mod run;
mod sample;
mod setup;
pub mod solver;
mod stacking;
mod strategy;
mod table;
mod talon;
pub(crate) mod trace;
mod view;

pub use advice::{Advice, Advisor};
pub use batched::batched_entry;
pub use builder::{PartialPosition, PositionBuilder, PositionError};
pub use estimate::Estimate;
pub use experiment::{Review, Solve, Train};
pub use game::Game;
pub use illegal::IllegalMove;
pub use learning::{learned_entry, nearest_network, reflex_entry};
pub(crate) use live::{Decision, Frame, LiveGame};
pub use moves::{Move, MoveKind, MoveList, Moves};
pub use outcome::{End, Outcome};
pub use pile::Pile;
pub use pile_cards::PileCards;
pub use position::Position;
pub use position_file::PositionFile;
pub(crate) use position_file::default_rules_note;
pub use referee::{DEFAULT_MAX_MOVES, Referee};
pub use rules::{Passes, Rules, Runs};
pub use setup::{SettingError, Setup, Sight, Storage};
pub use strategy::{Player, Strategy};
pub use view::View;

pub use crate::catalog::{Context, Parameter, StrategyError};

/// A Klondike strategy's name, parameters and constructor, for a [`Registry`](crate::Registry).
pub type Entry = crate::catalog::Entry<Player>;

/// What an [`Entry`]'s constructor is given.
pub type Settings<'a> = crate::catalog::Settings<'a, Player>;
