//! Keeps what strategies' processes write to standard error.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::lock;

/// The name of the log in a run folder.
pub(crate) const STDERR_FILE: &str = "stderr.log";

const MAX_LOG_BYTES: usize = 4 << 20;
/// Longer lines are broken.
const MAX_LINE_BYTES: u64 = 4096;
const RECENT_LINES: usize = 40;

static LOG: Mutex<Log> = Mutex::new(Log {
    file: None,
    bytes: 0,
});

struct Log {
    file: Option<Box<dyn Fn() -> io::Result<File> + Send>>,
    bytes: usize,
}

/// From now on, appends to the file that `open` gives rather than to cardlab's own standard error.
pub(crate) fn keep_stderr_in(open: impl Fn() -> io::Result<File> + Send + 'static) {
    *lock(&LOG) = Log {
        file: Some(Box::new(open)),
        bytes: 0,
    };
}

impl Log {
    fn write(&mut self, process: u32, line: &str) {
        if self.bytes > MAX_LOG_BYTES {
            return;
        }
        let mut text = format!("[{process}] {line}\n");
        self.bytes += text.len();
        if self.bytes > MAX_LOG_BYTES {
            text += "cardlab: the strategies have written 4 MiB here; the rest is dropped\n";
        }
        let is_kept = self.file.as_ref().is_some_and(|open| {
            open()
                .and_then(|mut file| file.write_all(text.as_bytes()))
                .is_ok()
        });
        if !is_kept {
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }
}

#[derive(Default)]
struct Recent {
    lines: Vec<String>,
    /// False until the first game: a run has no folder while its processes start.
    is_logging: bool,
}

/// Drains one process's standard error on a thread, so that the process never blocks on it.
pub(super) struct Drain {
    process: u32,
    recent: Arc<Mutex<Recent>>,
    /// Disconnects when the stream has ended.
    finished: Receiver<()>,
}

impl Drain {
    pub(super) fn new(process: u32, errors: impl Read + Send + 'static) -> io::Result<Drain> {
        let recent = Arc::new(Mutex::new(Recent::default()));
        let (running, finished) = mpsc::channel();
        let shared = Arc::clone(&recent);
        thread::Builder::new().spawn(move || {
            let _running = running;
            let mut errors = BufReader::new(errors);
            let mut bytes = Vec::new();
            while let Ok(1..) = (&mut errors)
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut bytes)
            {
                lock(&shared).push(process, printable(&bytes));
                bytes.clear();
            }
        })?;
        Ok(Drain {
            process,
            recent,
            finished,
        })
    }

    /// Logs what was written so far, and every later line as it comes.
    pub(super) fn start_logging(&self) {
        let mut recent = lock(&self.recent);
        if !std::mem::replace(&mut recent.is_logging, true) {
            for line in &recent.lines {
                self.log(line);
            }
        }
    }

    pub(super) fn log(&self, line: &str) {
        lock(&LOG).write(self.process, line);
    }

    pub(super) fn wait_for_end(&self, patience: Duration) {
        let _ = self.finished.recv_timeout(patience);
    }

    pub(super) fn take_recent_lines(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.recent).lines)
    }
}

impl Recent {
    fn push(&mut self, process: u32, line: String) {
        if self.is_logging {
            lock(&LOG).write(process, &line);
        }
        if self.lines.len() == RECENT_LINES {
            self.lines.remove(0);
        }
        self.lines.push(line);
    }
}

/// Text that cannot steer a terminal.
pub(super) fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    (text.trim_end()).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
