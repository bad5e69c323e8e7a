//! The games that strategies lost by their own fault.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Failures {
    pub(crate) count: u64,
    pub(crate) timeouts: u64,
    pub(crate) first: Option<Failure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// The deal's place among all the deals of the experiment, from 0.
    pub(crate) position: u64,
    pub(crate) entrant: usize,
    pub(crate) reason: String,
}
