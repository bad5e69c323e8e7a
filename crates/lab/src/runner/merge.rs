//! Joins the shards of an experiment into the folder that one run would have made.

use std::io::Write;
use std::path::Path;

use cardlab_core::Reason;

use super::checkpoint::Checkpoint;
use super::disk::Digest;
use super::draft::Draft;
use super::failures::Failures;
use super::handle::Access;
use super::manifest::Manifest;
use super::watcher::check_interrupt;
use super::{Directory, Error, Folder, Job, Outcome, Shard, Totals, Watcher, checksums, unchanged};

/// A merged run keeps the checksums of at most this many shards.
const MAX_CHECKSUMMED_SHARDS: usize = 8;
const MAX_NAMED_SHARDS: usize = 10;

/// Puts the folders in order, if they are all the shards of one experiment, finished and each once.
pub(crate) fn order_shards(folders: Vec<Folder>) -> Result<Vec<Folder>, Error> {
    let name = |folder: &Folder| folder.path().display().to_string();
    let refuse = |message: String| Err(Reason::Other.refuse(message));
    let mut shards: Vec<(Shard, Folder)> = Vec::new();
    for folder in folders {
        let Some(shard) = folder.manifest().shard else {
            return refuse(format!(
                "{} is not a shard: it was run without [`shard`]",
                name(&folder)
            ));
        };
        if let Some((_, first)) = shards.first()
            && let Some(what) = mismatch(first.manifest(), folder.manifest())
        {
            let (a, b) = (name(first), name(&folder));
            return refuse(format!(
                "{a} and {b} are not shards of one experiment: {what}"
            ));
        }
        shards.push((shard, folder));
    }
    shards.sort_by_key(|(shard, _)| shard.index);
    if let Some([(shard, a), (_, b)]) = shards.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let (a, b) = (name(a), name(b));
        return refuse(format!(
            "shard {shard} is given twice, as {a} and as {b}; leave one out"
        ));
    }
    let count = shards.first().map_or(0, |(shard, _)| shard.count);
    let is_absent = |index: &u32| {
        shards
            .binary_search_by_key(index, |(shard, _)| shard.index)
            .is_err()
    };
    let absent = (0..count)
        .filter(is_absent)
        .map(|index| Shard { index, count }.to_string());
    if let Some(list) = some_of(absent) {
        return Err(Reason::Incomplete.refuse(format!(
            "missing shards: {list}; run them, and name all {count} folders"
        )));
    }
    let unfinished = shards
        .iter()
        .filter(|(_, folder)| !folder.manifest().complete);
    if let Some(list) = some_of(unfinished.map(|(_, folder)| name(folder))) {
        return Err(Reason::Incomplete.refuse(format!(
            "unfinished shards: {list}; finish each with [`resume()`]"
        )));
    }
    Ok(shards.into_iter().map(|(_, folder)| folder).collect())
}

fn some_of(mut names: impl Iterator<Item = String>) -> Option<String> {
    let first: Vec<String> = names.by_ref().take(MAX_NAMED_SHARDS).collect();
    let more = names.next().map_or("", |_| " and more");
    (!first.is_empty()).then(|| first.join(", ") + more)
}

fn mismatch(a: &Manifest, b: &Manifest) -> Option<String> {
    let deals = |run: &Manifest| {
        (
            run.deals.origin(),
            run.deals.count(),
            run.deals.is_corrected(),
        )
    };
    let shards = |run: &Manifest| run.shard.map(|shard| shard.count);
    let mut keys = a.settings.keys().chain(b.settings.keys());
    let setting = keys.find(|&key| a.settings.get(key) != b.settings.get(key));
    let what = match setting {
        _ if a.kind != b.kind => "kinds",
        _ if a.format != b.format => {
            return Some(format!(
                "they have the formats {} and {}, so different releases of cardlab began them; \
                 run every shard with the same release",
                a.format, b.format
            ));
        }
        _ if a.revision != b.revision => "revisions",
        _ if deals(a) != deals(b) => "deals",
        _ if shards(a) != shards(b) => "numbers of shards",
        Some(key) => {
            let cure = match a.program == b.program {
                true => String::new(),
                false => format!(
                    ", and were begun by {} and by {}; run every shard with the same release",
                    a.program, b.program
                ),
            };
            return Some(format!("they differ in the setting {key:?}{cure}"));
        }
        None if a.attachments != b.attachments => "strategies' files",
        None if a.rows != b.rows => return Some("only one has the per-deal CSV".to_owned()),
        None => return None,
    };
    Some(format!("their {what} differ"))
}

/// Merges what [`order_shards`] gave. `job` holds the work and deals of any one of them.
pub(crate) fn merge(
    job: &Job,
    shards: &[Folder],
    destination: &Path,
    watcher: &mut dyn Watcher,
) -> Result<(Outcome, Manifest), Error> {
    let first = shards[0].manifest();
    shards[0].check_revision(job.schema)?;
    let mut state = job.empty_state(first.rows.is_some());
    let mut shard_rows = Vec::new();
    let mut recorded = Vec::new();
    for shard in shards {
        let stored: Checkpoint = shard.checkpoint_of(&*job.work)?;
        state.totals.append(&*job.work, &stored.totals);
        shard_rows.push(stored.rows.unwrap_or_default());
        recorded.push((stored.checksums, stored.totals.failures));
    }
    check_builds(job, shards, &recorded, &mut state.totals, watcher)?;
    let kept = recorded
        .iter()
        .step_by(shards.len().div_ceil(MAX_CHECKSUMMED_SHARDS));
    state.checksums = kept.flat_map(|(checksums, _)| checksums.clone()).collect();

    let draft = Draft::begin(destination)?;
    let mut manifest = job.new_manifest(destination, &draft)?;
    if state.rows.is_some() {
        state.rows = Some(join_rows(
            job,
            shards,
            &shard_rows,
            draft.directory(),
            watcher,
        )?);
    }
    // The merged run stays in the format of its shards.
    (manifest.format, manifest.kind) = (first.format, first.kind.clone());
    manifest.settings.clone_from(&first.settings);
    manifest.rows.clone_from(&first.rows);
    manifest.program = first.program.clone();
    manifest.machine = first.machine.clone();
    manifest.complete = true;
    let mut wall_seconds = 0.0;
    for shard in shards.iter().map(Folder::manifest) {
        manifest.add_programs_of(shard);
        manifest.times.started = manifest.times.started.min(shard.times.started.clone());
        wall_seconds += shard.times.wall_seconds;
    }
    state.experiment = manifest.fingerprint();
    state.write(draft.directory())?;
    let files = job.work.summaries(&state.totals);
    manifest.conclude(draft.directory(), &state.totals, &files, wall_seconds)?;
    draft.publish()?;
    Ok((state.outcome(0, true), manifest))
}

/// Any shard may come from another build, so some deals of each are replayed.
fn check_builds(
    job: &Job,
    shards: &[Folder],
    recorded: &[(Vec<checksums::RowChecksum>, Failures)],
    totals: &mut Totals,
    watcher: &mut dyn Watcher,
) -> Result<(), Error> {
    let deals = unchanged::deals_to_check(totals, shards.len());
    let mut has_excused = false;
    for (shard, (stored, failures)) in shards.iter().zip(recorded) {
        has_excused |=
            unchanged::check_unchanged(job, shard, stored, failures, !has_excused, deals, watcher)?;
    }
    if has_excused {
        totals.failures.excuse_one(watcher);
    }
    Ok(())
}

fn join_rows(
    job: &Job,
    shards: &[Folder],
    digests: &[Digest],
    draft: &Directory,
    watcher: &mut dyn Watcher,
) -> Result<Digest, Error> {
    let header = job.header();
    let mut file = draft.open_file(job.schema.rows_file, Access::Create)?;
    let mut joined = Digest::default();
    watcher.begin("merging", 0, job.deals.count());
    for (index, (shard, digest)) in shards.iter().zip(digests).enumerate() {
        let mut header_left = if index == 0 { 0 } else { header.len() };
        digest.read_checked(&shard.path().join(job.schema.rows_file), |block| {
            let (skipped, rows) = block.split_at(header_left.min(block.len()));
            header_left -= skipped.len();
            joined.update(rows);
            file.write_all(rows)
                .map_err(draft.failure(job.schema.rows_file))?;
            check_interrupt(watcher)
        })?;
        file.sync_data()
            .map_err(draft.failure(job.schema.rows_file))?;
        watcher.progress(shard.manifest().positions().end);
    }
    Ok(joined)
}
