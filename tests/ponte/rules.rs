//! Scoring and the referee, against a plain model of the rules.

use cardlab::cards::{Card, CardSet, Deck};
use cardlab::catalog::FaultKind;
use cardlab::ponte::{self, Context, Player, Rules, Strategy, Variant, View};
use cardlab::sequential::End;

use super::support::{all_rules, play, player, rules_of_every_size, strategy_names, tricks_won};

fn plain_score(played: &[Card], variant: Variant) -> [u8; 4] {
    let (mut won, mut leader) = ([0; 4], 0);
    for trick in played.chunks_exact(4) {
        let followers = (0..4).filter(|&turn| trick[turn].suit() == trick[0].suit());
        let winner = (leader + followers.max_by_key(|&turn| trick[turn].rank()).unwrap()) % 4;
        won[winner] += 1;
        if variant == Variant::PontePlusPlus {
            leader = winner;
        }
    }
    won
}

#[test]
fn scores_agree_with_a_plain_model() {
    for seed in 0..5000 {
        let cards = &Deck::from_seed(seed).top_first()[..seed as usize % 53];
        let expected = Variant::ALL.map(|variant| plain_score(cards, variant));
        assert_eq!(ponte::score(cards), expected, "seed {seed}");
    }
}

#[test]
fn each_seat_plays_its_own_cards_and_follows_suit_only_if_it_must() {
    for rules in all_rules() {
        let random = player("random", rules);
        let mut revokes = 0;
        for seed in 0..200 {
            let deck = Deck::from_seed(seed);
            let mut hands: [CardSet; 4] = [0, 1, 2, 3]
                .map(|seat| deck.top_first().into_iter().skip(seat).step_by(4).collect());
            let game = play(rules, &deck, [&random; 4]);
            for trick in game.position.view().tricks() {
                let led = CardSet::of_suit(trick.cards()[0].suit());
                for (seat, card) in trick.plays() {
                    assert!(hands[seat].contains(card), "seed {seed}");
                    revokes += u32::from(!led.contains(card) && !(hands[seat] & led).is_empty());
                    hands[seat].remove(card);
                }
            }
            assert_eq!((game.end, hands), (End::Finished, [CardSet::EMPTY; 4]));
            let expected = plain_score(game.position.view().history(), rules.variant());
            assert_eq!(tricks_won(&game), expected);
        }
        assert_eq!(revokes == 0, rules.follow_suit());
    }
}

/// Plays soundly until its third card.
#[derive(Clone)]
struct Fails(fn(&View<'_>) -> Card);

impl Strategy for Fails {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Card {
        match view.hand().len() {
            11 => self.0(view),
            _ => view.legal().lowest().unwrap(),
        }
    }
}

#[test]
fn a_failure_costs_only_the_seat_that_failed() {
    let steals = Player::new(Fails(|view| view.unseen().lowest().unwrap()));
    let panics = Player::new(Fails(|_| panic!("out of ideas")));
    let mut forfeited = 0;
    for rules in all_rules() {
        let [cheap, lowest] = ["cheap", "lowest"].map(|name| player(name, rules));
        for deck in (0..20).map(Deck::from_seed) {
            let game = play(rules, &deck, [&steals, &cheap, &panics, &cheap]);
            let sound = play(rules, &deck, [&lowest, &cheap, &lowest, &cheap]);
            assert_eq!(
                game.position.view().history(),
                sound.position.view().history()
            );
            let mut expected = tricks_won(&sound);
            let before_failing =
                plain_score(&sound.position.view().history()[..8], rules.variant());
            forfeited += expected[0] - before_failing[0];
            (expected[0], expected[2]) = (before_failing[0], before_failing[2]);
            assert_eq!(tricks_won(&game), expected);

            let [first, second] = &game.failures[..] else {
                panic!("{:?}", game.failures)
            };
            assert_eq!(game.end, End::Failed(first.kind));
            assert_eq!(first.seat + second.seat, 2);
            for failure in [first, second] {
                let (end, reason) = match failure.seat {
                    0 => (FaultKind::Illegal, "may not be played"),
                    _ => (FaultKind::Crashed, "out of ideas"),
                };
                assert_eq!((failure.kind, failure.moves_made / 4), (end, 2));
                assert!(failure.reason.contains(reason), "{failure:?}");
            }
        }
    }
    assert!(forfeited > 0);
}

#[derive(Clone)]
struct Counting;

impl Strategy for Counting {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        context.count("cards", 1);
        view.legal().highest().unwrap()
    }

    fn on_game_end(&mut self, view: &View<'_>, context: &mut Context) {
        context.count("won", view.tricks_won()[view.seat()].into());
    }
}

#[test]
fn each_seat_has_its_own_counts_and_hears_the_end() {
    let rules = Rules::new(Variant::PontePlusPlus);
    let game = play(rules, &Deck::from_seed(3), [&Player::new(Counting); 4]);
    for (seat, won) in tricks_won(&game).into_iter().enumerate() {
        assert_eq!(
            game.counts[seat],
            [("cards".to_owned(), 13), ("won".to_owned(), won.into())]
        );
    }
}

#[test]
fn every_strategy_plays_a_short_deal_from_the_top_of_the_deck() {
    assert!(
        [0, 14]
            .iter()
            .all(|&tricks| Rules::new(Variant::Ponte).with_tricks(tricks).is_err())
    );
    for (seed, rules) in (0..).zip(rules_of_every_size()) {
        let (deck, names) = (Deck::from_seed(seed), strategy_names());
        let players =
            [0, 1, 2, 3].map(|seat| player(&names[(seed as usize + seat) % names.len()], rules));
        let game = play(rules, &deck, players.each_ref());
        assert_eq!(game.failures, []);
        assert_eq!(game.position.view().history().len(), 4 * rules.tricks());
        for (seat, card) in game
            .position
            .view()
            .tricks()
            .flat_map(|trick| trick.plays())
        {
            let place = deck.top_first().iter().position(|&at| at == card).unwrap();
            assert!(place < 4 * rules.tricks() && place % 4 == seat);
        }
    }
}
