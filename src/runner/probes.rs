//! Checksums of the rows of a few deals, by which a changed strategy is caught.
//!
//! They are kept even when the rows are not. Probe `k` starts `2^k - 1` deals into a run and
//! covers up to [`MOST_DEALS`] of them, so the first few suit slow strategies and all of them
//! together suit quick ones.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::crew::{Crew, Step};
use super::disk::Digest;
use super::queue::{Batch, Plan, Stretch};
use super::{Deals, Error, Job, Study, Totals, Watcher};

const MOST_DEALS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Probe {
    pub(super) position: u64,
    pub(super) deals: u64,
    pub(super) rows: Digest,
}

impl Probe {
    fn positions(&self) -> Range<u64> {
        self.position..self.position.saturating_add(self.deals)
    }
}

/// The first probe that ends after `offset`, as offsets from the start of the run.
fn probe_around(offset: u64) -> Range<u64> {
    let probe = |k: u32| {
        let size = 1_u64.checked_shl(k).unwrap_or(u64::MAX);
        size - 1..(size - 1).saturating_add(size.min(MOST_DEALS))
    };
    let k = offset.saturating_add(1).ilog2();
    Some(probe(k))
        .filter(|probe| offset < probe.end)
        .unwrap_or(probe(k + 1))
}

/// Whether the deal `offset` deals into a run is probed, and the offset where that may change.
pub(super) fn is_probed_until(offset: u64) -> (bool, u64) {
    let probe = probe_around(offset);
    if probe.contains(&offset) {
        (true, probe.end)
    } else {
        (false, probe.start)
    }
}

/// Adds a batch of the run that starts at position `start`.
pub(super) fn record<T>(probes: &mut Vec<Probe>, start: u64, batch: &Batch<T>) {
    let position = batch.positions.start;
    let probe = probe_around(position - start);
    if !probe.contains(&(position - start)) {
        return;
    }
    let continues =
        |last: &&mut Probe| last.positions().end == position && position - start != probe.start;
    match probes.last_mut().filter(continues) {
        Some(last) => {
            last.deals += batch.totals.deals;
            last.rows.update(&batch.rows);
        }
        None => probes.push(Probe {
            position,
            deals: batch.totals.deals,
            rows: Digest::of(&batch.rows),
        }),
    }
}

/// Compares batches with the probes that they fall in. Both come in order.
pub(super) struct Checker {
    probes: Arc<[Probe]>,
    next: usize,
    fresh: Digest,
    pub(super) agreeing_deals: u64,
}

impl Checker {
    pub(super) fn new(probes: &[Probe]) -> Checker {
        Checker {
            probes: probes.into(),
            next: 0,
            fresh: Digest::default(),
            agreeing_deals: 0,
        }
    }

    /// Plays the probes, and also the other deals of `between`.
    pub(super) fn plan(&self, between: Range<u64>) -> Plan {
        let probes = self.probes.clone();
        Box::new(move |from| {
            let next = probes.partition_point(|probe| probe.positions().end <= from);
            let probe = probes.get(next).map(Probe::positions);
            let gap_end = probe
                .as_ref()
                .map_or(between.end, |probe| probe.start.min(between.end));
            let gap = Some(from.max(between.start)..gap_end).filter(|gap| !gap.is_empty());
            let positions = gap.or(probe.map(|probe| probe.start.max(from)..probe.end))?;
            Some(Stretch {
                positions,
                wants_rows: true,
            })
        })
    }

    /// Fails with the first deals that give other rows now, in words.
    pub(super) fn check<T>(&mut self, batch: &Batch<T>, deals: &Deals) -> Result<(), String> {
        let is_hit = |probe: &&Probe| probe.positions().contains(&batch.positions.start);
        let Some(probe) = self.probes.get(self.next).filter(is_hit) else {
            return Ok(());
        };
        self.fresh.update(&batch.rows);
        if batch.positions.end < probe.positions().end {
            return Ok(());
        }
        if std::mem::take(&mut self.fresh) != probe.rows {
            let first = deals.describe(probe.position);
            return Err(match probe.deals {
                1 => first,
                count => format!("one of the {count} deals from {first} on"),
            });
        }
        self.agreeing_deals += probe.deals;
        self.next += 1;
        Ok(())
    }
}

/// How long `resume` and `merge` spend on replays, unless the first probe takes longer.
pub(super) const CHECK_TIME: Duration = Duration::from_secs(2);

pub(super) fn can_check<T>(totals: &Totals<T>, watcher: &mut dyn Watcher) -> bool {
    if totals.failures.timeouts > 0 {
        watcher.note("some games were lost on the clock, so finished games are not checked");
    }
    totals.failures.timeouts == 0
}

/// Plays some finished deals again, and refuses to go on if this program plays them otherwise.
pub(super) fn check_unchanged<S: Study>(
    job: &Job<S>,
    folder: &Path,
    probes: &[Probe],
    time: Duration,
    watcher: &mut dyn Watcher,
) -> Result<(), Error> {
    let mut checker = Checker::new(probes);
    watcher.begin("checking", 0, probes.iter().map(|probe| probe.deals).sum());
    let mut crew = Crew::start(
        &job.study,
        &job.deals,
        checker.plan(0..0),
        job.threads,
        watcher,
    )?;
    let deadline = Instant::now() + time;
    let changed = |culprit| {
        Error::Differs(format!(
            "{culprit} no longer gives the rows that {} recorded, so a strategy has changed since; use the build that made the run, or start a new run",
            folder.display()
        ))
    };
    while checker.agreeing_deals == 0 || Instant::now() < deadline {
        match crew.next(watcher)? {
            Step::Played(batch) => checker.check(batch, &job.deals).map_err(changed)?,
            Step::Waiting => {}
            Step::Done => break,
        }
    }
    crew.finish(watcher);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_double_in_size_and_then_only_in_distance() {
        let probes = [0, 1, 2, 3, 2046, 2047, 3071].map(probe_around);
        assert_eq!(
            probes,
            [0..1, 1..3, 1..3, 3..7, 1023..2047, 2047..3071, 4095..5119]
        );
        assert_eq!(is_probed_until(3071), (false, 4095));
    }
}
