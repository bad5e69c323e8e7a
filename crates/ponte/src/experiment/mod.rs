//! Ponte in experiments: as a game of tournaments and tunings, and the two rules on trick files.

mod compare;
mod comparison;
mod details;
mod extension;
mod files;
mod findings;
mod format1;
mod game;
mod generation;
mod lead;
mod report;
mod seating;

use cardlab_lab::Registry;
pub use compare::Compare;
pub use comparison::{SCORE_HEADER, push_score_rows};
pub use findings::odds_table;
pub use game::Ponte;
pub use generation::Generation;
pub use seating::{Foursome, parse_tricks};

/// Adds Ponte, with no strategy, and its own kinds of run.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_extended_game(Ponte, |game| game)
        .with_kind::<comparison::Comparison>()
        .with_upgrade(format1::upgrade)
}
