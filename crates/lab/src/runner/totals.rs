//! Everything that is counted over consecutive deals.

use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::{AnyStudy, AnyTally, Timing};

/// A study's tally, with what the runner counts itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals<T> {
    pub deals: u64,
    pub failures: Failures,
    pub timing: Timing,
    pub tally: T,
}

impl<T> Totals<T> {
    /// A copy with another form of the tally.
    pub(super) fn with_tally<U>(&self, tally: U) -> Totals<U> {
        Totals {
            deals: self.deals,
            failures: self.failures.clone(),
            timing: self.timing.clone(),
            tally,
        }
    }
}

impl Totals<AnyTally> {
    pub(super) fn empty(study: &AnyStudy) -> Totals<AnyTally> {
        Totals {
            deals: 0,
            failures: Failures::default(),
            timing: Timing::default(),
            tally: study.empty_tally(),
        }
    }

    pub(super) fn append(&mut self, study: &AnyStudy, later: &Totals<AnyTally>) {
        self.deals += later.deals;
        self.failures.count += later.failures.count;
        self.failures.timeouts += later.failures.timeouts;
        self.failures.has_excused |= later.failures.has_excused;
        self.failures.has_outside_randomness |= later.failures.has_outside_randomness;
        if self.failures.first.is_none() {
            self.failures.first.clone_from(&later.failures.first);
        }
        self.timing.add(&later.timing);
        self.timing.deals = self.deals;
        study.merge(&mut self.tally, &later.tally);
    }
}
