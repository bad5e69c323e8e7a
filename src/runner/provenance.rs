//! Which program made a run, on what machine, and when.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Program {
    pub(crate) version: String,
    /// Absent when the program was built outside a git checkout.
    pub(crate) commit: Option<String>,
    /// Whether the sources differed from that commit.
    pub(crate) dirty: Option<bool>,
}

impl Program {
    pub(super) fn this() -> Program {
        Program {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: option_env!("CARDLAB_GIT_COMMIT").map(str::to_owned),
            dirty: option_env!("CARDLAB_GIT_DIRTY").map(|dirty| dirty == "true"),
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
