//! What no release may change. A stronger strategy gets a new name.

use std::fmt::Write;

use cardlab::cards::{Card, Deck, Random};
use cardlab::ponte::{Context, Player, Ponte, Position, Rules, Strategy, Variant, View};
use cardlab::sequential::Referee;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::support::{all_rules, play, player};

#[test]
fn each_strategy_plays_the_same_cards() {
    let mut record = String::new();
    for (name, deals) in [
        ("random", 200),
        ("lowest", 200),
        ("highest", 200),
        ("cheap", 200),
        ("counter", 200),
        ("search", 3),
    ] {
        for rules in all_rules() {
            let player = player(name, rules);
            let play = |seed| play(rules, &Deck::from_seed(seed), [&player; 4]).position;
            let games: Vec<_> = (0..deals).map(play).collect();
            let cards = games.iter().flat_map(|game| game.view().history());
            let checksum = crc32fast::hash(&cards.map(|card| card.code()).collect::<Vec<u8>>());
            let (variant, follow) = (rules.variant(), rules.follow_suit());
            let opening = &games[0].view().history()[..8];
            writeln!(
                record,
                "{name} {variant} {follow} {checksum:08x} {opening:?}"
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(record);
}

#[test]
fn samples_stay_the_same() {
    let rules = Rules::new(Variant::PontePlusPlus).with_follow_suit(true);
    let mut position = Position::deal(&Deck::from_seed(0), rules);
    let mut random = Random::from_seed(0);
    let mut record = String::new();
    while let Some(card) = position.view().legal().highest() {
        let hands = position.view().sample(&mut random).hands();
        if position.view().history().len().is_multiple_of(7) {
            writeln!(record, "{hands:?}").unwrap();
        }
        position.play(card).unwrap();
    }
    insta::assert_snapshot!(record);
}

#[derive(Clone)]
struct NotesItsRandomWord;

impl Strategy for NotesItsRandomWord {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        let word = context.random().next_u32();
        context.note(word);
        view.legal().lowest().unwrap()
    }
}

#[test]
fn a_seats_random_numbers_are_keyed_by_seat_hand_and_strategy_seed() {
    let deck = Deck::from_seed(5);
    let referee = Referee::new(&Ponte, Rules::new(Variant::Ponte)).with_strategy_seed(258);
    let player = Player::new(NotesItsRandomWord);
    let game = referee.with_notes().play(&deck, [&player; 4]).unwrap();
    for seat in 0..4 {
        let mut key = [0; 32];
        key[0] = seat as u8;
        for round in 0..13 {
            key[1 + round] = deck.top_first()[4 * round + seat].deck_index();
        }
        key[1..14].sort_unstable();
        key[24..26].copy_from_slice(&[2, 1]);
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(1);
        for round in 0..13 {
            assert_eq!(
                game.steps[4 * round + seat].notes,
                [words.next_u32().to_string()]
            );
        }
    }
}
