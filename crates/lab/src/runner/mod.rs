//! The parallel runner and the run folder: resume, shards, merge and verify. Knows no game.
//!
//! [`Work`] says how to play one deal. A pool of threads plays chunks of [`Deals`] and hands
//! them back in order, so nothing that is written depends on the number of threads.

pub mod cells;
pub mod wide_integer;

mod alone;
mod checkpoint;
mod checksums;
mod claim;
mod deal;
mod deal_sources;
mod deals;
mod directory;
mod disk;
mod draft;
mod error;
mod failures;
mod file_deals;
mod folder;
mod handle;
mod inputs;
mod job;
mod journal;
#[cfg(test)]
mod lock_tests;
mod log;
mod manifest;
mod merge;
mod one_deal;
mod pool;
mod process_id;
mod provenance;
mod queue;
mod recorder;
mod retry;
mod run;
mod seed_list;
mod seeds;
mod shard;
mod shell;
mod snapshot;
mod stopwatch;
mod stored_rows;
#[cfg(test)]
mod tests;
mod timing;
mod totals;
mod unchanged;
mod verify;
mod watcher;
mod work;
mod worker;

pub use deal::Deal;
pub use deals::Deals;
pub use directory::{Directory, replace_file};
pub(crate) use disk::Digest;
pub use draft::check_destination;
pub use error::Error;
pub(crate) use failures::Failures;
pub use file_deals::FileDeal;
pub use folder::Folder;
pub use job::Schema;
pub(crate) use job::{Facts, Job};
pub(crate) use journal::Journal;
pub use journal::RunDescription;
pub use log::Log;
pub(crate) use manifest::Manifest;
pub(crate) use merge::{merge, order_shards};
pub use one_deal::OneDeal;
pub use pool::thread_pool;
pub use provenance::{Commit, mark_as_stock, set_command_name, set_commit};
pub use retry::retry_if_blocked;
pub(crate) use run::Outcome;
pub use run::in_memory;
pub use seeds::SeedRange;
pub use shard::Shard;
pub use shell::{path_argument, shell_command, shell_word, with_flags};
pub(crate) use snapshot::Snapshot;
pub(crate) use timing::Timing;
pub use totals::Totals;
pub use verify::Verified;
pub(crate) use verify::verify;
pub use watcher::Watcher;
pub(crate) use watcher::check_interrupt;
pub use work::{AnyTally, OWN_TYPES, Work};
