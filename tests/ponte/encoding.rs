//! The encoding shows the view from the observer's seat, hides the other hands, and never changes.

use std::fmt::Write;

use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::ponte::encoding::{ACTIONS, OBSERVATION_MAX, OBSERVATION_SIZE, encode, encode_end};
use cardlab::ponte::{Position, Rules, Sight, View};

use super::support::all_rules;

fn encoded(view: &View<'_>) -> ([u8; OBSERVATION_SIZE], [u8; ACTIONS]) {
    let (mut observation, mut mask) = ([99; OBSERVATION_SIZE], [99; ACTIONS]);
    encode(view, &mut observation, &mut mask);
    (observation, mask)
}

fn marked(plane: &[u8]) -> CardSet {
    let is_marked = |card: &Card| plane[usize::from(card.code())] > 0;
    CardSet::ALL.iter().filter(is_marked).collect()
}

/// Every position of a game of random play, the last one too.
fn positions(seed: u64, rules: Rules) -> Vec<Position> {
    let mut random = Random::from_seed(seed);
    let next = |&(mut position): &Position| {
        let card = random.pick(&Vec::from_iter(position.view().legal()))?;
        position.play(card).ok().map(|()| position)
    };
    let start = Position::deal(&Deck::from_seed(seed), rules);
    std::iter::successors(Some(start), next).collect()
}

#[test]
fn an_observation_holds_each_seats_cards_counted_from_the_observer() {
    for (rules, seed) in all_rules().zip(0..) {
        let game = positions(seed, rules.with_sight(Sight::All));
        for position in &game {
            let view = position.view();
            let (observation, mask) = encoded(&view);
            assert!(
                observation
                    .iter()
                    .zip(OBSERVATION_MAX)
                    .all(|(&a, b)| a <= b)
            );
            assert_eq!(marked(&mask), view.legal());
            for offset in 0..4 {
                let seat = (view.seat() + offset) % 4;
                let (dealt, held) = (game[0].hands()[seat], position.hands()[seat]);
                assert_eq!(marked(&observation[52 * offset..]), held);
                assert_eq!(marked(&observation[52 * (4 + offset)..]), dealt - held);
                assert_eq!(observation[572 + offset], view.tricks_won()[seat]);
            }
        }
        let mut observation = [99; OBSERVATION_SIZE];
        encode_end(&game[52], 2, &mut observation);
        assert_eq!(marked(&observation[52 * 4..]), game[0].hands()[2]);
    }
}

#[test]
fn swapping_unseen_cards_changes_no_observation() {
    let mut swaps = 0;
    for (rules, seed) in all_rules().zip(0..) {
        for position in positions(seed, rules) {
            let other = position.view().sample(&mut Random::from_seed(seed));
            assert_eq!(encoded(&other.view()), encoded(&position.view()));
            swaps += u32::from(other != position);
        }
    }
    assert!(swaps > 150);
}

#[test]
fn the_encoding_is_frozen() {
    let mut text = String::new();
    for (rules, seed) in all_rules().zip(0..) {
        for rules in [rules, rules.with_sight(Sight::All).with_tricks(5).unwrap()] {
            let game = positions(seed, rules).into_iter();
            let log = format!("{:?}", Vec::from_iter(game.map(|at| encoded(&at.view()))));
            writeln!(text, "seed {seed} {:08x}", crc32fast::hash(log.as_bytes())).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}
