//! A strategy learns nothing of the other hands, and samples are fair.

use std::collections::HashMap;

use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::ponte::{Context, Ponte, Position, Rules, Sight, Strategy, Variant};

use super::support::{player, rules_of_every_size, strategy_names};

fn after_random_play(seed: u64, rules: Rules, cards: usize) -> Position {
    let mut position = Position::deal(&Deck::from_seed(seed), rules);
    let mut random = Random::from_seed(!seed);
    for _ in 0..cards {
        let legal: Vec<Card> = position.view().legal().iter().collect();
        position.play(random.pick(&legal).unwrap()).unwrap();
    }
    position
}

/// Deals `hands` with the cards already played put back, and repeats the play, if that is legal.
fn replayed(game: &Position, mut hands: [CardSet; 4]) -> Option<Position> {
    let view = game.view();
    let open = (view.leader()..)
        .map(|seat| seat % 4)
        .zip(view.trick().iter().copied());
    for (seat, card) in view.tricks().flat_map(|trick| trick.plays()).chain(open) {
        hands[seat].insert(card);
    }
    let undealt = !(hands[0] | hands[1] | hands[2] | hands[3]);
    let mut hands = hands.map(CardSet::iter);
    let dealt = (0..4 * view.rules().tricks()).map(|index| hands[index % 4].next());
    let cards: Option<Vec<Card>> = dealt.chain(undealt.iter().map(Some)).collect();
    let mut position = Position::deal(&Deck::from_top(&cards?).ok()?, view.rules());
    for &card in view.history() {
        position.play(card).ok()?;
    }
    Some(position)
}

#[test]
fn a_sample_is_a_deal_that_could_have_been_played_this_way() {
    for rules in rules_of_every_size() {
        for seed in 0..106 {
            let position = after_random_play(seed, rules, seed as usize % (4 * rules.tricks() + 1));
            let sample = position.view().sample(&mut Random::from_seed(seed));
            assert_eq!(sample.view(), position.view());
            assert_eq!(replayed(&position, sample.hands()), Some(sample));
        }
    }
}

#[test]
fn unseen_cards_never_change_a_view_a_sample_or_a_decision() {
    let mut changed = 0;
    for rules in rules_of_every_size() {
        for seed in 0..8 {
            let real = after_random_play(seed, rules, seed as usize * 7 % (4 * rules.tricks()));
            let swapped = real.view().sample(&mut Random::from_seed(seed)).hands();
            let other = replayed(&real, swapped).unwrap();
            if rules.sight() == Sight::All {
                assert_eq!((real.view().hands(), other), (Some(real.hands()), real));
                continue;
            }
            assert_eq!(real.view().hands(), None);
            changed += u32::from(other != real);
            let [seen_in_real, seen_in_other] = [real, other].map(|position| {
                let (view, mut random) = (position.view(), Random::from_seed(1));
                let choose = |name: &String| {
                    player(name, rules).choose(&view, &mut Context::new(random.clone()))
                };
                let choices: Vec<Card> = strategy_names().iter().map(choose).collect();
                (format!("{view:?}"), choices, view.sample(&mut random))
            });
            assert_eq!(seen_in_real, seen_in_other, "seed {seed}");
        }
    }
    assert!(changed > 140, "only {changed} deals had cards swapped");
}

/// Every way to hand out the unseen cards that fits the play so far.
fn possible_hands(position: &Position) -> Vec<[CardSet; 4]> {
    let view = position.view();
    let mut ways = vec![[0, 1, 2, 3].map(|seat| position.hands()[seat] & view.hand())];
    for card in view.unseen() {
        let give = |(mut hands, seat): ([CardSet; 4], usize)| {
            hands[seat].insert(card);
            (hands[seat].len() <= position.hands()[seat].len()).then_some(hands)
        };
        let choices = ways
            .iter()
            .flat_map(|&hands| [0, 1, 2, 3].map(|seat| (hands, seat)));
        let undealt = ways.iter().filter(|_| view.rules().tricks() < 13).copied();
        ways = choices.filter_map(give).chain(undealt).collect();
    }
    ways.retain(|&hands| replayed(position, hands).is_some());
    ways
}

#[test]
fn samples_are_uniform_over_the_deals_that_respect_voids() {
    assert_uniform(13, |seed| 39 + seed % 4);
}

#[test]
fn samples_of_a_short_deal_are_uniform_too() {
    assert_uniform(12, |seed| 43 + seed % 3);
    assert_uniform(9, |seed| 33 + seed % 2);
}

/// Early in a game there are too many deals to list, and more than one random word can count.
#[test]
fn a_void_in_a_short_deal_raises_the_other_seats_share_of_the_suit() {
    const SAMPLES: u32 = 4000;
    let rules = Rules::new(Variant::Ponte).with_follow_suit(true);
    let rules = rules.with_tricks(10).unwrap();
    let with_one_void = |seed| {
        let position = after_random_play(seed, rules, 4);
        let suit = position.view().history()[0].suit();
        let voids = [1, 2, 3].map(|seat| position.view().is_void(seat, suit));
        (voids == [true, false, false]).then_some((position, CardSet::of_suit(suit)))
    };
    let (position, suit) = (0..).find_map(with_one_void).unwrap();
    let (sampler, mut random) = (position.view().sampler(), Random::from_seed(0));
    let held = (0..SAMPLES).map(|_| (sampler.sample(&mut random).hands()[2] & suit).len());
    let mean = held.sum::<usize>() as f64 / f64::from(SAMPLES);
    // Seats 2 and 3 hold 9 cards each, and 12 were not dealt.
    let expected = (position.view().unseen() & suit).len() as f64 * 9.0 / 30.0;
    assert!((mean - expected).abs() < 0.08, "{mean} for {expected}");
}

fn assert_uniform(tricks: usize, cards_played: fn(usize) -> usize) {
    const EXPECTED: usize = 60;
    let rules = Rules::new(Variant::PontePlusPlus).with_follow_suit(true);
    let rules = rules.with_tricks(tricks).unwrap();
    let (mut chi_squared, mut freedom) = (0.0, 0.0_f64);
    for seed in 0..40 {
        let position = after_random_play(seed, rules, cards_played(seed as usize));
        let ways = possible_hands(&position);
        let mut counts: HashMap<_, usize> = ways.iter().map(|&hands| (hands, 0)).collect();
        let (sampler, mut random) = (position.view().sampler(), Random::from_seed(seed));
        for _ in 0..EXPECTED * ways.len() {
            let hands = sampler.sample(&mut random).hands();
            *counts.get_mut(&hands).expect("a possible deal") += 1;
        }
        let squares = counts.values().map(|count| count.abs_diff(EXPECTED).pow(2));
        chi_squared += squares.sum::<usize>() as f64 / EXPECTED as f64;
        freedom += ways.len() as f64 - 1.0;
    }
    assert!(freedom > 500.0, "only {freedom} degrees of freedom");
    let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
    assert!(deviations.abs() < 4.0, "{chi_squared} on {freedom}");
}

#[test]
fn the_ready_test_finds_no_leak_unless_all_hands_are_shown() {
    let check = |sight| {
        let rules = Rules::new(Variant::PontePlusPlus).with_follow_suit(true);
        cardlab::sequential::assert_hidden(&Ponte, rules.with_sight(sight), |position, seat| {
            let played: CardSet = position.view().history().iter().copied().collect();
            CardSet::ALL - played - position.hands()[seat]
        });
    };
    check(Sight::Hand);
    let leak = std::panic::catch_unwind(|| check(Sight::All)).unwrap_err();
    assert!(
        leak.downcast_ref::<String>()
            .unwrap()
            .contains("the seat can tell")
    );
}
