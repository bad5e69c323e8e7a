//! A time limit that stands still while cardlab is suspended.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

const MAX_STEP: Duration = Duration::from_millis(50);

/// A scheduler suspends cardlab and its strategies together, and the clock runs on meanwhile. So
/// the time is spent in short steps, none of which counts for much more than its planned length.
pub(super) struct Countdown {
    left: Duration,
    step: Duration,
    last_look: Instant,
}

impl Countdown {
    pub(super) fn new(limit: Duration) -> Countdown {
        Countdown {
            left: limit,
            step: (limit / 10).clamp(Duration::from_millis(1), MAX_STEP),
            last_look: Instant::now(),
        }
    }

    /// Until when to wait next. Once the time is over, that is now.
    pub(super) fn next_deadline(&mut self) -> Instant {
        let now = Instant::now();
        let spent = (now - self.last_look).min(2 * self.step);
        self.left = self.left.saturating_sub(spent);
        self.last_look = now;
        now + self.left.min(self.step)
    }

    pub(super) fn is_over(&self) -> bool {
        self.left.is_zero()
    }

    /// Calls `wait` with one deadline after another, for as long as it times out and time is left.
    pub(super) fn wait<T>(
        &mut self,
        mut wait: impl FnMut(Instant) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match wait(self.next_deadline()) {
                Err(error) if error.kind() == ErrorKind::TimedOut && !self.is_over() => {}
                outcome => return outcome,
            }
        }
    }
}
