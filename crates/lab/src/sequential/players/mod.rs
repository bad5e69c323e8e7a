//! The strategies that play any sequential game. Their moves are frozen.

pub(super) mod ismcts;
mod objective;
pub(super) mod random;
pub(super) mod rollout;
mod trail;
mod tree;
