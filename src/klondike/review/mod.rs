//! Why games were lost: bad luck, or which move.

mod game;
mod loss;
mod regret;
mod steps;
mod trace;

pub use game::{GameReview, Reviewer};
pub use loss::{Loss, MistakeKind};
pub(crate) use trace::{TraceReview, line_of_play};
