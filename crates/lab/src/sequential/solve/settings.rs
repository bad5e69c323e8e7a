//! A solve as `run.toml` holds it.

use serde::{Deserialize, Serialize};

use super::Budget;
use crate::experiment::tournament;
use crate::game::{Metric, Role};

#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    pub(super) budget: Budget,
    /// An entrant is a choice of options and variant, and its strategy is the rival. The one metric
    /// is the game's first.
    pub(super) setup: tournament::TournamentSettings,
}

impl Settings {
    pub(super) fn metric(&self) -> &Metric {
        &self.setup.metrics[0]
    }

    pub(super) fn seats(&self) -> usize {
        self.setup
            .seating
            .as_ref()
            .map_or(1, |seating| seating.seats)
    }

    /// Whether it asks if one player can win, and not for a best score.
    pub(super) fn gives_verdicts(&self) -> bool {
        self.seats() == 1 && self.metric().is_rate && !self.metric().is_lower_better
    }

    pub(super) fn answer_column(&self) -> &str {
        match self.gives_verdicts() {
            true => "verdict",
            false => &self.metric().name,
        }
    }

    pub(super) fn variant_option(&self) -> Option<&str> {
        self.setup.seating.as_ref()?.variant_option.as_deref()
    }

    /// The options in which entrants can differ.
    pub(super) fn option_columns(&self) -> impl Iterator<Item = &str> {
        let swept = self
            .setup
            .with_role(Role::Swept)
            .map(|option| &*option.name);
        swept.chain(self.variant_option())
    }

    /// The columns of the per-deal CSV.
    pub(super) fn row_columns(&self) -> Vec<&str> {
        let mut columns = Vec::from_iter(["seed"].into_iter().chain(self.option_columns()));
        if self.seats() > 1 {
            columns.extend(["seat", "against"]);
        }
        columns.extend([self.answer_column(), "nodes", "deck"]);
        columns
    }
}
