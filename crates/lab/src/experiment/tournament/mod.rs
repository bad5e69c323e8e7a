//! A tournament of any game: every entrant plays every deal.

mod any_game;
mod builder;
mod columns;
mod contrasts;
mod entrants;
mod extension;
mod files;
mod play;
mod recorded;
mod recorded_totals;
#[cfg(feature = "report")]
mod report;
mod settings;
mod study;
mod tally;
mod text;
mod view;

pub use any_game::{AnyGame, AnyTable};
pub use builder::Tournament;
pub use columns::{entrant_cell, metric_columns};
pub use entrants::Request;
pub use extension::{Extension, OptionLists};
pub use files::metric_cells;
pub use recorded_totals::RecordedTotals;
#[cfg(feature = "report")]
pub use report::{difference_scale_of, scale_of};
pub use settings::{Entrant, Setting, Settings};
pub use study::TournamentStudy;
pub use tally::{EntrantTally, Series, Tally};
pub use view::View;
