//! Plays one deal at every table, counts it, and writes its rows.

use std::time::{Duration, Instant};

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{FaultKind, guard};

use super::any_game::AnyTable;
use super::settings::Settings;
use super::study::{TablePlan, TournamentStudy};
use super::tally::Tally;
use crate::external;
use crate::game::{Clock, Scorecard, Scores};
use crate::runner::{Deal, Deals, Log};

pub struct Worker {
    tables: Vec<Table>,
    /// For each entrant, its table and its seat there.
    places: Vec<(usize, usize)>,
    /// The indexes of the metrics that get paired tests.
    paired: Vec<usize>,
}

struct Table {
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
        self.waiting_since = self.plan.seats[seat].runs_program.then(Instant::now);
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
    /// An opponent's time counts for the entrant that it plays against.
    #[inline]
    fn entrant(&self, seat: usize) -> usize {
        (self.entrants.start + seat).min(self.entrants.end - 1)
    }
}

impl TournamentStudy {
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
        scorecard.scores.clear();
        if let Err(panic) = guard::catch(|| game.play(deck, &mut scorecard)) {
            scorecard.crash(&panic);
            *game = self.build(plan)?;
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
        }
        for detail in &scores.details {
            if let Some(entrant) = entrants.get_mut(detail.seat) {
                let series = entrant.detail_mut(detail.index);
                match detail.is_for_histogram {
                    true => series.histogram.add(detail.value as u64),
                    false => series.moments.add(detail.value),
                }
            }
        }
    }
}

#[cold]
fn count_failures(
    settings: &Settings,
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

impl TournamentStudy {
    pub(super) fn build_tables(&self) -> Result<Worker, String> {
        let (mut tables, mut places) = (Vec::new(), Vec::new());
        for plan in self.lineup.as_ref().map_err(String::clone)? {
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
            tables.push(Table { game, scores });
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
        let deck = deal.deck();
        let wants_own_rows = self.templates.is_empty() && log.rows().is_some();
        for (plan, Table { game, scores }) in self.tables().iter().zip(&mut worker.tables) {
            let Some(game) = game else { continue };
            let mut clock = TurnClock {
                log,
                plan,
                waiting_since: None,
            };
            clock.start(self.clocks[plan.entrants.start], 0);
            let scorecard = Scorecard {
                scores,
                clock: &mut clock,
                deal: wants_own_rows.then_some(deal),
                timed_seat: None,
            };
            self.play_table(plan, game, &deck, scorecard)?;
            clock.stop_waiting();
            if !scores.failures.is_empty() {
                count_failures(&self.settings, plan, scores, tally, log)?;
            }
            log.end_games();
            self.count(plan, scores, tally);
            let Some(rows) = log.rows() else { continue };
            match self.templates.get(plan.entrants.clone()) {
                None => rows.extend_from_slice(&scores.rows),
                Some(templates) => (templates.iter().enumerate()).for_each(|(seat, template)| {
                    template.push(rows, deal, scores.of_seat(seat), scores.ends[seat]);
                }),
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
        let (plan, Table { game, scores }) = (&self.tables()[table], &mut worker.tables[table]);
        let (Some(game), Some(work)) = (game, self.extension().work_alone(&self.settings)) else {
            return Ok(None);
        };
        if !plan.seats.iter().all(|seat| seat.plays_timing_games) {
            return Ok(None);
        }
        for deck in decks {
            let scorecard = Scorecard {
                scores,
                clock: &mut (),
                deal: None,
                timed_seat: Some(seat),
            };
            self.play_table(plan, game, deck, scorecard)?;
            if !scores.failures.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(work * decks.len() as f64))
    }
}
