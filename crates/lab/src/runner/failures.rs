//! The games that strategies lost by their own fault.

use serde::{Deserialize, Serialize};

use super::Watcher;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failures {
    pub count: u64,
    pub timeouts: u64,
    pub first: Option<RecordedFailure>,
    /// Whether a failed game did not fail when it was played again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_excused: bool,
    /// Whether a strategy drew random numbers that do not follow from the settings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_outside_randomness: bool,
}

impl Failures {
    pub fn are_reproducible(&self) -> bool {
        self.timeouts == 0 && !self.has_excused && !self.has_outside_randomness
    }

    /// Records that a failure did not recur, as when a program was killed by chance.
    pub(crate) fn excuse_one(&mut self, watcher: &mut dyn Watcher) {
        self.has_excused = true;
        watcher.note(
            "a game that failed in this run does not fail now; its result stays, so the run is not reproducible",
        );
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecordedFailure {
    /// The deal's place among all the deals of the experiment, from 0.
    pub(crate) position: u64,
    pub entrant: usize,
    pub(crate) reason: String,
}
