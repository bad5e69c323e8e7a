//! The runner on toy work, for what no shipped kind of run can be made to do.

use std::any::Any;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::*;

/// Writes each seed with its last digit, or with `?` if it leaves the seed undecided. Its tally is
/// the seeds in the order that they were merged.
#[derive(Default)]
struct Digits {
    revision: u32,
    undecided: Option<u64>,
    wrong: Option<u64>,
    slow: Option<(u64, Duration)>,
    panics: Option<u64>,
    fails_from: Option<u64>,
    times_out: Option<u64>,
}

impl Work for Digits {
    fn worker(&self) -> Result<Box<dyn Any>, String> {
        Ok(Box::new(()))
    }

    fn empty_tally(&self) -> AnyTally {
        AnyTally::new(Vec::<u64>::new())
    }

    fn merge(&self, total: &mut AnyTally, later: &AnyTally) {
        total.get_mut::<Vec<u64>>().extend(later.get::<Vec<u64>>());
    }

    fn play(
        &self,
        _: &mut dyn Any,
        deal: &Deal<'_>,
        tally: &mut AnyTally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let seed = deal
            .seed()
            .unwrap_or_else(|| deal.cards().unwrap().len() as u64);
        assert_ne!(self.panics, Some(seed));
        log.begin(3);
        if let Some((_, time)) = self.slow.filter(|slow| slow.0 == seed) {
            std::thread::sleep(time);
        }
        if self.times_out == Some(seed) {
            log.timed_out("too slow");
        }
        tally.get_mut::<Vec<u64>>().push(seed);
        if self.fails_from.is_some_and(|first| seed >= first) {
            return Err("broken".to_owned());
        }
        let digit = (seed + u64::from(self.wrong == Some(seed))) % 10;
        match log.rows() {
            Some(rows) if [self.undecided, self.times_out].contains(&Some(seed)) => {
                writeln!(rows, "{seed},?").unwrap()
            }
            Some(rows) => writeln!(rows, "{seed},{digit}").unwrap(),
            None => {}
        }
        Ok(())
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        Some(format!("number {entrant}"))
    }

    fn read_tally(&self, stored: serde_json::Value) -> serde_json::Result<AnyTally> {
        serde_json::from_value::<Vec<u64>>(stored).map(AnyTally::new)
    }

    fn header(&self, _: &Deals) -> String {
        "seed,digit".to_owned()
    }

    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        stored == fresh || stored.ends_with('?') || fresh.ends_with('?')
    }
}

/// Interrupts the run at its first note.
#[derive(Default)]
struct Notes(Vec<String>);

impl Watcher for Notes {
    fn is_interrupted(&self) -> bool {
        !self.0.is_empty()
    }

    fn note(&mut self, message: &str) {
        self.0.push(message.to_owned());
    }
}

/// `change` says how the work differs from plain digits.
fn job(deals: u64, change: impl FnOnce(&mut Digits)) -> Job {
    let mut digits = Digits::default();
    change(&mut digits);
    Job {
        schema: Schema {
            kind: "digits",
            rows_file: "digits.csv",
            revision: Some(digits.revision),
        },
        facts: Facts {
            settings: Ok(toml::Table::new()),
            attachments: None,
            programs: Vec::new(),
            has_stop_rule: false,
        },
        work: Arc::new(digits),
        deals: Deals::seeds(0..deals).unwrap(),
        threads: 3,
    }
}

fn seeds(totals: Totals) -> impl Iterator<Item = u64> {
    totals.tally.take::<Vec<u64>>().into_iter()
}

fn resume(mut job: Job, folder: &Folder, end: u64) -> Result<(Outcome, Manifest), Error> {
    let more = Deals::seeds(0..end).ok();
    job.resume(folder, more.as_ref(), &mut Notes::default())
}

fn record(job: &Job, folder: &Path) -> Folder {
    job.record(folder, None, true, &mut Notes::default())
        .unwrap();
    Folder::open(folder).unwrap()
}

#[test]
fn deals_come_back_in_order_behind_a_slow_one() {
    let slow = Some((5000, Duration::from_millis(300)));
    let job = job(60_000, |digits| digits.slow = slow);
    let totals = in_memory(job.work.clone(), &job.deals, 3, &mut Notes::default()).unwrap();
    assert!(seeds(totals).eq(0..60_000));
}

#[test]
fn more_rows_than_the_window_holds_wait_behind_a_slow_deal() {
    let slow = Some((3, Duration::from_secs(1)));
    let mut job = job(1, |digits| digits.slow = slow);
    job.deals = "0..1M".parse().unwrap();
    job.threads = 2;
    let mut rows = Vec::new();
    let (outcome, _) = job.stream(None, &mut rows, &mut Notes::default()).unwrap();
    assert!(seeds(outcome.totals).eq(0..1_000_000));
    assert!(rows.ends_with(b"\n999998,8\n999999,9\n"));
}

#[test]
fn a_deal_that_does_not_end_is_reported_and_gives_no_row() {
    let scratch = tempfile::tempdir().unwrap();
    let slow = Some((7, Duration::MAX));
    let job = job(100, |digits| digits.slow = slow);
    let mut notes = Notes::default();
    let (outcome, _) = job.record(scratch.path(), None, true, &mut notes).unwrap();
    assert!(notes.0[0].starts_with("seed 7, played by number 3, has not ended after"));
    assert!(!outcome.is_complete);
    assert!(seeds(outcome.totals).eq(0..7));
}

#[test]
fn a_panic_outside_a_strategy_is_an_error_with_its_seed() {
    let job = job(100, |digits| digits.panics = Some(41));
    let error = in_memory(job.work.clone(), &job.deals, 2, &mut Notes::default())
        .err()
        .unwrap();
    assert_eq!(error.to_string(), "cardlab panicked on seed 41");
}

#[test]
fn a_deal_that_cannot_be_played_loses_none_before_it() {
    let job = job(100_000, |digits| {
        digits.slow = Some((5, Duration::from_millis(100)));
        digits.fails_from = Some(777);
    });
    let mut rows = Vec::new();
    let (outcome, played) = job.stream(None, &mut rows, &mut Notes::default()).unwrap();
    assert_eq!(played.unwrap_err().to_string(), "seed 777: broken");
    assert!(!outcome.is_complete && rows.ends_with(b"\n775,5\n776,6\n"));
    assert!(seeds(outcome.totals).eq(0..777));
}

#[test]
fn another_revision_only_has_to_agree_and_never_mixes() {
    let scratch = tempfile::tempdir().unwrap();
    let old = job(10, |digits| digits.undecided = Some(4));
    let folder = record(&old, scratch.path());
    let notes = &mut Notes::default();
    let better = job(10, |digits| digits.revision = 1);
    assert!(!verify(&better, &folder, None, notes).unwrap().is_exact);
    let mistaken = job(10, |digits| {
        digits.wrong = Some(6);
        digits.revision = 1;
    });
    assert!(matches!(
        verify(&mistaken, &folder, None, notes),
        Err(Error::Differs(_))
    ));
    let unannounced = job(10, |_| ());
    assert!(matches!(
        verify(&unannounced, &folder, None, notes),
        Err(Error::Differs(_))
    ));
    let resumed = resume(better, &folder, 20);
    assert!(matches!(resumed, Err(Error::Refused(reason)) if reason.contains("revision 0")));
}

#[test]
fn resume_and_merge_check_a_number_of_deals() {
    let scratch = tempfile::tempdir().unwrap();
    let notes = &mut Notes::default();
    let changed = |seed, deals| {
        let wrong = Some(seed);
        job(deals, |digits| digits.wrong = wrong)
    };
    for (deals, last_checked) in [(600, 254), (51_100, 510)] {
        let folder = scratch.path().join(deals.to_string());
        let folder = record(&job(deals, |_| ()), &folder);
        let resume = |seed| resume(changed(seed, deals), &folder, deals + 1);
        assert!(matches!(resume(last_checked), Err(Error::Differs(_))));
        assert!(resume(last_checked + 1).is_ok());
    }

    let shards = [0, 1].map(|index| {
        let folder = scratch.path().join(format!("shard-{index}"));
        let shard = Some(Shard { index, count: 2 });
        (job(400, |_| ()).record(&folder, shard, true, notes)).unwrap();
        Folder::open(&folder).unwrap()
    });
    let merged = merge(
        &changed(327, 400),
        &shards,
        &scratch.path().join("all"),
        notes,
    );
    assert!(matches!(merged, Err(Error::Differs(_))));
}

#[test]
fn a_timeout_does_not_hide_a_changed_strategy() {
    let scratch = tempfile::tempdir().unwrap();
    let digits = |times_out, wrong| {
        job(10, |digits| {
            digits.times_out = times_out;
            digits.wrong = wrong;
        })
    };
    let folder = record(&digits(Some(4), None), scratch.path());
    for (end, times_out, wrong) in [
        (11, Some(4), Some(5)),
        (11, None, Some(1)),
        (11, None, None),
        (12, Some(8), None),
    ] {
        let resumed = resume(digits(times_out, wrong), &folder, end);
        assert_eq!(resumed.is_ok(), wrong.is_none(), "{times_out:?} {wrong:?}");
    }
}

#[test]
fn thousands_of_files_survive_the_scratch_file_and_the_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let cards = cardlab_core::cards::Deck::from_seed(0).top_first();
    let name = |index| format!("{}/\"{index}\",\n.txt", "long".repeat(100));
    let paths: Vec<_> = (0..3000).map(name).collect();
    let mut files = super::file_deals::FileDeals::new();
    for (path, length) in paths.iter().zip((0..53).cycle()) {
        let (name, path, cards) = (path.clone(), path.clone(), cards[..length].to_vec());
        (files.push(&super::file_deals::FileDeal {
            name,
            path,
            cards,
            start: None,
        }))
        .unwrap();
    }
    let mut job = job(1, |_| ());
    job.deals = Deals::new(super::deals::Source::Files(files.into()), Vec::new());
    let stored = record(&job, scratch.path()).deals().unwrap();
    let totals = in_memory(job.work.clone(), &stored, 2, &mut Notes::default()).unwrap();
    assert!(seeds(totals).eq((0..53).cycle().take(3000)));
    assert_eq!(stored.describe(2999), format!("deck {}", paths[2999]));
    assert!(stored.arguments_of(2999).unwrap()[1].ends_with("deals.csv#3000"));
}

#[test]
#[cfg(unix)]
fn resume_after_a_silent_writer_moves_the_rows_out_of_its_reach() {
    let scratch = tempfile::tempdir().unwrap();
    let job = job(3, |_| ());
    let folder = record(&job, scratch.path());
    let rows = scratch.path().join("digits.csv");
    let silent = std::fs::File::options().write(true).open(&rows).unwrap();
    std::fs::write(scratch.path().join(".writer-00000001-1-1.1.1"), "").unwrap();
    claim::SHORTER_SILENCE.set(Some(Duration::ZERO));
    resume(job, &folder, 4).unwrap();
    silent.set_len(0).unwrap();
    let rows = std::fs::read_to_string(rows).unwrap();
    assert_eq!(rows, "seed,digit\n0,0\n1,1\n2,2\n3,3\n");
}

#[test]
fn a_folder_that_was_read_without_its_lock_must_not_have_moved_on() {
    let scratch = tempfile::tempdir().unwrap();
    let job = job(3, |_| ());
    let folder = record(&job, scratch.path());
    std::fs::remove_file(scratch.path().join(directory::LOCK_FILE)).unwrap();
    let (stored, mut directory, lock) = folder.reopen_to_write().unwrap();
    assert!(lock.is_none());
    resume(job, &folder, 4).unwrap();
    assert!(matches!(
        stored.lock_late(&mut directory),
        Err(Error::Refused(_))
    ));
}
