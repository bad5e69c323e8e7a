//! The ceiling of each seat of Ponte.

use std::cell::Cell;
use std::rc::Rc;

use cardlab::Registry;
use cardlab::cards::{Card, Deck};
use cardlab::experiment::{Deals, Runner};
use cardlab::ponte::{Context, Entry, Player, Ponte, Rules, Strategy, View};
use cardlab::sequential::{Referee, Solve};

use super::{column, run};

/// Takes each digit of its number, in the base of the legal cards, as the card to play.
#[derive(Clone)]
struct Numbered(usize);

impl Strategy for Numbered {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Card {
        let (legal, number) = (view.legal(), self.0);
        self.0 /= legal.len();
        legal.iter().nth(number % legal.len()).unwrap()
    }
}

/// Remembers, draws random numbers, and now and then fails.
#[derive(Clone, Default)]
struct Moody(usize);

impl Strategy for Moody {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        self.0 += view
            .trick()
            .iter()
            .map(|card| usize::from(card.code()))
            .sum::<usize>();
        self.0 += context.random().below(100) as usize;
        assert!(!self.0.is_multiple_of(11), "it sulks");
        view.legal()
            .iter()
            .nth(self.0 % view.legal().len())
            .unwrap()
    }
}

/// Its clones count their turns together.
#[derive(Clone, Default)]
struct Hive(Rc<Cell<usize>>);

impl Strategy for Hive {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        Numbered(self.0.replace(self.0.get() + 1) / 5).choose(view, context)
    }
}

fn registry() -> Registry {
    Registry::builtin()
        .with_ponte(Entry::new("moody", "", |_| Ok(Moody::default())))
        .with_ponte(Entry::new("hive", "", |_| Ok(Hive::default())))
}

fn against(rival: &str, tricks: usize, deals: u64) -> Solve {
    Solve::new("ponte", Deals::seeds(0..deals).unwrap())
        .with_opponents([rival])
        .with_option("tricks", [tricks])
}

#[test]
fn each_ceiling_is_the_best_of_all_ways_to_play() {
    for follows_suit in [false, true] {
        let solve = (against("moody", 4, 6).with_option("follow-suit", [follows_suit]))
            .with_strategy_seed(3);
        let results = run(registry(), &solve);
        for row in results.rows().unwrap().map(Result::unwrap) {
            let number = |name| row.get::<usize>(name).unwrap().unwrap();
            let rules = Rules::new(row.get("rules").unwrap().unwrap());
            let rules = rules.with_follow_suit(follows_suit).with_tricks(4).unwrap();
            let (referee, seat) = (
                Referee::new(&Ponte, rules).with_strategy_seed(3),
                number("seat"),
            );
            let score = |way| {
                let (rival, own) = (Player::new(Moody::default()), Player::new(Numbered(way)));
                let players = (0..4).map(|at| if at == seat { &own } else { &rival });
                let deck = Deck::from_seed(number("seed") as u64);
                referee.play(&deck, players).unwrap().score(seat, 0) as usize
            };
            assert_eq!((0..24).map(score).max(), Some(number("tricks")), "{row:?}");
        }
        assert!(results.failed_games() > 0);
    }
}

#[test]
fn undecided_seats_are_empty_and_the_interval_still_holds_the_ceiling() {
    let whole = run(registry(), &against("counter", 5, 12));
    let cut = run(registry(), &against("counter", 5, 12).with_max_nodes(12));
    let (all, some) = (column(&whole, "tricks"), column(&cut, "tricks"));
    assert!(!all.contains(&String::new()) && some.contains(&String::new()));
    assert!((all.iter().zip(&some)).all(|(proven, cell)| cell == proven || cell.is_empty()));
    assert!(cut.to_string().contains("at least"));
    assert_eq!((whole.pairs().len(), cut.pairs().len()), (1, 0));
    for (whole, cut) in whole.standings().iter().zip(cut.standings()) {
        let (whole, cut) = (whole.metrics["tricks"], cut.metrics["tricks"]);
        assert!(cut.value < whole.value);
        assert!(cut.interval.unwrap().high > whole.interval.unwrap().high);
    }
}

#[test]
fn a_rival_whose_clones_share_their_memory_is_found_out() {
    let error = Runner::new(registry()).run(&against("hive", 5, 5)).err();
    assert!(error.unwrap().to_string().contains("share no memory"));
}
