//! From a run folder back to the study that made it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::exit::{CommandResult, OrBadInput, Stop};
use super::runner_args::ThreadsArgs;
use super::study::{Kind, OrStop};
use crate::Registry;
use crate::runner::{Folder, Job, Recorded};
use crate::studies::ponte;
use crate::studies::solving::Solving;
use crate::studies::tournament::Tournament;
use crate::words::printable;

/// What a command does with a folder, whatever its kind.
pub(super) trait Task {
    fn run<S: Kind>(self, folder: &Folder) -> CommandResult;
}

pub(super) fn dispatch(folder: &Folder, task: impl Task) -> CommandResult {
    match folder.kind() {
        Tournament::KIND => task.run::<Tournament>(folder),
        Solving::KIND => task.run::<Solving>(folder),
        crate::studies::tuning::KIND => Err(super::tune::refusal(folder)),
        ponte::Comparison::KIND => task.run::<ponte::Comparison>(folder),
        ponte::Tournament::KIND => task.run::<ponte::Tournament>(folder),
        _ => Err(folder.unknown_kind()).or_stop(),
    }
}

/// The flags of the commands that play a folder's games again.
#[derive(clap::Args)]
pub(super) struct RestoreArgs {
    #[command(flatten)]
    pub(super) threads: ThreadsArgs,

    /// Let the folder start the programs of its exec: strategies; only for folders that you trust
    #[arg(long)]
    pub(super) allow_exec: bool,
}

impl RestoreArgs {
    pub(super) fn job<S: Kind>(
        &self,
        folder: &Folder,
        registry: &Arc<Registry>,
    ) -> Result<Job<S>, Stop> {
        let path = folder.path().display();
        let settings = folder.settings::<S>().or_stop()?;
        let study = S::restore(settings, registry, folder.attachments().or_stop()?)
            .with_context(|| format!("this cardlab cannot play the run in {path}"))
            .or_bad_input()?;
        check_trust(folder.path(), &study.programs(), self.allow_exec)?;
        Ok(Job {
            study: Arc::new(study),
            deals: folder.deals().or_stop()?,
            threads: self.threads.count(),
        })
    }
}

/// A folder may come from anyone, so it starts no program unless the user allows that.
pub(super) fn check_trust(folder: &Path, programs: &[String], is_allowed: bool) -> CommandResult {
    if programs.is_empty() || is_allowed {
        return Ok(());
    }
    let list: Vec<String> = programs.iter().map(|text| printable(text)).collect();
    Err(Stop::bad_input(format!(
        "{} would start these programs; if you trust it, add --allow-exec\n  {}",
        folder.display(),
        list.join("\n  ")
    )))
}
