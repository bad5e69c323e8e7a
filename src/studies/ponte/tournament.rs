//! Plays every deal in every seating, under both rules.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::lead::SEAT_COLUMNS;
use super::lineup::{Entrant, Roster, Seating};
use super::standings::DealScore;
use super::{Lineup, Scope, Standings, summaries};
use crate::cards::Deck;
use crate::catalog::{Attachments, StrategyError};
use crate::ponte::{End, Game, Player, Referee, SEATS, Variant};
use crate::runner::cells::{push_number, push_text};
use crate::runner::{self, Deal, Deals, Log, Recorded, Study, Totals};
use crate::stats::{self, Evidence, StopRule};
use crate::studies::differences::Tabulated;
use crate::{Registry, external};

const HEADER: &str =
    "seed,rules,follow_suit,player0,player1,player2,player3,seat0,seat1,seat2,seat3,end";

/// How a tournament is played, apart from who plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Options {
    #[serde(with = "runner::wide_integer")]
    pub(crate) strategy_seed: u64,
    /// The entrant that the others are compared with.
    pub(crate) baseline: Option<String>,
    pub(crate) stop: Option<StopRule>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TournamentSettings {
    #[serde(flatten)]
    pub(crate) options: Options,
    #[serde(flatten)]
    pub(crate) roster: Roster,
}

pub(crate) struct Tournament {
    lineup: Lineup,
    options: Options,
    seatings: Vec<Seating>,
    baseline: Option<usize>,
    /// For each entrant.
    runs_program: Vec<bool>,
}

impl Tournament {
    pub(crate) fn new(lineup: Lineup, options: Options) -> Result<Tournament, StrategyError> {
        let baseline = options
            .baseline
            .as_ref()
            .map(|typed| lineup.roster.place_of(typed));
        Ok(Tournament {
            baseline: baseline.transpose()?,
            seatings: lineup.roster.seatings(),
            runs_program: (0..lineup.specs.len())
                .map(|place| lineup.runs_program(place))
                .collect(),
            lineup,
            options,
        })
    }

    pub(crate) fn from_settings(
        settings: TournamentSettings,
        registry: &Arc<Registry>,
        attachments: Attachments,
    ) -> Result<Tournament, StrategyError> {
        let lineup = Lineup::restore(registry, settings.roster, attachments)?;
        Tournament::new(lineup, settings.options)
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// The runner puts time and hangs down to a place in the lineup. To be replayed, a failure needs
    /// its seating too, so it is logged under a number past those places.
    fn failure_number(&self, seating: usize, seat: usize) -> usize {
        self.lineup.specs.len() + SEATS * seating + seat
    }

    fn seating_and_seat(&self, failure_number: usize) -> Option<(&Seating, usize)> {
        let number = failure_number.checked_sub(self.lineup.specs.len())?;
        Some((self.seatings.get(number / SEATS)?, number % SEATS))
    }

    /// Plays one game, and tells `log` whose time is passing.
    fn play_game(
        &self,
        deck: &Deck,
        seating: &Seating,
        variant: Variant,
        built: &[Player],
        log: &mut Log<'_>,
    ) -> Game {
        let referee = Referee::new(self.lineup.rules(variant));
        let mut waiting_since: Option<Instant> = None;
        let mut pass_turn = |to: Option<usize>| {
            if let Some(start) = waiting_since.take() {
                log.waited(start.elapsed());
            }
            if let Some(place) = to {
                log.begin(place);
                waiting_since = self.runs_program[place].then(Instant::now);
            }
        };
        let game = (referee.with_strategy_seed(self.options.strategy_seed)).play_announcing(
            deck,
            seating.players.map(|place| &built[place]),
            |seat| pass_turn(Some(seating.players[seat])),
        );
        pass_turn(None);
        log.end_games();
        game
    }

    fn push_row(&self, rows: &mut Vec<u8>, deal: &Deal<'_>, seating: &Seating, game: &Game) {
        if let Some(seed) = deal.seed() {
            push_number(rows, seed);
        }
        rows.push(b',');
        rows.extend_from_slice(game.rules().variant().name().as_bytes());
        rows.push(b',');
        push_number(rows, u8::from(self.lineup.roster.follow_suit));
        for player in seating.players {
            rows.push(b',');
            push_text(rows, &self.lineup.roster.entrants[player].strategy);
        }
        for tricks in game.tricks_won() {
            rows.push(b',');
            push_number(rows, tricks);
        }
        rows.push(b',');
        rows.extend_from_slice(game.end().name().as_bytes());
        if let Some(name) = deal.file_name() {
            rows.push(b',');
            push_text(rows, name);
        }
        rows.push(b'\n');
    }

    /// `ponte COMMAND` with the flags that a run and a replay share.
    fn command_with_rules(&self, command: &str) -> Vec<String> {
        let mut words = vec!["ponte".to_owned(), command.to_owned()];
        words.extend(
            self.lineup
                .roster
                .follow_suit
                .then(|| "--follow-suit".to_owned()),
        );
        if self.options.strategy_seed != 0 {
            let seed = self.options.strategy_seed.to_string();
            words.extend(["--strategy-seed".to_owned(), seed]);
        }
        words
    }
}

impl Study for Tournament {
    /// For each variant, the lineup as built for it.
    type Worker = [Vec<Player>; 2];
    type Tally = Standings;

    fn worker(&self) -> Result<Self::Worker, String> {
        let players = |variant| self.lineup.players(variant);
        Ok([players(Variant::Ponte)?, players(Variant::PontePlusPlus)?])
    }

    fn empty_tally(&self) -> Standings {
        let entrants = self.lineup.specs.len();
        Standings::new(entrants, self.seatings.len(), self.baseline)
    }

    fn merge(&self, total: &mut Standings, later: &Standings) {
        total.merge(later);
    }

    fn play(
        &self,
        players: &mut Self::Worker,
        deal: &Deal<'_>,
        standings: &mut Standings,
        log: &mut Log<'_>,
    ) -> Result<(), String> {
        let deck = deal.deck();
        let mut score = DealScore::new(self.lineup.specs.len());
        for (number, seating) in self.seatings.iter().enumerate() {
            for variant in Variant::ALL {
                let built = &mut players[variant.index()];
                let game = self.play_game(&deck, seating, variant, built, log);
                for failure in game.failures() {
                    let (seat, reason) = (failure.seat(), failure.reason());
                    log.begin(self.failure_number(number, seat));
                    match failure.end() {
                        End::Timeout => log.timed_out(reason),
                        _ => log.failed(reason),
                    }
                    if let Some(failure) = external::restart_failure() {
                        return Err(failure.to_string());
                    }
                    // A panic may have broken what a strategy's clones share. A program restarts.
                    let place = seating.players[seat];
                    if !self.runs_program[place] {
                        built[place] = self.lineup.player(place, variant)?;
                    }
                    standings.entrants[place].failed[variant.index()][seat] += 1;
                }
                standings.add_game(&mut score, *seating, variant, game.tricks_won());
                if let Some(rows) = log.rows() {
                    self.push_row(rows, deal, seating, &game);
                }
            }
        }
        standings.add_deal(&score);
        Ok(())
    }

    fn clocks(&self) -> Vec<usize> {
        (0..self.lineup.specs.len()).collect()
    }

    /// The entrant takes all four seats.
    fn play_alone(
        &self,
        players: &mut Self::Worker,
        place: usize,
        decks: &[Deck],
    ) -> Result<Option<f64>, String> {
        for variant in Variant::ALL {
            let player = &mut players[variant.index()][place];
            let referee = Referee::new(self.lineup.rules(variant))
                .with_strategy_seed(self.options.strategy_seed);
            let fails = |deck| referee.play(deck, [&*player; SEATS]).failure().is_some();
            if decks.iter().any(fails) {
                *player = self.lineup.player(place, variant)?;
                return Ok(None);
            }
        }
        // Each seating of the run fills four seats, and the entrants have equal parts of them.
        let decks_per_deal = self.seatings.len() as f64 / self.lineup.specs.len() as f64;
        Ok(Some(decks.len() as f64 / decks_per_deal))
    }

    fn entrant_name(&self, number: usize) -> Option<String> {
        let failed = self.seating_and_seat(number);
        let place = failed.map_or(number, |(seating, seat)| seating.players[seat]);
        self.lineup.roster.labels().into_iter().nth(place)
    }
}

impl Recorded for Tournament {
    const KIND: &'static str = "ponte-run";
    const ROWS_FILE: &'static str = "games.csv";

    type Settings = TournamentSettings;

    fn settings(&self) -> TournamentSettings {
        TournamentSettings {
            options: self.options.clone(),
            roster: self.lineup.roster.clone(),
        }
    }

    fn header(&self, deals: &Deals) -> String {
        format!("{HEADER}{}", if deals.are_files() { ",deck" } else { "" })
    }

    fn summaries(&self, totals: &Totals<Standings>) -> Vec<(&'static str, Vec<u8>)> {
        summaries::files(&self.lineup.roster, totals)
    }

    fn command(&self, deals: &Deals) -> Vec<String> {
        let mut words = self.command_with_rules("run");
        if self.lineup.roster.fixed_seats {
            words.extend([
                "--seats".to_owned(),
                self.lineup.seats_argument([0, 1, 2, 3]),
            ]);
        } else {
            let typed = self.lineup.roster.strategies.iter();
            words.extend(typed.flat_map(|text| ["-s".to_owned(), text.clone()]));
        }
        if let Some(baseline) = &self.options.baseline {
            words.extend(["--baseline".to_owned(), baseline.clone()]);
        }
        words.extend(self.options.stop.into_iter().flat_map(StopRule::arguments));
        words.extend(deals.arguments());
        words
    }

    fn replay_command(&self, number: usize) -> Option<Vec<String>> {
        let (seating, _) = self.seating_and_seat(number)?;
        let mut words = self.command_with_rules("replay");
        words.extend([
            "--seats".to_owned(),
            self.lineup.seats_argument(seating.players),
        ]);
        Some(words)
    }

    fn attachments(&self) -> Option<&Attachments> {
        Some(&self.lineup.attachments)
    }

    fn programs(&self) -> Vec<String> {
        let entrants = self.lineup.texts().into_iter().zip(&self.runs_program);
        let programs = entrants.filter_map(|(text, runs)| runs.then_some(text));
        Vec::from_iter(programs.collect::<BTreeSet<_>>())
    }

    fn next_look(&self, played: u64) -> Option<u64> {
        self.options.stop.and(stats::next_look(played))
    }

    fn reason_to_stop(&self, totals: &Totals<Standings>) -> Option<String> {
        let specs = &self.lineup.specs;
        let comparisons = totals
            .tally
            .pair_rows()
            .into_iter()
            .map(|row| row.comparison);
        // A strategy that is entered twice ties with itself for ever.
        let ranked = comparisons.filter(|pair| {
            let may_differ =
                self.lineup.roster.fixed_seats || specs.get(pair.a) != specs.get(pair.b);
            pair.metric == Scope::Both.field_metric() && may_differ
        });
        let mean = |entrant| totals.tally.mean(entrant, Scope::Both, None);
        let evidence = Evidence {
            samples: (0..specs.len()).map(mean).collect(),
            pairs: ranked.map(|pair| pair.paired).collect(),
        };
        self.options.stop?.reason(&evidence, "mean")
    }
}

impl Tabulated for Tournament {
    const METRICS: &[&str] = &["tricks"];

    fn entrants(settings: &TournamentSettings) -> Vec<(String, String)> {
        let names = |of: &Entrant| (of.label.clone(), of.strategy.clone());
        settings.roster.entrants.iter().map(names).collect()
    }

    fn rows_per_deal(settings: &TournamentSettings) -> usize {
        Variant::ALL.len() * settings.roster.seatings().len()
    }

    /// Its seat in every game in which it is scored.
    fn cells(settings: &TournamentSettings, entrant: usize, _: &str) -> Vec<(usize, String)> {
        let seatings = settings.roster.seatings().into_iter();
        let games = seatings.flat_map(|seating| Variant::ALL.map(|_| seating));
        let cell = |(row, seating): (usize, Seating)| {
            let seat = seating.lone_seat.unwrap_or(entrant);
            (seating.players.get(seat) == Some(&entrant))
                .then(|| (row, SEAT_COLUMNS[seat].to_owned()))
        };
        games.enumerate().filter_map(cell).collect()
    }
}
