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
#[cfg(feature = "report")]
mod report;
mod settings;
mod study;
mod tally;
mod text;
mod view;

pub(crate) use any_game::{AnyGame, AnyTable};
pub use builder::Tournament;
pub(crate) use columns::{entrant_cell, metric_columns};
pub(crate) use entrants::Request;
pub(crate) use extension::{Extension, OptionLists};
pub(crate) use files::metric_cells;
#[cfg(feature = "report")]
pub(crate) use report::{difference_scale_of, scale_of};
pub(crate) use settings::{Entrant, Setting, Settings};
pub(crate) use study::TournamentStudy;
pub(crate) use tally::{EntrantTally, Series, Tally};
pub(crate) use view::View;
