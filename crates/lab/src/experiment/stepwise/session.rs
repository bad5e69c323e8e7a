//! Plays games for the steps of a search, and counts their time and their failures.

use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::experiment::kind::{Kind, in_memory};
use crate::experiment::tournament::{Tally, TournamentRun};
use crate::runner::{self, Deals, Error, SeedRange, Snapshot, Totals, Watcher};

/// What the checkpoint of a search holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Saved {
    #[serde(flatten)]
    pub(super) state: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) snapshot: Option<Snapshot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) first_failure: Option<FirstFailure>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct FirstFailure {
    pub(super) strategy: String,
    pub(super) seed: u64,
    pub(super) reason: String,
    /// The words of the command that shows the game, without the deal.
    pub(super) replay: Option<Vec<String>>,
}

/// A search at work, from its start or from a resume.
pub struct Session<'a> {
    /// The last [snapshot](super::Steps::snapshot) of a search that is resumed.
    pub snapshot: Option<Vec<u8>>,
    pub(super) totals: Totals<Saved>,
    pub(super) watcher: &'a mut dyn Watcher,
    pub(super) threads: usize,
    pub(super) pool: Option<rayon::ThreadPool>,
}

impl Session<'_> {
    /// Plays a tournament on every thread.
    pub fn play(
        &mut self,
        tournament: TournamentRun,
        seeds: SeedRange,
    ) -> Result<Totals<Tally>, Error> {
        let tournament = Arc::new(tournament);
        let played = self.play_uncounted(&tournament, seeds)?;
        let failures = &mut self.totals.failures;
        failures.count += played.failures.count;
        failures.timeouts += played.failures.timeouts;
        failures.has_outside_randomness |= played.failures.has_outside_randomness;
        self.totals.timing.add(&played.timing);
        if let (Some(first), unset @ None) =
            (&played.failures.first, &mut self.totals.tally.first_failure)
        {
            *unset = Some(FirstFailure {
                strategy: match &played.tally.failed_opponent {
                    Some(opponent) => format!("the opponent {opponent}"),
                    None => tournament.settings.entrants[first.entrant].label.clone(),
                },
                seed: seeds.first() + first.position,
                reason: first.reason.clone(),
                replay: tournament.replay_command(&played),
            });
        }
        Ok(played)
    }

    /// Plays the final test, on this many fresh deals.
    pub fn test(&mut self, tournament: TournamentRun, deals: u64) -> Result<Totals<Tally>, Error> {
        self.watcher.begin("testing on fresh deals", 0, deals);
        self.play(tournament, super::test_seeds(deals))
    }

    /// Plays a tournament of this run again, and tells whether its tally `is_same` as before.
    /// Timeouts, or a program that was killed by chance, excuse a difference.
    pub fn plays_as_before(
        &mut self,
        tournament: TournamentRun,
        seeds: SeedRange,
        is_same: &dyn Fn(&Tally) -> bool,
    ) -> Result<bool, Error> {
        let failed_before = self.totals.failures.count;
        if self.totals.failures.timeouts > 0 {
            return Ok(true);
        }
        (self.watcher).begin("checking the last games", 0, seeds.count());
        let tournament = Arc::new(tournament);
        let played = self.play_uncounted(&tournament, seeds)?;
        if is_same(&played.tally) {
            return Ok(true);
        }
        // One failure may vanish by chance. If several all vanish, the strategy has changed.
        let is_excused = !tournament.programs().is_empty()
            && (failed_before == 1 || (1..failed_before).contains(&played.failures.count));
        if is_excused {
            self.totals.failures.excuse_one(self.watcher);
        }
        Ok(is_excused)
    }

    /// Shows how far a long stage has come, and fails if the run has been interrupted.
    pub fn show(&mut self, stage: &str, done: u64, total: u64) -> Result<(), Error> {
        self.watcher.begin(stage, done, total);
        runner::check_interrupt(self.watcher)
    }

    /// Calls `work`, whose parallel iterators then use every thread.
    pub fn compute(&mut self, work: &mut (dyn FnMut() + Send)) -> Result<(), Error> {
        let pool = match &self.pool {
            Some(pool) => pool,
            None => self.pool.insert(runner::thread_pool(self.threads)?),
        };
        let cpu_time = || -> Duration {
            let times = pool.broadcast(|_| ThreadTime::now().as_duration());
            times.into_iter().sum()
        };
        let before = cpu_time();
        pool.install(work);
        self.totals.timing.cpu_nanoseconds += (cpu_time() - before).as_nanos() as u64;
        Ok(())
    }

    fn play_uncounted(
        &mut self,
        tournament: &Arc<TournamentRun>,
        seeds: SeedRange,
    ) -> Result<Totals<Tally>, Error> {
        runner::check_interrupt(self.watcher)?;
        let mut watcher = WithinStage(self.watcher);
        in_memory(tournament, &Deals::from(seeds), self.threads, &mut watcher)
    }
}

/// Keeps the runner from beginning a stage of the progress bar, so that the caller's stage goes on.
pub struct WithinStage<'a>(pub &'a mut dyn Watcher);

impl Watcher for WithinStage<'_> {
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }

    fn progress(&mut self, played: u64) {
        self.0.progress(played);
    }

    fn saw_outside_randomness(&mut self) -> bool {
        self.0.saw_outside_randomness()
    }

    fn note(&mut self, message: &str) {
        self.0.note(message);
    }
}
