//! Checksums of the rows of a few deals, by which a changed strategy is caught.
//!
//! They are kept even when the rows are not. Checksum `k` starts `2^k - 1` deals into a run and
//! covers up to [`MAX_DEALS`] of them, so a check can take as few or as many as it needs.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Deals;
use super::disk::Digest;
use super::failures::Failures;
use super::queue::{Batch, Schedule, Segment};

const MAX_DEALS: u64 = 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct RowChecksum {
    pub(super) position: u64,
    pub(super) deals: u64,
    pub(super) rows: Digest,
    /// Absent if no game failed, and in folders of format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failed: Option<FailedDeals>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct FailedDeals {
    games: u64,
    positions: Vec<u64>,
    /// The rows of the checksum's other deals. `None` if not all the positions are known.
    other_rows: Option<Digest>,
}

impl RowChecksum {
    fn positions(&self) -> Range<u64> {
        self.position..self.position.saturating_add(self.deals)
    }

    fn add(&mut self, batch: &Batch) {
        if self.failed.is_some() || !batch.failed_deals.is_empty() {
            let failed = self.failed.get_or_insert(FailedDeals {
                other_rows: Some(self.rows),
                ..FailedDeals::default()
            });
            failed.games += batch.totals.failures.count;
            failed.positions.extend(&batch.failed_deals);
            if let Some(digest) = &mut failed.other_rows {
                add_rows_except(digest, batch, &failed.positions);
            }
        }
        self.deals += batch.totals.deals;
        self.rows.update(&batch.rows);
    }
}

/// Adds the rows of all deals but those at the sorted `positions`.
fn add_rows_except(digest: &mut Digest, batch: &Batch, positions: &[u64]) {
    let rows_per_deal = batch.rows_per_deal();
    for (index, row) in (0..).zip(batch.each_row()) {
        let position = batch.positions.start + index / rows_per_deal;
        if positions.binary_search(&position).is_err() {
            digest.update(row);
        }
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
pub(super) fn record(checksums: &mut Vec<RowChecksum>, start: u64, batch: &Batch) {
    let position = batch.positions.start;
    let checksum = checksum_around(position - start);
    if !checksum.contains(&(position - start)) {
        return;
    }
    let continues =
        |last: &RowChecksum| last.positions().end == position && position - start != checksum.start;
    let last = checksums.pop_if(|last| continues(last));
    let mut last = last.unwrap_or(RowChecksum {
        position,
        ..RowChecksum::default()
    });
    last.add(batch);
    checksums.push(last);
}

/// Which differences are tolerated, because chance may cause them without any change to a strategy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tolerance {
    None,
    /// One failure need not recur: a program may have been killed by chance.
    OneFailure,
    /// Deals with a failed game may differ, since the run has lost games on the clock.
    Timeouts,
}

/// Compares batches with the checksums of their deals. Both come in order.
pub(super) struct Checker {
    checksums: Arc<[RowChecksum]>,
    next: usize,
    fresh: Replayed,
    tolerance: Tolerance,
    pub(super) has_excused: bool,
    agreeing_deals: u64,
}

/// What the deals of one checksum have given so far.
#[derive(Default)]
struct Replayed {
    rows: Digest,
    other_rows: Digest,
    failed_games: u64,
    has_new_timeout: bool,
}

impl Checker {
    pub(super) fn new(
        checksums: &[RowChecksum],
        failures: &Failures,
        tolerance: Tolerance,
    ) -> Checker {
        let first = failures.first.as_ref().map(|first| first.position);
        // Format 1 records the place of the first failure only.
        let with_first = |checksum: &RowChecksum| {
            let mut checksum = checksum.clone();
            if let Some(first) = first.filter(|first| checksum.positions().contains(first)) {
                let failed = checksum.failed.get_or_insert_default();
                if !failed.positions.contains(&first) {
                    failed.games += 1;
                    failed.other_rows = None;
                }
            }
            checksum
        };
        Checker {
            checksums: checksums.iter().map(with_first).collect(),
            next: 0,
            fresh: Replayed::default(),
            tolerance,
            has_excused: false,
            agreeing_deals: 0,
        }
    }

    /// Whether `deals` deals have agreed. If one failure did not recur, all the others must be
    /// checked too.
    pub(super) fn has_seen(&self, deals: u64) -> bool {
        let mut rest = self.checksums[self.next..].iter();
        self.agreeing_deals >= deals && !(self.has_excused && rest.any(|sum| sum.failed.is_some()))
    }

    /// Plays the deals that have a checksum, and also the other deals of `between`.
    pub(super) fn schedule(&self, between: Range<u64>) -> Schedule {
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

    /// The error names the first deals whose rows have changed.
    pub(super) fn check(&mut self, batch: &Batch, deals: &Deals) -> Result<(), String> {
        let is_hit =
            |checksum: &&RowChecksum| checksum.positions().contains(&batch.positions.start);
        let Some(checksum) = self.checksums.get(self.next).filter(is_hit) else {
            return Ok(());
        };
        self.fresh.rows.update(&batch.rows);
        self.fresh.failed_games += batch.totals.failures.count;
        let has_failed = |deal| (checksum.failed.iter()).any(|old| old.positions.contains(deal));
        self.fresh.has_new_timeout |=
            batch.totals.failures.timeouts > 0 && !batch.failed_deals.iter().all(has_failed);
        if let Some(failed) = &checksum.failed {
            add_rows_except(&mut self.fresh.other_rows, batch, &failed.positions);
        }
        if batch.positions.end < checksum.positions().end {
            return Ok(());
        }
        let fresh = std::mem::take(&mut self.fresh);
        // `Some` if all the deals that had no failure are unchanged.
        let failed = (checksum.failed.as_ref())
            .filter(|failed| (failed.other_rows).is_none_or(|rows| rows == fresh.other_rows));
        let lacks_one_failure = failed.is_some_and(|failed| failed.games == fresh.failed_games + 1);
        let is_due_to_clock =
            self.tolerance == Tolerance::Timeouts && (failed.is_some() || fresh.has_new_timeout);
        if fresh.rows == checksum.rows || is_due_to_clock {
            self.agreeing_deals += checksum.deals;
        } else if lacks_one_failure && self.tolerance == Tolerance::OneFailure && !self.has_excused
        {
            self.has_excused = true;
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
