//! Ponte: the game, its strategies and its commands.

mod encoding;
mod frozen;
mod odds;
mod rules;
mod sight;
mod support;
