//! Pipes with deadlines and process groups, on Unix.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::countdown::Countdown;

/// A child's standard input and output. Waiting on the caller's own thread saves two context
/// switches a move over the portable way.
pub(super) struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        ioctl_fionbio(&input, true)?;
        Ok(Pipes {
            input: Some(input),
            output,
        })
    }

    pub(super) fn write(&mut self, mut bytes: &[u8], countdown: &mut Countdown) -> io::Result<()> {
        let input = self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        while !bytes.is_empty() {
            match input.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    countdown.wait(|deadline| wait_for(input, PollFlags::OUT, deadline))?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Appends some output to `buffer`. Returns how much, which is 0 only at its end.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
        wait_for(&self.output, PollFlags::IN, deadline)?;
        let mut chunk = [0; 1024];
        let count = self.output.read(&mut chunk)?;
        buffer.extend_from_slice(&chunk[..count]);
        Ok(count)
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }
}

/// Looks once even after the deadline.
fn wait_for(pipe: &impl AsFd, events: PollFlags, deadline: Instant) -> io::Result<()> {
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        match poll(
            &mut [PollFd::new(pipe, events)],
            left.try_into().ok().as_ref(),
        ) {
            Ok(0) => return Err(io::ErrorKind::TimedOut.into()),
            Ok(_) => return Ok(()),
            Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// A process group of its own keeps Ctrl-C from the child, whose death would count as a lost
/// game, and lets its own children be ended with it.
pub(super) fn isolate(command: &mut Command) {
    command.process_group(0);
}

/// Starts a watchdog that kills the child's group when the watchdog's input ends. Only cardlab holds
/// that pipe, so this happens however cardlab ends, even by SIGKILL.
pub(super) fn watchdog(child: &Child) -> Option<Child> {
    Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r end; kill -s KILL 0"])
        .env_clear()
        .process_group(child.id().cast_signed())
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()
}

/// Leaves `child` to be waited for, as [`kill_descendants`] needs.
pub(super) fn has_exited(child: &Child) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(
        waitid(WaitId::Pid(Pid::from_child(child)), options),
        Ok(Some(_))
    )
}

/// `child` must not have been waited for, or its number could be another's by now.
pub(super) fn kill_descendants(child: &Child) {
    // The group may have ended already.
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}
