//! Runs, resumes, merges and verifies any experiment that plays each deal once.

use std::path::Path;
use std::sync::Arc;

use super::figures::{FailedGame, PairedTest, Standing};
use super::registry::{Open, Registry};
pub use super::results::RowLayout;
use super::results::{Location, Results, Summary};
use super::stored::{Destination, Launch, Runnable, Stored};
use crate::runner::{
    self, AnyTally, Deals, Ending, Erased, Error, Folder, Job, Outcome, Recorded, Schema, Shard,
    Totals, Verified, shell_command,
};

/// A recorded study, with what its results need.
pub trait Kind: Recorded<Tally: Clone + Sync> + Sized {
    const SCHEMA: Schema;

    /// The study of a run folder. It must start no other program.
    fn restore(folder: &Folder, registry: &Registry) -> Result<Self, Error>;

    /// Why this build cannot play it, though it can show its results.
    fn why_unplayable(&self) -> Option<String> {
        None
    }

    fn row_layout(&self) -> RowLayout<'_>;

    fn standings(&self, totals: &Totals<Self::Tally>) -> Vec<Standing>;

    fn pairs(&self, totals: &Totals<Self::Tally>) -> Vec<PairedTest>;

    /// A flag that only repeats a default, but that a command for these deals must have.
    fn required_flag(&self, _deals: &Deals) -> Vec<String> {
        Vec::new()
    }

    /// The words after `cardlab` that show the first failed game. The deal is added to them.
    fn replay_command(&self, _totals: &Totals<Self::Tally>) -> Option<Vec<String>> {
        None
    }

    /// What is printed after at least one deal.
    fn text(&self, totals: &Totals<Self::Tally>, results: &Results, width: usize) -> String;

    /// Adds its sections to a report of `all` the runs, after at least one deal.
    #[cfg(feature = "report")]
    fn report(
        &self,
        totals: &Totals<Self::Tally>,
        page: &mut crate::report::Page,
        results: &Results,
        all: &[&Results],
    ) -> Result<(), Error>;
}

/// The registry's line for folders of this kind.
pub fn opener<S: Kind>() -> (&'static str, Open) {
    (S::SCHEMA.kind, |folder, registry| {
        Ok(Box::new(S::restore(folder, registry)?))
    })
}

/// A study and what it has counted.
pub struct Played<S: Kind> {
    pub study: Arc<S>,
    pub totals: Totals<S::Tally>,
}

impl<S: Kind> Summary for Played<S> {
    fn files(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.study.summaries(&self.totals)
    }

    fn standings(&self) -> Vec<Standing> {
        self.study.standings(&self.totals)
    }

    fn pairs(&self) -> Vec<PairedTest> {
        self.study.pairs(&self.totals)
    }

    fn first_failure(&self, results: &Results) -> Option<FailedGame> {
        let first = self.totals.failures.first.as_ref()?;
        let deals = results.all_deals().ok();
        let replay = deals.zip(self.study.replay_command(&self.totals));
        let unnamed = || format!("deal {}", first.position + 1);
        Some(FailedGame {
            deal: deals.map_or_else(unnamed, |deals| deals.describe(first.position)),
            entrant: self.study.entrant_name(first.entrant),
            reason: first.reason.clone(),
            replay: replay.map(|(deals, mut words)| {
                words.extend(deals.arguments_of(first.position));
                shell_command(&words)
            }),
        })
    }

    fn text(&self, results: &Results, width: usize) -> String {
        self.study.text(&self.totals, results, width)
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        Some(self.study.row_layout())
    }

    #[cfg(feature = "report")]
    fn report(
        &self,
        page: &mut crate::report::Page,
        results: &Results,
        all: &[&Results],
    ) -> Result<(), Error> {
        self.study.report(&self.totals, page, results, all)
    }
}

/// `start` is the position of the first deal that was played.
pub fn results<S: Kind>(
    study: Arc<S>,
    deals: Result<Deals, String>,
    start: u64,
    Outcome { totals, ending, .. }: Outcome<S::Tally>,
    (location, command): (Location, String),
) -> Results {
    Results {
        location,
        command,
        all_deals: deals,
        positions: start..start + totals.deals,
        is_complete: !matches!(ending, Ending::Interrupted),
        has_stop_rule: study.next_look(0).is_some(),
        stop_reason: match ending {
            Ending::Stopped(reason) => Some(reason),
            Ending::AllPlayed | Ending::Interrupted => None,
        },
        failed_games: totals.failures.count,
        timeouts: totals.failures.timeouts,
        is_reproducible: totals.failures.are_reproducible(),
        runs_programs: !study.programs().is_empty(),
        summary: Box::new(Played { study, totals }),
    }
}

fn job<S: Kind>(study: &Arc<S>, deals: Deals, launch: &Launch<'_>) -> Job {
    Job {
        schema: S::SCHEMA,
        study: Arc::new(Erased(study.clone())),
        deals,
        threads: launch.threads,
    }
}

/// The totals are not read from the folder, since by now it may have been moved.
fn results_of<S: Kind>(
    study: Arc<S>,
    job: Job,
    shard: Option<Shard>,
    outcome: Outcome<AnyTally>,
    location: Location,
) -> Results {
    let start = Shard::positions(shard, job.deals.count()).start;
    let named = match &location {
        Location::Folder(state) => job.deals.stored_in(state.path()),
        Location::Memory(_) => job.deals.clone(),
    };
    // Deals that were never in a file of their own have no name that a command could give.
    let arguments = named.arguments();
    let command = match arguments.len() < 2 || arguments.iter().any(|word| word == "-") {
        true => String::new(),
        false => shell_command(&job.study.command(&named)),
    };
    results(
        study,
        Ok(job.deals),
        start,
        outcome.typed(),
        (location, command),
    )
}

impl<S: Kind> Runnable for (S, Deals) {
    fn run(self: Box<Self>, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        let study = Arc::new(self.0);
        let job = job(&study, self.1, &launch);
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
        Ok(results_of(study, job, shard, outcome, location))
    }
}

impl<S: Kind> Stored for S {
    fn programs(&self) -> Result<Vec<String>, String> {
        self.why_unplayable()
            .map_or(Ok(Recorded::programs(self)), Err)
    }

    fn results(self: Box<Self>, folder: &Folder) -> Result<Results, Error> {
        let has_python_functions =
            folder.manifest().program.is_python() && self.why_unplayable().is_some();
        let study = Arc::<S>::from(self);
        let outcome = folder.outcome(&Erased(study.clone()))?;
        let deals = folder.deals().map_err(|error| error.to_string());
        let start = folder.first_position();
        // A stored command may lack a flag that it now needs.
        let mut command = folder.manifest().command.clone();
        if let Ok(deals) = &deals
            && let [flag, value] = &study.required_flag(deals)[..]
            && !command.is_empty()
            && !command.contains(flag)
        {
            command += &format!(" {flag} {value}");
        }
        // It may also name Python functions, which no command line knows.
        if has_python_functions {
            command.clear();
        }
        let location = Location::folder_with_rows(folder.path(), outcome.rows);
        let origin = (location, command);
        Ok(results(study, deals, start, outcome.typed(), origin))
    }

    fn resume(
        self: Box<Self>,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let study = Arc::<S>::from(self);
        let mut job = job(&study, folder.deals()?, &launch);
        let outcome = job.resume(folder.path(), extended, launch.watcher)?;
        // A finished run may have been published without its rows.
        let rows = outcome.rows.filter(|_| folder.rows_path().is_some());
        let location = Location::folder_with_rows(folder.path(), rows);
        Ok(results_of(
            study,
            job,
            folder.manifest().shard,
            outcome,
            location,
        ))
    }

    fn merge(
        self: Box<Self>,
        shards: &[Folder],
        destination: &Path,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let study = Arc::<S>::from(self);
        let job = job(&study, shards[0].deals()?, &launch);
        let outcome = runner::merge(&job, shards, destination, launch.watcher)?;
        let location = Location::folder_with_rows(destination, outcome.rows);
        Ok(results_of(study, job, None, outcome, location))
    }

    fn verify(
        self: Box<Self>,
        folder: &Folder,
        sample: Option<u64>,
        launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        let job = job(&Arc::<S>::from(self), folder.deals()?, &launch);
        runner::verify(&job, folder, sample, launch.watcher)
    }
}
