//! A replay of any game, for a viewer to step through.

use serde::Serialize;
use serde_json::Value as Json;

#[derive(Serialize)]
pub struct Playback {
    /// The game's name.
    pub game: String,
    /// What the command line prints.
    pub text: String,
    /// One for each variant, each followed by the substitutes' game if there is one.
    pub games: Vec<ShownGame>,
}

impl Playback {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("all its keys are text")
    }
}

#[derive(Default, Serialize)]
pub struct ShownGame {
    pub title: String,
    /// The start, and then one for each move.
    pub moments: Vec<Moment>,
    pub ending: String,
    /// How each strategy that failed did so.
    pub failures: Vec<String>,
    /// CSV, with a row for each move.
    pub trace: String,
    pub is_substitute: bool,
    /// The first step that differs between the players' game and the substitutes'.
    pub first_difference: Option<u32>,
}

/// A move, and the game after it. The start has no move.
#[derive(Default, Serialize)]
pub struct Moment {
    /// As the trace counts them.
    pub step: u32,
    pub seat: usize,
    pub played: String,
    pub notes: Vec<String>,
    /// For each seat, the fields of its view.
    pub views: Vec<Json>,
}
