//! An experiment that has been checked, and how and where it is played.

use std::cell::Cell;
use std::io::Write;
use std::path::Path;

use super::kind::Kind;
use super::per_deal::PerDeal;
use super::registry::Registry;
use super::results::Results;
use super::stepwise::Search;
use crate::runner::{Deals, Error, Shard, Watcher};

/// What a [`Runner`](super::Runner) can run. Only cardlab implements it.
pub trait Experiment {
    /// Checks the description, and reads the files that it names. Builds no strategy.
    #[doc(hidden)]
    fn plan(&self, registry: &Registry) -> Result<Plan, Error>;
}

type Play = dyn FnOnce(Destination<'_>, Launch<'_>) -> Result<Results, Error>;

/// An experiment that is ready to be played.
pub struct Plan(pub(super) Box<Play>);

impl Plan {
    /// Plays each of the `deals` once.
    pub fn of(kind: impl Kind, deals: &Deals) -> Plan {
        PerDeal::new(kind).plan(deals.clone())
    }

    pub fn search(search: Search) -> Plan {
        Plan(Box::new(|to, launch| search.run(to, launch)))
    }

    /// Tells the user these things before anything is played.
    pub fn with_notes(self, notes: &[String]) -> Plan {
        let notes = notes.to_vec();
        self.after(move |launch| {
            notes.iter().for_each(|note| launch.watcher.note(note));
            Ok(())
        })
    }

    /// Calls `first` before anything is played or written, and goes on only if it succeeds.
    pub fn after(self, first: impl FnOnce(&mut Launch<'_>) -> Result<(), Error> + 'static) -> Plan {
        Plan(Box::new(|to, mut launch| {
            first(&mut launch)?;
            (self.0)(to, launch)
        }))
    }
}

/// How an experiment is played. No result depends on it, apart from which deals a shard takes.
pub struct Launch<'a> {
    pub threads: usize,
    pub shard: Option<Shard>,
    pub(crate) keeps_rows: bool,
    pub watcher: &'a mut dyn Watcher,
    pub(crate) salvage: &'a Salvage,
}

/// What a run in memory had finished when an error ended it.
#[derive(Default)]
pub(crate) struct Salvage(pub(super) Cell<Option<Results>>);

impl Salvage {
    /// Returns `results`, or else keeps them and returns the error.
    pub(super) fn unless_failed(
        &self,
        played: Result<(), Error>,
        results: Results,
    ) -> Result<Results, Error> {
        let Err(error) = played else {
            return Ok(results);
        };
        self.0.set(Some(results));
        Err(error)
    }
}

pub(crate) enum Destination<'a> {
    Memory,
    /// For the per-deal CSV alone.
    Writer(&'a mut dyn Write),
    Folder(&'a Path),
}
