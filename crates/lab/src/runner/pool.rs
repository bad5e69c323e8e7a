//! Threads that play deals, seen from the caller as batches that arrive in order.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::log::IDLE;
use super::queue::{Batch, Queue, Schedule};
use super::worker::{STOPPED, Shared, State, WorkerStatus};
use super::{Deals, Error, Watcher, Work};

const TICK: Duration = Duration::from_millis(50);
/// Searches recurse. Only the pages that are used cost memory.
const STACK_BYTES: usize = 16 << 20;
/// How many bytes of rows may wait for an earlier deal or for the disk, for each thread.
const WINDOW_BYTES_PER_THREAD: usize = 3 << 20;
/// A deal is reported once it has taken this long, and [`SLOW_FACTOR`] times the mean.
const SLOW_DEAL: Duration = Duration::from_secs(5);
const SLOW_FACTOR: f64 = 30.0;
/// How long threads get to end their programs, when their deals are no longer needed.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Error::Failed(format!("cannot start {threads} threads: {error}")))
}

pub(super) enum Step<'a> {
    Played(&'a Batch),
    /// Nothing arrived for a tick.
    Waiting,
    Done,
}

/// The deal that a thread is playing, and since when.
#[derive(Clone, Copy)]
struct CurrentDeal {
    position: u64,
    since: Instant,
    report_after: Duration,
}

/// Dropping a pool stops its threads and does not wait for them.
pub(super) struct WorkerPool {
    shared: Arc<Shared>,
    current_deals: Vec<CurrentDeal>,
    started: Instant,
    last_tick: Instant,
    last_batch: Option<Batch>,
}

impl WorkerPool {
    /// Returns once a thread has shown that the work can be played.
    ///
    /// `timed` holds the positions of `schedule`, if the entrants' times will be reported.
    pub(super) fn start(
        work: Arc<dyn Work>,
        deals: &Deals,
        schedule: Schedule,
        timed: Option<Range<u64>>,
        threads: usize,
        watcher: &dyn Watcher,
    ) -> Result<WorkerPool, Error> {
        let threads = threads
            .min(deals.count().try_into().unwrap_or(threads))
            .max(1);
        let rayon_pool = thread_pool(threads)?;
        let threads = rayon_pool.current_num_threads();
        let statuses = (0..threads).map(|_| WorkerStatus {
            position: AtomicU64::new(IDLE),
            entrant: AtomicUsize::new(0),
        });
        let shared = Arc::new(Shared {
            work: work.clone(),
            deals: deals.clone(),
            timed,
            statuses: statuses.collect(),
            ticks: AtomicU64::new(0),
            state: Mutex::new(State {
                queue: Queue::new(schedule, WINDOW_BYTES_PER_THREAD.saturating_mul(threads)),
                error: None,
                has_ready_thread: false,
                has_begun: false,
                live_threads: threads,
            }),
            for_threads: Condvar::new(),
            for_caller: Condvar::new(),
        });
        let for_threads = shared.clone();
        rayon_pool.spawn_broadcast(move |thread| for_threads.run_thread(thread.index()));
        let now = Instant::now();
        let pool = WorkerPool {
            shared,
            current_deals: vec![CurrentDeal::new(IDLE, now); threads],
            started: now,
            last_tick: now,
            last_batch: None,
        };
        pool.wait_until_ready(watcher)?;
        Ok(pool)
    }

    fn wait_until_ready(&self, watcher: &dyn Watcher) -> Result<(), Error> {
        let mut state = self.shared.lock();
        while !state.has_ready_thread {
            if watcher.is_interrupted() {
                return Err(Error::Interrupted);
            }
            if let Some(error) = state.error.take() {
                return Err(error);
            }
            state = self.wait(state);
        }
        Ok(())
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let woken = self.shared.for_caller.wait_timeout(state, TICK);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Waits for the next batch. `None` after the last.
    pub(super) fn next(&mut self, watcher: &mut dyn Watcher) -> Result<Option<&Batch>, Error> {
        while let Step::Waiting = self.poll(watcher)? {}
        Ok(self.last_batch.as_ref())
    }

    /// Waits at most a tick for the next batch.
    pub(super) fn poll(&mut self, watcher: &mut dyn Watcher) -> Result<Step<'_>, Error> {
        let mut state = self.shared.lock();
        if !std::mem::replace(&mut state.has_begun, true) {
            self.shared.for_threads.notify_all();
        }
        if let Some(batch) = self.last_batch.take() {
            state.queue.recycle(batch.rows);
        }
        if state.queue.is_drained() {
            return Ok(Step::Done);
        }
        let mut batch = state.queue.take();
        if batch.is_none() {
            state = self.wait(state);
            batch = state.queue.take();
        }
        let played = state.queue.played;
        let failure = (state.queue.failure()).map(|reason| Error::Failed(reason.to_owned()));
        let error = match batch {
            Some(_) => None,
            None => failure.or_else(|| state.error.take()),
        };
        drop(state);
        self.shared.for_threads.notify_all();
        if watcher.is_interrupted() {
            self.report_slow_deals(watcher, |_| Duration::from_secs(1), "was cut short after");
            return Err(Error::Interrupted);
        }
        if let Some(error) = error {
            return Err(error);
        }
        if self.last_tick.elapsed() >= TICK {
            self.tick(played, watcher);
        }
        self.last_batch = batch;
        Ok(self.last_batch.as_ref().map_or(Step::Waiting, Step::Played))
    }

    fn tick(&mut self, played: u64, watcher: &mut dyn Watcher) {
        self.last_tick = Instant::now();
        self.shared.ticks.fetch_add(1, Relaxed);
        watcher.progress(played);
        // The deals in play are left out of the mean, so that one which never ends stands out.
        let busy = |seen: &CurrentDeal| (seen.since - self.started).as_secs_f64();
        let mean = self.current_deals.iter().map(busy).sum::<f64>() / played.max(1) as f64;
        let unusual = Duration::from_secs_f64(mean * SLOW_FACTOR);
        let limit = |seen: &CurrentDeal| seen.report_after.max(unusual);
        self.report_slow_deals(watcher, limit, "has not ended after");
    }

    fn report_slow_deals(
        &mut self,
        watcher: &mut dyn Watcher,
        limit: impl Fn(&CurrentDeal) -> Duration,
        what_happened: &str,
    ) {
        let Shared {
            statuses,
            deals,
            work,
            ..
        } = &*self.shared;
        let now = Instant::now();
        for (status, seen) in statuses.iter().zip(&mut self.current_deals) {
            let position = status.position.load(Relaxed);
            let elapsed = now - seen.since;
            if position != seen.position {
                *seen = CurrentDeal::new(position, now);
            } else if position != IDLE && elapsed >= limit(seen) {
                seen.report_after = elapsed * 4;
                let entrant = work.entrant_name(status.entrant.load(Relaxed));
                let by = entrant.map_or_else(String::new, |name| format!(", played by {name},"));
                let (deal, seconds) = (deals.describe(position), elapsed.as_secs());
                watcher.note(&format!("{deal}{by} {what_happened} {seconds} s"));
            }
        }
    }

    /// Stops the threads, and gives them a moment to drop their strategies.
    pub(super) fn finish(self, watcher: &dyn Watcher) {
        self.stop();
        let deadline = Instant::now() + SHUTDOWN_GRACE;
        let mut state = self.shared.lock();
        while state.live_threads > 0 && Instant::now() < deadline && !watcher.is_interrupted() {
            state = self.wait(state);
        }
    }

    pub(super) fn stop(&self) {
        let _no_thread_is_about_to_wait = self.shared.lock();
        self.shared.ticks.store(STOPPED, Relaxed);
        self.shared.for_threads.notify_all();
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        self.stop();
    }
}

impl CurrentDeal {
    fn new(position: u64, since: Instant) -> CurrentDeal {
        CurrentDeal {
            position,
            since,
            report_after: SLOW_DEAL,
        }
    }
}
