//! Tuning: CMA-ES over the numeric parameters of a strategy, in any game.
//!
//! In each generation all candidates play the same new training deals. At the end the centre of the
//! search and the starting parameters play deals that the search has never seen.

mod builder;
mod cma;
mod files;
mod history;
mod search;
mod session;
mod settings;
mod space;
mod stored;
mod summary;
mod tuner;

pub use builder::Tuning;
pub use session::KIND;
pub(crate) use stored::opener;
