//! One running process: a line out and a line back, within limits of time and size.

use std::io;
use std::time::Duration;

use cardlab_core::catalog::{Fault, FaultKind};
use cardlab_core::text::excerpt;

use super::children::{self, Handle};
use super::command::CommandLine;
use super::countdown::Countdown;
#[cfg(not(unix))]
use super::portable::Pipes;
use super::protocol::{self, ExpectedAnswer, Hello, crashed};
use super::stderr::{StderrReader, printable};
#[cfg(unix)]
use super::unix::Pipes;

const MAX_LINE_BYTES: usize = 64 << 10;
/// Before one answer. Without a limit, a flood of lines would never time out.
const MAX_STRAY_LINES: usize = 10_000;
/// How long a process gets to finish by itself, once its input or output has ended.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Process {
    handle: Handle,
    pipes: Pipes,
    errors: StderrReader,
    /// Starts with the line that was last read, if any was.
    received: Vec<u8>,
}

impl Process {
    /// Starts the command and checks that it speaks the protocol. Also returns its declaration of
    /// parameters, if it has one.
    pub(super) fn start(
        line: &CommandLine,
        game: &str,
    ) -> Result<(Process, Option<String>), String> {
        let mut process = Process::spawn(line).map_err(|error| {
            let cure = match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => {
                    "; give a program on the PATH or the path of an executable file, \
                     as in 'exec:python3 my_strategy.py' or exec:./my_strategy"
                }
                _ => "",
            };
            format!("cannot start {:?}: {error}{cure}", line.program)
        })?;
        let mut hello = Vec::new();
        protocol::append_line(&mut hello, &Hello::new(game));
        let answer = process.exchange(&hello, ExpectedAnswer::Hello, line.startup);
        let fault = match answer.and_then(protocol::read_hello_answer) {
            Ok(parameters) => return Ok((process, parameters)),
            Err(fault) => fault,
        };
        let mut message = format!("{:?} did not start: {}", line.text, fault.message);
        if fault.kind == FaultKind::Timeout {
            message += "; flush each line, or allow more with exec:startup=SECONDS COMMAND";
        }
        process.kill();
        for line in process.errors.recent_lines() {
            message += &format!("\n  {line}");
        }
        Err(message)
    }

    fn spawn(line: &CommandLine) -> io::Result<Process> {
        let started = children::start(line)?;
        Ok(Process {
            errors: StderrReader::new(started.id, started.errors)?,
            pipes: Pipes::new(started.input, started.output)?,
            handle: started.handle,
            received: Vec::new(),
        })
    }

    pub(super) fn begin_game(&self) {
        self.errors.start_logging();
    }

    /// Sends `lines`, which need no answer. If that fails, so will the next exchange.
    pub(super) fn send(&mut self, lines: &[u8], timeout: Duration) {
        let _ = self.pipes.write(lines, &mut Countdown::new(timeout));
    }

    /// Sends `lines`, and returns the one line of the answer without its end.
    pub(super) fn exchange(
        &mut self,
        lines: &[u8],
        expected: ExpectedAnswer,
        timeout: Duration,
    ) -> Result<&[u8], Fault> {
        let countdown = &mut Countdown::new(timeout);
        match self.pipes.write(lines, countdown) {
            // A process that has ended may have printed why.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            outcome => outcome.map_err(|error| self.fault_of(&error, timeout))?,
        }
        let (mut last_stray, mut stray_lines) = (String::new(), 0);
        let mut fault = loop {
            let end = match self.read_line(countdown) {
                Ok(end) => end,
                Err(error) => break self.fault_of(&error, timeout),
            };
            let start = expected.answer_start(&self.received[..end]);
            let stray = printable(&self.received[..start.unwrap_or(end)]);
            if !stray.is_empty() {
                self.errors
                    .log(&format!("ignored on standard output: {stray}"));
                last_stray = stray;
            }
            if let Some(start) = start {
                return Ok(&self.received[start..end]);
            }
            stray_lines += 1;
            if stray_lines > MAX_STRAY_LINES {
                break crashed(format!(
                    "it printed over {MAX_STRAY_LINES} lines and no answer"
                ));
            }
        };
        if !last_stray.is_empty() {
            fault.message += &format!(
                "; it printed `{}`, which is not an answer",
                excerpt(&last_stray)
            );
        }
        Err(fault)
    }

    fn fault_of(&mut self, error: &io::Error, timeout: Duration) -> Fault {
        match error.kind() {
            io::ErrorKind::InvalidData => {
                crashed("it printed more than 64 KiB on one line".to_owned())
            }
            io::ErrorKind::TimedOut => Fault {
                kind: FaultKind::Timeout,
                message: format!("it gave no answer in {} s", timeout.as_secs_f64()),
            },
            _ => {
                self.wait_for_exit();
                let status = self.handle.end();
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                crashed(format!("it ended without an answer{status}"))
            }
        }
    }

    /// Where the next line ends in `received`. What follows it is kept for the next call, so the
    /// outcome does not depend on how the output was split into reads.
    fn read_line(&mut self, countdown: &mut Countdown) -> io::Result<usize> {
        let line_end = |bytes: &[u8]| bytes.iter().position(|&byte| byte == b'\n');
        if let Some(previous) = line_end(&self.received) {
            self.received.drain(..=previous);
        }
        let mut searched = 0;
        loop {
            let end = line_end(&self.received[searched..]).map(|end| searched + end);
            searched = self.received.len();
            if end.unwrap_or(searched) > MAX_LINE_BYTES {
                return Err(io::ErrorKind::InvalidData.into());
            } else if let Some(end) = end {
                return Ok(end);
            } else if self.read(countdown)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }

    /// Returns 0 once the process has ended, even if a child of it keeps the pipe open.
    fn read(&mut self, countdown: &mut Countdown) -> io::Result<usize> {
        let mut has_exited = false;
        loop {
            let outcome = self
                .pipes
                .read(&mut self.received, countdown.next_deadline());
            if !matches!(&outcome, Err(error) if error.kind() == io::ErrorKind::TimedOut) {
                return outcome;
            } else if has_exited {
                return Ok(0);
            }
            // It may have answered just before it exited, so there is one more read.
            has_exited = self.handle.has_exited();
            if !has_exited && countdown.is_over() {
                return outcome;
            }
        }
    }

    /// Kills the process after `fault`, and adds its last line of standard error to the reason.
    pub(super) fn kill_after(mut self, mut fault: Fault) -> Fault {
        self.kill();
        if let Some(last) = self
            .errors
            .recent_lines()
            .iter()
            .rfind(|line| !line.is_empty())
        {
            self.errors.log(&fault.message);
            fault.message += &format!(
                "; its last line of standard error was `{}`",
                excerpt(last.trim())
            );
        }
        fault
    }

    /// Kills the process after a `fault` that costs no game.
    pub(super) fn kill_to_retry(mut self, fault: &Fault) {
        self.kill();
        let reason = &fault.message;
        (self.errors).log(&format!(
            "{reason}; as this was before a game's first answer, a new process plays it"
        ));
    }

    /// Ends the process's input and gives it a moment to save its work.
    pub(super) fn shut_down(mut self) {
        self.pipes.close_input();
        self.errors.wait_for_end(GRACE);
        self.kill();
    }

    fn wait_for_exit(&self) {
        let mut countdown = Countdown::new(GRACE);
        while !self.handle.has_exited() && !countdown.is_over() {
            countdown.next_deadline();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn kill(&mut self) {
        self.handle.end();
        // The stream stays open only if a descendant has left the process group.
        self.errors.wait_for_end(GRACE);
    }
}
