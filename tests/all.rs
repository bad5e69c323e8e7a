//! The tests that use cardlab as a whole.

mod card_files;
mod ceilings;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod external;
mod klondike;
mod learned;
mod names;
mod own_games;
mod ponte;
mod shared_strategies;
