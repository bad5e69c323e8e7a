//! The choices of one training.

use cardlab_core::cards::TRAINING_SEEDS_START;
use serde::{Deserialize, Serialize};

use super::super::network::{MAX_TABLES, WIDTH};

const MAX_GAMES: u64 = 1 << 40;
const MAX_OFFSET: u64 = 1 << 62;
const MAX_RATE: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub games: u64,
    /// The first game has the seed [`TRAINING_SEEDS_START`] plus this.
    pub offset: u64,
    /// A narrower network is widened to this.
    pub width: u32,
    /// The first learning rate. It falls in a straight line, to nothing after the last game.
    pub rate: f32,
}

impl Recipe {
    pub fn new(games: u64) -> Recipe {
        Recipe {
            games,
            offset: 0,
            width: WIDTH as u32,
            rate: 0.001,
        }
    }

    /// Names the flag that is out of range.
    pub fn check(&self) -> Result<(), String> {
        let (tables, rest) = (self.width as usize / WIDTH, self.width as usize % WIDTH);
        if !(1..=MAX_GAMES).contains(&self.games) {
            Err(format!("[`games`] must be from 1 to {MAX_GAMES}"))
        } else if self.offset > MAX_OFFSET {
            Err(format!("[`offset`] must be at most {MAX_OFFSET}"))
        } else if rest != 0 || !(1..=MAX_TABLES).contains(&tables) {
            Err(format!(
                "[`width`] must be a multiple of {WIDTH}, up to {}",
                MAX_TABLES * WIDTH
            ))
        } else if !(self.rate > 0.0 && self.rate <= MAX_RATE) {
            Err(format!("[`rate`] must be above 0 and at most {MAX_RATE}"))
        } else {
            Ok(())
        }
    }

    /// The seed of the game that has `number` others before it.
    pub fn seed(&self, number: u64) -> u64 {
        TRAINING_SEEDS_START + self.offset + number
    }

    /// The learning rate after `played` games.
    pub fn rate_at(&self, played: u64) -> f32 {
        self.rate * (1.0 - played as f32 / self.games as f32)
    }
}
