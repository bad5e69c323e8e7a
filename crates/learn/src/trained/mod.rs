//! The trained players, `learned` and `reflex`, and their training.
//!
//! They have a position of their own, the `Board`, since their search needs positions
//! in which a card is about to be seen. The referee checks every move that they come up with.

mod board;
mod built_in;
mod description;
mod estimate;
mod features;
mod foresight;
mod learned;
mod network;
mod outlook;
mod plan;
mod policy;
mod reflex;
mod relaxation;
mod search;
mod simd;
mod steps;
mod table;
mod talon;
#[cfg(test)]
mod tests;
mod training;
mod weight_file;

pub use built_in::{
    BUILT_IN, LearnedPlayers, built_in, learned_with, nearest_network, nearest_specialist,
};
pub use learned::learned_entry;
pub use network::Network;
pub use reflex::reflex_entry;
pub(crate) use table::{has_free_passes, has_turns_to_spare};
pub use training::{Imitation, Recipe, Round, Trainer};
