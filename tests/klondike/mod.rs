//! Klondike through the public interface.

mod advice;
mod encoding;
mod faults;
mod frozen;
mod known_answers;
mod metrics;
#[cfg(target_arch = "x86_64")]
mod plain_loop;
mod plain_model;
mod positions;
mod priorities;
mod priorities_text;
mod promises;
mod rules;
mod shipped;
mod storage;
mod support;
mod traces;
mod unseen;
