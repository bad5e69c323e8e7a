//! `cargo test --package hearts`

use cardlab::cards::{CardSet, Deck, Random};
use cardlab::sequential::{Sequential, assert_hidden};

use crate::Hearts;
use crate::rules::{HEARTS, Position, QUEEN, Rules, SEATS};

#[test]
fn a_seat_cannot_see_the_other_hands() {
    for pass in 0..SEATS {
        assert_hidden(&Hearts, Rules { pass }, |position, seat| {
            let view = position.view(seat);
            !(view.hand | view.passed | view.table.played)
        });
    }
}

#[test]
fn random_games_keep_the_rules() {
    let (mut random, mut moons) = (Random::from_seed(0), 0);
    for seed in 0..1000 {
        let pass = seed as usize % SEATS;
        let mut position = Position::deal(&Deck::from_seed(seed), Rules { pass });
        while let Some(seat) = Hearts::turn(&position) {
            let (view, table) = (position.view(seat), &position.table);
            let card = random.pick(&Vec::from_iter(view.legal())).unwrap();
            let holds = |cards: CardSet| !(view.hand & cards).is_empty();
            assert!(!holds(table.lacks[seat]));
            match table.trick.first() {
                _ if table.is_passing => {}
                None if table.played.is_empty() => assert_eq!(card.to_string(), "2C"),
                None if HEARTS.contains(card) && holds(!HEARTS) => {
                    assert!(!(table.played & HEARTS).is_empty());
                }
                Some(led) if led.suit() != card.suit() => {
                    assert!(!holds(CardSet::of_suit(led.suit())));
                    assert!(table.played.len() > SEATS || card != QUEEN);
                }
                _ => {}
            }
            position.play(card);
        }
        let mut scores = [0, 1, 2, 3].map(|seat| position.table.score(seat));
        scores.sort_unstable();
        moons += usize::from(scores == [0, 26, 26, 26]);
        assert!(scores.iter().sum::<i64>() == 26 || scores == [0, 26, 26, 26]);
    }
    assert!(moons > 0);
}

#[test]
fn a_seat_without_hearts_is_as_likely_to_hold_any_other_card() {
    let mut position = Position::deal(&Deck::from_seed(0), Rules { pass: 0 });
    let (seat, mut random) = (position.table.to_move, Random::from_seed(0));
    let void = (seat + 1) % SEATS;
    position.table.lacks[void] |= HEARTS;
    let view = position.view(seat);
    let hands = Vec::from_iter((0..1000).map(|_| view.sample(&mut random).view(void).hand));
    let others = !(view.hand | HEARTS);
    for card in others {
        let share = hands.iter().filter(|hand| hand.contains(card)).count() as f64 / 1000.0;
        assert!(
            (share - 13.0 / others.len() as f64).abs() < 0.07,
            "{card}: {share}"
        );
    }
}
