//! What the runner calls to play deals. Kinds of run reach it through one adapter.

use std::any::Any;

use cardlab_core::cards::Deck;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{Deal, Deals, Log, Totals};

/// Something that is done once for every deal.
///
/// Each method is as in [`Kind`](crate::experiment::kind::Kind), with the types hidden. The defaults
/// suit work that counts nothing and has no run folder.
pub trait Work: Any + Send + Sync {
    fn worker(&self) -> Result<Box<dyn Any>, String>;

    fn play(
        &self,
        worker: &mut dyn Any,
        deal: &Deal<'_>,
        tally: &mut AnyTally,
        log: &mut Log<'_>,
    ) -> Result<(), String>;

    fn empty_tally(&self) -> AnyTally {
        AnyTally::new(())
    }

    fn merge(&self, _total: &mut AnyTally, _later: &AnyTally) {}

    fn read_tally(&self, _stored: serde_json::Value) -> serde_json::Result<AnyTally> {
        Ok(self.empty_tally())
    }

    fn entrant_name(&self, _entrant: usize) -> Option<String> {
        None
    }

    fn clocks(&self) -> Vec<usize> {
        Vec::new()
    }

    fn play_alone(&self, _: &mut dyn Any, _: usize, _: &[Deck]) -> Result<Option<f64>, String> {
        Ok(None)
    }

    fn header(&self, _deals: &Deals) -> String {
        String::new()
    }

    fn summaries(&self, _totals: &Totals) -> Vec<(&'static str, Vec<u8>)> {
        Vec::new()
    }

    fn command(&self, _deals: &Deals) -> Vec<String> {
        Vec::new()
    }

    fn reason_to_stop(&self, _totals: &Totals) -> Option<String> {
        None
    }

    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        stored == fresh
    }
}

pub const OWN_TYPES: &str = "work is given only the workers and tallies that it made";

/// A tally of any type.
pub struct AnyTally {
    tally: Box<dyn Any + Send>,
    to_json: fn(&AnyTally) -> serde_json::Result<Box<RawValue>>,
}

impl AnyTally {
    pub(crate) fn new<T: Serialize + Send + 'static>(tally: T) -> AnyTally {
        AnyTally {
            tally: Box::new(tally),
            to_json: |any| to_raw_value(any.get::<T>()),
        }
    }

    pub(crate) fn get<T: 'static>(&self) -> &T {
        self.tally.downcast_ref().expect(OWN_TYPES)
    }

    pub(crate) fn get_mut<T: 'static>(&mut self) -> &mut T {
        self.tally.downcast_mut().expect(OWN_TYPES)
    }

    pub(crate) fn take<T: 'static>(self) -> T {
        *self.tally.downcast().expect(OWN_TYPES)
    }
}

impl Serialize for AnyTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = (self.to_json)(self).map_err(serde::ser::Error::custom)?;
        json.serialize(serializer)
    }
}
