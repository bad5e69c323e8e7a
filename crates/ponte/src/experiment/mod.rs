//! Ponte's own experiments: the two rules on trick files, and the writing of such files.

mod compare;
mod comparison;
mod findings;
mod format1;
mod generation;
mod lead;

use cardlab_lab::Registry;
use cardlab_lab::sequential::Refereed;
pub use compare::Compare;
pub use comparison::{SCORE_HEADER, push_score_rows};
pub use findings::odds_table;
pub use generation::Generation;

use crate::Ponte;

/// Adds Ponte, with no strategy, and its own kinds of run.
pub fn register(registry: Registry) -> Registry {
    registry
        .with_game(Refereed::new(Ponte), [])
        .with_kind::<comparison::RuleComparison>()
        .with_upgrade(format1::upgrade)
}
