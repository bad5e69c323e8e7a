//! Names a process so that another on the same host can tell whether it still runs. Linux only.

use std::{fmt, fs};

use super::disk::Digest;

const NO_HOST: u32 = 0;

pub(super) struct ProcessId {
    /// A checksum of the host's name, its boot and the container. It must not show the name, since
    /// run folders get published.
    host: u32,
    pid: u32,
    /// Tells it from a later process with the same number.
    start_ticks: u64,
}

#[cfg(test)]
thread_local! {
    /// Makes this thread seem to be on another host.
    pub(super) static OTHER_HOST: std::cell::Cell<Option<u32>> = const { std::cell::Cell::new(None) };
}

impl ProcessId {
    pub(super) fn this() -> ProcessId {
        let pid = std::process::id();
        let (host, start_ticks) = this_host().zip(start_ticks(pid)).unwrap_or((NO_HOST, 0));
        ProcessId {
            host,
            pid,
            start_ticks,
        }
    }

    pub(super) fn parse(text: &str) -> Option<ProcessId> {
        let mut parts = text.split('-');
        Some(ProcessId {
            host: u32::from_str_radix(parts.next()?, 16).ok()?,
            pid: parts.next()?.parse().ok()?,
            start_ticks: parts.next()?.parse().ok()?,
        })
    }

    pub(super) fn lacks_host(&self) -> bool {
        self.host == NO_HOST
    }

    /// `None` if that cannot be seen from here. A suspended process counts as running.
    pub(super) fn is_running(&self) -> Option<bool> {
        if this_host()? != self.host {
            return None;
        }
        match start_ticks(self.pid) {
            Some(ticks) => Some(ticks == self.start_ticks),
            None if is_hidden(self.pid) => None,
            None => Some(false),
        }
    }
}

impl fmt::Display for ProcessId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}-{}-{}", self.host, self.pid, self.start_ticks)
    }
}

fn this_host() -> Option<u32> {
    #[cfg(test)]
    if let Some(host) = OTHER_HOST.get() {
        return Some(host);
    }
    // A container may have its host's /proc, where processes have other numbers.
    if fs::read_link("/proc/self").ok()?.to_str()? != std::process::id().to_string() {
        return None;
    }
    let mut digest = Digest::of(&fs::read("/proc/sys/kernel/random/boot_id").ok()?);
    digest.update(&fs::read("/proc/sys/kernel/hostname").ok()?);
    let namespace = fs::read_link("/proc/self/ns/pid").ok()?;
    digest.update(namespace.as_os_str().as_encoded_bytes());
    Some(digest.crc32)
}

/// `None` if the process has ended, even if its parent has yet to wait for it.
fn start_ticks(pid: u32) -> Option<u64> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The fields after the program's name, which may hold any character.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let has_ended = matches!(fields[0], "Z" | "X");
    fields.get(19).filter(|_| !has_ended)?.parse().ok()
}

/// Some clusters leave other users' processes out of /proc.
#[cfg(unix)]
fn is_hidden(pid: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = i32::try_from(pid).ok().and_then(Pid::from_raw);
    pid.is_some_and(|pid| test_kill_process(pid) == Err(rustix::io::Errno::PERM))
}

#[cfg(not(unix))]
fn is_hidden(_pid: u32) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_process_runs_until_it_is_killed_and_its_number_proves_nothing() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let id = ProcessId {
            pid: child.id(),
            start_ticks: start_ticks(child.id()).unwrap(),
            ..ProcessId::this()
        };
        let id = ProcessId::parse(&id.to_string()).unwrap();
        assert_eq!(id.is_running(), Some(true));
        let start_ticks = id.start_ticks - 1;
        assert_eq!(ProcessId { start_ticks, ..id }.is_running(), Some(false));
        assert_eq!(ProcessId { host: 1, ..id }.is_running(), None);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(id.is_running(), Some(false));
    }
}
