//! Everything that is counted over consecutive deals.

use serde::{Deserialize, Serialize};

use super::failures::Failures;
use super::{AnyTally, Timing, Work};

/// A tally, with what the runner counts itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Totals<T = AnyTally> {
    pub deals: u64,
    pub failures: Failures,
    pub timing: Timing,
    pub tally: T,
}

impl<T> Totals<T> {
    /// The same totals, with another form of the tally.
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Totals<U> {
        Totals {
            deals: self.deals,
            failures: self.failures,
            timing: self.timing,
            tally: convert(self.tally),
        }
    }

    pub(super) fn new(tally: T) -> Totals<T> {
        Totals {
            deals: 0,
            failures: Failures::default(),
            timing: Timing::default(),
            tally,
        }
    }
}

impl Totals {
    /// A copy with the tally as its own type.
    pub(crate) fn typed<T: Clone + 'static>(&self) -> Totals<T> {
        Totals {
            deals: self.deals,
            failures: self.failures.clone(),
            timing: self.timing.clone(),
            tally: self.tally.get::<T>().clone(),
        }
    }

    pub(super) fn append(&mut self, work: &dyn Work, later: &Totals) {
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
        work.merge(&mut self.tally, &later.tally);
    }
}
