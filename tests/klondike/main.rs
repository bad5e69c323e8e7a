//! Klondike through the public interface.

mod advice;
mod encoding;
mod faults;
mod frozen;
mod known_answers;
mod metrics;
mod plain_model;
mod positions;
mod promises;
mod rules;
mod shipped;
mod storage;
mod support;
mod unseen;

// Compiled here, outside the crate, to prove that they need nothing that a user lacks.
#[path = "../../strategies/mod.rs"]
mod strategies;
