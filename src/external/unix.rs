//! Pipes with deadlines and process groups, on Unix.

#![allow(unsafe_code, reason = "std has no poll, fcntl, waitid or killpg")]

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

/// A child's standard input and output. Waiting on the caller's own thread saves two context
/// switches a move over the portable way.
pub(super) struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        // SAFETY: `input` owns the descriptor, and F_SETFL takes a plain integer.
        if unsafe { libc::fcntl(input.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Pipes {
            input: Some(input),
            output,
        })
    }

    pub(super) fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> io::Result<()> {
        let input = self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        while !bytes.is_empty() {
            match input.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    wait_for(input, libc::POLLOUT, deadline)?;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Appends some output to `buffer`. Returns how much, which is 0 only at its end.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
        wait_for(&self.output, libc::POLLIN, deadline)?;
        let mut chunk = [0; 1024];
        let count = self.output.read(&mut chunk)?;
        buffer.extend_from_slice(&chunk[..count]);
        Ok(count)
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }
}

/// Looks once even after the deadline, so that suspending cardlab costs no game.
fn wait_for(pipe: &impl AsRawFd, events: libc::c_short, deadline: Instant) -> io::Result<()> {
    let mut request = libc::pollfd {
        fd: pipe.as_raw_fd(),
        events,
        revents: 0,
    };
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let millis = i32::try_from(left.as_micros().div_ceil(1000)).unwrap_or(i32::MAX);
        // SAFETY: the pointer is to one `pollfd`, which outlives the call.
        match unsafe { libc::poll(&raw mut request, 1, millis) } {
            0 => return Err(io::ErrorKind::TimedOut.into()),
            1.. => return Ok(()),
            _ => {
                let error = io::Error::last_os_error();
                if error.kind() != io::ErrorKind::Interrupted {
                    return Err(error);
                }
            }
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
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: all zeros are a valid `siginfo_t`, and it outlives the call that fills it in.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let outcome = libc::waitid(
            libc::P_PID,
            child.id() as libc::id_t,
            &raw mut info,
            options,
        );
        outcome == 0 && info.si_signo != 0
    }
}

/// `child` must not have been waited for, or its number could be another's by now.
pub(super) fn kill_descendants(child: &Child) {
    // SAFETY: the call takes two integers and touches no memory.
    unsafe { libc::killpg(child.id().cast_signed(), libc::SIGKILL) };
}
