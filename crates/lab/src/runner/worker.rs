//! What one thread of a pool does.

use std::any::Any;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::alone::AloneTimer;
use super::log::IDLE;
use super::queue::{Chunk, Queue};
use super::stopwatch::Stopwatch;
use super::{Deals, Error, Log, Totals, Work};

/// Long enough to hide the cost of a hand-over, short enough that threads finish together.
const CHUNK_NANOSECONDS: u64 = 8_000_000;
/// Rows are written while they are still in the cache.
const CHUNK_BYTES: u64 = 256 << 10;
/// The value of [`Shared::ticks`] that tells the threads to stop.
pub(super) const STOPPED: u64 = u64::MAX;

/// What a thread is playing. It has a cache line to itself, since it is written for every game.
#[repr(align(128))]
pub(super) struct WorkerStatus {
    pub(super) position: AtomicU64,
    pub(super) entrant: AtomicUsize,
}

pub(super) struct State {
    pub(super) queue: Queue,
    pub(super) error: Option<Error>,
    pub(super) has_ready_thread: bool,
    /// No deal is played before the caller asks for the first.
    pub(super) has_begun: bool,
    pub(super) live_threads: usize,
}

pub(super) struct Shared {
    pub(super) work: Arc<dyn Work>,
    pub(super) deals: Deals,
    pub(super) timed: Option<Range<u64>>,
    pub(super) statuses: Vec<WorkerStatus>,
    /// Rises about every 50 ms, so that a thread notices a slow chunk without reading a clock.
    pub(super) ticks: AtomicU64,
    pub(super) state: Mutex<State>,
    pub(super) for_threads: Condvar,
    pub(super) for_caller: Condvar,
}

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn run_thread(&self, index: usize) {
        let status = &self.statuses[index];
        let result =
            catch_unwind(AssertUnwindSafe(|| self.play_chunks(status))).unwrap_or_else(|_| {
                Err(Error::Failed(match status.position.load(Relaxed) {
                    IDLE => "a strategy panicked while it was being built".to_owned(),
                    position => format!("cardlab panicked on {}", self.deals.describe(position)),
                }))
            });
        let mut state = self.lock();
        state.error = state.error.take().or(result.err());
        state.live_threads -= 1;
        self.for_caller.notify_one();
    }

    fn play_chunks(&self, status: &WorkerStatus) -> Result<(), Error> {
        let mut worker = self.work.worker().map_err(Error::refused)?;
        self.lock().has_ready_thread = true;
        self.for_caller.notify_one();
        let mut stopwatch = Stopwatch::new();
        let mut timer =
            (self.timed.clone()).map(|timed| AloneTimer::new(&*self.work, &self.deals, timed));
        let (mut size, mut last_failure) = (1, None);
        while let Some(mut chunk) = self.claim(size) {
            // A failure may have left the worker broken.
            if let Some(reason) = last_failure.take() {
                worker = self.work.worker().map_err(|_| Error::Failed(reason))?;
            }
            let (mut totals, failure) =
                self.play(&mut *worker, &mut chunk, &mut stopwatch, status)?;
            if let Some(reason) = failure {
                let position = chunk.segment.positions.start + totals.deals;
                last_failure = Some(reason.clone());
                self.lock().queue.fail(&chunk, position, reason);
            } else {
                size = next_size(size, &totals, chunk.rows.len() as u64);
                if let Some(timer) = &mut timer {
                    timer.after_chunk(&mut *worker, &chunk.segment.positions, &mut totals)?;
                }
                self.lock().queue.finish(&*self.work, chunk, totals);
            }
            self.for_caller.notify_one();
            self.for_threads.notify_all();
        }
        Ok(())
    }

    fn claim(&self, size: u64) -> Option<Chunk> {
        let mut state = self.lock();
        while self.ticks.load(Relaxed) != STOPPED && !state.queue.is_all_played() {
            if state.has_begun
                && let Some(chunk) = state.queue.claim(size)
            {
                return Some(chunk);
            }
            state = (self.for_threads.wait(state)).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Plays the chunk, or as much of it as takes two ticks. If a deal cannot be played, it stops
    /// there and also returns why.
    fn play(
        &self,
        worker: &mut dyn Any,
        chunk: &mut Chunk,
        stopwatch: &mut Stopwatch,
        status: &WorkerStatus,
    ) -> Result<(Totals, Option<String>), Error> {
        let work = &*self.work;
        let deadline = self.ticks.load(Relaxed).saturating_add(2);
        let mut totals = Totals::new(work.empty_tally());
        stopwatch.start_chunk();
        let mut log = Log {
            rows: chunk.segment.wants_rows.then_some(&mut chunk.rows),
            failures: &mut totals.failures,
            stopwatch,
            entrant: &status.entrant,
            watched_position: &status.position,
            deals: &self.deals,
            position: 0,
        };
        let mut failure = None;
        let positions = chunk.segment.positions.start..chunk.end;
        let read = self.deals.visit(positions, |position, deal| {
            status.position.store(position, Relaxed);
            status.entrant.store(0, Relaxed);
            log.position = position;
            let failures_before = log.failures.count;
            log.stopwatch.start_deal();
            if let Err(reason) = work.play(worker, deal, &mut totals.tally, &mut log) {
                failure = Some(format!("{}: {reason}", self.deals.describe(position)));
                return false;
            }
            log.stopwatch.end_deal();
            if log.failures.count > failures_before {
                chunk.failed_deals.push(position);
            }
            totals.deals += 1;
            self.ticks.load(Relaxed) < deadline
        });
        status.position.store(IDLE, Relaxed);
        read.map_err(Error::rereading_deals)?;
        totals.timing = stopwatch.end_chunk(totals.deals);
        Ok((totals, failure))
    }
}

/// Sizes shrink at once and grow slowly, since a few quick deals say little about the next.
fn next_size(size: u64, last: &Totals, bytes: u64) -> u64 {
    let nanoseconds = last.timing.total().as_nanos() as u64;
    let by_time = last.deals * CHUNK_NANOSECONDS / nanoseconds.max(1);
    let by_bytes = last.deals * CHUNK_BYTES / bytes.max(1);
    by_time.min(by_bytes).clamp(1, size * 2)
}
