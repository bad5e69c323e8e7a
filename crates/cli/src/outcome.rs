//! Runs an experiment for a command, and prints its results and the closing notes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardlab_core::words::counted;
use cardlab_lab::Registry;
use cardlab_lab::experiment::{Error, Experiment, Results, Runner};
use cardlab_lab::runner::{path_argument, shell_command, with_flags};

use super::console::{self, Console};
use super::exit::{CommandResult, Stop, note};
use super::runner_args::RunnerArgs;
use super::signals;

/// `kind` is part of the name of a default folder.
pub(super) fn run(
    experiment: &dyn Experiment,
    kind: &str,
    args: &RunnerArgs,
    registry: &Arc<Registry>,
) -> CommandResult {
    let console = Console::new();
    let mut runner = args.configure(console.runner(registry));
    if let Some(folder) = args.folder(kind) {
        let results = runner.run_into(experiment, folder);
        return conclude(results, &runner, &console, args.strict);
    }
    signals::exit_even_if_blocked();
    console.make_way_for_output();
    let results = runner.stream(experiment, &mut io::stdout());
    console.clear();
    closing_notes(&results?, args.strict)
}

/// Prints the results of a run into a folder, and how to go on if it did not finish.
pub(super) fn conclude(
    results: Result<Results, Error>,
    runner: &Runner<'_>,
    console: &Console,
    is_strict: bool,
) -> CommandResult {
    console.clear();
    let results = match (results, runner.last_folder()) {
        (Err(error @ (Error::Failed(_) | Error::Write { .. })), Some(folder)) => {
            let error = anyhow::Error::from(error);
            let runs_programs = runner
                .open(folder)
                .is_ok_and(|results| results.runs_programs());
            let resume = resume_command(folder, runs_programs);
            let cure = "the finished deals are kept; once that is mended, go on with";
            return Err(anyhow::anyhow!("{error:#}\n{cure}: {resume}").into());
        }
        (results, _) => results?,
    };
    let printed = io::stdout().write_all(results.to_text(console::width()).as_bytes());
    let verdict = closing_notes(&results, is_strict);
    let folder = results.folder().unwrap_or(Path::new(""));
    if !results.is_complete() {
        let deals = counted(results.deals(), "deal");
        let resume = resume_command(folder, results.runs_programs());
        note(format_args!(
            "interrupted after {deals}; go on with: {resume}"
        ));
        return Err(Stop::Interrupted);
    }
    let hint = (results.hint(folder)).map(|hint| format!("; {}", with_flags(&hint)));
    note(format_args!(
        "results are in {}{}",
        folder.display(),
        hint.unwrap_or_default()
    ));
    verdict.and(printed.map_err(Stop::from))
}

pub(super) fn open(folder: &Path, registry: &Arc<Registry>) -> Result<Results, Stop> {
    Ok(Runner::sharing(registry.clone()).open(folder)?)
}

pub(super) fn open_all(
    folders: &[PathBuf],
    registry: &Arc<Registry>,
) -> Result<Vec<Results>, Stop> {
    folders
        .iter()
        .map(|folder| open(folder, registry))
        .collect()
}

fn resume_command(folder: &Path, runs_programs: bool) -> String {
    let mut words = vec![
        "resume".to_owned(),
        path_argument(&folder.to_string_lossy()),
    ];
    words.extend(runs_programs.then(|| "--allow-exec".to_owned()));
    shell_command(&words)
}

fn closing_notes(results: &Results, is_strict: bool) -> CommandResult {
    results.notes().into_iter().for_each(note);
    if is_strict && results.failed_games() > 0 {
        let failed = counted(results.failed_games(), "game");
        return Err(anyhow::anyhow!("{failed} failed, and --strict allows none").into());
    }
    Ok(())
}
