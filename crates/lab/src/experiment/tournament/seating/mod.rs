//! Tournaments of a game with several seats: who sits where, and the figures that follow.
//!
//! The games of one deal share their cards, so each mean takes one total per deal, never one value
//! per game.

mod by_seat;
mod detail;
mod figures;
mod files;
mod findings;
mod play;
mod ranked_pairs;
mod rows;
mod schedule;

pub use by_seat::{BySeat, SeatMeans};
pub use detail::{Detail, Layout, Scope};
pub(super) use figures::SeatFigures;
pub(super) use files::summary_columns;
pub(super) use rows::{RowFormat, row_columns};
pub(super) use schedule::Schedule;
pub use schedule::{SEATS_OPTION, complete};
