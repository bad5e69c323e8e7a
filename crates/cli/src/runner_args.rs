//! The flags that every experiment takes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardlab_core::{numbers, text};
use cardlab_lab::experiment::{Runner, Shard, StopRule};

const DEFAULT_PARENT: &str = "results/runs";

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ThreadsArgs {
    /// How many threads play; results never depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<usize>, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl ThreadsArgs {
    pub(super) fn configure<'a>(&self, runner: Runner<'a>) -> Runner<'a> {
        match self.threads {
            Some(threads) => runner.with_threads(threads),
            None => runner,
        }
    }
}

/// The flags of every search, such as `tune` and `train`.
#[derive(clap::Args)]
pub(super) struct SearchArgs {
    /// A new folder for the results [default: a folder under results/runs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArgs,
}

impl SearchArgs {
    /// A search has no shards and no per-deal CSV, so it takes only these of the runner's flags.
    pub(super) fn runner_args(&self, strict: bool) -> RunnerArgs {
        RunnerArgs {
            out: self.out.clone(),
            summary_only: false,
            threads: self.threads,
            shard: None,
            strict,
        }
    }
}

/// The flags of the commands that play a folder's games again.
#[derive(clap::Args)]
pub(super) struct RestoreArgs {
    #[command(flatten)]
    threads: ThreadsArgs,

    /// Let the folder start the programs of its exec: strategies; only for folders that you trust
    #[arg(long)]
    allow_exec: bool,
}

impl RestoreArgs {
    pub(super) fn configure<'a>(&self, runner: Runner<'a>) -> Runner<'a> {
        let runner = self.threads.configure(runner);
        if self.allow_exec {
            runner.allow_exec()
        } else {
            runner
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub(super) struct RunnerArgs {
    /// A new folder for the results, or - for the per-deal CSV on standard output
    /// [default: a folder under results/runs]
    #[arg(long, value_name = "DIR|-")]
    out: Option<PathBuf>,

    /// Skip the per-deal CSV, for very long runs
    #[arg(long)]
    summary_only: bool,

    #[command(flatten)]
    threads: ThreadsArgs,

    /// Play only part I, from 0, of N equal parts; `cardlab merge` joins them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// End with status 1 if a strategy crashed, moved illegally or timed out
    #[arg(long)]
    pub(super) strict: bool,
}

impl RunnerArgs {
    pub(super) fn configure<'a>(&self, runner: Runner<'a>) -> Runner<'a> {
        let mut runner = self.threads.configure(runner);
        if let Some(shard) = self.shard {
            runner = runner.with_shard(shard);
        }
        if self.summary_only {
            runner.summary_only()
        } else {
            runner
        }
    }

    /// The run folder, or `None` for standard output.
    pub(super) fn folder(&self, kind: &str) -> Option<PathBuf> {
        match &self.out {
            Some(path) if path == Path::new("-") => None,
            Some(path) => Some(path.clone()),
            None => Some(new_folder(kind)),
        }
    }
}

/// A name that sorts by time. The process id tells apart runs that start in the same second.
fn new_folder(kind: &str) -> PathBuf {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let stamp = now.replace(['-', ':', 'Z'], "").replace('T', "-");
    Path::new(DEFAULT_PARENT).join(format!("{stamp}-{kind}-{}", std::process::id()))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Stopping early")]
pub(super) struct StopArgs {
    /// Stop once every entrant's score is known to within this, such as 0.001 or 0.1%
    #[arg(long, value_name = "MARGIN", value_parser = parse_margin, allow_negative_numbers = true)]
    precision: Option<f64>,

    /// Stop once every compared pair is told apart
    #[arg(long, conflicts_with = "precision")]
    until_settled: bool,
}

impl StopArgs {
    pub(super) fn rule(&self) -> Option<StopRule> {
        let settled = self.until_settled.then_some(StopRule::Settled);
        self.precision.map(StopRule::Precision).or(settled)
    }
}

fn parse_margin(typed: &str) -> Result<f64, String> {
    // Shifting the exponent keeps 0.1% the very same number as 0.001.
    let number = typed
        .strip_suffix('%')
        .map_or(typed.to_owned(), |percent| format!("{percent}e-2"));
    match number.parse::<f64>() {
        Ok(margin) if margin > 0.0 && margin.is_finite() => Ok(margin),
        _ => Err(format!(
            "{:?} is not a margin above 0; write it like 0.001 or 0.1%",
            text::excerpt(typed)
        )),
    }
}
