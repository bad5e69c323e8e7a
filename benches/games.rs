//! Whole games through the referee, without the runner. Each benchmark checks its answer.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::{Referee, Rules, Setup, Sight};
use criterion::{Criterion, Throughput};

const GAMES: u64 = 1000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("paciencia");
    group.throughput(Throughput::Elements(GAMES));
    let setup = Setup::new(Rules::PACIENCIA, Sight::Table);
    for name in ["greedy", "heuristic", "reflex"] {
        let mut player = Registry::builtin().klondike().player(name, setup).unwrap();
        let mut cards = |referee: &mut Referee| -> u64 {
            let games = (0..GAMES).map(|seed| referee.play(&Deck::from_seed(seed), &mut player));
            games.map(|outcome| u64::from(outcome.foundation)).sum()
        };
        let expected = cards(&mut Referee::new(setup));
        for policy in ["garwick", "shift", "paired", "tuned", "none"] {
            let mut referee = Referee::new(setup)
                .with_arena(&policy.parse().unwrap(), 60)
                .unwrap();
            group.bench_function(format!("{name}/{policy}"), |bencher| {
                bencher.iter(|| assert_eq!(cards(&mut referee), expected));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
