//! Keeps `resume` and `merge` from mixing the games of two versions of a strategy.
//!
//! `resume` plays the first 255 deals again, or a few thousand of a very long run, or 31 if they are
//! slow. `merge` spreads as many over the shards, with at least 15 from each. Deals that were lost
//! on the clock may differ.

use std::cell::Cell;
use std::time::Duration;

use cardlab_core::words::printable;

use super::checksums::{Checker, RowChecksum, Tolerance};
use super::failures::Failures;
use super::queue::Batch;
use super::stored_rows::StoredRows;
use super::{Error, Folder, Job, Totals, Watcher};

// Each count is 2^k - 1: the deals that a run's first k checksums cover.
const DEALS: u64 = 255;
/// For deals so slow that checking [`DEALS`] could take all of a cluster job's time.
const SLOW_DEALS: u64 = 31;
const MIN_DEALS_PER_SHARD: u64 = 15;
/// A deal is slow if the run recorded more CPU time than this for it, on average.
const SLOW_DEAL: Duration = Duration::from_secs(1);

/// How many deals are checked in each of the `folders` that together hold `totals`.
pub(super) fn deals_to_check<T>(totals: &Totals<T>, folders: usize) -> u64 {
    let deals = match totals.timing.total() > SLOW_DEAL.mul_f64(totals.deals as f64) {
        true => SLOW_DEALS,
        false => DEALS.max(totals.deals / 100),
    };
    deals.div_ceil(folders as u64).max(MIN_DEALS_PER_SHARD)
}

/// Plays some finished deals again, and refuses to go on if this program plays them otherwise.
///
/// Returns whether one of the folder's `failures` did not recur, which needs `may_excuse`.
pub(super) fn check_unchanged(
    job: &Job,
    folder: &Folder,
    checksums: &[RowChecksum],
    failures: &Failures,
    may_excuse: bool,
    deals: u64,
    watcher: &mut dyn Watcher,
) -> Result<bool, Error> {
    if failures.timeouts > 0 && !folder.lists_failed_deals() {
        watcher.note("some games were lost on the clock, so finished games are not checked");
        return Ok(false);
    }
    let tolerance = if failures.timeouts > 0 {
        Tolerance::Timeouts
    } else if may_excuse && failures.count > 0 && !job.facts.programs.is_empty() {
        Tolerance::OneFailure
    } else {
        Tolerance::None
    };
    let mut checker = Checker::new(checksums, failures, tolerance);
    // Without a list of the failed deals, only the stored rows can show that no more than one game differs.
    let stored_rows = (folder.rows_path())
        .filter(|_| !folder.lists_failed_deals() && tolerance != Tolerance::None);
    let open = |path| StoredRows::open(path, u64::MAX, &job.header());
    let mut stored_rows = stored_rows.map(open).transpose()?;
    let has_differed = Cell::new(false);
    let lengths = checksums.iter().map(|checksum| checksum.deals);
    let total = lengths.fold(0, |sum, more| if sum < deals { sum + more } else { sum });
    watcher.begin("checking", 0, total);
    let mut pool = job.pool(checker.schedule(0..0), None, watcher)?;
    let changed = |culprit, batch: &Batch| {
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
    while !checker.has_seen(deals) {
        let step = pool.next(watcher);
        if let Err(Error::Interrupted) = step {
            watcher.note("interrupted while checking finished deals, so nothing was added");
        }
        let Some(batch) = step? else { break };
        (checker.check(batch, &job.deals)).map_err(|culprit| changed(culprit, batch))?;
        if let Some(rows) = &mut stored_rows {
            let start = folder.first_position();
            let is_first_difference = |_: &str, _: &str| !has_differed.replace(true);
            match rows.compare(batch, start, &job.deals, is_first_difference, watcher) {
                Err(Error::Differs(_)) => {
                    return Err(changed("more than one game".to_owned(), batch));
                }
                compared => compared?,
            }
        }
    }
    pool.finish(watcher);
    Ok(checker.has_excused)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_deals_get_a_shorter_check() {
        let checked = |deals, seconds: u64, folders| {
            let mut totals = Totals::new(());
            totals.deals = deals;
            totals.timing.cpu_nanoseconds = seconds * 1_000_000_000;
            deals_to_check(&totals, folders)
        };
        assert_eq!([checked(1000, 1000, 1), checked(1000, 1001, 1)], [255, 31]);
        assert_eq!(
            [checked(1_000_000, 9, 2), checked(1000, 9, 100)],
            [5000, 15]
        );
    }
}
