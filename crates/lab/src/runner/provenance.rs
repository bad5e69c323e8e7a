//! Which program made a run, on what machine, and when.

use std::env::consts::EXE_SUFFIX;
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

const CARDLAB: &str = "cardlab";

static IS_STOCK: AtomicBool = AtomicBool::new(false);
static COMMIT: OnceLock<Commit> = OnceLock::new();
static COMMAND_NAME: OnceLock<String> = OnceLock::new();

/// The git commit that cardlab was built from.
pub struct Commit {
    /// In full.
    pub hash: &'static str,
    /// Whether the sources differed from it, if git could tell.
    pub is_dirty: Option<bool>,
}

/// The root crate passes the commit down, so that a new one rebuilds no other crate.
pub fn set_commit(commit: Commit) {
    COMMIT.get_or_init(|| commit);
}

/// Says that this process is cardlab's own program, whatever its file is called.
pub fn mark_as_stock() {
    IS_STOCK.store(true, Ordering::Relaxed);
}

/// Only the first call counts.
pub fn set_command_name(name: &str) {
    COMMAND_NAME.get_or_init(|| name.to_owned());
}

/// The first word of recorded and suggested commands.
pub(super) fn command_name() -> &'static str {
    COMMAND_NAME.get().map_or(CARDLAB, String::as_str)
}

fn executable_name() -> Option<String> {
    let path = std::env::current_exe().ok()?;
    let name = path.file_name()?.to_string_lossy();
    Some(name.strip_suffix(EXE_SUFFIX).unwrap_or(&name).to_owned())
}

/// The `[program]` table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Program {
    /// A user's program. The build of its own code is not known, only that of the library.
    Other {
        name: String,
        cardlab: Build,
    },
    Cardlab(Build),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Build {
    version: String,
    /// Absent when cardlab was built outside a git checkout.
    commit: Option<String>,
    /// Whether the sources differed from that commit.
    dirty: Option<bool>,
}

impl Program {
    /// Whether it is an interpreter, such as `python3`, that had imported the Python package.
    pub(crate) fn is_python(&self) -> bool {
        matches!(self, Program::Other { name, .. } if name.to_lowercase().starts_with("python"))
    }

    pub(super) fn this() -> Program {
        let commit = COMMIT.get();
        let cardlab = Build {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: commit.map(|commit| commit.hash.to_owned()),
            dirty: commit.and_then(|commit| commit.is_dirty),
        };
        if IS_STOCK.load(Ordering::Relaxed) {
            return Program::Cardlab(cardlab);
        }
        let name = executable_name().unwrap_or("unknown".to_owned());
        Program::Other { name, cardlab }
    }
}

/// Such as `cardlab 0.2.0 (commit 0123456789ab)`, or `my-lab, built on cardlab 0.2.0`.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let build = match self {
            Program::Cardlab(build) => build,
            Program::Other { name, cardlab } => {
                write!(f, "{name}, built on ")?;
                cardlab
            }
        };
        write!(f, "{CARDLAB} {}", build.version)?;
        match (&build.commit, build.dirty) {
            (Some(commit), Some(true)) => write!(f, " (commit {commit:.12}, with changes)"),
            (Some(commit), _) => write!(f, " (commit {commit:.12})"),
            (None, _) => Ok(()),
        }
    }
}

/// Holds no host name or user name, since run folders get published.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) os: String,
    pub(crate) arch: String,
    pub(crate) cpu: Option<String>,
    pub(crate) cores: usize,
    pub(crate) threads: usize,
}

impl Machine {
    pub(super) fn this(threads: usize) -> Machine {
        Machine {
            os: std::env::consts::OS.to_owned(),
            arch: std::env::consts::ARCH.to_owned(),
            cpu: cpu_model(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            threads,
        }
    }
}

fn cpu_model() -> Option<String> {
    let from_linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    };
    from_linux().or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Times {
    /// In UTC, like `ended`.
    pub(crate) started: String,
    pub(crate) ended: Option<String>,
    /// Summed over the starts and the shards of the run. A start that was killed counts nothing.
    pub(crate) wall_seconds: f64,
    pub(crate) cpu_seconds: f64,
}

impl Times {
    pub(super) fn starting_now() -> Times {
        Times {
            started: now(),
            ended: None,
            wall_seconds: 0.0,
            cpu_seconds: 0.0,
        }
    }

    pub(super) fn end_now(&mut self, more_wall_seconds: f64, cpu_seconds: f64) {
        let to_milliseconds = |seconds: f64| (seconds * 1e3).round() / 1e3;
        self.ended = Some(now());
        self.wall_seconds = to_milliseconds(self.wall_seconds + more_wall_seconds);
        self.cpu_seconds = to_milliseconds(cpu_seconds);
    }
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}
