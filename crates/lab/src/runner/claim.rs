//! An empty file whose name says which process is writing a directory.
//!
//! The system's file locks are not enough: on a cluster they may fail, or hold on one host only.
//! A writer makes its claim and then looks for others, so of two writers at least one sees the other.
//!
//! | The first writer | A second writer |
//! |---|---|
//! | is running, is suspended on this host, or holds a file lock that this host sees | is refused |
//! | was killed on this host | starts at once |
//! | was killed on another host, in another container, or before a reboot | starts once the claim has not been touched for 10 seconds |
//! | is suspended on another host, without such a lock | starts after those 10 seconds. When the first wakes, it fails and changes no result. |
//!
//! On Windows and macOS, a file lock that works is trusted. Without one, every writer there counts as
//! being on another host.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use super::handle::{Access, Handle};
use super::process_id::ProcessId;

pub(super) const PREFIX: &str = ".writer-";
/// How often a writer touches its claim, for hosts that cannot see its process.
const HEARTBEAT: Duration = Duration::from_millis(if cfg!(test) { 10 } else { 1000 });
/// A claim from another host is given up after this long without a heartbeat.
const MAX_SILENCE: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[cfg(test)]
thread_local! {
    pub(super) static SHORTER_SILENCE: std::cell::Cell<Option<Duration>> = const { std::cell::Cell::new(None) };
}

/// What the system answered when it was asked for the lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileLock {
    Taken,
    HeldByAnother,
    Unsupported,
}

/// Dropping it removes the file.
pub(super) struct Claim {
    directory: Arc<Handle>,
    pub(super) name: String,
    /// Whether it replaced a claim without a heartbeat, whose writer may only be suspended.
    pub(super) has_displaced: bool,
    process: u32,
    _stops_heartbeat: Sender<()>,
}

#[derive(PartialEq)]
enum Rival {
    Running,
    Ended,
    Unknown,
}

impl Claim {
    /// `None` if another process is writing the directory.
    pub(super) fn take(directory: &Arc<Handle>, lock: FileLock) -> io::Result<Option<Claim>> {
        loop {
            let rivals = claims_in(directory)?;
            let states = rivals.iter().map(|name| judge(name, directory, lock));
            let states: Vec<Rival> = states.collect();
            let has_unknown = states.contains(&Rival::Unknown);
            // A writer that was killed leaves its file lock to any process that it had forked.
            let is_locked = lock == FileLock::HeldByAnother && (rivals.is_empty() || has_unknown);
            if is_locked
                || states.contains(&Rival::Running)
                || (has_unknown && has_heartbeat(directory, &rivals)?)
            {
                return Ok(None);
            }
            let mut claim = Claim::make(directory)?;
            let is_known = |name: &String| *name == claim.name || rivals.contains(name);
            if claims_in(directory)?.iter().all(is_known) {
                for name in &rivals {
                    let was_there = if_found(directory.remove(name))?.is_some();
                    claim.has_displaced |= was_there && has_unknown;
                }
                if !rivals.is_empty() {
                    remove_drafts(directory)?;
                }
                return Ok(Some(claim));
            }
            // Both may have seen the other and withdrawn. A random pause lets one go first.
            drop(claim);
            thread::sleep(POLL_INTERVAL * (random() % 100) / 100);
        }
    }

    fn make(directory: &Arc<Handle>) -> io::Result<Claim> {
        let (process, inode) = (ProcessId::this(), directory.inode());
        let name = format!("{PREFIX}{process}.{inode}.{:08x}", random());
        directory.open_file(&name, Access::Create)?;
        let (sender, stop) = mpsc::channel();
        let claim = Claim {
            directory: directory.clone(),
            name: name.clone(),
            has_displaced: false,
            process: std::process::id(),
            _stops_heartbeat: sender,
        };
        let directory = directory.clone();
        thread::Builder::new().spawn(move || {
            while stop.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                let file = directory.open_file(&name, Access::Write);
                let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
            }
        })?;
        Ok(claim)
    }

    /// True in a child that was forked while its parent held the claim.
    pub(super) fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if !self.is_inherited() {
            let _ = self.directory.remove(&self.name);
        }
    }
}

pub(super) fn claims_in(directory: &Handle) -> io::Result<Vec<String>> {
    let mut names = directory.names()?;
    names.retain(|name| name.starts_with(PREFIX));
    Ok(names)
}

fn judge(name: &str, directory: &Handle, lock: FileLock) -> Rival {
    let mut parts = name[PREFIX.len()..].split('.');
    let (Some(process), Some(inode)) = (parts.next().and_then(ProcessId::parse), parts.next())
    else {
        return Rival::Unknown;
    };
    match process.is_running() {
        // If the inode differs, the claim was copied here with a folder, and the process writes
        // elsewhere.
        Some(true) if inode == directory.inode().to_string() => Rival::Running,
        Some(_) => Rival::Ended,
        // Windows and macOS, where the file lock is trusted.
        None if process.lacks_host() && lock == FileLock::Taken => Rival::Ended,
        None => Rival::Unknown,
    }
}

/// Waits for any of the claims to be touched. No two clocks are compared, as hosts' clocks differ.
fn has_heartbeat(directory: &Handle, claims: &[String]) -> io::Result<bool> {
    // Opening the file makes NFS ask the server.
    let modified = |name: &String| {
        let file = directory.open_file(name, Access::Read);
        if_found(file.and_then(|file| file.metadata()?.modified()))
    };
    let times = || claims.iter().map(modified).collect::<io::Result<Vec<_>>>();
    let limit = MAX_SILENCE;
    #[cfg(test)]
    let limit = SHORTER_SILENCE.get().unwrap_or(limit);
    let before = times()?;
    // Polls are counted, not timed, so that time spent suspended does not count as silence.
    for _ in 0..limit.as_millis() / POLL_INTERVAL.as_millis() {
        thread::sleep(POLL_INTERVAL);
        let now = times()?;
        if (now.iter().zip(&before)).any(|(now, before)| now.is_some() && now != before) {
            return Ok(true);
        }
        if now.iter().all(Option::is_none) {
            break;
        }
    }
    Ok(false)
}

/// Keeps a displaced writer that wakes up from renaming its drafts over our files.
fn remove_drafts(directory: &Handle) -> io::Result<()> {
    for name in directory.names()? {
        if name.starts_with('.') && name.contains(PREFIX) && name.ends_with(".new") {
            if_found(directory.remove(&name))?;
        }
    }
    Ok(())
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn random() -> u32 {
    RandomState::new().hash_one(std::process::id()) as u32
}
