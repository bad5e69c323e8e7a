//! Runs, resumes, verifies and opens a search.

use std::path::Path;

use cardlab_core::Reason;

use super::Search;
use super::session::{Saved, Session};
use crate::experiment::plan::{Destination, Launch};
use crate::experiment::results::{Location, Results};
use crate::findings::Findings;
use crate::runner::{self, Deals, Error, Folder, Journal, Snapshot, Totals, Verified};

/// Quick steps would otherwise spend their time waiting for the disk.
const SECONDS_BETWEEN_SAVES: f64 = 2.0;
/// A snapshot may take several megabytes.
const SECONDS_BETWEEN_SNAPSHOTS: f64 = 10.0;

fn session(launch: Launch<'_>, totals: Totals<Saved>) -> Session<'_> {
    Session {
        snapshot: None,
        totals,
        watcher: launch.watcher,
        threads: launch.threads,
        pool: None,
    }
}

impl Search {
    fn restore(&mut self, folder: &Folder) -> Result<Totals<Saved>, Error> {
        let mut totals: Totals<Saved> = folder.journal_totals()?;
        self.steps.restore(totals.tally.state.take(), folder)?;
        Ok(totals)
    }

    /// Takes the steps that are left, and plays the final test.
    fn play(
        &mut self,
        session: &mut Session,
        mut journal: Option<&mut Journal>,
    ) -> Result<(), Error> {
        let budget = self.description.seeds.count();
        while session.totals.deals < budget {
            let spent = session.totals.deals;
            session.watcher.begin(&self.steps.status(), spent, budget);
            runner::check_interrupt(session.watcher)?;
            // A step that does not finish will be taken again, so its games must not count.
            let before = session.totals.clone();
            let deals = (self.steps.step(session)).inspect_err(|_| session.totals = before)?;
            session.totals.deals = budget.min(spent + deals);
            let interval = match session.totals.tally.snapshot {
                Some(_) => SECONDS_BETWEEN_SNAPSHOTS,
                None => SECONDS_BETWEEN_SAVES,
            };
            let is_first_or_last = spent == 0 || session.totals.deals == budget;
            if let Some(journal) = &mut journal
                && (is_first_or_last || journal.seconds_unsaved() >= interval)
            {
                self.save(&mut session.totals, journal)?;
            }
        }
        let before = session.totals.clone();
        (self.steps.test(session)).inspect_err(|_| session.totals = before)
    }

    fn save(&self, totals: &mut Totals<Saved>, journal: &mut Journal) -> Result<(), Error> {
        let mut findings = Findings::default();
        self.steps.findings(&mut findings);
        let (is_complete, last) = (self.steps.is_tested(), totals.tally.snapshot);
        let bytes = self.steps.snapshot().filter(|_| !is_complete);
        let write = |bytes: Vec<u8>| Snapshot::write(journal.directory(), &bytes, last);
        totals.tally.snapshot = bytes.map(write).transpose()?;
        journal.save(
            self.with_state(totals)?,
            &findings.into_files(),
            is_complete,
        )?;
        Snapshot::remove_all_but(journal.directory(), totals.tally.snapshot);
        Ok(())
    }

    fn with_state(&self, totals: &Totals<Saved>) -> Result<Totals<Saved>, Error> {
        let mut totals = totals.clone();
        totals.tally.state = (self.steps.state())
            .map_err(|error| Error::Failed(format!("cannot make a checkpoint: {error}")))?;
        Ok(totals)
    }

    /// Plays what is left. However that ends, the finished steps are kept.
    fn finish(
        mut self,
        mut session: Session,
        mut journal: Journal,
        path: &Path,
    ) -> Result<Results, Error> {
        let played = match self.steps.is_tested() {
            true => Ok(()),
            false => self.play(&mut session, Some(&mut journal)),
        };
        self.save(&mut session.totals, &mut journal)?;
        match played {
            Ok(()) | Err(Error::Interrupted) => {
                let location = Location::folder(path, journal.manifest, None);
                Ok(self.into_results(session.totals, location))
            }
            Err(error) => Err(error),
        }
    }

    fn into_results(self, totals: Totals<Saved>, location: Location) -> Results {
        Results {
            location,
            command: self.description.command,
            all_deals: Ok(Deals::from(self.description.seeds)),
            positions: 0..totals.deals,
            is_complete: self.steps.is_tested(),
            has_stop_rule: false,
            stop_reason: None,
            failures: totals.failures,
            runs_programs: self.programs.is_ok_and(|programs| !programs.is_empty()),
            summary: Box::new((self.steps, totals.tally.first_failure)),
        }
    }

    /// Refuses what needs deals that can be played in any order.
    fn has_no(&self, setting: &str) -> Error {
        let kind = self.description.kind;
        Error::refused(format!(
            "each step of a {kind} run depends on the last, so it has no {setting}; leave out [`{setting}`]"
        ))
    }

    pub(crate) fn run(mut self, to: Destination<'_>, launch: Launch<'_>) -> Result<Results, Error> {
        if launch.shard.is_some() {
            return Err(self.has_no("shard"));
        }
        if let Destination::Writer(_) = to {
            return Err(Error::refused(format!(
                "a {} run writes several files, so [`out`] must name a folder",
                self.description.kind
            )));
        }
        let salvage = launch.salvage;
        let mut session = session(launch, Totals::default());
        self.steps.prepare(&mut session)?;
        let Destination::Folder(path) = to else {
            let played = self.play(&mut session, None);
            let results = self.into_results(session.totals, Location::Memory(None));
            return salvage.unless_failed(played, results);
        };
        let totals = self.with_state(&session.totals)?;
        let journal = Journal::create(path, &self.description, totals, session.threads)?;
        session.watcher.writing_to(journal.directory());
        self.finish(session, journal, path)
    }

    pub(crate) fn results(mut self, folder: &Folder) -> Result<Results, Error> {
        let totals = self.restore(folder)?;
        let location = Location::folder(folder.path(), folder.manifest().clone(), None);
        Ok(self.into_results(totals, location))
    }

    pub(crate) fn resume(
        mut self,
        folder: &Folder,
        extended: Option<&Deals>,
        launch: Launch<'_>,
    ) -> Result<Results, Error> {
        let path = folder.path();
        if extended.is_some() {
            return Err(Reason::Setting("seeds".to_owned()).refuse(format!(
                "a {} run cannot be extended; to search further, start a new one with {}",
                self.description.kind,
                (self.settings_to_go_on)(path)
            )));
        }
        let (journal, folder) = Journal::open(folder)?;
        let mut session = session(launch, self.restore(&folder)?);
        session.watcher.writing_to(journal.directory());
        if let Some(snapshot) = session.totals.tally.snapshot {
            session.snapshot = Some(snapshot.read(journal.directory())?);
        }
        match self.steps.prepare(&mut session) {
            Err(Error::Interrupted) if !folder.manifest().complete => {
                let location = Location::folder(path, journal.manifest, None);
                Ok(self.into_results(session.totals, location))
            }
            prepared => prepared.and_then(|()| self.finish(session, journal, path)),
        }
    }

    /// Repeats the whole search in memory, and compares its files.
    pub(crate) fn verify(
        self,
        folder: &Folder,
        sample: Option<u64>,
        mut launch: Launch<'_>,
    ) -> Result<Verified, Error> {
        if sample.is_some() {
            return Err(self.has_no("sample"));
        }
        if !folder.manifest().complete {
            return Err(Reason::Incomplete.refuse(format!(
                "{} is an incomplete {} run; finish it with [`resume()`] first",
                folder.path().display(),
                self.description.kind
            )));
        }
        let stored = self
            .files
            .iter()
            .map(|&name| Ok((name, folder.read(name)?)));
        let stored = stored.collect::<Result<Vec<_>, Error>>()?;
        launch.shard = None;
        let repeated = self.run(Destination::Memory, launch)?;
        let files = repeated.findings().into_files();
        for (name, stored) in stored {
            let fresh = files.iter().find(|(other, _)| *other == name);
            let fresh = fresh.map_or(&[][..], |(_, bytes)| bytes);
            if fresh != stored {
                let alike = stored.iter().zip(fresh).take_while(|(a, b)| a == b);
                let place = match str::from_utf8(fresh) {
                    Ok(_) => format!("line {}", 1 + alike.filter(|(a, _)| **a == b'\n').count()),
                    Err(_) => format!("byte {}", 1 + alike.count()),
                };
                let path = folder.path().join(name);
                let reason = format!("{} differs in {place}", path.display());
                return Err(Error::Differs(reason));
            }
        }
        Ok(Verified {
            replayed_deals: repeated.deals(),
            stored_deals: repeated.deals(),
            compared_rows: true,
            is_exact: true,
        })
    }
}
