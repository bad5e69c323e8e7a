//! Ponte as a [`Game`]: a deal is played in every seating, under each rule.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{FaultKind, StrategyError};
use cardlab_lab::experiment::command::{flag, join_list};
use cardlab_lab::external::with_own_processes;
use cardlab_lab::game::{Description, Game, Metric, Options, Role, Scorecard, Seat};
use cardlab_lab::runner::Deal;
use cardlab_lab::runner::cells::{push_number, push_text};

use super::details::{Detail, Scope};
use super::lead::TRICKS_TAIL;
use super::seating::Seating;
use crate::render::title;
use crate::{End, Player, Referee, Rules, SEATS, Sight, TRICKS, Variant};

pub struct Ponte;

pub struct Table {
    seats: Vec<Seat<Player>>,
    /// Each strategy as rows name it.
    names: Vec<String>,
    seatings: Vec<Seating>,
    /// For each variant that is played, its referee and every strategy as built for it.
    variants: Vec<(Referee, Vec<Player>)>,
}

/// Tricks under each variant.
type Tricks = [i64; 2];

/// The tricks of one deal, while it is being played.
struct DealScore {
    /// For each strategy.
    in_seat: Vec<[Tricks; SEATS]>,
    among: Vec<Vec<Tricks>>,
    seats: [Tricks; SEATS],
}

fn rules_of(options: &Options, variant: Variant) -> Result<Rules, StrategyError> {
    let rules = Rules::new(variant)
        .with_follow_suit(options.flag("follow-suit"))
        .with_sight(options.parse("sight")?)
        .with_tricks(options.parse("tricks")?);
    rules.map_err(|error| StrategyError::new(error.to_string()))
}

fn variants_of(options: &Options) -> impl Iterator<Item = Variant> {
    let names = options.text("rules").unwrap_or_default().split(',');
    names.filter_map(|name| name.parse().ok())
}

impl Game for Ponte {
    type Player = Player;
    type Table = Table;

    fn describe(&self) -> Description {
        let under = |variant| {
            let name = Scope::Only(variant).metric_name();
            Metric::named(name, &format!("Tricks in {}", title(variant)))
                .with_heading(title(variant))
                .with_tail(TRICKS_TAIL)
        };
        Description::new("ponte", "The trick games Ponte and Ponte++")
            .multiplayer()
            .with_text_option(
                "rules",
                Role::Fixed,
                Variant::ALL.map(Variant::name).join(","),
            )
            .with_text_option("follow-suit", Role::Fixed, "no")
            .with_text_option("tricks", Role::Fixed, TRICKS)
            .with_text_option("sight", Role::Fixed, Sight::Hand)
            .with_text_option("seats", Role::Fixed, "")
            .with_metric(
                Metric::mean("tricks", "Tricks per game")
                    .with_heading("Tricks")
                    .with_tail(TRICKS_TAIL),
            )
            .with_metric(under(Variant::Ponte))
            .with_metric(under(Variant::PontePlusPlus))
    }

    fn setup(&self, options: &Options) -> Result<Rules, StrategyError> {
        rules_of(
            options,
            variants_of(options).next().unwrap_or(Variant::Ponte),
        )
    }

    fn table(&self, seats: Vec<Seat<Player>>) -> Result<Table, StrategyError> {
        let (options, plan) = (seats[0].options(), &seats[0].plan);
        let build = |variant| {
            let rules = rules_of(options, variant)?;
            let referee = Referee::new(rules)
                .with_strategy_seed(plan.strategy_seed)
                .with_stop_at_failure(plan.legacy.stops_at_failure);
            let player =
                |place: usize| with_own_processes(place, || seats[place].player_for(rules));
            let players: Result<Vec<_>, _> = (0..seats.len()).map(player).collect();
            players.map(|players| (referee, players))
        };
        let scored = seats.iter().filter(|seat| !seat.is_opponent()).count();
        Ok(Table {
            variants: variants_of(options)
                .map(build)
                .collect::<Result<_, StrategyError>>()?,
            seatings: match options.text("seats") {
                None | Some("") => Seating::rotation(scored, seats.len()),
                Some(_) => vec![Seating::FIXED],
            },
            names: seats
                .iter()
                .map(|seat| seat.plan.spec.to_string())
                .collect(),
            seats,
        })
    }

    fn play(&self, table: &mut Table, deck: &Deck, scorecard: &mut Scorecard<'_>) {
        let strategies = table.seats.len();
        if let Some(place) = scorecard.timed_seat {
            let alone = Seating {
                players: [place; SEATS],
                lone_seat: None,
            };
            return (0..table.variants.len())
                .for_each(|at| drop(table.play_game(deck, &alone, at, scorecard)));
        }
        let mut score = DealScore {
            in_seat: vec![Default::default(); strategies],
            among: vec![vec![Tricks::default(); strategies]; strategies],
            seats: Default::default(),
        };
        for number in 0..table.seatings.len() {
            for variant in 0..table.variants.len() {
                let seating = table.seatings[number];
                let game = table.play_game(deck, &seating, variant, scorecard);
                score.add_game(&seating, &game, scorecard);
                if let Some(deal) = scorecard.deal {
                    table.push_row(scorecard, deal, &seating, &game);
                }
            }
        }
        let played: Vec<Variant> = table
            .variants
            .iter()
            .map(|(of, _)| of.rules().variant())
            .collect();
        score.write(&played, scorecard);
    }
}

impl Table {
    fn play_game(
        &mut self,
        deck: &Deck,
        seating: &Seating,
        variant: usize,
        scorecard: &mut Scorecard<'_>,
    ) -> crate::Game {
        let (referee, players) = &mut self.variants[variant];
        let seated = seating.players.map(|place| &players[place]);
        let game = referee.play_announcing(deck, seated, |seat| {
            scorecard.begin_turn(seating.players[seat])
        });
        for failure in game.failures() {
            let (seat, place) = (failure.seat(), seating.players[failure.seat()]);
            let kind = match failure.end() {
                End::Timeout => FaultKind::Timeout,
                End::Illegal => FaultKind::Illegal,
                End::Crashed | End::Finished => FaultKind::Crashed,
            };
            let seats = join_list(&seating.players.map(|place| self.names[place].clone()));
            scorecard.fail(
                place,
                kind,
                failure.reason().to_owned(),
                flag("seats", seats),
            );
            scorecard.add_detail(
                place,
                Detail::Failed(seat, game.rules().variant()).index(),
                1,
            );
            // A panic may have broken what a strategy's clones share. A program restarts by itself.
            if !self.seats[place].plan.runs_program {
                match self.seats[place].player_for(game.rules()) {
                    Ok(player) => players[place] = player,
                    Err(error) => scorecard.abort(error),
                }
            }
        }
        game
    }

    fn push_row(
        &self,
        scorecard: &mut Scorecard<'_>,
        deal: &Deal<'_>,
        seating: &Seating,
        game: &crate::Game,
    ) {
        let (rules, scores) = (game.rules(), &mut *scorecard.scores);
        let mut row = std::mem::take(&mut scores.rows);
        if let Some(seed) = deal.seed() {
            push_number(&mut row, seed);
        }
        let text = |row: &mut Vec<u8>, text: &str| {
            row.push(b',');
            push_text(row, text);
        };
        let number = |row: &mut Vec<u8>, number: Option<i64>| {
            row.push(b',');
            number
                .into_iter()
                .for_each(|number| push_number(row, number));
        };
        text(&mut row, rules.variant().name());
        number(&mut row, Some(rules.follow_suit().into()));
        (seating.players.iter()).for_each(|&place| text(&mut row, &self.names[place]));
        (game.tricks_won().iter()).for_each(|&won| number(&mut row, Some(won.into())));
        text(&mut row, game.end().name());
        deal.name()
            .into_iter()
            .for_each(|name| text(&mut row, name));
        if !self.seats[0].plan.legacy.has_short_rows {
            text(&mut row, rules.sight().name());
            number(&mut row, Some(rules.tricks() as i64));
        }
        // A strategy's own metric is that of the seats that are scored and have it.
        for (index, metric) in scores.metrics.iter().enumerate().skip(Scope::ALL.len()) {
            let has_it = |&seat: &usize| {
                seating.scores(seat) && scores.of_seat(seating.players[seat])[index].is_some()
            };
            let count = |seat| {
                game.counts(seat)
                    .iter()
                    .find(|(name, _)| *name == metric.name)
                    .map_or(0, |of| of.1)
            };
            number(
                &mut row,
                (0..SEATS)
                    .filter(has_it)
                    .map(count)
                    .reduce(i64::saturating_add),
            );
        }
        row.push(b'\n');
        scores.rows = row;
    }
}

impl DealScore {
    fn add_game(&mut self, seating: &Seating, game: &crate::Game, scorecard: &mut Scorecard<'_>) {
        let variant = game.rules().variant();
        for (seat, (place, won)) in seating
            .players
            .into_iter()
            .zip(game.tricks_won())
            .enumerate()
        {
            self.seats[seat][variant.index()] += i64::from(won);
            if seating.scores(seat) {
                let rival = seating.players[(seat + 1) % SEATS];
                self.in_seat[place][seat][variant.index()] += i64::from(won);
                self.among[place][rival][variant.index()] += i64::from(won);
                scorecard.add_to_histogram(place, Detail::Games(variant).index(), won);
                scorecard.add_named(place, game.counts(seat));
            }
        }
    }

    fn write(&self, played: &[Variant], scorecard: &mut Scorecard<'_>) {
        for (place, (in_seat, among)) in self.in_seat.iter().zip(&self.among).enumerate() {
            for scope in Scope::ALL
                .into_iter()
                .filter(|scope| scope.covers(played) > 0)
            {
                let by_seat = in_seat.map(|tricks| scope.total(tricks));
                scorecard.set(place, scope.metric(), by_seat.iter().sum());
                for (seat, tricks) in by_seat.into_iter().enumerate() {
                    scorecard.add_detail(place, Detail::InSeat(seat, scope).index(), tricks);
                }
                for (rival, &tricks) in among.iter().enumerate() {
                    let lead = scope.total(tricks) - scope.total(self.among[rival][place]);
                    scorecard.add_detail(place, Detail::HeadToHead(rival, scope).index(), lead);
                }
            }
            for (rival, &tricks) in among.iter().enumerate() {
                scorecard.add_detail(
                    place,
                    Detail::Among(rival).index(),
                    Scope::Both.total(tricks),
                );
            }
        }
        for (seat, tricks) in self.seats.into_iter().enumerate() {
            for variant in Variant::ALL {
                scorecard.add_detail(
                    0,
                    Detail::Seat(seat, variant).index(),
                    tricks[variant.index()],
                );
            }
            scorecard.add_detail(
                0,
                Detail::SeatDifference(seat).index(),
                tricks[0] - tricks[1],
            );
        }
    }
}
