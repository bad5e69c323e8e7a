//! What a player expects of a game.

/// How a game is expected to end, from a position or after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The chance of a win, from 0 to 1.
    pub win_chance: f64,
    /// The expected number of cards on the foundations at the end.
    pub foundation_mean: f64,
}

impl Estimate {
    /// An estimate with these values.
    pub const fn new(win_chance: f64, foundation_mean: f64) -> Estimate {
        Estimate {
            win_chance,
            foundation_mean,
        }
    }
}
