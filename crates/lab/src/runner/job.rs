//! Work that can be kept in a run folder, and the deals that it is to play.

use std::sync::Arc;

use cardlab_core::catalog::Attachments;

use super::{Deals, Work};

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

/// What the runner must know of one run, apart from how to play it.
#[derive(Clone)]
pub(crate) struct Facts {
    pub(crate) settings: Result<toml::Table, toml::ser::Error>,
    pub(crate) attachments: Option<Attachments>,
    pub(crate) programs: Vec<String>,
    pub(crate) has_stop_rule: bool,
}

pub(crate) struct Job {
    pub(crate) schema: Schema,
    pub(crate) facts: Facts,
    pub(crate) work: Arc<dyn Work>,
    pub(crate) deals: Deals,
    pub(crate) threads: usize,
}
