//! Every process that is running for a strategy, so that none outlives cardlab.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;

use super::command::CommandLine;
use super::lock::lock;

/// `None` once the program is on its way out, so that no thread starts another child.
static GROUPS: Mutex<Option<Vec<ProcessGroup>>> = Mutex::new(Some(Vec::new()));

struct ProcessGroup {
    child: Child,
    watchdog: Option<Child>,
}

impl ProcessGroup {
    fn end(mut self) -> Option<ExitStatus> {
        #[cfg(unix)]
        super::unix::kill_descendants(&self.child);
        let _ = self.child.kill();
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.wait();
        }
        self.child.wait().ok()
    }
}

/// A running child, which ends when this is dropped.
pub(super) struct Handle(Option<u32>);

pub(super) struct Started {
    pub(super) handle: Handle,
    pub(super) id: u32,
    pub(super) input: ChildStdin,
    pub(super) output: ChildStdout,
    pub(super) errors: ChildStderr,
}

pub(super) fn start(line: &CommandLine) -> io::Result<Started> {
    let mut command = Command::new(&line.program);
    command
        .args(&line.arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    super::unix::isolate(&mut command);

    let mut groups = lock(&GROUPS);
    let groups = groups.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    let mut child = command.spawn()?;
    #[cfg(unix)]
    let watchdog = super::unix::watchdog(&child);
    #[cfg(not(unix))]
    let watchdog = None;
    let piped = "all three streams are piped";
    let started = Started {
        handle: Handle(Some(child.id())),
        id: child.id(),
        input: child.stdin.take().expect(piped),
        output: child.stdout.take().expect(piped),
        errors: child.stderr.take().expect(piped),
    };
    groups.push(ProcessGroup { child, watchdog });
    Ok(started)
}

impl Handle {
    /// Whether the child itself has ended, even if something that it started holds its pipes open.
    pub(super) fn has_exited(&self) -> bool {
        let mut groups = lock(&GROUPS);
        let mut running = groups.iter_mut().flatten();
        let group = running.find(|group| Some(group.child.id()) == self.0);
        #[cfg(unix)]
        return group.is_none_or(|group| super::unix::has_exited(&group.child));
        #[cfg(not(unix))]
        return group.is_none_or(|group| matches!(group.child.try_wait(), Ok(Some(_))));
    }

    /// Kills the child and all that it started. The status is its own if it had already ended.
    pub(super) fn end(&mut self) -> Option<ExitStatus> {
        let id = self.0.take()?;
        let mut groups = lock(&GROUPS);
        let running = groups.as_mut()?;
        let index = running.iter().position(|group| group.child.id() == id)?;
        let group = running.swap_remove(index);
        drop(groups);
        group.end()
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.end();
    }
}

/// Kills every strategy's process and lets no other start. Games in progress then fail.
pub fn end_children() {
    let groups = lock(&GROUPS).take();
    for group in groups.into_iter().flatten() {
        group.end();
    }
}
