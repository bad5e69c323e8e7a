//! Makes any sequential game a [`Game`] of tournaments and tunings.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Attachments, StrategyError};
use cardlab_core::text;

use super::batched::Seating;
use super::replay::{Replay, Replayed, Transcript};
use super::solve::{Budget, Goal, Solution, search};
use super::{End, Failure, Record, Referee, Sequential, Strategy};
use crate::experiment::tournament::SEATS_OPTION;
use crate::external::with_own_processes;
use crate::game::{Description, Game, Metric, OptionLists, Options, Role, Scorecard, Seat};

/// A sequential game together with its referee.
pub struct Refereed<G> {
    game: G,
    /// As the game gave it.
    description: Description,
}

impl<G: Sequential> Refereed<G> {
    /// # Panics
    /// If a failure could pay, or the description asks for what its number of seats rules out.
    pub fn new(game: G) -> Refereed<G> {
        let description = game.describe();
        check(&description);
        Refereed { game, description }
    }
}

fn check(game: &Description) {
    for (index, metric) in game.metrics.iter().enumerate() {
        let name = &metric.name;
        assert!(
            metric.after_failure(0).is_some(),
            "lower is better in the metric {name}, so it needs `with_worst`, for a seat that fails"
        );
        assert!(
            !metric.has_histogram || index == 0 || game.seats == 1,
            "with several seats only the first metric can have a histogram, not {name}"
        );
    }
    assert!(
        game.seats > 1 || game.variants.is_empty(),
        "a game of one player has no variants; use an option"
    );
    assert!(
        game.options
            .iter()
            .all(|option| option.role != Role::Passive),
        "a sequential game has no passive options"
    );
}

/// The description that tournaments see. With several seats it has the option that fixes them, and
/// after the first metric a copy of that for each variant.
fn for_tournaments(mut game: Description) -> Description {
    game.is_sequential = true;
    // A seat that fails keeps what it has earned, which could pay if a score can be negative.
    for metric in game
        .metrics
        .iter_mut()
        .filter(|metric| !metric.is_lower_better && !metric.is_rate)
    {
        metric.worst.get_or_insert(0);
    }
    let Some(first) = game.metrics.first_mut().filter(|_| game.seats > 1) else {
        return game;
    };
    game.histogram_end = std::mem::take(&mut first.has_histogram).then_some(first.histogram_end);
    let first = first.clone();
    let of_variants = game.variants.iter().map(|variant| Metric {
        name: format!("{}_{}", first.name, variant.name),
        title: format!("{} in {}", first.heading(), variant.title),
        heading: Some(variant.title.clone()),
        ..first.clone()
    });
    game.metrics.splice(1..1, of_variants);
    let help = "The strategy of each seat, from seat 0; put one that holds a comma in brackets";
    game.with_text_option(SEATS_OPTION, Role::Fixed, "", help)
}

/// The options of each variant that is played, by its number.
fn by_variant(game: &Description, options: &Options) -> Vec<(usize, Options)> {
    let Some(option) = &game.variant_option else {
        return vec![(0, options.clone())];
    };
    let names = options.text(option).unwrap_or_default().split(',');
    let of_variant = |name| {
        let mut options = options.clone();
        options.set(option, name);
        Some((
            game.variants
                .iter()
                .position(|variant| variant.name == name)?,
            options,
        ))
    };
    names.filter_map(of_variant).collect()
}

fn read_options(game: &Description, options: &mut OptionLists) -> Result<(), StrategyError> {
    if let Some(option) = &game.variant_option
        && let Some(typed) = options.get_mut(option)
    {
        let names = || game.variants.iter().map(|variant| &*variant.name);
        let is_typed = |name: &str, typed: &String| name.eq_ignore_ascii_case(typed);
        if let Some(wrong) = typed
            .iter()
            .find(|typed| !names().any(|name| is_typed(name, typed)))
        {
            let unknown = text::unknown(option, wrong, names());
            return Err(StrategyError::of_setting(option, unknown));
        }
        let played = names().filter(|name| typed.iter().any(|typed| is_typed(name, typed)));
        *typed = played.map(str::to_owned).collect();
    }
    match options.get(SEATS_OPTION).filter(|_| game.seats > 1) {
        Some(strategies) => check_seats(game.seats, strategies.len())
            .map_err(|error| StrategyError::of_setting(SEATS_OPTION, error)),
        None => Ok(()),
    }
}

pub(crate) fn check_seats(seats: usize, strategies: usize) -> Result<(), String> {
    match strategies == seats {
        true => Ok(()),
        false => Err(format!(
            "name {seats} strategies, one for each seat, not {strategies}"
        )),
    }
}

impl<G: Sequential> Game for Refereed<G> {
    type Player = G::Player;
    type Table = Box<dyn SequentialTable>;

    fn describe(&self) -> Description {
        for_tournaments(self.description.clone())
    }

    fn read_options(
        &self,
        options: &mut OptionLists,
        _: &mut Attachments,
    ) -> Result<(), StrategyError> {
        read_options(&self.description, options)
    }

    fn setup(&self, options: &Options) -> Result<G::Rules, StrategyError> {
        let first = by_variant(&self.description, options).into_iter().next();
        self.game
            .rules(first.as_ref().map_or(options, |(_, options)| options))
    }

    fn table(&self, seats: Vec<Seat<G::Player>>) -> Result<Self::Table, StrategyError> {
        let mut variants = Vec::new();
        for (number, options) in by_variant(&self.description, seats[0].options()) {
            let rules = self.game.rules(&options)?;
            let player =
                |place: usize| with_own_processes(place, || seats[place].player_for(rules));
            variants.push(Lineup {
                number,
                referee: Referee::new(&self.game, rules)
                    .with_strategy_seed(seats[0].strategy_seed())
                    .with_stop_at_failure(seats[0].plan.legacy.stops_at_failure),
                players: (0..seats.len()).map(player).collect::<Result<_, _>>()?,
            });
        }
        let has_model = (variants.iter().flat_map(|lineup| &lineup.players))
            .any(|player| player.batched().is_some());
        Ok(Box::new(Table::<G> {
            seats,
            variants,
            has_model,
        }))
    }

    /// For a game of one player. With several seats, the tournament's schedule calls the table.
    fn play(&self, table: &mut Self::Table, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        play_alone(&mut **table, deck, scorecard);
    }
}

fn play_alone(table: &mut dyn SequentialTable, deck: &Deck, scorecard: &mut Scorecard<'_>) {
    let result = match table.play(deck, 0, &[0], scorecard) {
        Ok(result) => result,
        Err(reason) => return scorecard.abort(reason),
    };
    for (metric, &score) in result.scores.iter().enumerate() {
        if scorecard.has_metric(metric) {
            scorecard.set(0, metric, score);
        }
    }
    scorecard.set_end(0, result.end.name());
    scorecard.add_named(0, &result.counts[0]);
    for failure in result.failures {
        scorecard.fail(0, failure.kind, failure.reason);
    }
}

/// A [`Record`] without its game's types.
#[derive(Clone)]
pub struct GameResult {
    pub end: End,
    scores: Vec<i64>,
    pub failures: Vec<Failure>,
    pub counts: Vec<Vec<(String, i64)>>,
}

impl GameResult {
    pub(super) fn of<G: Sequential>(record: Record<G>) -> GameResult {
        GameResult {
            end: record.end,
            scores: record.scores,
            failures: record.failures,
            counts: record.counts,
        }
    }

    #[inline]
    pub fn score(&self, seat: usize, metric: usize) -> i64 {
        self.scores[seat * (self.scores.len() / self.counts.len()) + metric]
    }
}

/// Built strategies, each at a place, with a referee for each variant. It has no types of its game,
/// so that seating and replays are compiled once.
pub trait SequentialTable {
    /// The strategy at a place, as results name it.
    fn name(&self, place: usize) -> String;

    /// Plays one game. `players` has a place for each seat.
    fn play(
        &mut self,
        deck: &Deck,
        variant: usize,
        players: &[usize],
        scorecard: &mut Scorecard<'_>,
    ) -> Result<GameResult, String>;

    /// Whether some strategy is [batched](super::batched_entry).
    fn has_model(&self) -> bool;

    /// The result of a game with a model, from a block of deals that is played in step. Without
    /// `waits`, `None` if another thread has claimed that block.
    fn play_ahead(
        &self,
        deck: &Deck,
        variant: usize,
        players: &[usize],
        scorecard: &mut Scorecard<'_>,
        waits: bool,
    ) -> Option<Result<GameResult, String>>;

    /// Searches for one seat's best line, with the first strategy in any other seats.
    fn solve(
        &self,
        deck: &Deck,
        variant: usize,
        goal: Goal,
        budget: Budget,
    ) -> Result<Solution, String>;

    /// Plays the deal under each variant, once for each of the `seatings`. `names` is by place.
    fn replay(
        &self,
        deck: &Deck,
        seatings: &[Vec<usize>],
        names: &[String],
        explains: bool,
    ) -> Result<Replayed, String>;
}

struct Table<G: Sequential> {
    seats: Vec<Seat<G::Player>>,
    variants: Vec<Lineup<G>>,
    has_model: bool,
}

/// One variant's referee, and every strategy as built for it.
struct Lineup<G: Sequential> {
    number: usize,
    referee: Referee<G>,
    players: Vec<G::Player>,
}

impl<G: Sequential> SequentialTable for Table<G> {
    fn name(&self, place: usize) -> String {
        self.seats[place].plan.spec.to_string()
    }

    fn play(
        &mut self,
        deck: &Deck,
        variant: usize,
        players: &[usize],
        scorecard: &mut Scorecard<'_>,
    ) -> Result<GameResult, String> {
        if self.has_model
            && let Some(result) = self.play_ahead(deck, variant, players, scorecard, true)
        {
            return result;
        }
        let lineup = self
            .variants
            .iter_mut()
            .find(|lineup| lineup.number == variant);
        let lineup = lineup.expect("the variant is played");
        let result = G::around(lineup.referee.rules(), || {
            let seated = players.iter().map(|&place| &lineup.players[place]);
            let game = lineup.referee.start(deck, seated)?;
            (game.finish(&mut |seat| scorecard.begin_turn(players[seat]))).map(GameResult::of)
        })?;
        for place in result.failures.iter().map(|failure| players[failure.seat]) {
            // A panic may have broken what a strategy's clones share. A program restarts by itself.
            if !self.seats[place].plan.runs_program {
                let rebuilt = self.seats[place].player_for(lineup.referee.rules());
                lineup.players[place] = rebuilt.map_err(|error| error.to_string())?;
            }
        }
        Ok(result)
    }

    fn has_model(&self) -> bool {
        self.has_model
    }

    fn play_ahead(
        &self,
        deck: &Deck,
        variant: usize,
        places: &[usize],
        scorecard: &mut Scorecard<'_>,
        waits: bool,
    ) -> Option<Result<GameResult, String>> {
        let lineup = self
            .variants
            .iter()
            .find(|lineup| lineup.number == variant)?;
        let players = Vec::from_iter(places.iter().map(|&place| &lineup.players[place]));
        let model = players.iter().find_map(|player| player.batched())?;
        let first = &self.seats[0].plan;
        let mut key = format!("{variant} {} {:?}", first.strategy_seed, first.options);
        for (&place, player) in places.iter().zip(&players) {
            let plan = &self.seats[place].plan;
            // Such a strategy could tell that its games are interleaved.
            if player.batched().is_none() && (plan.runs_program || !plan.plays_timing_games) {
                return None;
            }
            key += &format!("\n{}", plan.spec);
        }
        let referee = &lineup.referee;
        let seating = Seating {
            key,
            referee,
            players,
            places,
        };
        model.play_ahead(seating, deck, scorecard, waits)
    }

    fn solve(
        &self,
        deck: &Deck,
        variant: usize,
        goal: Goal,
        budget: Budget,
    ) -> Result<Solution, String> {
        let lineup = self.variants.iter().find(|lineup| lineup.number == variant);
        let lineup = lineup.ok_or("the game no longer has that variant")?;
        G::around(lineup.referee.rules(), || {
            search(&lineup.referee, deck, &lineup.players[0], goal, budget)
        })
    }

    fn replay(
        &self,
        deck: &Deck,
        seatings: &[Vec<usize>],
        names: &[String],
        explains: bool,
    ) -> Result<Replayed, String> {
        let rules = self.variants[0].referee.rules();
        G::around(rules, || self.play_again(deck, seatings, names, explains))
    }
}

impl<G: Sequential> Table<G> {
    fn play_again(
        &self,
        deck: &Deck,
        seatings: &[Vec<usize>],
        names: &[String],
        explains: bool,
    ) -> Result<Replayed, String> {
        let mut replays = Vec::from_iter(seatings.iter().map(|places| Replay::<G> {
            players: places.iter().map(|&place| names[place].clone()).collect(),
            games: Vec::new(),
        }));
        let mut starts = Vec::new();
        for Lineup {
            number,
            referee,
            players,
        } in &self.variants
        {
            let referee = referee.clone().with_notes();
            for (places, replay) in seatings.iter().zip(&mut replays) {
                let mut record = referee.play(deck, places.iter().map(|&place| &players[place]))?;
                for step in record.steps.iter_mut().filter(|_| !explains) {
                    step.notes.clear();
                }
                replay.games.push(record);
            }
            starts.push((*number, G::deal(deck, referee.rules())));
        }
        let text = G::show(&starts[0].1, &replays, explains);
        let mut games = Vec::new();
        for replay in replays {
            let of_seating = (starts.iter().zip(replay.games))
                .map(|((variant, start), record)| Transcript::of(*variant, start, record));
            games.push(of_seating.collect::<Result<_, _>>()?);
        }
        Ok(Replayed { text, games })
    }
}
