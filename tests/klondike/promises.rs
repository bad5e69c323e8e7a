//! Draws that the referee makes on a strategy's promise are the draws that it would have chosen.

use cardlab::cards::{CardSet, Deck, Random};
use cardlab::klondike::{Context, End, Move, Player, Referee, Rules, Setup, Sight, Strategy, View};

use super::support::{player, random_rules};

/// Plays as its player does, and ends each game by counting what its history holds.
#[derive(Clone)]
struct Witness {
    player: Player,
    passes_promises_on: bool,
}

impl Strategy for Witness {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        context.count("asked", 1);
        self.player.choose(view, context)
    }

    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        (self.player.draws_until(view)).filter(|_| self.passes_promises_on)
    }

    fn on_game_end(&mut self, view: &View<'_>, _: End, context: &mut Context) {
        let mut game = view.sample_game(context.random());
        for step in 0..30 {
            let view = game.view(Sight::All);
            context.count("repeats", i64::from(view.has_occurred()) << step);
            let Some(mv) = view.stock_move() else { break };
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn a_promise_changes_no_move_counter_or_history() {
    let mut asked = [0, 0];
    for seed in 0..600 {
        let mut random = Random::from_seed(seed);
        let rules = [random_rules(&mut random), Rules::PACIENCIA][usize::from(seed % 5 == 0)];
        let setup = Setup::new(rules, random.pick(Sight::ALL).unwrap());
        let name = [
            "greedy",
            "heuristic:vacancy=-200,follow=-90,home=-20",
            "heuristic",
            "reflex",
        ];
        let player = player(name[seed as usize % 4], setup);
        let policy = random.pick(&["none", "garwick", "tuned"]);
        let max_moves = 1 + random.below(150);
        let [without, with] = [false, true].map(|passes_promises_on| {
            let mut referee = Referee::new(setup)
                .with_arena(&policy.unwrap().parse().unwrap(), 56)
                .unwrap()
                .with_max_moves(max_moves);
            let witness = Witness {
                player: player.clone(),
                passes_promises_on,
            };
            let outcome = referee.play(&Deck::from_seed(seed), &mut Player::new(witness));
            let (times, repeats) = referee.counts().split_first().unwrap();
            asked[usize::from(passes_promises_on)] += times.1;
            (outcome, referee.choices().to_vec(), repeats.to_vec())
        });
        assert_eq!(with, without, "seed {seed}");
    }
    assert!(asked[1] < asked[0] * 9 / 10, "{asked:?}");
}
