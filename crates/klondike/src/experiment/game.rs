//! Klondike as a [`Game`]: its options, its metrics, and one deal.

use cardlab_core::arena::{self, BoxedPolicy, Counters};
use cardlab_core::cards::Deck;
use cardlab_core::catalog::{
    AnyCatalog, Attachments, Catalog, FaultKind, Parameter, Spec, StrategyError,
};
use cardlab_lab::Registry;
use cardlab_lab::experiment::tournament::Scoreboard;
use cardlab_lab::findings::Findings;
use cardlab_lab::game::{Description, Game, Metric, OptionLists, Options, Role, Scorecard, Seat};
use cardlab_lab::runner::Deals;
use cardlab_lab::stats::Tail;

use super::options;
use crate::rule_lists::RULE_OPTIONS;
use crate::{
    DEFAULT_MAX_MOVES, DEFAULT_SLOTS, End, Outcome, Player, Position, Referee, Rules, Setup, Sight,
};

const WON: usize = 0;
const FOUNDATION: usize = 1;
const MOVES: usize = 2;
const COLLISIONS: usize = 3;
const REALLOCATIONS: usize = 4;
const CARDS_MOVED: usize = 5;
const PROFIT: usize = 6;

const GAMES_COLUMNS: &str = "seed,rules,sight,strategy,arena,slots,won,foundation,moves,end,\
    collisions,reallocations,cards_moved,deck";
const SUMMARY_COLUMNS: &str = "rules,sight,strategy,arena,slots,games,wins,win_rate,win_low,\
    win_high,foundation_mean,collisions_mean,reallocations_mean,cards_moved_mean,entrant,\
    foundation_low,foundation_high,moves_mean,move_limits,failures";

/// Under the Vegas rules a deck costs 52 dollars, and each foundation card pays five.
const STAKE: i64 = 52;
const PAY_PER_CARD: i64 = 5;

pub const FOUNDATION_TAIL: Tail = Tail::between(0, 52);

pub struct Klondike {
    pub arenas: Catalog<BoxedPolicy>,
    /// Does [`Game::add_findings`]. `cardlab-experiments`, which has the solves, sets it.
    pub add_ceiling: fn(&Scoreboard<'_>, &mut Findings) -> Option<(String, f64)>,
}

impl Klondike {
    /// The arena policies of `registry`, which must have Klondike.
    pub fn arenas(registry: &Registry) -> &Catalog<BoxedPolicy> {
        &registry.parts::<Klondike>().0.arenas
    }
}

impl Default for Klondike {
    fn default() -> Klondike {
        let mut arenas = Catalog::default();
        arena::built_in_entries()
            .into_iter()
            .for_each(|entry| arenas.add(entry));
        Klondike {
            arenas,
            add_ceiling: |_, _| None,
        }
    }
}

pub(crate) fn profit_of(foundation: u8) -> i64 {
    PAY_PER_CARD * i64::from(foundation) - STAKE
}

/// One strategy, and a referee for each arena that its games are counted in.
pub struct KlondikeTable {
    seat: Seat<Player>,
    player: Player,
    max_moves: u32,
    referees: Vec<Referee>,
    /// With several arenas, this one plays the game once, and the others only follow its moves.
    leader: Option<Referee>,
}

impl KlondikeTable {
    #[cold]
    fn play_from(&mut self, text: &str, scorecard: &mut Scorecard<'_>) -> End {
        let referee = &mut self.referees[0];
        match Position::of_start(text, self.seat.setup().rules) {
            Ok(start) => {
                let outcome = referee.play_from(&start, &mut self.player);
                score(scorecard, 0, &outcome, referee);
                outcome.end
            }
            Err(error) => {
                scorecard.abort(error);
                End::Stuck
            }
        }
    }
}

impl Klondike {
    fn referee(&self, seat: &Seat<Player>, has_arena: bool) -> Result<Referee, StrategyError> {
        let (options, mut attachments) = (seat.options(), seat.files().clone());
        let referee = Referee::new(seat.setup())
            .with_max_moves(options.parse("max-moves")?)
            .with_strategy_seed(seat.strategy_seed());
        if !has_arena || options.text("slots").is_none() {
            return Ok(referee.without_arena());
        }
        let policy = self
            .arenas
            .policy(&options.parse::<String>("arena")?, &mut attachments)?;
        let referee = referee.with_arena(&policy, options.parse("slots")?);
        referee.map_err(|error| StrategyError::new(error.to_string()))
    }
}

impl Game for Klondike {
    type Player = Player;
    type Table = KlondikeTable;

    fn describe(&self) -> Description {
        // The jumps were chosen on real games; see results/coverage/README.md.
        let cost = |name, title, heading, jump| {
            let metric = Metric::mean(name, title).with_heading(heading);
            metric.with_tail(Tail::of_count(jump)).cost()
        };
        let slots = Parameter::integer(
            "slots",
            DEFAULT_SLOTS.into(),
            52..=255,
            "Cells in the vector",
        );
        Description::new("klondike", "Klondike solitaire")
            .main_game()
            .with_text_option("rules", Role::Swept, Rules::default(), "The rule set")
            .with_modifiers(&RULE_OPTIONS)
            .with_text_option(
                "sight",
                Role::Swept,
                Sight::default(),
                "What a strategy may know",
            )
            .with_text_option(
                "arena",
                Role::Passive,
                BoxedPolicy::GARWICK,
                "How piles make room",
            )
            .with_off_value("arena", BoxedPolicy::NONE)
            .with_option_as(Role::Passive, slots)
            .with_text_option(
                "max-moves",
                Role::Fixed,
                DEFAULT_MAX_MOVES,
                "The move limit",
            )
            .with_metric(Metric::rate("won", "Win rate"))
            .with_metric(
                Metric::mean("foundation", "Foundation cards")
                    .with_heading("Cards")
                    .with_tail(FOUNDATION_TAIL)
                    .with_histogram(),
            )
            .with_metric(
                Metric::mean("moves", "Moves")
                    .with_tail(Tail::of_count(1))
                    .minor(),
            )
            .with_metric(
                cost("collisions", "Collisions per game", "Collisions", 10).with_histogram(),
            )
            .with_metric(cost(
                "reallocations",
                "Reallocations per game",
                "Realloc.",
                25,
            ))
            .with_metric(cost("cards_moved", "Cards moved per game", "Moved", 400))
            .with_metric(
                Metric::mean("profit", "Profit ($)")
                    .with_tail(Tail::between(-STAKE, 52 * PAY_PER_CARD - STAKE))
                    .only_with("rules", [Rules::VEGAS1, Rules::VEGAS3]),
            )
            .with_columns(GAMES_COLUMNS, SUMMARY_COLUMNS)
    }

    fn read_options(
        &self,
        options: &mut OptionLists,
        files: &mut Attachments,
    ) -> Result<(), StrategyError> {
        options::read(self, options, files)
    }

    fn option_needed_for(&self, deals: &Deals) -> Option<(&'static str, String)> {
        Some(("rules", Rules::default_for(deals).err()?.to_string()))
    }

    fn check_position(&self, text: &str, options: &Options) -> Result<(), StrategyError> {
        Position::of_start(text, options.parse("rules")?).map(drop)
    }

    fn label(&self, options: &Options, varying: &[&str]) -> Vec<String> {
        options::label(options, varying)
    }

    fn policy(
        &self,
        options: &Options,
        files: &mut Attachments,
    ) -> Result<Option<(Spec, &dyn AnyCatalog)>, StrategyError> {
        let text: String = options.parse("arena")?;
        let spec = Spec::only(self.arenas.expand_policies(&text, files)?, &text)?;
        Ok(Some((spec, &self.arenas)))
    }

    fn add_findings(
        &self,
        tournament: &Scoreboard<'_>,
        out: &mut Findings,
    ) -> Option<(String, f64)> {
        (self.add_ceiling)(tournament, out)
    }

    fn setup(&self, options: &Options) -> Result<Setup, StrategyError> {
        Ok(Setup::new(options.parse("rules")?, options.parse("sight")?))
    }

    fn table(&self, mut seats: Vec<Seat<Player>>) -> Result<KlondikeTable, StrategyError> {
        let referees = seats
            .iter()
            .map(|seat| self.referee(seat, true).map(Referee::without_choices));
        let referees = referees.collect::<Result<Vec<_>, _>>()?;
        let seat = seats.swap_remove(0);
        Ok(KlondikeTable {
            leader: (referees.len() > 1)
                .then(|| self.referee(&seat, false))
                .transpose()?,
            referees,
            player: seat.player()?,
            max_moves: seat.options().parse("max-moves")?,
            seat,
        })
    }

    #[inline]
    fn play(&self, table: &mut KlondikeTable, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        if let (Some(batched), None) = (&table.player.1, scorecard.start()) {
            let mut prepare = |deals: &_, at| batched.prepare(deck, deals, at, table.max_moves);
            scorecard.play_ahead(&mut prepare);
        }
        let end = match (scorecard.start(), &mut table.leader, scorecard.timed_seat()) {
            (Some(text), ..) => table.play_from(text, scorecard),
            (None, Some(leader), None) => {
                let mut outcome = leader.play(deck, &mut table.player);
                for (seat, follower) in table.referees.iter().enumerate() {
                    scorecard.begin_turn(seat);
                    match follower.recount(deck, leader.choices()) {
                        Ok(counters) => outcome.counters = counters,
                        Err(error) => scorecard.abort(error),
                    }
                    score(scorecard, seat, &outcome, leader);
                }
                outcome.end
            }
            (None, _, seat) => {
                let seat = seat.unwrap_or(0);
                let referee = &mut table.referees[seat];
                let outcome = referee.play(deck, &mut table.player);
                if let Some(error) = referee.arena_error() {
                    scorecard.abort(error);
                }
                score(scorecard, seat, &outcome, referee);
                outcome.end
            }
        };
        // A panic may have broken what a strategy's clones share.
        if end.is_fault() {
            match table.seat.player() {
                Ok(player) => table.player = player,
                Err(error) => scorecard.abort(error),
            }
        }
    }
}

#[inline(always)]
fn score(scorecard: &mut Scorecard<'_>, seat: usize, outcome: &Outcome, referee: &Referee) {
    let foundation = i64::from(outcome.foundation);
    scorecard.set(seat, WON, outcome.is_won().into());
    scorecard.set(seat, FOUNDATION, foundation);
    scorecard.set(seat, MOVES, outcome.moves.into());
    if let Some(Counters {
        collisions,
        reallocations,
        cards_moved,
        ..
    }) = outcome.counters
    {
        scorecard.set(seat, COLLISIONS, collisions as i64);
        scorecard.set(seat, REALLOCATIONS, reallocations as i64);
        scorecard.set(seat, CARDS_MOVED, cards_moved as i64);
    }
    if scorecard.has_metric(PROFIT) {
        scorecard.set(seat, PROFIT, profit_of(outcome.foundation));
    }
    scorecard.set_end(seat, outcome.end.name());
    scorecard.add_named(seat, referee.counts());
    let kind = match outcome.end {
        End::Illegal => FaultKind::Illegal,
        End::Crashed => FaultKind::Crashed,
        End::Timeout => FaultKind::Timeout,
        End::Won | End::Stuck | End::Resigned | End::MoveLimit => return,
    };
    let reason = referee.fault().unwrap_or(outcome.end.name());
    scorecard.fail(seat, kind, reason);
}
