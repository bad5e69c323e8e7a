//! Keeps what strategies' processes write to standard error.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use cardlab_core::words::counted;

use super::countdown::Countdown;
use super::lock::lock;

/// The name of the log in a run folder.
pub const STDERR_FILE: &str = "stderr.log";

const MAX_LOG_BYTES: usize = 4 << 20;
/// Longer lines are broken.
const MAX_LINE_BYTES: u64 = 4096;
const RECENT_LINES: usize = 40;

static LOG: Mutex<StderrLog> = Mutex::new(StderrLog::WITHOUT_FILE);

type Open = Arc<dyn Fn() -> io::Result<File> + Send + Sync>;

struct StderrLog {
    file: Option<Open>,
    bytes: usize,
}

/// Appends to the file that `open` gives rather than to cardlab's own standard error, until the
/// result is dropped or this is called again.
#[must_use]
pub fn keep_stderr_in(open: impl Fn() -> io::Result<File> + Send + Sync + 'static) -> StderrTarget {
    let open: Open = Arc::new(open);
    *lock(&LOG) = StderrLog {
        file: Some(open.clone()),
        bytes: 0,
    };
    StderrTarget(open)
}

pub struct StderrTarget(Open);

impl Drop for StderrTarget {
    fn drop(&mut self) {
        let mut log = lock(&LOG);
        if (log.file.as_ref()).is_some_and(|open| Arc::ptr_eq(open, &self.0)) {
            *log = StderrLog::WITHOUT_FILE;
        }
    }
}

impl StderrLog {
    const WITHOUT_FILE: StderrLog = StderrLog {
        file: None,
        bytes: 0,
    };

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
struct Buffer {
    /// The last lines, for error messages.
    recent: VecDeque<String>,
    line_count: u64,
    /// False until the first game: a run has no folder while its processes start.
    is_logging: bool,
    /// What is to be logged then.
    pending: Vec<String>,
    pending_bytes: usize,
}

/// Drains one process's standard error on a thread, so that the process never blocks on it.
pub(super) struct StderrReader {
    process: u32,
    buffer: Arc<Mutex<Buffer>>,
    /// Disconnects when the stream has ended.
    finished: Receiver<()>,
}

impl StderrReader {
    pub(super) fn new(
        process: u32,
        errors: impl Read + Send + 'static,
    ) -> io::Result<StderrReader> {
        let buffer = Arc::new(Mutex::new(Buffer::default()));
        let (running, finished) = mpsc::channel();
        let shared = Arc::clone(&buffer);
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
        Ok(StderrReader {
            process,
            buffer,
            finished,
        })
    }

    /// Logs what was written so far, and every later line as it comes.
    pub(super) fn start_logging(&self) {
        let mut buffer = lock(&self.buffer);
        buffer.is_logging = true;
        for line in std::mem::take(&mut buffer.pending) {
            buffer.log(self.process, line);
        }
    }

    /// Adds a line of cardlab's own.
    pub(super) fn log(&self, message: &str) {
        lock(&self.buffer).log(self.process, format!("cardlab: {message}"));
    }

    pub(super) fn wait_for_end(&self, timeout: Duration) {
        let _ = Countdown::new(timeout).wait(|deadline| {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.finished.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
                _ => Ok(()),
            }
        });
    }

    /// The last lines, after a note if there were more.
    pub(super) fn recent_lines(&self) -> Vec<String> {
        let buffer = lock(&self.buffer);
        let omitted = buffer.line_count - buffer.recent.len() as u64;
        let note =
            (omitted > 0).then(|| format!("({} left out)", counted(omitted, "earlier line")));
        note.into_iter()
            .chain(buffer.recent.iter().cloned())
            .collect()
    }
}

impl Buffer {
    fn push(&mut self, process: u32, line: String) {
        self.log(process, line.clone());
        if self.recent.len() == RECENT_LINES {
            self.recent.pop_front();
        }
        self.recent.push_back(line);
        self.line_count += 1;
    }

    fn log(&mut self, process: u32, line: String) {
        if self.is_logging {
            lock(&LOG).write(process, &line);
        } else if self.pending_bytes <= MAX_LOG_BYTES {
            // Enough is kept to fill the log, which then says that it drops the rest.
            self.pending_bytes += line.len() + "[1] \n".len();
            self.pending.push(line);
        }
    }
}

/// Text that cannot steer a terminal.
pub(super) fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    (text.trim_end()).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
