//! Reviewing a tournament: which of its losses were bad luck, and which moves cost the most.

mod builder;
mod findings;
mod kind;
mod play;
mod replay;
mod settings;
mod tally;

pub use builder::Review;
pub(crate) use play::Reviewing;
pub use replay::Reviewed;
