//! `cardlab tune`: searches a strategy's numeric parameters.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::{self, Console};
use super::exit::{CommandResult, Stop, note};
use super::game_args::{RefereeArgs, RulesArgs, SightArgs};
use super::kinds::{RestoreArgs, check_trust};
use super::runner_args::{ThreadsArgs, new_folder};
use super::study::OrStop;
use crate::catalog::Attachments;
use crate::render;
use crate::runner::{Deals, Error, Folder, shell_command};
use crate::studies::tuning::{self, Conclusion, Objective, Session, Settings, Tuning, files};
use crate::words::{counted, printable};
use crate::{Registry, numbers, text};

/// Search a Klondike strategy's numeric parameters for more wins or foundation cards
///
/// The method is CMA-ES. The candidates of a generation play the same training deals, and at the
/// end the result plays fresh deals beside the starting parameters. The folder gets a learning
/// curve, and a parameter file that -s loads. After Ctrl-C, `cardlab resume` goes on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab tune -s heuristic --out runs/tuned
  cardlab run -s heuristic -s runs/tuned/parameters.toml
  cardlab tune -s heuristic --rules vegas3 --objective foundation --generations 100 --deals 50k
  cardlab tune -s uct --rules draw3 --only exploration=0..2,cards --deals 200")]
pub(super) struct Args {
    /// The strategy with its starting parameters, or a parameter file
    #[arg(short, long, value_name = "STRATEGY")]
    strategy: String,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    sight: SightArgs,

    #[command(flatten)]
    referee: RefereeArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// A new folder for the results [default: a folder under results/runs]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArgs,

    /// End with status 1 if a strategy crashed, moved illegally or timed out
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
struct SearchArgs {
    /// What to make as large as possible
    #[arg(long, value_name = "win|foundation", default_value = "win", value_parser = parse_objective)]
    objective: Objective,

    /// Tune only these, such as depth, base.* or depth=1..5 [default: every numeric parameter]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,

    /// Leave these as they are
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    except: Vec<String>,

    /// Rounds of the search
    #[arg(long, value_name = "N", default_value = "50", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    generations: u64,

    /// Candidates in a generation [default: 8 for one parameter, 20 for ten, 34 for a hundred]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    population: Option<u64>,

    /// Training deals in a generation, which every candidate plays
    #[arg(long, value_name = "N", default_value = "10k", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    deals: u64,

    /// Fresh deals for the final result [default: ten times --deals]
    #[arg(long, value_name = "N", value_parser = numbers::parse::<u64>, allow_negative_numbers = true)]
    test_deals: Option<u64>,

    /// How far the first candidates stray, as a share of each parameter's range
    #[arg(
        long,
        value_name = "SHARE",
        default_value = "0.1",
        allow_negative_numbers = true
    )]
    step: f64,

    /// Give the search other candidates and other training deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::parse::<u32>, allow_negative_numbers = true)]
    tuning_seed: u32,
}

fn parse_objective(typed: &str) -> Result<Objective, String> {
    let all = [Objective::Win, Objective::Foundation];
    (all.into_iter().find(|objective| objective.name() == typed))
        .ok_or_else(|| text::unknown("objective", typed, all.map(Objective::name)))
}

impl Args {
    fn settings(&self) -> Settings {
        let search = &self.search;
        Settings {
            strategy: self.strategy.clone(),
            rules: self.rules.rules().to_string(),
            sight: self.sight.sight.unwrap_or_default().to_string(),
            max_moves: self.referee.max_moves(),
            strategy_seed: self.referee.strategy_seed(),
            objective: search.objective,
            only: search.only.clone(),
            except: search.except.clone(),
            generations: search.generations,
            population: search.population,
            deals: search.deals,
            test_deals: (search.test_deals).unwrap_or(search.deals.saturating_mul(10)),
            step: search.step,
            tuning_seed: search.tuning_seed,
            searched: Vec::new(),
        }
    }
}

pub(super) fn run(args: &Args, registry: &Arc<Registry>) -> CommandResult {
    if args.out.as_deref() == Some(Path::new("-")) {
        return Err(Stop::bad_input(
            "tune writes several files, so --out must name a folder",
        ));
    }
    let tuning = Tuning::new(args.settings(), registry, Attachments::from_disk())
        .map_err(Stop::bad_input)?;
    let folder = (args.out.clone()).unwrap_or_else(|| new_folder(tuning::KIND));
    let console = Console::new();
    let session = Session::begin(&tuning, &folder, args.threads.count()).or_stop()?;
    let settings = &tuning.settings;
    note(format_args!(
        "tuning {}: {} of {} candidates, on {} each",
        counted(tuning.axes.len() as u64, "parameter"),
        counted(settings.generations, "generation"),
        tuning.population,
        counted(settings.deals, "deal")
    ));
    finish(&tuning, session, &folder, console, args.strict)
}

/// For the commands that work on a folder's rows.
pub(super) fn refusal(folder: &Folder) -> Stop {
    Stop::bad_input(format!(
        "{} holds a tuning run, which has no per-deal rows; resume, verify and report take it",
        folder.path().display()
    ))
}

pub(super) fn verify(
    folder: &Folder,
    registry: &Arc<Registry>,
    restore: &RestoreArgs,
) -> CommandResult {
    let tuning = restored(folder, registry, restore)?;
    (tuning.verify(folder, restore.threads.count(), &mut Console::new())).or_stop()?;
    let (path, generations) = (
        folder.path().display(),
        counted(tuning.settings.generations, "generation"),
    );
    Ok(writeln!(
        io::stdout(),
        "{path}: played {generations} again; no difference"
    )?)
}

fn restored(
    folder: &Folder,
    registry: &Arc<Registry>,
    restore: &RestoreArgs,
) -> Result<Tuning, Stop> {
    let settings = folder.journal_settings().or_stop()?;
    let tuning =
        Tuning::new(settings, registry, folder.attachments().or_stop()?).map_err(|error| {
            let path = folder.path().display();
            Stop::bad_input(format!(
                "this cardlab cannot play the run in {path}: {error}"
            ))
        })?;
    let program = tuning
        .runs_programs()
        .then(|| tuning.settings.strategy.clone());
    check_trust(folder.path(), program.as_slice(), restore.allow_exec)?;
    Ok(tuning)
}

pub(super) fn resume(
    folder: &Folder,
    registry: &Arc<Registry>,
    restore: &RestoreArgs,
    extension: Option<&Deals>,
    is_strict: bool,
) -> CommandResult {
    let path = folder.path();
    if extension.is_some() {
        let parameters = path.join(files::PARAMETERS).display().to_string();
        return Err(Stop::bad_input(format!(
            "a tuning run takes no --seeds; to tune further, start a new one with -s {parameters}"
        )));
    }
    let tuning = restored(folder, registry, restore)?;
    let console = Console::new();
    let session = Session::resume(&tuning, path, restore.threads.count()).or_stop()?;
    finish(&tuning, session, path, console, is_strict)
}

fn finish(
    tuning: &Tuning,
    mut session: Session<'_>,
    folder: &Path,
    mut console: Console,
    is_strict: bool,
) -> CommandResult {
    let conclusion = session.finish(&mut console);
    let folder = &console.folder().unwrap_or(folder.to_owned());
    drop(console);
    if let Err(Error::Interrupted) = conclusion {
        let mut words = vec!["resume".to_owned(), folder.display().to_string()];
        words.extend(tuning.runs_programs().then(|| "--allow-exec".to_owned()));
        note(format_args!(
            "interrupted after {}; go on with: {}",
            counted(session.generations_done(), "generation"),
            shell_command(&words)
        ));
    }
    let conclusion = conclusion.or_stop()?;
    let text = render::tuning::to_text(tuning, &conclusion, console::width());
    let printed = io::stdout().write_all(text.as_bytes());
    warn_of_failures(&tuning.settings, &conclusion);
    note(format_args!(
        "results are in {}; use them with -s {}",
        folder.display(),
        folder.join(files::PARAMETERS).display()
    ));
    if is_strict && conclusion.failed_games > 0 {
        let failed = counted(conclusion.failed_games, "game");
        return Err(anyhow::anyhow!("{failed} failed, and --strict allows none").into());
    }
    Ok(printed?)
}

fn warn_of_failures(settings: &Settings, conclusion: &Conclusion) {
    let Some(first) = &conclusion.first_failure else {
        return;
    };
    let failed = counted(conclusion.failed_games, "game");
    let seed = first.seed.to_string();
    let replay = ["replay", "-s", &first.strategy, "--seed", &seed].map(str::to_owned);
    let replay = shell_command(&[replay.to_vec(), settings.game_flags()].concat());
    note(printable(&format!(
        "warning: {failed} failed; the first: {}",
        first.reason
    )));
    note(format_args!("see it with: {}", printable(&replay)));
}
