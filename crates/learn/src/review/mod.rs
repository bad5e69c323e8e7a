//! Why games were lost: bad luck, or which move.

mod game;
mod loss;
mod regret;
mod steps;
#[allow(missing_docs)]
mod trace;

pub use game::{GameReview, Reviewer};
pub use loss::{Loss, MistakeKind};
pub use trace::TraceReview;
