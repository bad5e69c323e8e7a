//! Two writers of one directory, with and without the system's locks, on one host and on two.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Barrier;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::claim::{PREFIX, SHORTER_SILENCE};
use super::directory::{LACKS_LOCKS, Lock};
use super::disk::Digest;
use super::process_id::OTHER_HOST;
use super::recorder::Recorder;
use super::{Directory, Error, Totals};

fn lock(path: &Path) -> Result<(Directory, Lock), Error> {
    let mut directory = Directory::open(path)?;
    directory.lock().map(|lock| (directory, lock))
}

fn is_refused(path: &Path) -> bool {
    matches!(lock(path), Err(Error::Refused(reason)) if reason.contains("another cardlab"))
}

fn names(path: &Path) -> Vec<String> {
    let entries = fs::read_dir(path).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != ".lock").collect()
}

#[test]
fn a_second_writer_is_refused_whoever_lacks_locks() {
    for (first_lacks, second_lacks) in [(true, true), (true, false), (false, true)] {
        for second_host in [None, Some(2)] {
            let scratch = tempfile::tempdir().unwrap();
            LACKS_LOCKS.set(first_lacks);
            OTHER_HOST.set(second_host.and(Some(1)));
            let (directory, first) = lock(scratch.path()).unwrap();
            LACKS_LOCKS.set(second_lacks);
            OTHER_HOST.set(second_host);
            // Only Linux can see the writer behind a lock that was never taken.
            if cfg!(target_os = "linux") || second_lacks {
                assert!(is_refused(scratch.path()));
            }
            directory.replace("a", b"").unwrap();
            drop(first);
            assert_eq!(names(scratch.path()), ["a"]);
            assert!(!lock(scratch.path()).unwrap().1.has_displaced());
        }
    }
}

#[test]
fn of_writers_that_start_at_once_exactly_one_wins() {
    for _ in 0..5 {
        let (scratch, barrier) = (tempfile::tempdir().unwrap(), Barrier::new(4));
        let contend = |host| {
            LACKS_LOCKS.set(true);
            OTHER_HOST.set(Some(host));
            barrier.wait();
            lock(scratch.path()).ok()
        };
        let locks = std::thread::scope(|scope| {
            let threads = [1, 2, 3, 4].map(|host| scope.spawn(move || contend(host)));
            threads.map(|thread| thread.join().unwrap())
        });
        assert_eq!(locks.iter().flatten().count(), 1);
    }
}

#[test]
#[cfg(unix)]
fn a_forked_process_keeps_no_lock() {
    let scratch = tempfile::tempdir().unwrap();
    let (_, first) = lock(scratch.path()).unwrap();
    let _inherited = first.file.try_clone().unwrap();
    drop(first);
    lock(scratch.path()).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_writer_is_replaced_though_its_child_holds_the_file_lock() {
    let scratch = tempfile::tempdir().unwrap();
    let inherited = fs::File::create(scratch.path().join(".lock")).unwrap();
    inherited.lock().unwrap();
    assert!(is_refused(scratch.path()));
    let this = super::process_id::ProcessId::this().to_string();
    let claim = format!("{PREFIX}{}-{}-1.0.0", &this[..8], i32::MAX);
    for name in [format!(".a{claim}.new"), claim] {
        fs::write(scratch.path().join(name), "").unwrap();
    }
    for _ in 0..2 {
        assert!(!lock(scratch.path()).unwrap().1.has_displaced());
        assert!(names(scratch.path()).is_empty());
    }
}

#[test]
#[cfg(unix)]
fn a_writer_that_wakes_after_it_was_replaced_changes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap();
    let state = Checkpoint {
        experiment: 0,
        stopped: None,
        rows: Some(Digest::of(b"header\n")),
        checksums: Vec::new(),
        totals: Totals {
            deals: 0,
            failures: Default::default(),
            timing: Default::default(),
            tally: (),
        },
    };
    LACKS_LOCKS.set(true);
    OTHER_HOST.set(Some(1));
    let (old, _old_lock) = lock(scratch.path()).unwrap();
    old.replace("rows", b"header\n").unwrap();
    let mut sleeper = Recorder::open(&old, "rows", &state).unwrap();
    // A write that had passed every check when its process was suspended.
    let late = fs::File::options()
        .write(true)
        .open(scratch.path().join("rows"));

    OTHER_HOST.set(Some(2));
    SHORTER_SILENCE.set(Some(Duration::ZERO));
    let (new, new_lock) = lock(scratch.path()).unwrap();
    assert!(new_lock.has_displaced());
    new.replace_with_copy("rows").unwrap();
    let mut recorder = Recorder::open(&new, "rows", &state).unwrap();
    recorder.append(b"new\n").unwrap();
    new.replace("summary", b"new").unwrap();

    late.unwrap().write_all(b"old").unwrap();
    let refusals = [sleeper.append(b"old\n"), old.replace("summary", b"old")];
    for refusal in refusals {
        assert!(refusal.unwrap_err().to_string().contains("has taken over"));
    }
    sleeper.roll_back();
    old.remove("summary");
    assert_eq!([read("rows"), read("summary")], ["header\nnew\n", "new"]);
}
