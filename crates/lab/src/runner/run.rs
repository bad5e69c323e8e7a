//! Plays work: in memory, to a stream, or into a folder that can be resumed.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::checkpoint::Checkpoint;
use super::disk::Digest;
use super::draft::{Draft, check_destination};
use super::inputs::StoredDeals;
use super::manifest::{Manifest, unwritable};
use super::pool::{Step, WorkerPool};
use super::provenance::Program;
use super::queue::{Batch, Schedule, Segment};
use super::recorder::Recorder;
use super::watcher::check_interrupt;
use super::{
    Deals, Directory, Error, Folder, Job, Shard, Totals, Watcher, Work, checksums, unchanged,
};
use crate::stats::next_look;

/// Plays every deal, and keeps only the totals.
pub fn in_memory(
    work: Arc<dyn Work>,
    deals: &Deals,
    threads: usize,
    watcher: &mut dyn Watcher,
) -> Result<Totals, Error> {
    let end = deals.count();
    let schedule = move |from| {
        (from < end).then_some(Segment {
            positions: from..end,
            wants_rows: false,
        })
    };
    watcher.begin("playing", 0, end);
    let mut pool = WorkerPool::start(
        work.clone(),
        deals,
        Box::new(schedule),
        Some(0..end),
        threads,
        watcher,
    )?;
    let mut totals = Totals::new(work.empty_tally());
    while let Some(batch) = pool.next(watcher)? {
        totals.append(&*work, &batch.totals);
    }
    pool.finish(watcher);
    totals.failures.has_outside_randomness = watcher.saw_outside_randomness();
    Ok(totals)
}

/// How far a run got.
pub(crate) struct Outcome {
    /// The position of its first deal.
    pub(crate) start: u64,
    pub(crate) totals: Totals,
    pub(crate) is_complete: bool,
    /// Why the stopping rule ended it, if it did.
    pub(crate) stopped: Option<String>,
    /// Of the per-deal CSV that goes with the totals, if one was written.
    pub(crate) rows: Option<Digest>,
}

impl Job {
    /// Writes the per-deal CSV to `out`, and nothing else anywhere. Also returns the error that cut
    /// the run short, if one did.
    pub(crate) fn stream(
        &self,
        shard: Option<Shard>,
        out: &mut dyn Write,
        watcher: &mut dyn Watcher,
    ) -> Result<(Outcome, Result<(), Error>), Error> {
        let positions = self.positions(shard)?;
        let mut state = self.empty_state(true);
        let mut pool = self.start_pool(&positions, &state, watcher)?;
        let mut write = |rows: &[u8]| {
            let written = out.write_all(rows).and_then(|()| out.flush());
            written.map_err(Error::writing(Path::new("the output")))
        };
        write(self.header().as_bytes())?;
        let play = || {
            while state.stopped.is_none()
                && let Some(batch) = pool.next(watcher)?
            {
                write(&batch.rows)?;
                self.count(&mut state, positions.start, batch);
            }
            pool.finish(watcher);
            Ok(())
        };
        let played = play();
        state.totals.failures.has_outside_randomness = watcher.saw_outside_randomness();
        Ok((state.outcome(positions.start, played.is_ok()), played))
    }

    /// Makes a new run folder and plays into it.
    pub(crate) fn record(
        &self,
        folder: &Path,
        shard: Option<Shard>,
        keeps_rows: bool,
        watcher: &mut dyn Watcher,
    ) -> Result<(Outcome, Manifest), Error> {
        let started = Instant::now();
        let positions = self.positions(shard)?;
        // The draft checks this too, but only after the strategies have started, which may be slow.
        check_destination(folder)?;
        let mut state = self.empty_state(keeps_rows);
        let pool = self.start_pool(&positions, &state, watcher)?;

        let draft = Draft::begin(folder)?;
        let mut manifest = self.new_manifest(folder, &draft)?;
        manifest.shard = shard;
        if keeps_rows {
            manifest.rows = Some(self.schema.rows_file.to_owned());
            draft
                .directory()
                .replace(self.schema.rows_file, self.header().as_bytes())?;
        }
        state.experiment = manifest.fingerprint();
        state.write(draft.directory())?;
        manifest.write(draft.directory())?;
        let (directory, _lock) = draft.publish()?;
        self.play_into(&directory, manifest, state, pool, started, watcher)
    }

    /// Finishes the run in `folder`, whose work and deals this job holds.
    ///
    /// With `extended`, the run goes on to the end of that range.
    pub(crate) fn resume(
        &mut self,
        folder: &Folder,
        extended: Option<&Deals>,
        watcher: &mut dyn Watcher,
    ) -> Result<(Outcome, Manifest), Error> {
        let started = Instant::now();
        let (stored, mut directory, lock) = folder.reopen_to_write()?;
        let folder = folder.path();
        stored.check_revision(self.schema)?;
        let mut state: Checkpoint = stored.checkpoint_of(&*self.work)?;
        let mut manifest = stored.manifest().clone();
        if let StoredDeals::Seeds { .. } = manifest.deals {
            self.deals = manifest.deals.load(folder)?;
        }
        if let Some(deals) = extended {
            self.extend(&mut manifest, &state, deals)?;
        }
        // A finished run may have been published without its rows.
        let needs_rows = !manifest.complete || stored.rows_path().is_some();
        if let Some(rows) = state.rows.filter(|_| needs_rows) {
            rows.read_checked(&folder.join(self.schema.rows_file), |_| {
                check_interrupt(watcher)
            })?;
        }
        if manifest.complete {
            directory.restore(&self.work.summaries(&state.totals))?;
            return Ok((state.outcome(stored.first_position(), true), manifest));
        }
        let deals = unchanged::deals_to_check(&state.totals, 1);
        let (checksums, failures) = (&state.checksums, &mut state.totals.failures);
        if unchanged::check_unchanged(self, &stored, checksums, failures, true, deals, watcher)? {
            failures.excuse_one(watcher);
            manifest.reproducible = false;
        }
        let pool = self.start_pool(&manifest.positions(), &state, watcher)?;

        let _lock = lock.map_or_else(|| stored.lock_late(&mut directory), Ok)?;
        manifest.add_program(&Program::this());
        manifest.times.ended = None;
        state.write(&directory)?;
        manifest.write(&directory)?;
        directory.sync();
        // If this process were killed, the old summaries would look current.
        for (name, _) in self.work.summaries(&state.totals) {
            directory.remove(name);
        }
        self.play_into(&directory, manifest, state, pool, started, watcher)
    }

    fn extend(
        &mut self,
        manifest: &mut Manifest,
        state: &Checkpoint,
        deals: &Deals,
    ) -> Result<(), Error> {
        let refuse =
            |reason: String| Err(Error::refused(format!("cannot extend the run: {reason}")));
        let (Some(old), Some(seeds)) = (self.deals.range(), deals.range()) else {
            return refuse("its deals are not a range of seeds".to_owned());
        };
        if seeds == old {
            return Ok(());
        }
        if manifest.shard.is_some() {
            return refuse("it is a shard; merge the shards and extend the merged run".to_owned());
        }
        if seeds.part(0..old.count) != Some(old) {
            return refuse(format!(
                "it has the seeds {old}, so the new range must start at {} and end later",
                old.first_text()
            ));
        }
        if let Some(reason) = &state.stopped {
            return refuse(format!(
                "its stopping rule ended it, since {reason}; start a new run"
            ));
        }
        self.deals.source = deals.source.clone();
        manifest.deals = StoredDeals::of_range(seeds, &self.deals);
        manifest.command = super::shell_command(&self.work.command(&self.deals));
        manifest.complete = false;
        Ok(())
    }

    fn positions(&self, shard: Option<Shard>) -> Result<Range<u64>, Error> {
        if shard.is_some() && self.facts.has_stop_rule {
            return Err(Error::refused(
                "a shard cannot have a stopping rule, since it sees only its own deals; leave one of them out",
            ));
        }
        Ok(Shard::positions(shard, self.deals.count()))
    }

    pub(super) fn header(&self) -> String {
        self.work.header(&self.deals) + "\n"
    }

    pub(super) fn empty_state(&self, keeps_rows: bool) -> Checkpoint {
        Checkpoint {
            experiment: 0,
            stopped: None,
            rows: keeps_rows.then(|| Digest::of(self.header().as_bytes())),
            checksums: Vec::new(),
            totals: Totals::new(self.work.empty_tally()),
        }
    }

    /// Sets threads to play what `state` lacks of `positions`.
    fn start_pool(
        &self,
        positions: &Range<u64>,
        state: &Checkpoint,
        watcher: &mut dyn Watcher,
    ) -> Result<WorkerPool, Error> {
        let Range { start, end } = *positions;
        let (done, keeps_rows) = (state.totals.deals, state.rows.is_some());
        let has_stop_rule = self.facts.has_stop_rule;
        let schedule: Schedule = Box::new(move |from| {
            let from = from.max(start + done);
            let (is_checksummed, border) = checksums::is_checksummed_until(from - start);
            let look = next_look(from - start).filter(|_| has_stop_rule);
            let border = border.min(look.unwrap_or(u64::MAX));
            (from < end).then(|| Segment {
                positions: from..end.min(start.saturating_add(border)),
                wants_rows: keeps_rows || is_checksummed,
            })
        });
        watcher.begin("playing", done, end - start);
        self.pool(schedule, Some(start + done..end), watcher)
    }

    pub(super) fn pool(
        &self,
        schedule: Schedule,
        timed: Option<Range<u64>>,
        watcher: &dyn Watcher,
    ) -> Result<WorkerPool, Error> {
        WorkerPool::start(
            self.work.clone(),
            &self.deals,
            schedule,
            timed,
            self.threads,
            watcher,
        )
    }

    fn count(&self, state: &mut Checkpoint, start: u64, batch: &Batch) {
        let look = next_look(state.totals.deals).filter(|_| self.facts.has_stop_rule);
        if let Some(rows) = &mut state.rows {
            rows.update(&batch.rows);
        }
        checksums::record(&mut state.checksums, start, batch);
        state.totals.append(&*self.work, &batch.totals);
        if look == Some(state.totals.deals) {
            state.stopped = self.work.reason_to_stop(&state.totals);
        }
    }

    fn play_into(
        &self,
        folder: &Directory,
        mut manifest: Manifest,
        mut state: Checkpoint,
        mut pool: WorkerPool,
        started: Instant,
        watcher: &mut dyn Watcher,
    ) -> Result<(Outcome, Manifest), Error> {
        let start = manifest.positions().start;
        let mut recorder = Recorder::open(folder, self.schema.rows_file, &state)?;
        watcher.writing_to(folder);
        let mut play = || {
            while state.stopped.is_none() {
                match pool.poll(watcher)? {
                    Step::Played(batch) => {
                        recorder.append(&batch.rows)?;
                        self.count(&mut state, start, batch);
                    }
                    Step::Waiting => {}
                    Step::Done => break,
                }
                recorder.save_if_due(&state)?;
            }
            Ok(())
        };
        let (played, saved) = match play() {
            Err(error @ Error::Write { .. }) => (Ok(()), Err(error)),
            played => {
                pool.stop();
                state.totals.failures.has_outside_randomness |= watcher.saw_outside_randomness();
                (played, recorder.save(&state))
            }
        };
        if let Err(error) = saved {
            recorder.roll_back();
            return Err(error);
        }
        manifest.complete = match played {
            Ok(()) => true,
            Err(Error::Interrupted) => false,
            // Results were written, so this is no longer a refusal.
            Err(Error::Refused(reason)) => return Err(Error::Failed(reason.to_string())),
            Err(error) => return Err(error),
        };
        manifest.stopped.clone_from(&state.stopped);
        let files = self.work.summaries(&state.totals);
        let seconds = started.elapsed().as_secs_f64();
        manifest.conclude(folder, &state.totals, &files, seconds)?;
        pool.finish(watcher);
        if folder.was_moved() {
            let path = folder.path().display();
            watcher.note(&format!(
                "{path} was moved during the run, and the results went with it"
            ));
        }
        Ok((state.outcome(start, manifest.complete), manifest))
    }

    /// Also stores the inputs in `draft`, which is to become `folder`.
    pub(super) fn new_manifest(&self, folder: &Path, draft: &Draft) -> Result<Manifest, Error> {
        let deals = self.deals.stored_in(folder);
        let mut manifest = Manifest::new(
            self.schema.kind,
            self.facts.settings.clone().map_err(unwritable)?,
            self.facts.attachments.as_ref(),
            &deals,
            draft.path(),
            self.threads,
        )?;
        manifest.revision = self.schema.revision;
        manifest.command = super::shell_command(&self.work.command(&deals));
        Ok(manifest)
    }
}

impl Checkpoint {
    pub(super) fn outcome(self, start: u64, is_complete: bool) -> Outcome {
        Outcome {
            start,
            totals: self.totals,
            is_complete: is_complete || self.stopped.is_some(),
            stopped: self.stopped,
            rows: self.rows,
        }
    }
}
