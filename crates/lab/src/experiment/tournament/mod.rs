//! A tournament of any game: every entrant plays every deal.

mod any_game;
mod builder;
mod columns;
mod commands;
mod contrasts;
mod entrants;
mod files;
mod findings;
mod kind;
mod metrics;
mod modifiers;
mod passive;
mod play;
mod recorded_totals;
mod run;
mod scoreboard;
pub mod seating;
mod settings;
mod sweeps;
mod tally;
mod verdict;

pub use any_game::{AnyGame, AnyTable};
pub use builder::Tournament;
pub use columns::metric_columns;
pub(crate) use columns::row_unit;
pub(crate) use commands::option_flags;
pub use entrants::Request;
pub use files::{entrant_table, metric_table};
pub use recorded_totals::RecordedTotals;
pub use run::TournamentRun;
pub use scoreboard::Scoreboard;
pub use seating::SEATS_OPTION;
pub use settings::{Entrant, OptionValues, RankRule, TournamentSettings};
pub use tally::{EntrantTally, Series, Tally};
