//! Checksums of the rows of a few deals, by which a changed strategy is caught.
//!
//! They are kept even when the rows are not. Checksum `k` starts `2^k - 1` deals into a run and
//! covers up to [`MAX_DEALS`] of them, so the first few suit slow strategies and all of them
//! together suit quick ones.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::disk::Digest;
use super::failures::Failures;
use super::pool::{Step, WorkerPool};
use super::queue::{Batch, Plan, Segment};
use super::{Deals, Error, Job, Recorded, Totals, Watcher};
use crate::words::printable;

const MAX_DEALS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RowChecksum {
    pub(super) position: u64,
    pub(super) deals: u64,
    pub(super) rows: Digest,
    /// The failed games among these rows. Format 1 did not record them.
    #[serde(default, skip_serializing_if = "is_zero")]
    failures: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl RowChecksum {
    fn positions(&self) -> Range<u64> {
        self.position..self.position.saturating_add(self.deals)
    }
}

/// The first range with a checksum that ends after `offset`, as offsets from the start of the run.
fn checksum_around(offset: u64) -> Range<u64> {
    let checksum = |k: u32| {
        let size = 1_u64.checked_shl(k).unwrap_or(u64::MAX);
        size - 1..(size - 1).saturating_add(size.min(MAX_DEALS))
    };
    let k = offset.saturating_add(1).ilog2();
    Some(checksum(k))
        .filter(|checksum| offset < checksum.end)
        .unwrap_or(checksum(k + 1))
}

/// Whether the deal `offset` deals into a run is checksummed, and the offset where that may change.
pub(super) fn is_checksummed_until(offset: u64) -> (bool, u64) {
    let checksum = checksum_around(offset);
    if checksum.contains(&offset) {
        (true, checksum.end)
    } else {
        (false, checksum.start)
    }
}

/// Adds a batch of the run that starts at position `start`.
pub(super) fn record<T>(checksums: &mut Vec<RowChecksum>, start: u64, batch: &Batch<T>) {
    let position = batch.positions.start;
    let checksum = checksum_around(position - start);
    if !checksum.contains(&(position - start)) {
        return;
    }
    let continues = |last: &&mut RowChecksum| {
        last.positions().end == position && position - start != checksum.start
    };
    match checksums.last_mut().filter(continues) {
        Some(last) => {
            last.deals += batch.totals.deals;
            last.rows.update(&batch.rows);
            last.failures += batch.totals.failures.count;
        }
        None => checksums.push(RowChecksum {
            position,
            deals: batch.totals.deals,
            rows: Digest::of(&batch.rows),
            failures: batch.totals.failures.count,
        }),
    }
}

/// Compares batches with the checksums of their deals. Both come in order.
pub(super) struct Checker {
    checksums: Arc<[RowChecksum]>,
    next: usize,
    fresh: Digest,
    fresh_failures: u64,
    /// Whether rows may differ by failures that do not recur, as when a program was killed.
    allows_chance_failures: bool,
    has_met_chance_failure: bool,
    pub(super) agreeing_deals: u64,
}

impl Checker {
    pub(super) fn new(checksums: &[RowChecksum]) -> Checker {
        Checker {
            checksums: checksums.into(),
            next: 0,
            fresh: Digest::default(),
            fresh_failures: 0,
            allows_chance_failures: false,
            has_met_chance_failure: false,
            agreeing_deals: 0,
        }
    }

    /// Plays the deals that have a checksum, and also the other deals of `between`.
    pub(super) fn plan(&self, between: Range<u64>) -> Plan {
        let checksums = self.checksums.clone();
        Box::new(move |from| {
            let next = checksums.partition_point(|checksum| checksum.positions().end <= from);
            let checksum = checksums.get(next).map(RowChecksum::positions);
            let gap_end = checksum
                .as_ref()
                .map_or(between.end, |checksum| checksum.start.min(between.end));
            let gap = Some(from.max(between.start)..gap_end).filter(|gap| !gap.is_empty());
            let positions =
                gap.or(checksum.map(|checksum| checksum.start.max(from)..checksum.end))?;
            Some(Segment {
                positions,
                wants_rows: true,
            })
        })
    }

    /// Fails with the first deals that give other rows now, in words.
    pub(super) fn check<T>(&mut self, batch: &Batch<T>, deals: &Deals) -> Result<(), String> {
        let is_hit =
            |checksum: &&RowChecksum| checksum.positions().contains(&batch.positions.start);
        let Some(checksum) = self.checksums.get(self.next).filter(is_hit) else {
            return Ok(());
        };
        self.fresh.update(&batch.rows);
        self.fresh_failures += batch.totals.failures.count;
        if batch.positions.end < checksum.positions().end {
            return Ok(());
        }
        let failures = std::mem::take(&mut self.fresh_failures);
        if std::mem::take(&mut self.fresh) == checksum.rows {
            self.agreeing_deals += checksum.deals;
        } else if self.allows_chance_failures && failures < checksum.failures {
            self.has_met_chance_failure = true;
        } else {
            let first = deals.describe(checksum.position);
            return Err(match checksum.deals {
                1 => first,
                count => format!("one of the {count} deals from {first} on"),
            });
        }
        self.next += 1;
        Ok(())
    }
}

/// How long `resume` and `merge` spend on replays, unless the first deal takes longer.
pub(super) const CHECK_TIME: Duration = Duration::from_secs(2);

pub(super) fn can_check<T>(totals: &Totals<T>, watcher: &mut dyn Watcher) -> bool {
    if totals.failures.timeouts > 0 {
        watcher.note("some games were lost on the clock, so finished games are not checked");
    }
    totals.failures.timeouts == 0
}

/// Plays some finished deals again, and refuses to go on if this program plays them otherwise.
pub(super) fn check_unchanged<S: Recorded>(
    job: &Job<S>,
    folder: &Path,
    checksums: &[RowChecksum],
    failures: &Failures,
    time: Duration,
    watcher: &mut dyn Watcher,
) -> Result<(), Error> {
    let mut checksums = checksums.to_vec();
    // A format-1 folder knows the place of its first failure only.
    if let Some(first) = &failures.first
        && let Some(checksum) = checksums
            .iter_mut()
            .find(|c| c.positions().contains(&first.position))
    {
        checksum.failures = checksum.failures.max(1);
    }
    let mut checker = Checker::new(&checksums);
    checker.allows_chance_failures = !job.study.programs().is_empty();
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
            folder.display()
        ))
    };
    while checker.agreeing_deals == 0 || Instant::now() < deadline {
        match pool.next(watcher)? {
            Step::Played(batch) => checker
                .check(batch, &job.deals)
                .map_err(|culprit| changed(culprit, batch))?,
            Step::Waiting => {}
            Step::Done => break,
        }
    }
    pool.finish(watcher);
    if checker.has_met_chance_failure {
        watcher.note("a game that failed in this run does not fail now; its row stays as recorded");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_double_in_size_and_then_only_in_distance() {
        let checksums = [0, 1, 2, 3, 2046, 2047, 3071].map(checksum_around);
        assert_eq!(
            checksums,
            [0..1, 1..3, 1..3, 3..7, 1023..2047, 2047..3071, 4095..5119]
        );
        assert_eq!(is_checksummed_until(3071), (false, 4095));
    }
}
