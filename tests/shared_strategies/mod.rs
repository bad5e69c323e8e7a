//! `random`, `rollout` and `ismcts`, which play any sequential game.

use std::fmt::Write;
use std::hash::Hash;

use cardlab::Registry;
use cardlab::cards::{Card, Deck, Random};
use cardlab::catalog::{Catalog, Context, FaultKind, StrategyError};
use cardlab::game::{Description, Metric, Options};
use cardlab::klondike::{self, Setup};
use cardlab::ponte::{self, Ponte, Variant};
use cardlab::sequential::{End, Player, Record, Referee, Sequential, assert_hidden};
use cardlab_klondike::Klondike;

/// Players take 1 to 3 counters from a pile, and the one who takes the last pays a fine. In a
/// solitaire, a counter can also be put back, and the aim is to empty the pile.
struct Pile<const SEATS: usize, const FINE: i64>;

const START: i64 = 12;

impl<const SEATS: usize, const FINE: i64> Sequential for Pile<SEATS, FINE> {
    /// In a solitaire, the counters that cannot be taken.
    type Rules = i64;
    /// Those, the counters in the pile, and the seat to move.
    type Position = (i64, i64, usize);
    type View<'a> = (i64, i64, usize);
    type Move = i64;
    type Moves = Vec<i64>;
    type Player = Player<Self>;

    fn describe(&self) -> Description {
        let game = Description::new("pile", "Takes counters").with_seats(SEATS);
        match SEATS {
            1 => (game.with_metric(Metric::rate("won", "Win rate")))
                .with_metric(Metric::mean("left", "Counters").lower_is_better()),
            _ => game.with_metric(Metric::mean("fine", "Fine").lower_is_better()),
        }
    }

    fn rules(&self, _: &Options) -> Result<i64, StrategyError> {
        Ok(0)
    }

    fn deal(_: &Deck, fixed: i64) -> Self::Position {
        (fixed, START, 0)
    }

    fn turn(&(_, left, seat): &Self::Position) -> Option<usize> {
        (left > 0).then_some(seat)
    }

    fn view(position: &Self::Position, _: usize) -> Self::Position {
        *position
    }

    fn moves(&(fixed, left, _): &Self::Position) -> Vec<i64> {
        let takes = if SEATS == 1 { [-2, -1, 1] } else { [1, 2, 3] };
        let is_legal = |take: &i64| (fixed..20).contains(&(left - take));
        takes.into_iter().filter(is_legal).collect()
    }

    fn sample(view: &Self::Position, _: &mut Random) -> Self::Position {
        *view
    }

    fn play((_, left, seat): &mut Self::Position, take: i64) {
        (*left, *seat) = (*left - take, (*seat + 1) % SEATS);
    }

    fn score(&(_, left, to_move): &Self::Position, seat: usize, metric: usize) -> i64 {
        match (SEATS, metric) {
            (1, 0) => (left == 0).into(),
            (1, _) => left,
            _ => FINE * i64::from(left == 0 && seat != to_move),
        }
    }

    fn key(position: &Self::Position) -> Option<impl Hash> {
        Some(*position)
    }
}

fn play<G: Sequential>(game: &G, rules: G::Rules, names: &[&str], seed: u64) -> Record<G> {
    let mut catalog = Catalog::default();
    for entry in cardlab_lab::sequential::shared_strategies(game) {
        catalog.add(entry);
    }
    let players = names
        .iter()
        .map(|name| catalog.player(name, rules).unwrap());
    let players: Vec<G::Player> = players.collect();
    let referee = Referee::new(game, rules).with_strategy_seed(seed);
    (referee.with_notes().play(&Deck::from_seed(0), &players)).unwrap()
}

fn moves<G: Sequential>(record: &Record<G>) -> Vec<G::Move> {
    record.steps.iter().map(|step| step.mv).collect()
}

#[test]
fn searches_avoid_a_cost_of_any_size() {
    // Perfect play leaves one counter more than a multiple of four.
    let perfect = play(&Pile::<2, 1>, 0, &["ismcts", "ismcts"], 0);
    assert_eq!((moves(&perfect)[0], perfect.score(0, 0)), (3, 0));
    for names in [["ismcts:iterations=100", "random"], ["rollout", "random"]] {
        let mut fines = 0;
        for seed in 0..10 {
            let small = play(&Pile::<2, 1>, 0, &names, seed);
            let large = play(&Pile::<2, { 1 << 30 }>, 0, &names, seed);
            assert_eq!(moves(&small), moves(&large));
            fines += small.score(0, 0);
        }
        assert!(fines <= 1, "{names:?} paid {fines} times");
    }
}

#[test]
fn a_solitaire_is_steered_by_its_first_mean_and_never_goes_in_circles() {
    for name in [
        "rollout:samples=8,horizon=3",
        "ismcts:iterations=50,horizon=3",
    ] {
        let won = play(&Pile::<1, 0>, 0, &[name], 0);
        assert_eq!((won.end, moves(&won)), (End::Finished, vec![1; 12]));
        // There are new positions to go to, but none that is better.
        let lost = play(&Pile::<1, 0>, 5, &[name], 0);
        assert_eq!((lost.end, lost.score(0, 1)), (End::Resigned, 5));
    }
    for seed in 0..10 {
        let record = play(&Pile::<1, 0>, 0, &["random"], seed);
        let mut seen = vec![START];
        for take in moves(&record) {
            let left = seen[seen.len() - 1] - take;
            assert!(!seen.contains(&left));
            seen.push(left);
        }
        assert!(seen.len() > 1);
    }
}

/// Plays its lowest card in the seats that it expects, and misbehaves in any other.
#[derive(Clone)]
struct Expecting {
    own_seat: bool,
    fault: String,
}

impl ponte::Strategy for Expecting {
    fn choose(&mut self, view: &ponte::View<'_>, context: &mut Context) -> Card {
        context.count("undeclared", 1);
        if (view.seat() == 0) != self.own_seat {
            match self.fault.as_str() {
                "illegal" => return view.unseen().lowest().unwrap(),
                "timeout" => context.fail(FaultKind::Timeout, "too slow"),
                _ => panic!("wrong seat"),
            }
        }
        view.legal().lowest().unwrap()
    }
}

#[test]
fn a_rollout_seats_its_strategies_and_answers_for_them() {
    let entry = ponte::Entry::new("expecting", "", |settings| {
        let (own_seat, fault) = (settings.flag("own")?, settings.choice("fault")?.to_owned());
        Ok(Expecting { own_seat, fault })
    });
    let faults = ["crashed", "illegal", "timeout"];
    let entry = (entry.parameter(ponte::Parameter::flag("own", true, "")))
        .parameter(ponte::Parameter::choice("fault", "crashed", &faults, ""));
    let registry = Registry::builtin().with_ponte(entry);
    let rules = ponte::Rules::new(Variant::Ponte).with_tricks(3).unwrap();
    let play = |nested: &str| {
        let player = |text: &str| registry.ponte().player(text, rules).unwrap();
        let (rollout, rival) = (player(&format!("rollout:{nested}")), player("cheap"));
        let referee = Referee::new(&Ponte, rules);
        (referee.play(&Deck::from_seed(0), [&rollout, &rival, &rival, &rival])).unwrap()
    };
    let good = play("base=expecting,others=(expecting:own=no)");
    assert_eq!((good.end, good.counts[0].len()), (End::Finished, 0));
    for fault in faults {
        for nested in [
            format!("base=(expecting:own=no,fault={fault})"),
            format!("others=(expecting:fault={fault})"),
        ] {
            let failures = play(&nested).failures;
            let failures = Vec::from_iter(failures.iter().map(|f| (f.seat, f.kind.name())));
            assert_eq!(failures, [(0, fault)]);
        }
    }
}

#[test]
fn klondike_hides_its_unseen_cards() {
    for (rules, sight) in [
        (klondike::Rules::PACIENCIA, klondike::Sight::Table),
        (klondike::Rules::DRAW3, klondike::Sight::Stock),
    ] {
        let setup = Setup::new(rules, sight);
        assert_hidden(&Klondike::default(), setup, |position, seat| {
            Klondike::view(position, seat).unseen()
        });
    }
}

/// A stronger strategy gets a new name.
#[test]
fn their_moves_and_scores_are_frozen() {
    fn write<G: Sequential>(text: &mut String, name: &str, record: &Record<G>) {
        let moves = record.steps.iter().map(|step| step.mv.to_string());
        let notes: String = record.steps.iter().flat_map(|s| s.notes.clone()).collect();
        let checksum = crc32fast::hash(notes.as_bytes());
        writeln!(text, "{name}: {}", Vec::from_iter(moves).join(" ")).unwrap();
        writeln!(text, "  {checksum:08x} {:?}", record.steps[0].notes).unwrap();
    }
    let mut text = String::new();
    let rules = ponte::Rules::new(Variant::PontePlusPlus).with_follow_suit(true);
    let (registry, rules) = (Registry::builtin(), rules.with_tricks(6).unwrap());
    for name in ["rollout", "rollout:base=cheap,others=counter", "ismcts"] {
        let player = registry.ponte().player(name, rules).unwrap();
        let referee = Referee::new(&Ponte, rules).with_notes();
        let record = referee.play(&Deck::from_seed(0), [&player; 4]).unwrap();
        write(&mut text, name, &record);
    }
    for name in ["random", "rollout", "ismcts"] {
        write(&mut text, name, &play(&Pile::<2, 5>, 0, &[name; 2], 0));
        write(&mut text, name, &play(&Pile::<1, 0>, 9, &[name], 0));
    }
    let setup = Setup::new(klondike::Rules::DRAW3, klondike::Sight::Table);
    let mut player = (registry.klondike().player("ismcts:iterations=100", setup)).unwrap();
    let mut referee = klondike::Referee::new(setup).with_max_moves(30);
    referee.play(&Deck::from_seed(0), &mut player);
    writeln!(text, "ismcts: {:?}", referee.choices()).unwrap();
    insta::assert_snapshot!(text);
}
