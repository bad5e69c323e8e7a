//! A share of games, with Wilson's interval.

use super::distributions::normal_critical;
use super::{ALPHA, Interval};

/// Wins among games, some of which may be undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    wins: u64,
    undecided: u64,
    games: u64,
}

impl Rate {
    pub fn new(wins: u64, games: u64) -> Rate {
        Rate {
            wins: wins.min(games),
            undecided: 0,
            games,
        }
    }

    /// Counts some of the games as lost for the interval's lower end and won for its upper end.
    pub fn with_undecided(self, undecided: u64) -> Rate {
        Rate {
            undecided: undecided.min(self.games - self.wins),
            ..self
        }
    }

    /// The share won, or 0 of no games.
    pub fn value(self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval. Of no games, it is 0 to 1.
    pub fn interval(self) -> Interval {
        self.interval_at(ALPHA)
    }

    pub(super) fn interval_at(self, alpha: f64) -> Interval {
        let z = normal_critical(alpha);
        let losses = self.games - self.wins - self.undecided;
        Interval {
            low: wilson_low(self.wins, self.games, z),
            high: 1.0 - wilson_low(losses, self.games, z),
        }
    }
}

fn wilson_low(successes: u64, trials: u64, z: f64) -> f64 {
    if successes == 0 {
        return 0.0;
    }
    let (successes, failures) = (successes as f64, (trials - successes) as f64);
    let trials = trials as f64;
    let spread = z * (successes * failures / trials + z * z / 4.0).sqrt();
    (successes + z * z / 2.0 - spread) / (trials + z * z)
}
