//! A study and the deals that it is to play.

use std::sync::Arc;

use super::{AnyRecorded, Deals};

/// What every folder of one kind of run has in common.
#[derive(Clone, Copy)]
pub struct Schema {
    /// The `kind` in `run.toml`.
    pub kind: &'static str,
    /// The name of the per-deal CSV.
    pub rows_file: &'static str,
    /// Raised when a release may give other rows for the same settings. Revisions never mix.
    pub revision: Option<u32>,
}

pub(crate) struct Job {
    pub(crate) schema: Schema,
    pub(crate) study: Arc<AnyRecorded>,
    pub(crate) deals: Deals,
    pub(crate) threads: usize,
}
