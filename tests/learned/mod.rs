//! The learned players: their weights and their moves.

mod players;
mod rule_sets;
mod weights;
