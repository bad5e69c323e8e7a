//! Runs, opens, resumes, merges and verifies a run of any [`Kind`](super::kind::Kind).

use std::any::Any;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use super::plan::{Destination, Launch, Plan};
use super::results::{Location, Results, Summary};
use crate::runner::{
    self, Deals, Error, Facts, Folder, Job, Manifest, Outcome, Schema, Totals, Verified, Work,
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

    pub(super) fn plan(self, deals: Deals) -> Plan {
        Plan(Box::new(|to, launch| self.run(deals, to, launch)))
    }

    fn run(self, deals: Deals, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        let job = self.job(deals, &launch);
        let (shard, keeps_rows, watcher) = (launch.shard, launch.keeps_rows, launch.watcher);
        let mut kept = None;
        let out: &mut dyn Write = match to {
            Destination::Folder(path) => {
                let (outcome, manifest) = job.record(path, shard, keeps_rows, watcher)?;
                return Ok(self.played_in(path, job.deals, outcome, manifest));
            }
            Destination::Writer(_) if !keeps_rows => {
                let reason = "[`out=-`] writes only the per-deal CSV, which [`summary_only`] skips; \
                    leave one out";
                return Err(Error::refused(reason));
            }
            Destination::Writer(out) => out,
            Destination::Memory if keeps_rows => kept.insert(Vec::new()),
            Destination::Memory => &mut std::io::sink(),
        };
        let (outcome, played) = job.stream(shard, out, watcher)?;
        let command = self.command(&job.deals);
        let results = self.into_results(Ok(job.deals), outcome, Location::Memory(kept), command);
        launch.salvage.unless_failed(played, results)
    }

    pub(super) fn results(self, folder: &Folder) -> Result<Results, Error> {
        let outcome = folder.outcome(&*self.work)?;
        let deals = folder.deals().map_err(|error| error.to_string());
        let location = Location::folder(folder.path(), folder.manifest().clone(), outcome.rows);
        Ok(self.into_results(deals, outcome, location, folder.command().to_owned()))
    }

    pub(super) fn resume(
        self,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let mut job = self.job(folder.deals()?, &launch);
        let (mut outcome, manifest) = job.resume(folder, extended, launch.watcher)?;
        // A finished run may have been published without its rows.
        outcome.rows.take_if(|_| folder.rows_path().is_none());
        Ok(self.played_in(folder.path(), job.deals, outcome, manifest))
    }

    pub(super) fn merge(
        self,
        shards: &[Folder],
        destination: &Path,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let job = self.job(shards[0].deals()?, &launch);
        let (outcome, manifest) = runner::merge(&job, shards, destination, launch.watcher)?;
        Ok(self.played_in(destination, job.deals, outcome, manifest))
    }

    pub(super) fn verify(
        self,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        let job = self.job(folder.deals()?, &launch);
        runner::verify(&job, folder, sample, launch.watcher)
    }

    /// Empty for deals that were never in a file, since no command can name them.
    fn command(&self, deals: &Deals) -> String {
        let arguments = deals.arguments();
        match arguments.len() < 2 || arguments.iter().any(|word| word == "-") {
            true => String::new(),
            false => shell_command(&self.work.command(deals)),
        }
    }

    /// Nothing is read from the folder, since by now it may have been moved.
    fn played_in(self, path: &Path, deals: Deals, outcome: Outcome, manifest: Manifest) -> Results {
        let command = self.command(&deals.stored_in(path));
        let location = Location::folder(path, manifest, outcome.rows);
        self.into_results(Ok(deals), outcome, location, command)
    }

    fn into_results(
        self,
        all_deals: Result<Deals, String>,
        outcome: Outcome,
        location: Location,
        command: String,
    ) -> Results {
        Results {
            location,
            command,
            all_deals,
            positions: outcome.start..outcome.start + outcome.totals.deals,
            is_complete: outcome.is_complete,
            has_stop_rule: self.facts.has_stop_rule,
            stop_reason: outcome.stopped,
            failures: outcome.totals.failures.clone(),
            runs_programs: !self.facts.programs.is_empty(),
            summary: (self.summary)(self.work, outcome.totals),
        }
    }
}
