//! What a strategy is handed beside its view: randomness, notes and its own metrics.

use std::cell::RefCell;
use std::fmt::Display;

use crate::cards::Random;

thread_local! {
    /// The faults of this thread's [watched](Context::watched_as) contexts, with their seats.
    static WATCHED_FAULTS: RefCell<Vec<(usize, Fault)>> = const { RefCell::new(Vec::new()) };
}

/// A strategy's random numbers, notes and metrics, for one game.
#[derive(Clone, Debug)]
pub struct Context {
    visible: [u8; 24],
    strategy_seed: u64,
    /// Started on first use: most quick strategies never ask.
    random: Option<Random>,
    /// `None` while nobody listens.
    notes: Option<Vec<Note>>,
    counts: Vec<(String, i64)>,
    is_looking_ahead: bool,
    /// Boxed, so that the game loop's test of it is a test for zero.
    fault: Option<Box<Fault>>,
    watched_seat: Option<usize>,
}

/// One thing that a strategy said about a decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Reason(String),
    Score { choice: String, score: String },
}

impl Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Note::Reason(reason) => f.write_str(reason),
            Note::Score { choice, score } => write!(f, "{choice}: {score}"),
        }
    }
}

/// Why a strategy could not decide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
}

/// How a strategy failed. The game's `end` has the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It chose something that was not legal.
    Illegal,
    /// It broke down.
    Crashed,
    /// It did not answer in time.
    Timeout,
}

impl FaultKind {
    /// The word in the `end` column.
    pub const fn name(self) -> &'static str {
        match self {
            FaultKind::Illegal => "illegal",
            FaultKind::Crashed => "crashed",
            FaultKind::Timeout => "timeout",
        }
    }
}

impl Context {
    /// A context that draws from `random` and ignores notes, for calling a strategy by hand.
    pub fn new(random: Random) -> Context {
        Context {
            random: Some(random),
            ..Context::for_game(&[], 0)
        }
    }

    /// `visible` is at most 24 bytes that the player can see, so the stream gives no deal away.
    #[doc(hidden)]
    pub fn for_game(visible: &[u8], strategy_seed: u64) -> Context {
        let mut context = Context {
            visible: [0; 24],
            strategy_seed,
            random: None,
            notes: None,
            counts: Vec::new(),
            is_looking_ahead: false,
            fault: None,
            watched_seat: None,
        };
        context.restart(visible, strategy_seed);
        context
    }

    /// As [`Context::for_game`], in place.
    #[inline]
    #[doc(hidden)]
    pub fn restart(&mut self, visible: &[u8], strategy_seed: u64) {
        self.visible = [0; 24];
        self.visible[..visible.len()].copy_from_slice(visible);
        self.strategy_seed = strategy_seed;
        self.random = None;
        self.counts.clear();
        self.is_looking_ahead = false;
        self.fault = None;
    }

    /// The strategy's own stream. It depends only on the first cards that the player sees and on
    /// `--strategy-seed`, never on threads or other entrants.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        self.random
            .get_or_insert_with(|| Random::for_strategy(&self.visible, self.strategy_seed))
    }

    /// Whether anybody reads the notes, as `replay --explain` does.
    #[inline]
    pub fn is_explaining(&self) -> bool {
        self.notes.is_some()
    }

    /// Gives a reason for this decision. `reason` is formatted only if somebody listens, so
    /// `format_args!` costs nothing in a tournament.
    #[inline]
    pub fn note(&mut self, reason: impl Display) {
        if let Some(notes) = &mut self.notes {
            out_of_line(move || notes.push(Note::Reason(reason.to_string())));
        }
    }

    /// Says what the strategy thinks one choice is worth. Formatted only if somebody listens.
    #[inline]
    pub fn score(&mut self, choice: impl Display, score: impl Display) {
        if let Some(notes) = &mut self.notes {
            out_of_line(move || {
                notes.push(Note::Score {
                    choice: choice.to_string(),
                    score: score.to_string(),
                })
            });
        }
    }

    /// Adds `amount` to this game's value of a metric. A run stops with an error if the strategy did
    /// not declare `name` with [`Entry::with_metric`](super::Entry::with_metric).
    ///
    /// # Panics
    /// If the sum does not fit an `i64`.
    pub fn count(&mut self, name: &str, amount: i64) {
        if self.is_looking_ahead {
            return;
        }
        match self.counts.iter_mut().find(|(known, _)| known == name) {
            Some((_, sum)) => {
                *sum = (sum.checked_add(amount))
                    .unwrap_or_else(|| panic!("the metric {name:?} does not fit 64 bits"));
            }
            None => self.counts.push((name.to_owned(), amount)),
        }
    }

    /// Each metric that has been counted in this game, with its sum, in the order first counted.
    #[inline]
    pub fn counts(&self) -> &[(String, i64)] {
        &self.counts
    }

    /// Runs `look_ahead` with the same random stream, and drops its notes and counts, so that
    /// imagined games leave no trace.
    #[inline]
    pub fn quietly<T>(&mut self, look_ahead: impl FnOnce(&mut Context) -> T) -> T {
        let notes = self.notes.take();
        let was_looking_ahead = std::mem::replace(&mut self.is_looking_ahead, true);
        let result = look_ahead(self);
        self.is_looking_ahead = was_looking_ahead;
        self.notes = notes;
        result
    }

    #[doc(hidden)]
    pub fn take_counts(&mut self) -> Vec<(String, i64)> {
        std::mem::take(&mut self.counts)
    }

    #[doc(hidden)]
    pub fn start_listening(&mut self) {
        self.notes.get_or_insert_default();
    }

    /// The notes since the last call.
    #[doc(hidden)]
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Loses the game. The referee ignores whatever the strategy then returns.
    pub fn fail(&mut self, kind: FaultKind, message: impl Into<String>) {
        let message = message.into();
        let fault = (self.fault).get_or_insert_with(|| Box::new(Fault { kind, message }));
        if let Some(seat) = self.watched_seat.take() {
            WATCHED_FAULTS.with_borrow_mut(|faults| faults.push((seat, (**fault).clone())));
        }
    }

    /// Also reports a failure to [`Context::take_watched_faults`], in case the game never checks
    /// for one.
    #[doc(hidden)]
    #[must_use]
    pub fn watched_as(mut self, seat: usize) -> Context {
        self.watched_seat = Some(seat);
        self
    }

    /// The faults of this thread's watched contexts since the last call.
    #[inline]
    #[doc(hidden)]
    pub fn take_watched_faults() -> Vec<(usize, Fault)> {
        WATCHED_FAULTS.take()
    }

    /// The message of the first [`Context::fail`] in this game.
    pub fn failure(&self) -> Option<&str> {
        self.fault.as_ref().map(|fault| fault.message.as_str())
    }

    #[inline]
    #[doc(hidden)]
    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take().map(|fault| *fault)
    }

    #[inline]
    #[doc(hidden)]
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }
}

/// Keeps the formatting out of a game's loop, where it would cost registers even when it is skipped.
#[cold]
#[inline(never)]
fn out_of_line(work: impl FnOnce()) {
    work();
}
