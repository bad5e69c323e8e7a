//! The public description of a comparison of the two rules.

use cardlab_lab::experiment::registry::Registry;
use cardlab_lab::experiment::{Experiment, Plan};
use cardlab_lab::runner::{Deals, Error};
use cardlab_lab::stats::StopRule;

use super::comparison::RuleComparison;
use crate::TRICKS;

/// Scores trick files, or the decks of seeds, under both Ponte and Ponte++.
///
/// The entrants of its [results](cardlab_lab::experiment::Results) are the two rules, with the metrics `seat0` to `seat3`.
#[derive(Clone, Debug)]
pub struct Compare {
    deals: Deals,
    settings: RuleComparison,
}

impl Compare {
    /// Scores [trick files](Deals::trick_files), or the whole deck of each seed.
    pub fn new(deals: Deals) -> Compare {
        let tricks = (!deals.are_card_files()).then_some(TRICKS);
        let settings = RuleComparison {
            tricks,
            stop: None,
            tail: Some(crate::sequential::TRICKS_TAIL),
        };
        Compare { deals, settings }
    }

    /// Cuts each seed's deck to this many tricks.
    #[must_use]
    pub fn with_tricks(mut self, tricks: usize) -> Compare {
        self.settings.tricks = Some(tricks);
        self
    }

    /// Ends the run before its last deal once the rule is met.
    #[must_use]
    pub fn with_stop_rule(mut self, rule: StopRule) -> Compare {
        self.settings.stop = Some(rule);
        self
    }
}

impl Experiment for Compare {
    fn plan(&self, _: &Registry) -> Result<Plan, Error> {
        if self.deals.are_positions() {
            return Err(Error::refused("Ponte cannot start from a position"));
        }
        if self.deals.are_card_files() && self.settings.tricks.is_some() {
            return Err(Error::refused(
                "a trick file has its own length; leave out [`tricks`]",
            ));
        }
        let checked = self.settings.stop.map_or(Ok(()), |rule| rule.check(false));
        let comparison = checked.and_then(|()| self.settings.checked());
        Ok(Plan::of(comparison.map_err(Error::refused)?, &self.deals))
    }
}
