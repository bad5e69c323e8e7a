//! The encoding shows all that the view does, allows every move, and never changes. That it shows
//! no more is tested in `unseen`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::experiment::{Deals, Runner, Tournament};
use cardlab::klondike::encoding::{
    ACTIONS, Action, OBSERVATION_MAX, OBSERVATION_SIZE, encode, encode_plainly,
};
use cardlab::klondike::{Game, Move, Pile, Position, Referee, Setup, Sight, View, batched_entry};

use super::support::{digest, random_rules, wander};

pub fn encoded(view: &View<'_>) -> ([u8; OBSERVATION_SIZE], [u8; ACTIONS]) {
    // Not zeros, so that a cell that is left unwritten shows.
    let (mut observation, mut mask) = ([99; OBSERVATION_SIZE], [99; ACTIONS]);
    encode(view, &mut observation, &mut mask);
    (observation, mask)
}

fn for_each_view(seed: u64, mut visit: impl FnMut(&View<'_>)) {
    let mut random = Random::from_seed(seed);
    let (rules, sight) = (random_rules(&mut random), Sight::ALL[seed as usize % 3]);
    let mut game = Game::from(Position::deal(&Deck::from_seed(seed), rules));
    for _ in 0..150 {
        let view = game.view(sight);
        visit(&view);
        match wander(&view, &mut random) {
            Some(mv) => game.play(mv).unwrap(),
            None => break,
        }
    }
}

#[test]
fn the_legal_actions_are_the_moves_and_requests() {
    for seed in 0..30 {
        for_each_view(seed, |view| {
            let mut expected = BTreeSet::from_iter(Action::of(view, None).map(Action::index));
            for mv in view.moves().into_iter().chain(view.requests()) {
                let action = Action::of(view, Some(mv)).unwrap();
                let back = action.choice(view).unwrap().unwrap();
                let meaning = |mv: Move| (mv.kind(), mv.card(), mv.from(), view.top(mv.to()));
                assert_eq!(meaning(back), meaning(mv));
                assert_eq!(mv.to_string().parse(), Ok(mv));
                expected.insert(action.index());
            }
            assert!(!expected.is_empty());
            for (index, flag) in encoded(view).1.into_iter().enumerate() {
                let is_legal = expected.contains(&index);
                assert_eq!(flag, u8::from(is_legal), "action {index} in {view:?}");
                assert_eq!(Action::new(index).unwrap().choice(view).is_ok(), is_legal);
            }
        });
    }
}

#[test]
fn the_plain_code_writes_what_the_vector_code_does() {
    for seed in 0..60 {
        for_each_view(seed, |view| {
            let mut plain = ([99; OBSERVATION_SIZE], [99; ACTIONS]);
            encode_plainly(view, &mut plain.0, &mut plain.1);
            assert_eq!(plain, encoded(view), "{view:?}");
        });
    }
}

#[test]
fn the_piles_can_be_read_back_from_an_observation() {
    for seed in 0..30 {
        for_each_view(seed, |view| {
            let (observation, _) = encoded(view);
            assert!(
                observation
                    .iter()
                    .zip(OBSERVATION_MAX)
                    .all(|(&a, b)| a <= b)
            );
            let at = |plane: usize, card: Card| observation[52 * plane + usize::from(card.code())];
            let marked = |plane| CardSet::ALL.iter().filter(move |&card| at(plane, card) > 0);
            let in_order = |mut cards: Vec<Card>, plane| {
                cards.sort_by_key(|&card| at(plane, card));
                cards
            };
            let from_top = |plane| in_order(marked(plane).collect(), plane);
            assert_eq!(CardSet::from_iter(marked(0)), view.foundation_cards());
            assert_eq!(from_top(7), Vec::from_iter(view.face_up(Pile::WASTE).rev()));
            let stock = view.face_down(Pile::STOCK).into_iter().flatten();
            assert_eq!(from_top(8), Vec::from_iter(stock.rev()));
            for (pile, column) in Pile::TABLEAU.into_iter().zip(1..) {
                let Some(top) = view.top(pile) else { continue };
                let parent = |&card: &Card| {
                    let mut parents = CardSet::of(card).parents().iter();
                    parents.nth(at(4, card).into()).filter(|_| at(3, card) == 0)
                };
                let run = Vec::from_iter(std::iter::successors(Some(top), parent));
                assert_eq!(run, Vec::from_iter(view.face_up(pile).rev()));
                let beneath = at(6, run[run.len() - 1]);
                assert_eq!(usize::from(beneath), view.face_down_count(pile));
                let hidden = marked(9).filter(|&card| at(9, card) == column && at(1, card) == 0);
                let known = view.face_down(pile).into_iter().flatten();
                assert_eq!(in_order(hidden.collect(), 6), Vec::from_iter(known));
            }
        });
    }
}

#[test]
fn a_batched_policy_plays_as_it_does_alone_and_sees_each_decision_once() {
    let rows_asked = Arc::new(AtomicUsize::new(0));
    let results = [1, 3, 64].map(|size| {
        let rows_asked = Arc::clone(&rows_asked);
        let entry = batched_entry("first", "", size.try_into().unwrap(), move |_, masks| {
            rows_asked.fetch_add(masks.len(), Relaxed);
            let first_legal = |mask: &[u8; ACTIONS]| mask.iter().position(|&flag| flag == 1);
            Ok(masks
                .iter()
                .map(|mask| first_legal(mask).unwrap() as i64)
                .collect())
        });
        let registry = Registry::builtin().with_klondike(entry);
        let alone = registry.klondike().player("first", Setup::default());
        let tournament = Tournament::new("klondike", Deals::seeds(0..40).unwrap());
        let mut runner = Runner::new(registry).with_threads(1);
        let results = runner.run(&tournament.with_strategies(["first"])).unwrap();
        (
            results.standings()[0].metrics["moves"].value,
            alone.unwrap(),
        )
    });
    let in_tournaments = rows_asked.swap(0, Relaxed);
    for (mean, mut player) in results {
        let mut referee = Referee::new(Setup::default());
        let moves = (0..40).map(|seed| referee.play(&Deck::from_seed(seed), &mut player).moves);
        assert!((mean - f64::from(moves.sum::<u32>()) / 40.0).abs() < 1e-9);
    }
    assert_eq!(rows_asked.load(Relaxed), in_tournaments);
}

#[test]
fn text_that_no_position_offers_is_not_a_move() {
    let texts = [
        "",
        "7H",
        "7H t3>t3",
        "7H t3>fC",
        "7H fC>t1",
        "7H t1>waste",
        "7H fH>fH",
    ];
    for text in texts {
        assert!(text.parse::<Move>().is_err(), "{text:?}");
    }
}

#[test]
fn the_encoding_is_frozen() {
    let names = (0..ACTIONS).map(|index| Action::new(index).unwrap().to_string());
    let mut text = format!("actions {}\n", digest(&Vec::from_iter(names).join(",")));
    for seed in 0..12 {
        let mut log = String::new();
        for_each_view(seed, |view| write!(log, "{:?}", encoded(view)).unwrap());
        writeln!(text, "seed {seed} {}", digest(&log)).unwrap();
    }
    insta::assert_snapshot!(text);
}
