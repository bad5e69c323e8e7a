//! Klondike solitaire: the rules, what a strategy sees, the referee and the solver.
//!
//! A part of `cardlab`. Depend on that crate: this one may change in any release.

mod batched;
mod builder;
mod choices;
mod deal;
mod default_rules;
#[allow(missing_docs)]
pub mod discovery;
pub mod encoding;
mod estimate;
#[allow(missing_docs)]
pub mod experiment;
mod from_piles;
mod game;
mod growth;
mod history;
mod illegal;
#[allow(missing_docs)]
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
#[allow(missing_docs)]
pub mod priorities;
#[allow(missing_docs)]
pub mod protocol;
mod referee;
#[cfg(feature = "render")]
#[allow(missing_docs)]
pub mod render;
mod requests;
#[allow(missing_docs)]
pub mod rule_lists;
mod rule_names;
mod rules;
mod run;
mod sample;
mod sequential;
mod setup;
pub mod solver;
mod stacking;
mod strategy;
mod table;
mod talon;
#[allow(missing_docs)]
pub mod trace;
mod view;

pub use batched::batched_entry;
pub use builder::{PartialPosition, PositionBuilder, PositionError};
pub use cardlab_core::catalog::{Context, Parameter, StrategyError};
pub use deal::DEFAULT_SLOTS;
pub use estimate::Estimate;
pub use experiment::{Klondike, register};
pub use game::Game;
pub use illegal::IllegalMove;
pub use live::{Decision, Frame, LiveGame};
pub use moves::{Move, MoveKind, MoveList, Moves};
pub use outcome::{End, Outcome};
pub use pile::Pile;
pub use pile_cards::PileCards;
pub use position::Position;
pub use position_file::{PositionFile, positions};
pub use priorities::Priorities;
pub use referee::{DEFAULT_MAX_MOVES, Referee};
pub use rules::{Passes, Rules, Runs};
pub use run::GameRun;
pub use sequential::ismcts;
pub use setup::{SettingError, Setup, Sight};
pub use strategy::{Player, Strategy};
pub use view::View;

/// A Klondike strategy's name, parameters and constructor, for a `Registry`.
pub type Entry = cardlab_core::catalog::Entry<Player>;

/// What an [`Entry`]'s constructor is given.
pub type Settings<'a> = cardlab_core::catalog::Settings<'a, Player>;
