//! Plays a run again, and compares.

use std::ops::Range;
use std::path::Path;

use super::checkpoint::{self, Checkpoint};
use super::checksums::{Checker, Tolerance};
use super::queue::{Schedule, Segment};
use super::stored_rows::{StoredRows, other_row, read_row};
use super::watcher::check_interrupt;
use super::{Error, Folder, Job, Watcher, Work};

const TIMING_FILE: &str = "timing.csv";

/// What a check found to agree.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The deals that were played again.
    pub replayed_deals: u64,
    /// The finished deals of the run.
    pub stored_deals: u64,
    /// False if the folder has no per-deal CSV, and checksums of rows stood in for it.
    pub compared_rows: bool,
    /// False if the run was made by another revision of the solver, whose rows need only be consistent.
    pub is_exact: bool,
}

/// Replays the finished deals of `folder`, or about `sample` of them, and checks its summaries.
///
/// The first difference is an [`Error::Differs`].
pub(crate) fn verify(
    job: &Job,
    folder: &Folder,
    sample: Option<u64>,
    watcher: &mut dyn Watcher,
) -> Result<Verified, Error> {
    let stored: Checkpoint = folder.checkpoint_of(&*job.work)?;
    let start = folder.manifest().positions().start;
    let positions = start..start + stored.totals.deals;
    let sample = sample.filter(|&deals| deals < stored.totals.deals);
    let is_exact = folder.manifest().revision == job.schema.revision;
    let mut rows = match (folder.rows_path(), stored.rows) {
        (Some(path), Some(digest)) => Some(StoredRows::open(path, digest.bytes, &job.header())?),
        _ => folder.check_revision(job.schema).map(|()| None)?,
    };

    let mut checksums = stored.checksums.clone();
    let mut total = sample.unwrap_or(stored.totals.deals);
    if rows.is_some() {
        checksums.clear();
    } else if let Some(wanted) = sample {
        total = 0;
        checksums.retain(|checksum| (total < wanted).then(|| total += checksum.deals).is_some());
    }
    let mut checker = Checker::new(&checksums, &stored.totals.failures, Tolerance::None);
    let schedule = match sample {
        None => checker.schedule(positions),
        Some(deals) if rows.is_some() => evenly_spread(positions, deals),
        Some(_) => checker.schedule(0..0),
    };

    watcher.begin("verifying", 0, total);
    let mut pool = job.pool(schedule, None, watcher)?;
    let mut fresh = job.empty_state(stored.rows.is_some());
    let agree = |old: &str, new: &str| !is_exact && job.work.rows_agree(old, new);
    let unlike = |what: String| differs(folder.path(), &format!("{what} gives other rows now"));
    while let Some(batch) = pool.next(watcher)? {
        if let Some(rows) = &mut rows {
            rows.compare(batch, start, &job.deals, agree, watcher)?;
        }
        checker.check(batch, &job.deals).map_err(unlike)?;
        fresh.totals.append(&*job.work, &batch.totals);
        if let Some(digest) = &mut fresh.rows {
            digest.update(&batch.rows);
        }
    }
    pool.finish(watcher);

    if is_exact && sample.is_none() {
        compare_totals(&*job.work, folder.path(), &stored, &fresh)?;
    }
    if let Some(rows) = &rows {
        check_rows_file(folder, &rows.path, &stored, watcher)?;
    }
    if folder.manifest().complete && is_exact {
        compare_summaries(&*job.work, folder, &stored)?;
    }
    Ok(Verified {
        replayed_deals: fresh.totals.deals,
        stored_deals: stored.totals.deals,
        compared_rows: rows.is_some(),
        is_exact,
    })
}

fn differs(path: &Path, how: &str) -> Error {
    Error::Differs(format!("{} differs: {how}", path.display()))
}

/// Plays `deals` single deals, at equal steps from the first.
fn evenly_spread(positions: Range<u64>, deals: u64) -> Schedule {
    let (count, deals) = (
        u128::from(positions.end - positions.start),
        u128::from(deals),
    );
    Box::new(move |from| {
        let index = (u128::from(from.saturating_sub(positions.start)) * deals).div_ceil(count);
        (index < deals).then(|| {
            let position = positions.start + (index * count / deals) as u64;
            Segment {
                positions: position..position + 1,
                wants_rows: true,
            }
        })
    })
}

/// Tallies are compared by their summaries, since an earlier format may have kept less.
fn compare_totals(
    work: &dyn Work,
    folder: &Path,
    stored: &Checkpoint,
    fresh: &Checkpoint,
) -> Result<(), Error> {
    let tally = |state: &Checkpoint| {
        let mut files = work.summaries(&state.totals);
        files.retain(|(name, _)| *name != TIMING_FILE);
        files
    };
    let how = if tally(stored) != tally(fresh) {
        "the deals give other totals now"
    } else if stored.rows != fresh.rows {
        "the deals give the same totals now, but other rows"
    } else {
        return Ok(());
    };
    Err(differs(&folder.join(checkpoint::FILE), how))
}

/// Catches a change to rows that the replay did not reach.
fn check_rows_file(
    folder: &Folder,
    path: &Path,
    stored: &Checkpoint,
    watcher: &dyn Watcher,
) -> Result<(), Error> {
    let digest = stored.rows.unwrap_or_default();
    digest
        .read_checked(path, |_| check_interrupt(watcher))
        .map_err(|error| match error {
            Error::Refused(reason) => Error::Differs(reason.to_string()),
            other => other,
        })?;
    let length = path.metadata().map_err(Error::reading(path))?.len();
    if folder.manifest().complete && length > digest.bytes {
        return Err(differs(path, "something was added after the last deal"));
    }
    Ok(())
}

/// A summary that was left out of a published folder is no difference.
fn compare_summaries(work: &dyn Work, folder: &Folder, stored: &Checkpoint) -> Result<(), Error> {
    for (name, fresh) in work.summaries(&stored.totals) {
        let path = folder.path().join(name);
        if name == TIMING_FILE || !path.exists() {
            continue;
        }
        let old = folder.read(name)?;
        let (mut old, mut fresh) = (&old[..], &fresh[..]);
        let (mut old_row, mut fresh_row) = (Vec::new(), Vec::new());
        for line in 1.. {
            read_row(&mut old, &mut old_row).map_err(Error::reading(&path))?;
            read_row(&mut fresh, &mut fresh_row).map_err(Error::reading(&path))?;
            if old_row != fresh_row {
                return Err(other_row(
                    &path,
                    &format!("line {line}"),
                    &old_row,
                    &fresh_row,
                ));
            }
            if fresh_row.is_empty() {
                break;
            }
        }
    }
    Ok(())
}
