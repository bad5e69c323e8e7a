//! The parallel runner and the run folder: resume, shards, merge and verify. Knows no game.
//!
//! A [`Study`] says how to play one deal. A crew of threads plays chunks of [`Deals`] and hands
//! them back in order, so nothing that is written depends on the number of threads.

pub(crate) mod cells;
pub(crate) mod wide_integer;

mod checkpoint;
mod crew;
mod deals;
mod disk;
mod error;
mod file_deals;
mod folder;
mod inputs;
mod journal;
mod log;
mod manifest;
mod merge;
mod probes;
mod provenance;
mod queue;
mod recorder;
mod rows;
mod run;
mod seed_list;
mod seeds;
mod shard;
mod shell;
mod study;
#[cfg(test)]
mod tests;
mod timing;
mod totals;
mod verify;
mod watcher;
mod worker;

pub(crate) use deals::{Deal, Deals};
pub(crate) use disk::{check_destination, replace as replace_file};
pub(crate) use error::Error;
pub(crate) use folder::Folder;
pub(crate) use journal::{Description, Journal};
pub(crate) use log::Log;
pub(crate) use merge::{merge, order_shards};
pub(crate) use rows::Rows;
pub(crate) use run::{Ending, Job, Outcome, in_memory};
pub(crate) use seed_list::read_seed_list;
pub(crate) use seeds::SeedRange;
pub(crate) use shard::Shard;
pub(crate) use shell::shell_command;
pub(crate) use study::{Recorded, Study};
pub(crate) use timing::Timing;
pub(crate) use totals::Totals;
pub(crate) use verify::{Verified, verify};
pub(crate) use watcher::Watcher;
