//! The game loop of processors without AVX2.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::{Context, End, Move, Player, Referee, Rules, Setup, Sight, Strategy, View};
use cardlab_klondike::GameRun;

/// Takes the path of an old processor on any.
#[derive(Clone)]
struct WithoutAvx2(Player);

impl Strategy for WithoutAvx2 {
    fn choose(&mut self, _: &View<'_>, _: &mut Context) -> Option<Move> {
        unreachable!("the loop asks the inner player")
    }

    fn play_to_end(&mut self, run: &mut GameRun<'_>) -> End {
        run.play_without_avx2(&mut self.0)
    }
}

#[test]
fn the_loop_for_old_processors_plays_the_same_games() {
    let registry = Registry::builtin();
    for &rules in Rules::PRESETS {
        let setup = Setup::new(rules, Sight::Stock);
        for name in ["greedy", "heuristic", "bjarnason", "random"] {
            let mut usual = registry.klondike().player(name, setup).unwrap();
            let mut plain = Player::new(WithoutAvx2(usual.clone()));
            for seed in 0..12 {
                let policy = ["none", "garwick", "tuned"][seed as usize % 3];

                let mut referee = Referee::new(setup)
                    .with_arena(&policy.parse().unwrap(), 56)
                    .unwrap()
                    .with_max_moves(200);
                let [expected, found] = [&mut usual, &mut plain].map(|player| {
                    let outcome = referee.play(&Deck::from_seed(seed), player);
                    (outcome, referee.choices().to_vec())
                });
                assert!(!expected.0.end.is_fault());
                assert_eq!(found, expected, "{name}, {rules}, seed {seed}");
            }
        }
    }
}
