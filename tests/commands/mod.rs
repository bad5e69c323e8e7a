//! The commands, as real processes.

mod arguments;
mod ceilings;
#[cfg(unix)]
mod cluster;
mod coverage;
mod deals;
mod default_rules;
mod diff;
mod every_kind;
mod figures;
mod folders;
#[cfg(unix)]
mod interruptions;
mod library;
#[cfg(unix)]
mod manual;
mod metrics;
#[cfg(unix)]
mod moved_folders;
mod own_files;
#[cfg(unix)]
mod play;
mod ponte;
#[cfg(unix)]
mod positions;
mod priorities;
mod programs;
mod refusals;
mod replay;
mod report;
mod results;
mod shards;
mod solve;
mod stats;
mod stored_data;
mod study;
mod support;
mod train;
mod tune;
mod width;
