//! Plays one deal with every entrant, and writes its rows.

use std::time::Instant;

use super::{Entrant, Tally, Team, Tournament};
use crate::cards::Deck;
use crate::external;
use crate::klondike::{End, Outcome, Player, Referee, Storage};
use crate::runner::cells::{push_number, push_number_cell, push_text};
use crate::runner::{Deal, Log, Study};

pub(crate) struct Worker {
    seats: Vec<Seat>,
    outcomes: Vec<Outcome>,
}

/// One team's strategy, and the referees of its games.
struct Seat {
    player: Player,
    referee: Referee,
    /// For a team of several: one for each arena, to follow the game that was played without any.
    followers: Vec<Referee>,
}

impl Tournament {
    fn player(&self, team: &Team) -> Result<Player, String> {
        let player = self.registry.klondike().build(&team.spec, team.setup);
        player.map_err(|error| error.to_string())
    }

    fn seat(&self, team: &Team) -> Result<Seat, String> {
        let referee = |&storage: &Storage| {
            Referee::new(team.setup)
                .with_storage(storage)
                .with_max_moves(self.settings.max_moves)
                .with_strategy_seed(self.settings.strategy_seed)
        };
        let (storage, followers) = match &team.storages[..] {
            [only] => (only, &[][..]),
            several => (&Storage::NONE, several),
        };
        Ok(Seat {
            player: self.player(team)?,
            referee: referee(storage),
            followers: followers.iter().map(referee).collect(),
        })
    }

    #[inline]
    fn play_team(
        &self,
        index: usize,
        seat: &mut Seat,
        deck: &Deck,
        outcomes: &mut Vec<Outcome>,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let team = &self.teams[index];
        log.begin(self.settings.clock_of_team(index, &team.entrants));
        let started = team.runs_program.then(Instant::now);
        let mut outcome = seat.referee.play(deck, &mut seat.player);
        if let Some(started) = started {
            log.waited(started.elapsed());
        }
        if seat.followers.is_empty() {
            outcomes.push(outcome);
        }
        for (entrant, follower) in team.entrants.clone().zip(&seat.followers) {
            log.begin(entrant);
            outcome.counters = follower
                .recount(deck, seat.referee.choices())
                .map_err(|error| error.to_string())?;
            outcomes.push(outcome);
        }
        if outcome.end.is_fault() {
            self.recover(team, seat, outcome.end, log)?;
        }
        Ok(())
    }

    #[cold]
    fn recover(
        &self,
        team: &Team,
        seat: &mut Seat,
        end: End,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let reason = seat.referee.fault().unwrap_or(end.name());
        for entrant in team.entrants.clone() {
            log.begin(entrant);
            match end {
                End::Timeout => log.timed_out(reason),
                _ => log.failed(reason),
            }
        }
        if let Some(failure) = external::restart_failure() {
            return Err(failure.to_string());
        }
        seat.player = self.player(team)?;
        Ok(())
    }
}

impl Study for Tournament {
    type Worker = Worker;
    type Tally = Tally;

    fn worker(&self) -> Result<Worker, String> {
        Ok(Worker {
            seats: self
                .teams
                .iter()
                .map(|team| self.seat(team))
                .collect::<Result<_, _>>()?,
            outcomes: Vec::with_capacity(self.row_starts.len()),
        })
    }

    fn empty_tally(&self) -> Tally {
        Tally::new(self.row_starts.len(), self.pairs.len())
    }

    fn merge(&self, total: &mut Tally, later: &Tally) {
        total.merge(later);
    }

    #[inline]
    fn play(
        &self,
        worker: &mut Worker,
        deal: &Deal<'_>,
        tally: &mut Tally,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let deck = deal.deck();
        worker.outcomes.clear();
        for (index, seat) in worker.seats.iter_mut().enumerate() {
            self.play_team(index, seat, &deck, &mut worker.outcomes, log)?;
        }
        log.end_games();
        tally.add(&worker.outcomes, &self.pairs);
        if let Some(rows) = log.rows() {
            for (start, outcome) in self.row_starts.iter().zip(&worker.outcomes) {
                push_row(rows, deal, start, outcome);
            }
        }
        Ok(())
    }

    fn clocks(&self) -> Vec<usize> {
        let clocks = self.teams.iter().enumerate().flat_map(|(index, team)| {
            let clock = self.settings.clock_of_team(index, &team.entrants);
            team.entrants.clone().map(move |_| clock)
        });
        clocks.collect()
    }

    fn play_alone(
        &self,
        worker: &mut Worker,
        entrant: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        let index = (self.teams).partition_point(|team| team.entrants.end <= entrant);
        let (team, seat) = (&self.teams[index], &mut worker.seats[index]);
        let referee =
            (seat.followers.get_mut(entrant - team.entrants.start)).unwrap_or(&mut seat.referee);
        for deck in decks {
            if referee.play(deck, &mut seat.player).end.is_fault() {
                seat.player = self.player(team)?;
                return Ok(None);
            }
        }
        Ok(Some(decks.len() as f64))
    }

    fn entrant_name(&self, entrant: usize) -> Option<String> {
        Some(self.entrant_on_clock(entrant)?.label.clone())
    }
}

pub(super) fn row_start(entrant: &Entrant) -> Vec<u8> {
    let mut start = vec![b','];
    for cell in entrant.cells() {
        push_text(&mut start, &cell);
        start.push(b',');
    }
    start
}

#[inline]
fn push_row(rows: &mut Vec<u8>, deal: &Deal<'_>, start: &[u8], outcome: &Outcome) {
    if let Some(seed) = deal.seed() {
        push_number(rows, seed);
    }
    rows.extend_from_slice(start);
    rows.extend_from_slice(&[b'0' + u8::from(outcome.is_won()), b',']);
    push_number_cell(rows, outcome.foundation.into());
    push_number_cell(rows, outcome.moves.into());
    rows.extend_from_slice(outcome.end.name().as_bytes());
    rows.push(b',');
    match outcome.counters {
        Some(counters) => {
            push_number_cell(rows, counters.collisions);
            push_number_cell(rows, counters.reallocations);
            push_number_cell(rows, counters.cards_moved);
        }
        None => rows.extend_from_slice(b",,,"),
    }
    if let Some(name) = deal.file_name() {
        push_text(rows, name);
    }
    rows.push(b'\n');
}
