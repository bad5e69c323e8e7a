//! Duck, a game for three: the highest card of each trick costs its player a point.

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::catalog::{Context, Entry, FaultKind, Parameter, StrategyError};
use cardlab::experiment::Runner;
use cardlab::game::{Description, Metric, Options};
use cardlab::sequential::{Player, Sequential, Strategy};

pub const MOST_POINTS: i64 = 4;

pub struct Duck;

#[derive(Clone, Copy, serde::Serialize)]
pub struct Rules {
    pub cards: usize,
}

/// A view is a position in which the other hands are empty.
#[derive(Clone, serde::Serialize)]
pub struct Position {
    cards: usize,
    pub hands: [CardSet; 3],
    pub played: Vec<Card>,
}

impl Sequential for Duck {
    type Rules = Rules;
    type Position = Position;
    type View<'a> = Position;
    type Move = Card;
    type Moves = CardSet;
    type Player = Player<Duck>;

    fn describe(&self) -> Description {
        let points = Metric::mean("points", "Points").lower_is_better();
        Description::new("duck", "")
            .with_seats(3)
            .with_option(Parameter::integer("cards", 4, 1..=5, ""))
            .with_metric(points.with_worst(MOST_POINTS).with_histogram())
            .with_metric(Metric::rate("won", "Win rate"))
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        options.parse("cards").map(|cards| Rules { cards })
    }

    fn deal(deck: &Deck, Rules { cards }: Rules) -> Position {
        let hand = |seat| {
            deck.top_first()
                .into_iter()
                .skip(seat * cards)
                .take(cards)
                .collect()
        };
        let (hands, played) = ([0, 1, 2].map(hand), Vec::new());
        Position {
            cards,
            hands,
            played,
        }
    }

    fn turn(position: &Position) -> Option<usize> {
        Some(position.played.len() % 3).filter(|_| position.played.len() < 3 * position.cards)
    }

    fn view(position: &Position, seat: usize) -> Position {
        let mut view = position.clone();
        view.hands = [CardSet::EMPTY; 3];
        view.hands[seat] = position.hands[seat];
        view
    }

    fn moves(view: &Position) -> CardSet {
        view.hands[view.played.len() % 3]
    }

    fn sample(view: &Position, random: &mut Random) -> Position {
        let (mut position, seen) = (view.clone(), Duck::moves(view));
        let mut unseen = Vec::from_iter(!seen - view.played.iter().copied().collect());
        random.shuffle(&mut unseen);
        for seat in (0..3).filter(|&seat| view.hands[seat].is_empty()) {
            let held = view.cards - (view.played.len() + 2 - seat) / 3;
            position.hands[seat] = unseen.drain(..held).collect();
        }
        position
    }

    fn play(position: &mut Position, card: Card) {
        assert!(position.cards < 5, "a slip in the rules");
        position.hands[position.played.len() % 3].remove(card);
        position.played.push(card);
    }

    fn score(position: &Position, seat: usize, metric: usize) -> i64 {
        let tricks = position.played.chunks_exact(3);
        let points = tricks
            .filter(|trick| trick.iter().max() == Some(&trick[seat]))
            .count();
        [points as i64, (points == 0).into()][metric]
    }
}

/// Plays its lowest or its highest card, until it has only `fails_with` left.
#[derive(Clone)]
struct Simple {
    is_high: bool,
    fails_with: usize,
    how: String,
}

impl Strategy<Duck> for Simple {
    fn choose(&mut self, seat: usize, view: &Position, context: &mut Context) -> Option<Card> {
        let hand = view.hands[seat];
        context.count("turns", 1);
        match (hand.len() == self.fails_with).then_some(&*self.how) {
            Some("panic") => panic!("out of ideas"),
            Some("steal") => return (!hand).lowest(),
            Some("resign") => return None,
            Some(_) => context.fail(FaultKind::Timeout, "too slow"),
            None => {}
        }
        if self.is_high {
            hand.highest()
        } else {
            hand.lowest()
        }
    }
}

pub fn runner() -> Runner<'static> {
    let simple = |name, is_high| {
        let entry = Entry::new(name, "", move |settings| {
            let (fails_with, how) = (
                settings.integer("fails_with")?,
                settings.choice("how")?.into(),
            );
            Ok(Simple {
                is_high,
                fails_with,
                how,
            })
        });
        (entry.parameter(Parameter::integer("fails_with", 0, 0..=4, "")))
            .parameter(Parameter::choice(
                "how",
                "panic",
                &["panic", "steal", "resign", "fail"],
                "",
            ))
            .with_metric("turns", "")
    };
    let strategies = [simple("low", false), simple("high", true)];
    Runner::new(Registry::builtin().with_sequential(Duck, strategies)).with_threads(2)
}
