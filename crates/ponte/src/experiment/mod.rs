//! Ponte in experiments: as a game of tournaments and tunings, and the two rules on trick files.

mod compare;
mod comparison;
mod details;
mod extension;
mod files;
mod format1;
mod game;
mod generation;
mod lead;
#[cfg(feature = "report")]
mod report;
mod seating;
mod text;

use cardlab_lab::Registry;
pub use compare::Compare;
pub use comparison::{SCORE_HEADER, push_score_rows};
pub use game::Ponte;
pub use generation::Generation;
pub use seating::{Foursome, parse_tricks};
pub use text::odds_table;

/// Adds Ponte, with no strategy, and its own kinds of run.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_extended_game(Ponte, |game| game)
        .with_kind::<comparison::Comparison>()
        .with_upgrade(format1::upgrade)
}
