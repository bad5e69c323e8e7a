//! The arena under real games.

use cardlab::arena::{ArenaPolicy, BoxedPolicy, Collision, Layout};
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Outcome, Referee, Rules, Setup, Sight};

use super::support::{player, random_rules};

#[test]
fn the_arena_never_changes_a_game() {
    let policies = [
        "garwick",
        "garwick-equal1-growth1-size1",
        "shift",
        "paired",
        "tuned",
    ];
    for seed in 0..200 {
        let mut random = Random::from_seed(seed);
        let setup = Setup::new(random_rules(&mut random), Sight::Table);
        let mut player = player(["random", "heuristic"][seed as usize % 2], setup);
        let mut play = |policy: &str, slots| {
            let mut referee = Referee::new(setup)
                .with_arena(&policy.parse().unwrap(), slots)
                .unwrap()
                .with_max_moves(300);
            let outcome = referee.play(&Deck::from_seed(seed), &mut player);
            (
                outcome.end,
                outcome.foundation,
                outcome.moves,
                referee.choices().to_vec(),
            )
        };
        let expected = play("none", 60);
        for policy in policies {
            let slots = random.pick(&[52, 53, 60, 64, 65, 120, 255]).unwrap();
            assert_eq!(
                play(policy, slots),
                expected,
                "seed {seed} in {policy} on {slots}"
            );
        }
    }
}

/// Collisions and cards moved, per game.
fn costs(strategy: &str, rules: Rules, policy: &str, games: u32) -> (f64, f64) {
    let setup = Setup::new(rules, Sight::Table);
    let mut referee = Referee::new(setup)
        .with_arena(&policy.parse().unwrap(), 60)
        .unwrap();
    let mut player = player(strategy, setup);
    (0..games).fold((0.0, 0.0), |(collisions, moved), seed| {
        let counters = referee
            .play(&Deck::from_seed(seed.into()), &mut player)
            .counters
            .unwrap();
        let share = |count: u64| count as f64 / f64::from(games);
        (
            collisions + share(counters.collisions),
            moved + share(counters.cards_moved),
        )
    })
}

#[test]
fn tuned_is_cheap_under_the_game_it_was_made_for() {
    let (collisions, moved) = costs("greedy", Rules::PACIENCIA, "tuned", 20_000);
    assert!(
        collisions <= 9.0 && moved <= 90.0,
        "{collisions} and {moved}"
    );
}

#[test]
fn tuned_beats_garwick_under_other_games_too() {
    for strategy in ["random", "greedy", "heuristic"] {
        for &rules in Rules::PRESETS {
            let [tuned, garwick] =
                ["tuned", "garwick"].map(|policy| costs(strategy, rules, policy, 100));
            assert!(
                tuned.0 < garwick.0 && tuned.1 < garwick.1,
                "{strategy} under {rules}"
            );
        }
    }
}

/// Knuth's simple method, as a user would write it.
#[derive(Clone)]
struct Shift;

impl ArenaPolicy for Shift {
    fn make_room(&mut self, layout: &mut Layout, Collision { pile: full, .. }: Collision) {
        let mut gaps: Vec<usize> = (0..13).map(|pile| layout.room(pile)).collect();
        let mut nearest_first = (full + 1..13).chain((0..full).rev());
        let giver = nearest_first.find(|&pile| gaps[pile] > 0).unwrap();
        gaps[giver] -= 1;
        gaps[full] += 1;
        layout.pack(|pile| gaps[pile]);
    }
}

/// Any order and any directions, at every collision.
#[derive(Clone)]
struct Shuffle(Random);

impl ArenaPolicy for Shuffle {
    fn make_room(&mut self, layout: &mut Layout, Collision { pile: full, .. }: Collision) {
        let mut order = layout.order().to_vec();
        self.0.shuffle(&mut order);
        layout.set_order(&order);
        for &pile in &order {
            layout.set_grows_down(pile, pile != full && self.0.below(2) == 0);
        }
        let free = layout.free_cells();
        let (lucky, extra) = (self.0.below(13) as usize, free / 2);
        layout.pack(|pile| usize::from(pile == full) + usize::from(pile == lucky) * extra);
    }
}

#[derive(Clone)]
struct Broken(fn(&mut Layout));

impl ArenaPolicy for Broken {
    fn make_room(&mut self, layout: &mut Layout, _: Collision) {
        self.0(layout);
    }
}

fn play_in(policy: BoxedPolicy, seed: u64) -> (Outcome, Option<String>) {
    let setup = Setup::new(Rules::DRAW3, Sight::Table);
    let mut referee = Referee::new(setup).with_arena(&policy, 56).unwrap();
    let outcome = referee.play(&Deck::from_seed(seed), &mut player("heuristic", setup));
    (outcome, referee.arena_error().map(ToString::to_string))
}

fn uncounted(mut outcome: Outcome) -> Outcome {
    outcome.counters = None;
    outcome
}

#[test]
fn a_users_policy_is_counted_like_a_built_in_one_and_loses_no_card() {
    for seed in 0..40 {
        let expected = play_in("shift".parse().unwrap(), seed);
        assert_eq!(play_in(BoxedPolicy::new(Shift), seed), expected);
        let (outcome, error) = play_in(BoxedPolicy::new(Shuffle(Random::from_seed(seed))), seed);
        assert_eq!((uncounted(outcome), error), (uncounted(expected.0), None));
    }
}

#[test]
fn a_policy_that_fails_is_named_with_its_fault_and_changes_no_game() {
    let faults = [
        (Broken(|_| ()), "leaves that pile no free cell"),
        (Broken(|_| panic!("out of ideas")), "out of ideas"),
        (Broken(|at| at.set_base(2, 3)), "starts pile 2 at cell 3"),
        (Broken(|at| at.set_base(12, 57)), "outside the 56 cells"),
        (Broken(|at| at.set_base(3, usize::MAX)), "outside the 56"),
        (Broken(|at| at.set_grows_down(0, true)), "outside the 56"),
        (Broken(|at| at.set_order(&[0; 13])), "piles 0 to 12 once"),
    ];
    let expected = play_in(BoxedPolicy::NONE, 0).0;
    for (policy, fault) in faults {
        let (outcome, error) = play_in(BoxedPolicy::new(policy), 0);
        let error = error.unwrap();
        assert!(error.contains("Broken") && error.contains(fault), "{error}");
        assert_eq!(outcome, expected);
    }
}
