//! Games that are played move by move.
//!
//! Implement [`Sequential`], and add it to a [`Registry`](crate::Registry) with its strategies.
//! `docs/adding-a-game.md` walks through an example.

pub use cardlab_lab::sequential::solve::Solve;
pub use cardlab_lab::sequential::{
    Encoding, End, Failure, Player, Record, Referee, Replay, Sequential, Step, Strategy,
    assert_hidden, batched_entry,
};
