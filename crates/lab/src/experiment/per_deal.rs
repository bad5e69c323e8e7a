//! Runs, opens, resumes, merges and verifies a run of any [`Kind`](super::kind::Kind).

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::results::{Location, Results, Summary};
use super::stored::{Destination, Launch, Runnable, Stored};
use crate::runner::{
    self, Deals, Ending, Error, Facts, Folder, Job, Outcome, Schema, Shard, Totals, Verified, Work,
    shell_command,
};

pub(super) struct PerDeal {
    pub(super) schema: Schema,
    pub(super) facts: Facts,
    pub(super) why_unplayable: Option<String>,
    pub(super) work: Arc<dyn Work>,
    /// From the work and its totals.
    pub(super) summary: fn(Arc<dyn Any + Send + Sync>, Totals) -> Box<dyn Summary>,
}

impl PerDeal {
    fn job(&self, deals: Deals, launch: &Launch<'_>) -> Job {
        Job {
            schema: self.schema,
            facts: self.facts.clone(),
            work: self.work.clone(),
            deals,
            threads: launch.threads,
        }
    }

    /// `start` is the position of the first deal that was played.
    fn results_of(
        self,
        deals: Result<Deals, String>,
        start: u64,
        Outcome { totals, ending, .. }: Outcome,
        location: Location,
    ) -> Results {
        Results {
            location,
            command: String::new(),
            all_deals: deals,
            positions: start..start + totals.deals,
            is_complete: !matches!(ending, Ending::Interrupted),
            has_stop_rule: self.facts.has_stop_rule,
            stop_reason: match ending {
                Ending::Stopped(reason) => Some(reason),
                Ending::AllPlayed | Ending::Interrupted => None,
            },
            failed_games: totals.failures.count,
            timeouts: totals.failures.timeouts,
            is_reproducible: totals.failures.are_reproducible(),
            runs_programs: !self.facts.programs.is_empty(),
            summary: (self.summary)(self.work, totals),
        }
    }

    /// The totals are not read from the folder, since by now it may have been moved.
    fn played(self, job: Job, shard: Option<Shard>, outcome: Outcome, at: Location) -> Results {
        let start = Shard::positions(shard, job.deals.count()).start;
        let named = match &at {
            Location::Folder(state) => job.deals.stored_in(state.path()),
            Location::Memory(_) => job.deals.clone(),
        };
        let mut results = self.results_of(Ok(job.deals), start, outcome, at);
        // No command can name deals that were never in a file.
        let arguments = named.arguments();
        if arguments.len() > 1 && !arguments.iter().any(|word| word == "-") {
            results.command = shell_command(&job.work.command(&named));
        }
        results
    }
}

impl Runnable for (PerDeal, Deals) {
    fn run(self: Box<Self>, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        let (kind, deals) = *self;
        let job = kind.job(deals, &launch);
        let (shard, keeps_rows, watcher) = (launch.shard, launch.keeps_rows, launch.watcher);
        let (outcome, location) = match to {
            Destination::Folder(path) => {
                let outcome = job.record(path, shard, keeps_rows, watcher)?;
                let location = Location::folder_with_rows(path, outcome.rows);
                (outcome, location)
            }
            Destination::Writer(_) if !keeps_rows => {
                let reason = "--out - writes only the per-deal CSV, which --summary-only skips; \
                    leave one out";
                return Err(Error::Refused(reason.to_owned()));
            }
            Destination::Writer(out) => (job.stream(shard, out, watcher)?, Location::Memory(None)),
            Destination::Memory if !keeps_rows => (
                job.stream(shard, &mut std::io::sink(), watcher)?,
                Location::Memory(None),
            ),
            Destination::Memory => {
                let mut rows = Vec::new();
                let outcome = job.stream(shard, &mut rows, watcher)?;
                (outcome, Location::Memory(Some(rows)))
            }
        };
        Ok(kind.played(job, shard, outcome, location))
    }
}

impl Stored for PerDeal {
    fn programs(&self) -> Result<Vec<String>, String> {
        (self.why_unplayable.clone()).map_or_else(|| Ok(self.facts.programs.clone()), Err)
    }

    fn results(self: Box<Self>, folder: &Folder) -> Result<Results, Error> {
        let outcome = folder.outcome(&*self.work)?;
        let deals = folder.deals().map_err(|error| error.to_string());
        let location = Location::folder_with_rows(folder.path(), outcome.rows);
        let mut results = self.results_of(deals, folder.first_position(), outcome, location);
        results.command = folder.command().to_owned();
        Ok(results)
    }

    fn resume(
        self: Box<Self>,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let mut job = self.job(folder.deals()?, &launch);
        let outcome = job.resume(folder, extended, launch.watcher)?;
        // A finished run may have been published without its rows.
        let rows = outcome.rows.filter(|_| folder.rows_path().is_some());
        let location = Location::folder_with_rows(folder.path(), rows);
        Ok(self.played(job, folder.manifest().shard, outcome, location))
    }

    fn merge(
        self: Box<Self>,
        shards: &[Folder],
        destination: &Path,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let job = self.job(shards[0].deals()?, &launch);
        let outcome = runner::merge(&job, shards, destination, launch.watcher)?;
        let location = Location::folder_with_rows(destination, outcome.rows);
        Ok(self.played(job, None, outcome, location))
    }

    fn verify(
        self: Box<Self>,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        let job = self.job(folder.deals()?, &launch);
        runner::verify(&job, folder, sample, launch.watcher)
    }
}
