//! One call of the runner: several strategies play the same deals.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Registry;
use crate::catalog::Spec;
use crate::klondike::{End, Player, Referee, Setup, Storage};
use crate::runner::{Deal, Log, Study};
use crate::stats::{Discordant, Moments};

pub(super) struct Round {
    pub(super) registry: Arc<Registry>,
    pub(super) setup: Setup,
    pub(super) max_moves: u32,
    pub(super) strategy_seed: u64,
    pub(super) entrants: Vec<Spec>,
}

/// One entrant's results. It has no games if the strategy refused its parameters.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    pub(crate) wins: u64,
    pub(crate) foundation: Moments,
    /// Against the first entrant, like `foundation_gain`.
    pub(crate) win_gain: Discordant,
    pub(crate) foundation_gain: Moments,
}

pub(super) struct Worker {
    referee: Referee,
    players: Vec<Option<Player>>,
}

impl Round {
    fn build(&self, spec: &Spec) -> Option<Player> {
        self.registry.klondike().build(spec, self.setup).ok()
    }
}

impl Study for Round {
    type Worker = Worker;
    type Tally = Vec<Results>;

    fn worker(&self) -> Result<Worker, String> {
        Ok(Worker {
            referee: Referee::new(self.setup)
                .with_storage(Storage::NONE)
                .with_max_moves(self.max_moves)
                .with_strategy_seed(self.strategy_seed),
            players: self.entrants.iter().map(|spec| self.build(spec)).collect(),
        })
    }

    fn empty_tally(&self) -> Vec<Results> {
        vec![Results::default(); self.entrants.len()]
    }

    fn merge(&self, total: &mut Vec<Results>, later: &Vec<Results>) {
        for (total, later) in total.iter_mut().zip(later) {
            total.wins += later.wins;
            total.foundation.merge(&later.foundation);
            total.win_gain.merge(&later.win_gain);
            total.foundation_gain.merge(&later.foundation_gain);
        }
    }

    fn play(
        &self,
        worker: &mut Worker,
        deal: &Deal<'_>,
        tally: &mut Vec<Results>,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let (deck, mut first) = (deal.deck(), None);
        for (entrant, (slot, results)) in worker.players.iter_mut().zip(tally).enumerate() {
            let Some(player) = slot else { continue };
            log.begin(entrant);
            let outcome = worker.referee.play(&deck, player);
            let first = *first.get_or_insert(outcome);
            results.wins += u64::from(outcome.is_won());
            results.foundation.add(outcome.foundation.into());
            results.win_gain.add(outcome.is_won(), first.is_won());
            let gain = i64::from(outcome.foundation) - i64::from(first.foundation);
            results.foundation_gain.add(gain);
            if outcome.end.is_fault() {
                let reason = worker.referee.fault().unwrap_or_default();
                match outcome.end {
                    End::Timeout => log.timed_out(reason),
                    _ => log.failed(reason),
                }
                let rebuilt = self.build(&self.entrants[entrant]);
                *slot = Some(rebuilt.ok_or("a strategy that failed could not be built again")?);
            }
        }
        Ok(())
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        self.entrants.get(entrant).map(Spec::to_string)
    }
}
