//! Plays the games of one deal at a table, and counts them.

use cardlab_core::cards::Deck;

use super::detail::{Detail, Scope};
use super::schedule::{SEATS_OPTION, Schedule};
use crate::experiment::command::{flag, join_list};
use crate::experiment::tournament::EntrantTally;
use crate::game::Scorecard;
use crate::sequential::{End, GameResult, SequentialTable};

impl Schedule {
    /// Leaves the results of the games on the scorecard, with each entrant's totals.
    pub(crate) fn play(
        &self,
        table: &mut dyn SequentialTable,
        deck: &Deck,
        scorecard: &mut Scorecard<'_>,
    ) -> Result<(), String> {
        if let Some(place) = scorecard.timed_seat() {
            let players = vec![place; self.layout.seats];
            for &variant in &self.played {
                play_game(table, deck, variant, &players, scorecard)?;
            }
            return Ok(());
        }
        // Threads that need the same blocks share them out, and wait only when none is left.
        if table.has_model() {
            for fixture in &self.fixtures {
                table.play_ahead(deck, fixture.variant, &fixture.players, scorecard, false);
            }
        }
        for fixture in &self.fixtures {
            let game = play_game(table, deck, fixture.variant, &fixture.players, scorecard)?;
            for (seat, place) in fixture.scored() {
                for metric in 0..self.layout.metrics {
                    scorecard.add(place, self.run_metric(metric), game.score(seat, metric));
                }
                if self.seating.histogram_end.is_some() && game.score(seat, 0) < 0 {
                    return Err("a metric with a histogram cannot be negative".to_owned());
                }
                if self.variant(fixture.variant).is_some() {
                    let metric = self.first_metric(Scope::Only(fixture.variant));
                    scorecard.add(place, metric, game.score(seat, 0));
                }
                scorecard.add_named(place, &game.counts[seat]);
            }
            scorecard.scores.games.push(game);
        }
        Ok(())
    }

    /// The share of an entrant's work in a deal that it does when it is timed, in every seat.
    pub(crate) fn work_alone(&self) -> f64 {
        (self.played.len() * self.layout.seats) as f64 / self.seats_per_deal() as f64
    }

    /// Adds the [details](Detail) of a deal's `games` to the tallies of the table's entrants.
    pub(crate) fn count(&self, games: &[GameResult], tallies: &mut [EntrantTally]) {
        let (layout, players) = (self.layout, self.entrants + self.opponents);
        let size = layout.index(Detail::Among(players));
        let mut totals = vec![None::<i64>; self.entrants * size];
        let mut add = |place: usize, detail, value| {
            if place < self.entrants {
                *totals[place * size + layout.index(detail)].get_or_insert(0) += value;
            }
        };
        for (fixture, game) in self.fixtures.iter().zip(games) {
            let variant = fixture.variant;
            for seat in 0..layout.seats {
                let value = game.score(seat, 0);
                add(0, Detail::Seat(seat, variant), value);
                if layout.variants == 2 {
                    add(0, Detail::SeatDifference(seat), [value, -value][variant]);
                }
            }
            for (seat, place) in fixture.scored() {
                let (value, rival) = (
                    game.score(seat, 0),
                    fixture.players[(seat + 1) % layout.seats],
                );
                add(place, Detail::Among(rival), value);
                for scope in [Scope::Only(variant), Scope::All] {
                    add(place, Detail::InSeat(seat, scope), value);
                    add(place, Detail::HeadToHead(rival, scope), value);
                    add(rival, Detail::HeadToHead(place, scope), -value);
                    for metric in 1..layout.metrics {
                        for at in [Some(seat), None] {
                            add(
                                place,
                                Detail::OtherMetric(metric, at, scope),
                                game.score(seat, metric),
                            );
                        }
                    }
                }
                let tally = &mut tallies[place];
                tally.cut_off += u64::from(game.end == End::MoveLimit);
                if self.seating.histogram_end.is_some() {
                    let series = tally.detail_mut(layout.index(Detail::Histogram(variant)));
                    series.histogram.add(value as u64);
                }
            }
            for failure in &game.failures {
                if let Some(tally) = tallies.get_mut(fixture.players[failure.seat]) {
                    let index = layout.index(Detail::Failed(failure.seat, variant));
                    tally.detail_mut(index).moments.add(1);
                }
            }
        }
        for (tally, totals) in tallies.iter_mut().zip(totals.chunks(size)) {
            for (index, total) in totals.iter().enumerate() {
                if let Some(total) = *total {
                    tally.detail_mut(index).moments.add(total);
                }
            }
        }
    }
}

fn play_game(
    table: &mut dyn SequentialTable,
    deck: &Deck,
    variant: usize,
    players: &[usize],
    scorecard: &mut Scorecard<'_>,
) -> Result<GameResult, String> {
    let game = table.play(deck, variant, players, scorecard)?;
    for failure in &game.failures {
        let names = Vec::from_iter(players.iter().map(|&place| table.name(place)));
        let seats = flag(SEATS_OPTION, join_list(&names));
        scorecard.add_failure(players[failure.seat], failure.kind, &failure.reason, seats);
    }
    Ok(game)
}
