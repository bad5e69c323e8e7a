//! Shares the games of one step among threads.

use std::sync::Mutex;
use std::thread;

use crate::seat::lock;

/// Does `work` for each of `parts`. The threads last for one call, so a fork finds none missing.
pub fn share<T: Send>(threads: usize, parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    if threads <= 1 {
        return parts.for_each(work);
    }
    let parts = Vec::from_iter(parts.map(|part| Mutex::new(Some(part))));
    // Each thread starts where it did in the last step, since its cache may still hold those games.
    let work_from = |thread: usize| {
        let (others, own) = parts.split_at(thread * parts.len() / threads);
        for part in own.iter().chain(others.iter().rev()) {
            let part = lock(part).take();
            part.map(&work);
        }
    };
    thread::scope(|scope| {
        // If one cannot start, the others do its share.
        let start = |thread| {
            let started = thread::Builder::new().spawn_scoped(scope, move || work_from(thread));
            started.ok()
        };
        let others = Vec::from_iter((1..threads).filter_map(start));
        work_from(0);
        // Their last parts take less time than it would to fall asleep and wake again.
        while !others.iter().all(|other| other.is_finished()) {
            thread::yield_now();
        }
    });
}
