//! Plays one deal again, outside a tournament, to show it.

mod playback;
mod request;

pub use playback::{Moment, Playback, ShownGame};
pub use request::{ReplayRequest, StoredRun};
