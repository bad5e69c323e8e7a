//! Plays one deal at every table, counts it, and writes its rows.

use std::ops::Range;
use std::time::{Duration, Instant};

use cardlab_core::cards::{Deck, Shuffler};
use cardlab_core::catalog::{FaultKind, guard};

use super::any_game::AnyTable;
use super::run::{TablePlan, TournamentRun};
use super::settings::TournamentSettings;
use super::tally::{MOVE_LIMITS, Tally};
use crate::external;
use crate::game::{Clock, Scorecard, Scores};
use crate::runner::{Deal, Deals, Log};

pub struct Worker {
    tables: Vec<BuiltTable>,
    /// For each entrant, its table and its seat there.
    places: Vec<(usize, usize)>,
    /// The indexes of the metrics that get paired tests.
    paired: Vec<usize>,
    shuffler: Shuffler,
}

struct BuiltTable {
    /// `None` for a candidate that its strategy refused.
    game: Option<Box<dyn AnyTable>>,
    scores: Scores,
}

/// Charges time to the seat whose turn it is.
struct TurnClock<'a, 'b> {
    log: &'a mut Log<'b>,
    plan: &'a TablePlan,
    /// Since when a program has had the turn. Its CPU time cannot be seen from here.
    waiting_since: Option<Instant>,
}

impl TurnClock<'_, '_> {
    #[inline]
    fn start(&mut self, clock: usize, seat: usize) {
        self.stop_waiting();
        self.log.begin(clock);
        match &self.plan.seats[seat] {
            // An opponent's time is not counted, but a hang is reported under the entrant that it
            // plays.
            plan if plan.is_opponent => self.log.end_games(),
            plan => self.waiting_since = plan.runs_program.then(Instant::now),
        }
    }

    #[inline]
    fn stop_waiting(&mut self) {
        if let Some(start) = self.waiting_since.take() {
            self.log.waited(start.elapsed());
        }
    }
}

impl Clock for TurnClock<'_, '_> {
    fn switch_to(&mut self, seat: usize) {
        self.start(self.plan.entrant(seat), seat);
    }

    fn play_ahead(&mut self, work: &mut dyn FnMut(&Deals, u64) -> Duration) {
        self.log.play_ahead(work);
    }
}

impl TablePlan {
    /// The seats that lose by a panic on the `turn` of a seat. With `is_strict`, no other entrant may.
    #[cold]
    fn crashed_seats(
        &self,
        turn: Option<usize>,
        is_strict: bool,
        panic: &str,
    ) -> Result<Range<usize>, String> {
        match turn {
            _ if !is_strict || self.seats.len() == 1 => Ok(0..self.seats.len()),
            Some(0) if self.entrants.len() == 1 => Ok(0..1),
            _ => Err(format!(
                "{} failed, and the game did not finish the deal for the others, as a sequential \
                 game would: {panic}",
                turn.map_or("a strategy".to_owned(), |seat| self.seats[seat]
                    .spec
                    .to_string())
            )),
        }
    }

    /// For an opponent, the entrant that it plays against.
    #[inline]
    fn entrant(&self, seat: usize) -> usize {
        (self.entrants.start + seat).min(self.entrants.end - 1)
    }
}

impl TournamentRun {
    fn build(&self, plan: &TablePlan) -> Result<Box<dyn AnyTable>, String> {
        let game = self.game().ok_or("the game is missing")?.clone();
        game.table(&plan.seats).map_err(|error| error.to_string())
    }

    #[inline]
    fn play_table(
        &self,
        plan: &TablePlan,
        game: &mut Box<dyn AnyTable>,
        deck: &Deck,
        mut scorecard: Scorecard<'_>,
    ) -> Result<(), String> {
        let is_strict = self.settings.failures_never_pay;
        if let Some(schedule) = &self.schedule {
            let table = game.sequential().ok_or("the game has no seats")?;
            schedule.play(table, deck, &mut scorecard)?;
        } else {
            if let Err(panic) = guard::catch(|| game.play(deck, &mut scorecard)) {
                scorecard.crash(
                    plan.crashed_seats(scorecard.turn(), is_strict, &panic)?,
                    &panic,
                );
                *game = self.build(plan)?;
            }
            scorecard.settle_failures(is_strict);
        }
        scorecard.scores.error.take().map_or(Ok(()), Err)
    }

    #[inline]
    fn count(&self, plan: &TablePlan, scores: &Scores, tally: &mut Tally) {
        let entrants = &mut tally.entrants[plan.entrants.clone()];
        for (seat, entrant) in entrants.iter_mut().enumerate() {
            let values = scores.of_seat(seat).iter().zip(&scores.metrics);
            for (series, (value, metric)) in entrant.metrics.iter_mut().zip(values) {
                let Some(value) = *value else { continue };
                series.moments.add(value);
                if metric.has_histogram {
                    series.histogram.add(value as u64);
                }
            }
            if scores.ends[seat] == "move-limit" {
                entrant.detail_mut(MOVE_LIMITS).moments.add(1);
            }
        }
        if let Some(schedule) = &self.schedule {
            schedule.count(&scores.games, entrants);
        }
    }
}

#[cold]
fn count_failures(
    settings: &TournamentSettings,
    plan: &TablePlan,
    scores: &Scores,
    tally: &mut Tally,
    log: &mut Log<'_>,
) -> Result<(), String> {
    for failure in &scores.failures {
        let entrant = plan.entrant(failure.seat);
        log.begin(entrant);
        match failure.kind {
            FaultKind::Timeout => log.timed_out(&failure.reason),
            _ => log.failed(&failure.reason),
        }
        let seat = &plan.seats[failure.seat];
        let is_excused = seat.is_opponent && settings.excuses_opponents;
        tally.entrants[entrant].failures += u64::from(!is_excused);
        if tally.replay_arguments.is_none() {
            tally.replay_arguments = Some(failure.replay_arguments.clone());
            tally.failed_opponent = seat.is_opponent.then(|| seat.spec.to_string());
        }
    }
    external::restart_failure().map_or(Ok(()), |failure| Err(failure.to_string()))
}

impl TournamentRun {
    pub(super) fn build_tables(&self) -> Result<Worker, String> {
        let (mut tables, mut places) = (Vec::new(), Vec::new());
        for plan in self.lineup.as_ref().map_err(ToString::to_string)? {
            places.extend((0..plan.entrants.len()).map(|seat| (tables.len(), seat)));
            let game = match self.build(plan) {
                Err(_) if self.skips_refused => None,
                built => Some(built?),
            };
            let declared = match game {
                Some(_) => plan.declared.clone(),
                None => vec![Vec::new(); plan.seats.len()],
            };
            let takes_counts = !self.settings.legacy.ignores_counts;
            let scores = Scores::new(&self.settings.metrics, &declared, takes_counts);
            tables.push(BuiltTable { game, scores });
        }
        let paired = self
            .settings
            .paired_metrics()
            .map(|(index, _)| index)
            .collect();
        Ok(Worker {
            tables,
            places,
            paired,
            shuffler: Shuffler::default(),
        })
    }

    #[inline]
    pub(super) fn play_deal(
        &self,
        worker: &mut Worker,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let deck = match deal.seed() {
            Some(seed) => worker.shuffler.deck(seed),
            None => deal.deck(),
        };
        let tables = self.tables().iter().zip(&mut worker.tables);
        for (index, (plan, BuiltTable { game, scores })) in tables.enumerate() {
            let Some(game) = game else { continue };
            let mut clock = TurnClock {
                log,
                plan,
                waiting_since: None,
            };
            clock.start(self.clocks[plan.entrants.start], 0);
            let mut scorecard = Scorecard::new(scores, &mut clock, None);
            scorecard.start = deal.start();
            self.play_table(plan, game, &deck, scorecard)?;
            clock.stop_waiting();
            if !scores.failures.is_empty() {
                count_failures(&self.settings, plan, scores, tally, log)?;
            }
            log.end_games();
            self.count(plan, scores, tally);
            let Some(rows) = log.rows() else { continue };
            if let Some((schedule, format)) =
                self.schedule.as_ref().zip(self.row_formats.get(index))
            {
                format.push(rows, schedule, deal, scores);
            }
            let templates = self
                .templates
                .get(plan.entrants.clone())
                .unwrap_or_default();
            for (seat, template) in templates.iter().enumerate() {
                template.push(rows, deal, scores.of_seat(seat), scores.ends[seat]);
            }
        }
        let values_of = |entrant: usize| {
            let (table, seat) = worker.places[entrant];
            worker.tables[table].scores.of_seat(seat)
        };
        for (differences, &(a, b)) in tally.differences.iter_mut().zip(&self.pairs) {
            let (a, b) = (values_of(a), values_of(b));
            for &metric in &worker.paired {
                if let (Some(a), Some(b)) = (a[metric], b[metric]) {
                    differences[metric].add(a - b);
                }
            }
        }
        Ok(())
    }

    pub(super) fn play_timed(
        &self,
        worker: &mut Worker,
        entrant: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        let (table, seat) = worker.places[entrant];
        let (plan, BuiltTable { game, scores }) =
            (&self.tables()[table], &mut worker.tables[table]);
        let work = match &self.schedule {
            Some(schedule) => Some(schedule.work_alone()),
            None => (!self.settings.multiplayer).then_some(1.0),
        };
        let (Some(game), Some(work)) = (game, work) else {
            return Ok(None);
        };
        if !plan.seats[seat].plays_timing_games {
            return Ok(None);
        }
        for deck in decks {
            let mut clock = ();
            let scorecard = Scorecard::new(scores, &mut clock, Some(seat));
            self.play_table(plan, game, deck, scorecard)?;
            if !scores.failures.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(work * decks.len() as f64))
    }
}
