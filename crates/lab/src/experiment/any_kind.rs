//! Hides the types of a [`Kind`], so that the rest of the lab is compiled once for all kinds.

use std::any::Any;
use std::sync::Arc;

use cardlab_core::cards::Deck;
use serde::Deserialize;
use serde::de::Error as _;

use super::kind::Kind;
use super::per_deal::PerDeal;
use super::results::{Results, RowLayout, Summary};
use crate::findings::{FailedGame, Findings};
use crate::runner::{
    self, AnyTally, Deal, Deals, Error, Facts, Log, OWN_TYPES, Totals, Watcher, Work, shell_command,
};

impl PerDeal {
    pub(super) fn new<K: Kind>(kind: K) -> PerDeal {
        PerDeal {
            schema: K::SCHEMA,
            facts: Facts {
                settings: toml::Table::try_from(kind.settings()),
                attachments: kind.attachments().cloned(),
                programs: kind.programs(),
                has_stop_rule: kind.stop_rule().is_some(),
            },
            why_unplayable: kind.why_unplayable(),
            work: Arc::new(kind),
            summary: |work, totals| {
                Box::new(Played::<K> {
                    kind: work.downcast().expect(OWN_TYPES),
                    totals: totals.map(AnyTally::take),
                })
            },
        }
    }
}

/// Plays every deal, and keeps only the totals.
pub fn in_memory<K: Kind>(
    kind: &Arc<K>,
    deals: &Deals,
    threads: usize,
    watcher: &mut dyn Watcher,
) -> Result<Totals<K::Tally>, Error> {
    Ok(runner::in_memory(kind.clone(), deals, threads, watcher)?.map(AnyTally::take))
}

impl<K: Kind> Work for K {
    fn worker(&self) -> Result<Box<dyn Any>, String> {
        Ok(Box::new(Kind::worker(self)?))
    }

    fn play(
        &self,
        worker: &mut dyn Any,
        deal: &Deal<'_>,
        tally: &mut AnyTally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let worker = worker.downcast_mut().expect(OWN_TYPES);
        Kind::play(self, worker, deal, tally.get_mut(), log)
    }

    fn empty_tally(&self) -> AnyTally {
        AnyTally::new(Kind::empty_tally(self))
    }

    fn merge(&self, total: &mut AnyTally, later: &AnyTally) {
        Kind::merge(self, total.get_mut(), later.get());
    }

    fn read_tally(&self, stored: serde_json::Value) -> serde_json::Result<AnyTally> {
        let tally = K::Tally::deserialize(stored)?;
        (self.fits(&tally).then(|| AnyTally::new(tally)))
            .ok_or_else(|| serde_json::Error::custom("its totals do not fit the run's settings"))
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        Kind::entrant_name(self, entrant)
    }

    fn clocks(&self) -> Vec<usize> {
        Kind::clocks(self)
    }

    fn play_alone(
        &self,
        worker: &mut dyn Any,
        entrant: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        let worker = worker.downcast_mut().expect(OWN_TYPES);
        Kind::play_alone(self, worker, entrant, decks)
    }

    fn header(&self, deals: &Deals) -> String {
        Kind::header(self, deals)
    }

    fn summaries(&self, totals: &Totals) -> Vec<(&'static str, Vec<u8>)> {
        let mut findings = Findings::default();
        self.findings(&totals.typed(), &mut findings);
        findings.into_files()
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        Kind::command(self, deals)
    }

    fn reason_to_stop(&self, totals: &Totals) -> Option<String> {
        Kind::reason_to_stop(self, &totals.typed())
    }

    fn rows_agree(&self, stored: &str, fresh: &str) -> bool {
        Kind::rows_agree(self, stored, fresh)
    }
}

/// A run and what it has counted.
pub struct Played<K: Kind> {
    pub kind: Arc<K>,
    pub totals: Totals<K::Tally>,
}

impl<K: Kind> Summary for Played<K> {
    fn findings(&self, out: &mut Findings) {
        self.kind.findings(&self.totals, out);
    }

    fn first_failure(&self, results: &Results) -> Option<FailedGame> {
        let first = self.totals.failures.first.as_ref()?;
        let deals = results.all_deals().ok();
        let replay = deals.zip(self.kind.replay_command(&self.totals));
        let unnamed = || format!("deal {}", first.position + 1);
        Some(FailedGame {
            deal: deals.map_or_else(unnamed, |deals| deals.describe(first.position)),
            entrant: (self.kind.failed_opponent(&self.totals))
                .or_else(|| Kind::entrant_name(&*self.kind, first.entrant)),
            reason: first.reason.clone(),
            replay: replay.and_then(|(deals, mut words)| {
                words.extend(deals.arguments_of(first.position)?);
                Some(shell_command(&words))
            }),
        })
    }

    fn row_layout(&self) -> Option<RowLayout<'_>> {
        Some(self.kind.row_layout())
    }
}
