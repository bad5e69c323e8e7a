//! Keeps `resume` and `merge` from mixing the games of two versions of a strategy.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cardlab_core::words::printable;

use super::checksums::{Checker, RowChecksum};
use super::failures::Failures;
use super::pool::{Step, WorkerPool};
use super::queue::Batch;
use super::stored_rows::StoredRows;
use super::{Error, Folder, Job, Recorded, Totals, Watcher};

/// How long `resume` and `merge` spend on replays, unless the first deal takes longer.
pub(super) const CHECK_TIME: Duration = Duration::from_secs(2);

pub(super) fn can_check<T>(totals: &Totals<T>, watcher: &mut dyn Watcher) -> bool {
    if totals.failures.timeouts > 0 {
        watcher.note("some games were lost on the clock, so finished games are not checked");
    }
    totals.failures.timeouts == 0
}

/// Plays some finished deals again, and refuses to go on if this program plays them otherwise.
///
/// Returns whether one of the `excusable` failures did not recur. Pass `None` to excuse none.
pub(super) fn check_unchanged<S: Recorded>(
    job: &Job<S>,
    folder: &Folder,
    checksums: &[RowChecksum],
    excusable: Option<&Failures>,
    time: Duration,
    watcher: &mut dyn Watcher,
) -> Result<bool, Error> {
    let excusable = excusable.filter(|of| of.count > 0 && !job.study.programs().is_empty());
    let mut checker = Checker::new(checksums, excusable);
    // In format 1, only the stored rows can show that no more than one game differs.
    let stored_rows = (folder.rows_path()).filter(|_| folder.format() == 1 && excusable.is_some());
    let open = |path| StoredRows::open(path, u64::MAX, &job.header());
    let mut stored_rows = stored_rows.map(open).transpose()?;
    let has_differed = Cell::new(false);
    watcher.begin(
        "checking",
        0,
        checksums.iter().map(|checksum| checksum.deals).sum(),
    );
    let mut pool = WorkerPool::start(
        &job.study,
        &job.deals,
        checker.plan(0..0),
        None,
        job.threads,
        watcher,
    )?;
    let deadline = Instant::now() + time;
    let changed = |culprit, batch: &Batch<S::Tally>| {
        let failure = batch.totals.failures.first.as_ref();
        let failure = failure.map_or(String::new(), |failure| {
            format!(
                "; a game failed just now, so try again if that was by chance: {}",
                printable(&failure.reason)
            )
        });
        Error::Differs(format!(
            "{culprit} no longer gives the rows that {} recorded, so a strategy has changed since; use the build that made the run, or start a new run{failure}",
            folder.path().display()
        ))
    };
    while !checker.has_seen_enough() || Instant::now() < deadline {
        match pool.next(watcher)? {
            Step::Played(batch) => {
                (checker.check(batch, &job.deals)).map_err(|culprit| changed(culprit, batch))?;
                if let Some(rows) = &mut stored_rows {
                    let start = folder.manifest().positions().start;
                    let is_first_difference = |_: &str, _: &str| !has_differed.replace(true);
                    match rows.compare(batch, start, &job.deals, is_first_difference, watcher) {
                        Err(Error::Differs(_)) => {
                            return Err(changed("more than one game".to_owned(), batch));
                        }
                        compared => compared?,
                    }
                }
            }
            Step::Waiting => {}
            Step::Done => break,
        }
    }
    pool.finish(watcher);
    Ok(checker.has_excused)
}
