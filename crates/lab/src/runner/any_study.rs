//! A study with its types hidden, so that the runner is compiled once for every kind of run.

use std::any::Any;
use std::sync::Arc;

use cardlab_core::cards::Deck;
use cardlab_core::catalog::Attachments;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{Deal, Deals, Log, Outcome, Recorded, Study, Totals};

pub(crate) type AnyWorker = Box<dyn Any>;
pub(crate) type AnyStudy = dyn Study<Worker = AnyWorker, Tally = AnyTally>;
pub(crate) type AnyRecorded = dyn Recorded<Worker = AnyWorker, Tally = AnyTally>;

const OWN_TYPES: &str = "a study is given only the workers and tallies that it made";

/// The tally of any study.
pub(crate) struct AnyTally {
    tally: Box<dyn Any + Send>,
    to_json: fn(&AnyTally) -> serde_json::Result<Box<RawValue>>,
}

impl AnyTally {
    fn new<T: Serialize + Send + 'static>(tally: T) -> AnyTally {
        AnyTally {
            tally: Box::new(tally),
            to_json: |any| to_raw_value(any.get::<T>()),
        }
    }

    fn get<T: 'static>(&self) -> &T {
        self.tally.downcast_ref().expect(OWN_TYPES)
    }

    fn get_mut<T: 'static>(&mut self) -> &mut T {
        self.tally.downcast_mut().expect(OWN_TYPES)
    }
}

impl Serialize for AnyTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = (self.to_json)(self).map_err(serde::ser::Error::custom)?;
        json.serialize(serializer)
    }
}

impl Totals<AnyTally> {
    /// A copy with the tally as its study made it.
    pub(crate) fn typed<T: Clone + 'static>(&self) -> Totals<T> {
        self.with_tally(self.tally.get::<T>().clone())
    }
}

impl Outcome<AnyTally> {
    pub(crate) fn typed<T: Clone + 'static>(self) -> Outcome<T> {
        Outcome {
            totals: self.totals.typed(),
            ending: self.ending,
            rows: self.rows,
        }
    }
}

/// Makes `S` an [`AnyStudy`], or an [`AnyRecorded`].
pub(crate) struct Erased<S>(pub(crate) Arc<S>);

impl<S: Study> Study for Erased<S> {
    type Worker = AnyWorker;
    type Tally = AnyTally;

    fn worker(&self) -> Result<AnyWorker, String> {
        Ok(Box::new(self.0.worker()?))
    }

    fn empty_tally(&self) -> AnyTally {
        AnyTally::new(self.0.empty_tally())
    }

    fn merge(&self, total: &mut AnyTally, later: &AnyTally) {
        self.0.merge(total.get_mut(), later.get());
    }

    fn play(
        &self,
        worker: &mut AnyWorker,
        deal: &Deal<'_>,
        tally: &mut AnyTally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let worker = worker.downcast_mut().expect(OWN_TYPES);
        self.0.play(worker, deal, tally.get_mut(), log)
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        self.0.entrant_name(entrant)
    }

    fn clocks(&self) -> Vec<usize> {
        self.0.clocks()
    }

    fn play_alone(
        &self,
        worker: &mut AnyWorker,
        entrant: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        let worker = worker.downcast_mut().expect(OWN_TYPES);
        self.0.play_alone(worker, entrant, decks)
    }
}

impl<S: Recorded<Tally: Clone>> Recorded for Erased<S> {
    fn stored_settings(&self) -> Result<toml::Table, toml::ser::Error> {
        self.0.stored_settings()
    }

    fn read_tally(&self, stored: serde_json::Value) -> serde_json::Result<AnyTally> {
        self.0.read_tally(stored).map(AnyTally::new)
    }

    fn header(&self, deals: &Deals) -> String {
        self.0.header(deals)
    }

    fn summaries(&self, totals: &Totals<AnyTally>) -> Vec<(&'static str, Vec<u8>)> {
        self.0.summaries(&totals.typed())
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        self.0.command(deals)
    }

    fn attachments(&self) -> Option<&Attachments> {
        self.0.attachments()
    }

    fn programs(&self) -> Vec<String> {
        self.0.programs()
    }

    fn next_look(&self, played: u64) -> Option<u64> {
        self.0.next_look(played)
    }

    fn reason_to_stop(&self, totals: &Totals<AnyTally>) -> Option<String> {
        self.0.reason_to_stop(&totals.typed())
    }

    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        self.0.rows_agree(stored, fresh)
    }
}
