//! Ponte in experiments: as a game of tournaments and tunings, and the two rules on trick files.

mod compare;
mod comparison;
mod details;
mod extension;
mod files;
mod format1;
mod game;
#[cfg(feature = "cli")]
mod generation;
mod lead;
#[cfg(feature = "report")]
mod report;
mod seating;
mod text;

pub use compare::Compare;
pub(crate) use comparison::{Comparison, SCORE_HEADER, push_score_rows};
pub(crate) use format1::KIND as FORMAT_1_KIND;
pub(crate) use game::Ponte;
#[cfg(feature = "cli")]
pub(crate) use generation::Generation;
pub(crate) use seating::{Foursome, parse_tricks};
pub(crate) use text::odds_table;
