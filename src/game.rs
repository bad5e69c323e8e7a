//! What a game provides to get tournaments, sweeps, paired tests, tuning, run folders and reports.
//!
//! Implement [`Game`], and add it to a [`Registry`](crate::Registry) with its strategies.
//! `docs/adding-a-game.md` walks through the FreeCell example.

pub use cardlab_lab::game::{
    Description, Game, Metric, OptionLists, Options, Role, Scorecard, Seat,
};
pub use cardlab_lab::stats::Tail;
