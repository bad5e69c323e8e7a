//! Runs any study for a command: progress, signals, results and the closing notes.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::exit::{CommandResult, Stop, note};
use super::runner_args::RunnerArgs;
use super::signals;
use crate::Registry;
use crate::catalog::Attachments;
use crate::runner::{Deals, Ending, Error, Job, Outcome, Totals, shell_command};
use crate::studies::differences::Tabulated;
use crate::words::{counted, printable};

/// A study as the command line needs it. Each one also has a line in `kinds.rs`.
pub(super) trait Kind: Tabulated + Sized {
    /// The study that a run folder describes. It must start no other program.
    fn restore(
        settings: Self::Settings,
        registry: &Arc<Registry>,
        attachments: Attachments,
    ) -> anyhow::Result<Self>;

    /// What is printed after at least one deal. See [`super::console::width`].
    fn results(&self, totals: &Totals<Self::Tally>, deals: &Deals) -> String;
}

/// Gives the runner's errors their exit status, which a bare `?` would not.
pub(super) trait OrStop<T> {
    fn or_stop(self) -> Result<T, Stop>;
}

impl<T> OrStop<T> for Result<T, Error> {
    fn or_stop(self) -> Result<T, Stop> {
        self.map_err(|error| match error {
            Error::Interrupted => Stop::Interrupted,
            Error::Refused(_) => Stop::BadInput(error.into()),
            _ => Stop::Failed(error.into()),
        })
    }
}

pub(super) fn run<S: Kind>(study: S, deals: Deals, args: &RunnerArgs) -> CommandResult {
    let job = Job {
        study: Arc::new(study),
        deals,
        threads: args.threads.count(),
    };
    let mut console = Console::new();
    if let Some(folder) = args.folder(S::KIND) {
        let outcome = job.record(&folder, args.shard, !args.summary_only, &mut console);
        return conclude(&job, &folder, outcome, console, args.strict);
    }
    if args.summary_only {
        return Err(Stop::bad_input(
            "--out - writes only the per-deal CSV, which --summary-only skips; leave one out",
        ));
    }
    signals::exit_even_if_blocked();
    console.make_way_for_output();
    let outcome = job.stream(args.shard, &mut io::stdout(), &mut console);
    drop(console);
    closing_notes(&job, &outcome.or_stop()?, args.strict)
}

/// Prints the results of a run into `folder`, and how to go on if it did not finish.
pub(super) fn conclude<S: Kind>(
    job: &Job<S>,
    folder: &Path,
    outcome: Result<Outcome<S::Tally>, Error>,
    console: Console,
    is_strict: bool,
) -> CommandResult {
    let location = console.folder();
    let (has_folder, folder) = (location.is_some(), location.as_deref().unwrap_or(folder));
    drop(console);
    let resume = resume_command(folder, !job.study.programs().is_empty());
    let outcome = match outcome {
        Err(error) if has_folder => {
            let error = anyhow::Error::from(error);
            let cure = "the finished deals are kept; once that is mended, go on with";
            return Err(anyhow::anyhow!("{error:#}\n{cure}: {resume}").into());
        }
        outcome => outcome.or_stop()?,
    };
    let printed = match outcome.totals.deals {
        0 => Ok(()),
        _ => io::stdout().write_all(job.study.results(&outcome.totals, &job.deals).as_bytes()),
    };
    let verdict = closing_notes(job, &outcome, is_strict);
    if let Ending::Interrupted = outcome.ending {
        let deals = counted(outcome.totals.deals, "deal");
        note(format_args!(
            "interrupted after {deals}; go on with: {resume}"
        ));
        return Err(Stop::Interrupted);
    }
    note(format_args!("results are in {}", folder.display()));
    verdict.and(printed.map_err(Stop::from))
}

fn resume_command(folder: &Path, runs_programs: bool) -> String {
    let path = folder.display().to_string();
    let path = if path.starts_with('-') {
        format!("./{path}")
    } else {
        path
    };
    let flag = runs_programs.then_some("--allow-exec");
    shell_command(
        &["resume", &path]
            .into_iter()
            .chain(flag)
            .collect::<Vec<_>>(),
    )
}

fn closing_notes<S: Kind>(
    job: &Job<S>,
    outcome: &Outcome<S::Tally>,
    is_strict: bool,
) -> CommandResult {
    let Totals {
        deals, failures, ..
    } = &outcome.totals;
    let deals = counted(*deals, "deal");
    match &outcome.ending {
        Ending::Stopped(reason) => note(format_args!("stopped after {deals}: {reason}")),
        Ending::AllPlayed if job.study.next_look(0).is_some() => {
            note(format_args!("the stopping rule was not met within {deals}"));
        }
        Ending::AllPlayed | Ending::Interrupted => {}
    }
    let Some(first) = &failures.first else {
        return Ok(());
    };
    let failed = counted(failures.count, "game");
    let entrant = job.study.entrant_name(first.entrant);
    let by = entrant.map_or_else(String::new, |name| format!(" by {name}"));
    let deal = job.deals.describe(first.position);
    note(printable(&format!(
        "warning: {failed} failed; the first, on {deal}{by}: {}",
        first.reason
    )));
    if let Some(mut words) = job.study.replay_command(first.entrant) {
        words.extend(job.deals.arguments_of(first.position));
        note(format_args!(
            "see it with: {}",
            printable(&shell_command(&words))
        ));
    }
    if failures.timeouts > 0 {
        let timeouts = counted(failures.timeouts, "game");
        note(format_args!(
            "warning: {timeouts} timed out, so this run is not reproducible"
        ));
    }
    if is_strict {
        return Err(anyhow::anyhow!("{failed} failed, and --strict allows none").into());
    }
    Ok(())
}
