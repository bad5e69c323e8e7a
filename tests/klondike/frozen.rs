//! What a release promises never to change. A snapshot here is added to, never updated.

use std::fmt::Write;

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Game, Position, Referee, Rules, Setup, Sight};

use super::support::{digest, player, random_rules, wander};

#[test]
fn random_methods() {
    let mut random = Random::from_seed(2026);
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    random.shuffle(&mut items);
    let drawn = (
        random.next_u32(),
        random.next_u64(),
        random.pick(&items),
        random.pick::<u8>(&[]),
    );
    let below = [1, 6, 1000, 0x8000_0001, 0x8000_0001, u32::MAX].map(|bound| random.below(bound));
    insta::assert_snapshot!(format!("{items:?}\n{drawn:?}\n{below:?}"));
}

#[test]
fn order_of_moves_keys_and_samples() {
    let mut text = String::new();
    for seed in 0..12 {
        let mut random = Random::from_seed(seed);
        let (rules, sight) = (random_rules(&mut random), Sight::ALL[seed as usize % 3]);
        let mut game = Game::from(Position::deal(&Deck::from_seed(seed), rules));
        let mut logs = [String::new(), String::new(), String::new()];
        for _ in 0..100 {
            let view = game.view(sight);
            write!(
                logs[0],
                "{:?}",
                (view.moves(), view.requests(), view.card_moves())
            )
            .unwrap();
            write!(logs[1], "{}", view.key()).unwrap();
            write!(logs[2], "{:?}", view.sample(&mut random)).unwrap();
            let Some(mv) = wander(&view, &mut random) else {
                break;
            };
            game.play(mv).unwrap();
        }
        let [moves, keys, samples] = logs.map(|log| digest(&log));
        writeln!(
            text,
            "{rules} {sight}: moves {moves} keys {keys} samples {samples}"
        )
        .unwrap();
    }
    insta::assert_snapshot!(text);
}

fn digest_of_moves(name: &str, setup: Setup, strategy_seed: u64, games: u64) -> String {
    let mut referee = Referee::new(setup).with_strategy_seed(strategy_seed);
    let (mut player, mut log) = (player(name, setup), String::new());
    for seed in 0..games {
        referee.play(&Deck::from_seed(seed), &mut player);
        write!(log, "{:?}", referee.choices()).unwrap();
    }
    digest(&log)
}

#[test]
fn moves_of_the_simple_strategies() {
    let mut text = String::new();
    for name in ["random", "greedy", "heuristic"] {
        for (&rules, strategy_seed) in Rules::PRESETS.iter().zip(0..) {
            let digest = digest_of_moves(name, Setup::new(rules, Sight::Table), strategy_seed, 100);
            writeln!(text, "{name} {rules}: {digest}").unwrap();
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn moves_of_the_lists() {
    let mut text = String::new();
    for (rules, sight) in [
        (Rules::DRAW3, Sight::Stock),
        (Rules::DRAW1, Sight::Table),
        (Rules::PACIENCIA, Sight::Table),
    ] {
        let digest = digest_of_moves(&format!("list-{rules}"), Setup::new(rules, sight), 0, 100);
        writeln!(text, "list-{rules}: {digest}").unwrap();
    }
    insta::assert_snapshot!(text);
}

#[test]
fn moves_of_the_published_players_and_the_solver() {
    let mut text = String::new();
    for (name, games) in [
        ("bjarnason", 20),
        ("bjarnason:order=random", 20),
        ("bjarnason:ties=random", 20),
        ("bjarnason:order=random,prune=all", 20),
        ("bjarnason:prune=runs", 20),
        ("yan:uncover=5,waste-home=5", 20),
        ("yan", 20),
        ("yan:levels=1", 2),
        ("planner", 10),
        ("rollout:samples=2", 2),
        ("hindsight:samples=1", 1),
        ("hindsight:samples=2,common=no,cards=no", 1),
        ("uct:trajectories=6,trees=2,width=2", 1),
        ("solver:nodes=20000", 10),
        ("solver:nodes=20000,objective=foundation", 10),
    ] {
        for (rules, sight) in [
            (Rules::PACIENCIA, Sight::Table),
            (Rules::DRAW3, Sight::Stock),
        ] {
            let sight = if name.starts_with("solver") {
                Sight::All
            } else {
                sight
            };
            let digest = digest_of_moves(name, Setup::new(rules, sight), 0, games);
            writeln!(text, "{name} {rules}: {digest}").unwrap();
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn default_parameters() {
    let mut text = String::new();
    for entry in Registry::builtin().klondike().entries() {
        for parameter in entry.parameters() {
            let default = parameter.default_text().unwrap_or("");
            writeln!(text, "{}:{}={default}", entry.name(), parameter.name()).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn counters_of_each_policy() {
    let mut text = String::new();
    for policy in [
        "garwick",
        "garwick-equal2-growth4-size4",
        "shift",
        "paired",
        "tuned",
    ] {
        for slots in [52, 60, 90, 255] {
            let mut totals = [0; 3];
            for &rules in Rules::PRESETS {
                let setup = Setup::new(rules, Sight::Table);
                let (mut referee, mut greedy) = (
                    Referee::new(setup)
                        .with_arena(&policy.parse().unwrap(), slots)
                        .unwrap(),
                    player("greedy", setup),
                );
                for seed in 0..100 {
                    let counters = referee
                        .play(&Deck::from_seed(seed), &mut greedy)
                        .counters
                        .unwrap();
                    totals[0] += counters.collisions;
                    totals[1] += counters.reallocations;
                    totals[2] += counters.cards_moved;
                }
            }
            writeln!(text, "{policy} {slots}: {totals:?}").unwrap();
        }
    }
    insta::assert_snapshot!(text);
}
