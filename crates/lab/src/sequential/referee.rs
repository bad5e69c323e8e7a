//! Plays one game: asks each seat for its moves, checks them, and catches faults.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Context, Fault, FaultKind, guard};

use super::batched::Answer;
use super::{Sequential, Strategy};
use crate::game::Metric;

/// The fault of a strategy that resigns a game of several players.
pub const MUST_PLAY: &str = "it resigned, but a seat must play";

/// Why a game stopped, or how its first strategy to fail did so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The rules ended it.
    Finished,
    /// Its one player had no legal move.
    Stuck,
    /// Its one player gave up.
    Resigned,
    /// It reached the [limit on moves](Sequential::max_moves).
    MoveLimit,
    /// A strategy failed.
    Failed(FaultKind),
}

impl End {
    /// The word in the `end` column.
    pub const fn name(self) -> &'static str {
        match self {
            End::Finished => "finished",
            End::Stuck => "stuck",
            End::Resigned => "resigned",
            End::MoveLimit => "move-limit",
            End::Failed(kind) => kind.name(),
        }
    }
}

/// How one seat's strategy failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Its seat.
    pub seat: usize,
    /// Whether it crashed, made an illegal move or ran out of time.
    pub kind: FaultKind,
    /// What went wrong.
    pub reason: String,
    /// How many moves the game had by then.
    pub moves_made: u32,
    /// The seat's metrics by then.
    earned: Vec<i64>,
}

/// One move of a game.
#[derive(Clone, Debug)]
pub struct Step<M> {
    /// Who made it.
    pub seat: usize,
    /// The move.
    pub mv: M,
    /// What the strategy [noted](Context::note) about it.
    pub notes: Vec<String>,
}

/// A game that has been played.
pub struct Record<G: Sequential> {
    /// The last position.
    pub position: G::Position,
    /// How it ended.
    pub end: End,
    /// Each seat's metrics, one seat after the other. See [`Record::score`].
    pub(crate) scores: Vec<i64>,
    /// In order. A seat has at most one.
    pub failures: Vec<Failure>,
    /// For each seat, the sums of what its strategy [counted](Context::count).
    pub counts: Vec<Vec<(String, i64)>>,
    /// Every move, but only under [`Referee::with_notes`].
    pub steps: Vec<Step<G::Move>>,
}

impl<G: Sequential> Record<G> {
    /// A seat's value of a metric. A seat that failed keeps only what it had earned by then, wins
    /// nothing, and has the [worst value](Metric::with_worst) of each cost.
    pub fn score(&self, seat: usize, metric: usize) -> i64 {
        let metrics = self.scores.len() / self.counts.len();
        self.scores[seat * metrics..][..metrics][metric]
    }
}

/// Deals, asks each seat for a move in turn, and checks it.
///
/// If a strategy fails, a [stand-in](Sequential::stand_in) finishes the game in its seat, so that
/// the others score as usual. A game of one player ends there.
pub struct Referee<G: Sequential> {
    rules: G::Rules,
    pub(super) seats: usize,
    metrics: Vec<Metric>,
    strategy_seed: u64,
    keeps_notes: bool,
    stops_at_failure: bool,
}

impl<G: Sequential> Clone for Referee<G> {
    fn clone(&self) -> Self {
        let metrics = self.metrics.clone();
        Referee { metrics, ..*self }
    }
}

impl<G: Sequential> Referee<G> {
    /// A referee for `game` under `rules`, with strategy seed 0.
    pub fn new(game: &G, rules: G::Rules) -> Referee<G> {
        let description = game.describe();
        Referee {
            rules,
            seats: description.seats,
            metrics: description.metrics,
            strategy_seed: 0,
            keeps_notes: false,
            stops_at_failure: false,
        }
    }

    /// The rules that it applies.
    pub fn rules(&self) -> G::Rules {
        self.rules
    }

    /// Gives the strategies other random numbers on the same deals.
    #[must_use]
    pub fn with_strategy_seed(mut self, strategy_seed: u64) -> Referee<G> {
        self.strategy_seed = strategy_seed;
        self
    }

    /// Keeps each move, with its strategy's notes.
    #[must_use]
    pub fn with_notes(mut self) -> Referee<G> {
        self.keeps_notes = true;
        self
    }

    /// With `true`, the first failure ends the game, and every seat scores as it stood.
    #[must_use]
    pub(super) fn with_stop_at_failure(mut self, stops: bool) -> Referee<G> {
        self.stops_at_failure = stops;
        self
    }

    /// The context that the strategy in `seat` starts with, when the deal gives the position `start`.
    pub fn context(start: &G::Position, seat: usize, strategy_seed: u64) -> Context {
        Context::for_game(&G::random_key(&G::view(start, seat), seat), strategy_seed)
    }

    /// Plays `deck`, with a fresh clone of each player in its seat.
    ///
    /// # Errors
    /// If the game's own code panics.
    ///
    /// # Panics
    /// Unless there is one player for each seat.
    pub fn play<'a>(
        &'a self,
        deck: &Deck,
        players: impl IntoIterator<Item = &'a G::Player>,
    ) -> Result<Record<G>, String> {
        self.start(deck, players)?.finish(&mut |_| ())
    }

    /// As [`Referee::play`], but makes no move yet.
    #[doc(hidden)]
    pub fn start<'a>(
        &'a self,
        deck: &Deck,
        players: impl IntoIterator<Item = &'a G::Player>,
    ) -> Result<LiveGame<'a, G>, String> {
        let game = guard::catch(|| {
            let position = G::deal(deck, self.rules);
            let seat = |(seat, original)| {
                let mut context = Self::context(&position, seat, self.strategy_seed);
                if self.keeps_notes {
                    context.start_listening();
                }
                Seat {
                    original,
                    player: None,
                    context,
                    has_failed: false,
                }
            };
            LiveGame {
                referee: self,
                seats: players.into_iter().enumerate().map(seat).collect(),
                position,
                moves_made: 0,
                end: None,
                asking: None,
                failures: Vec::new(),
                steps: Vec::new(),
            }
        });
        let game = game.map_err(fault_of_game)?;
        assert_eq!(game.seats.len(), self.seats, "each seat needs a player");
        Ok(game)
    }
}

fn fault_of_game(panic: String) -> String {
    format!("the game's own code failed: {panic}")
}

/// A game in progress. A clone goes on by itself, with its strategies in the same state.
pub struct LiveGame<'a, G: Sequential> {
    referee: &'a Referee<G>,
    position: G::Position,
    seats: Vec<Seat<'a, G::Player>>,
    moves_made: u32,
    end: Option<End>,
    /// The seat whose strategy is running, and so is to blame for a panic.
    asking: Option<usize>,
    failures: Vec<Failure>,
    steps: Vec<Step<G::Move>>,
}

#[derive(Clone)]
struct Seat<'a, P> {
    original: &'a P,
    /// Cloned at the seat's first turn, so that a panic in `clone` is this seat's failure.
    player: Option<P>,
    context: Context,
    has_failed: bool,
}

impl<G: Sequential> Clone for LiveGame<'_, G> {
    fn clone(&self) -> Self {
        LiveGame {
            position: self.position.clone(),
            seats: self.seats.clone(),
            failures: self.failures.clone(),
            steps: self.steps.clone(),
            ..*self
        }
    }
}

impl<G: Sequential> LiveGame<'_, G> {
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// Plays to the end. Calls `announce` with each seat whose strategy is about to run.
    pub fn finish(mut self, announce: &mut impl FnMut(usize)) -> Result<Record<G>, String> {
        self.play_until(&[], announce)?;
        let is_broken_off = matches!(self.end, Some(End::Failed(_)));
        for seat in (0..self.seats.len()).filter(|_| !is_broken_off) {
            self.guarded(|game| game.tell_end(seat, announce))?;
        }
        let scores = guard::catch(|| self.scores()).map_err(fault_of_game)?;
        let counts = self.seats.iter_mut().map(|seat| seat.context.take_counts());
        let first_failure = self.failures.first().map(|first| End::Failed(first.kind));
        let record = Record {
            counts: counts.collect(),
            position: self.position,
            end: first_failure.or(self.end).unwrap_or(End::Finished),
            scores,
            failures: self.failures,
            steps: self.steps,
        };
        // A strategy that has panicked may do so again as it is dropped.
        let _ = guard::catch(move || drop(self.seats));
        Ok(record)
    }

    /// Lets the strategies play until one of the seats `stop_at` has the turn, and has not failed.
    /// False if the game is over.
    pub fn play_until(
        &mut self,
        stop_at: &[usize],
        announce: &mut impl FnMut(usize),
    ) -> Result<bool, String> {
        while !self.guarded(|game| game.play_on(stop_at, announce))? {}
        Ok(self.end.is_none())
    }

    /// Takes a legal choice, or a fault, from `seat`, which has the turn.
    pub(super) fn take_answer(&mut self, seat: usize, answer: Answer<G>) {
        match answer {
            Ok(Some(mv)) => {
                let notes = Vec::new();
                (self.steps).extend(self.referee.keeps_notes.then_some(Step { seat, mv, notes }));
                self.make(mv);
            }
            Ok(None) => self.end = Some(End::Resigned),
            Err(fault) => {
                self.asking = Some(seat);
                self.add_failure(fault);
            }
        }
    }

    /// Makes a legal move for the seat to move.
    #[inline]
    pub fn make(&mut self, mv: G::Move) {
        G::play(&mut self.position, mv);
        self.moves_made += 1;
    }

    /// Runs `work`. False if that was cut short by the failure of a strategy.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Option<Fault>) -> Result<bool, String> {
        let fault = match (guard::catch(|| work(self)), self.asking) {
            (Ok(None), _) => return Ok(true),
            (Ok(Some(fault)), _) => fault,
            (Err(message), None) => return Err(fault_of_game(message)),
            (Err(message), Some(_)) => Fault {
                kind: FaultKind::Crashed,
                message,
            },
        };
        guard::catch(|| self.add_failure(fault)).map_err(fault_of_game)?;
        Ok(false)
    }

    #[inline]
    fn play_on(&mut self, stop_at: &[usize], announce: &mut impl FnMut(usize)) -> Option<Fault> {
        let (is_alone, max_moves) = (self.seats.len() == 1, G::max_moves(self.referee.rules));
        while self.end.is_none() {
            let Some(number) = G::turn(&self.position) else {
                self.end = Some(End::Finished);
                break;
            };
            let (view, seat) = (G::view(&self.position, number), &mut self.seats[number]);
            if is_alone && G::moves(&view).into_iter().next().is_none() {
                self.end = Some(End::Stuck);
            } else if self.moves_made >= max_moves {
                self.end = Some(End::MoveLimit);
            }
            if self.end.is_some() || stop_at.contains(&number) && !seat.has_failed {
                break;
            }
            let mv = if seat.has_failed {
                (seat.context).note(format_args!(
                    "its strategy has failed, so {} plays",
                    G::STAND_IN
                ));
                G::stand_in(&view).expect("the seat to move has no legal move")
            } else {
                announce(number);
                self.asking = Some(number);
                let player = seat.player.get_or_insert_with(|| seat.original.clone());
                let choice = player.choose(number, &view, &mut seat.context);
                match (seat.context.take_fault(), choice) {
                    (Some(fault), _) => return Some(fault),
                    (None, Some(mv)) if G::is_legal(&view, mv) => mv,
                    (None, Some(mv)) => return illegal(format!("{mv} may not be played now")),
                    (None, None) if !is_alone => return illegal(MUST_PLAY.to_owned()),
                    (None, None) => {
                        (self.asking, self.end) = (None, Some(End::Resigned));
                        break;
                    }
                }
            };
            self.asking = None;
            if self.referee.keeps_notes {
                let notes = seat.context.take_notes();
                self.steps.push(Step {
                    seat: number,
                    mv,
                    notes: notes.iter().map(ToString::to_string).collect(),
                });
            }
            drop(view);
            self.make(mv);
        }
        None
    }

    fn tell_end(&mut self, number: usize, announce: &mut impl FnMut(usize)) -> Option<Fault> {
        let seat = &mut self.seats[number];
        let player = seat.player.as_mut().filter(|_| !seat.has_failed)?;
        let view = G::view(&self.position, number);
        announce(number);
        self.asking = Some(number);
        let end = self.end.unwrap_or(End::Finished);
        player.on_game_end(number, &view, end, &mut seat.context);
        let fault = seat.context.take_fault();
        self.asking = self.asking.filter(|_| fault.is_some());
        fault
    }

    #[cold]
    fn add_failure(&mut self, Fault { kind, message }: Fault) {
        let seat = self.asking.take().expect("a strategy was running");
        let earned = (0..self.referee.metrics.len()).map(|at| G::score(&self.position, seat, at));
        self.failures.push(Failure {
            seat,
            kind,
            reason: message,
            moves_made: self.moves_made,
            earned: earned.collect(),
        });
        self.seats[seat].has_failed = true;
        if self.referee.stops_at_failure || self.seats.len() == 1 {
            self.end.get_or_insert(End::Failed(kind));
        }
    }

    fn scores(&self) -> Vec<i64> {
        let metrics = &self.referee.metrics;
        let mut scores = Vec::with_capacity(self.seats.len() * metrics.len());
        for seat in 0..self.seats.len() {
            scores.extend((0..metrics.len()).map(|at| G::score(&self.position, seat, at)));
        }
        for failure in &self.failures {
            let of_seat = &mut scores[failure.seat * metrics.len()..];
            for ((score, metric), &earned) in of_seat.iter_mut().zip(metrics).zip(&failure.earned) {
                let kept = earned.min(*score);
                *score = metric.after_failure(kept).unwrap_or(*score);
            }
        }
        scores
    }
}

fn illegal(message: String) -> Option<Fault> {
    let kind = FaultKind::Illegal;
    Some(Fault { kind, message })
}
