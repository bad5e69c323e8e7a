//! Shares the games of each step among threads.

use std::sync::{Arc, Mutex};
use std::{mem, process, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::seat::lock;

/// The caller's thread, and others that sleep between steps.
pub struct Threads {
    count: usize,
    others: Option<Pool>,
}

struct Pool {
    /// `None` if they could not start.
    threads: Option<ThreadPool>,
    process: u32,
}

impl Drop for Pool {
    fn drop(&mut self) {
        // After a fork the threads are gone but their locks may be held, so stopping them could hang.
        if self.process != process::id() {
            mem::forget(self.threads.take());
        }
    }
}

impl Threads {
    pub fn new(count: usize) -> Threads {
        Threads {
            count,
            others: None,
        }
    }

    pub fn stop(&mut self) {
        self.others = None;
    }

    /// Starts them at the first step, and again after a fork.
    fn others(&mut self) -> Option<&ThreadPool> {
        if self.count <= 1 {
            return None;
        }
        let process = process::id();
        self.others.take_if(|pool| pool.process != process);
        let start = || Pool {
            threads: ThreadPoolBuilder::new()
                .num_threads(self.count - 1)
                .build()
                .ok(),
            process,
        };
        self.others.get_or_insert_with(start).threads.as_ref()
    }

    /// Does `work` for each of `parts`.
    pub fn share<T: Send>(&mut self, parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let count = self.count;
        let Some(others) = self.others() else {
            return parts.for_each(work);
        };
        let parts = Vec::from_iter(parts.map(|part| Mutex::new(Some(part))));
        // Each thread starts where it did in the last step, since its cache may still hold those games.
        // It goes on to whatever the others have left.
        let work_as = |thread: usize| {
            let (earlier, onward) = parts.split_at(thread * parts.len() / count);
            for part in onward.iter().chain(earlier.iter().rev()) {
                let part = lock(part).take();
                part.into_iter().for_each(&work);
            }
        };
        // Each thread holds a clone until it is done, or panics.
        let at_work = Arc::new(());
        let index = || others.current_thread_index().map_or(0, |index| index + 1);
        others.in_place_scope(|scope| {
            for _ in 1..count {
                let held = at_work.clone();
                scope.spawn(|_| {
                    work_as(index());
                    drop(held);
                });
            }
            work_as(0);
            // Their last parts take less time than it would to fall asleep and wake again.
            while Arc::strong_count(&at_work) > 1 {
                thread::yield_now();
            }
        });
    }
}
