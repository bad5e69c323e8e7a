//! Results worked out by a separate model of the rules and the arena.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::{Referee, Setup};

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

#[test]
fn seeds_give_the_known_decks() {
    let mut checked = 0;
    for row in rows(include_str!("../data/decks.csv")) {
        let deck = Deck::from_seed(row[0].parse().unwrap());
        let cards = deck.top_first().map(|card| card.to_string());
        assert_eq!(cards.join(" "), row[1], "seed {}", row[0]);
        checked += 1;
    }
    assert_eq!(checked, 7);
}

#[test]
fn greedy_gives_the_known_rows() {
    let registry = Registry::builtin();
    let mut checked = 0;
    for row in rows(include_str!("../data/greedy.csv")) {
        let setup = Setup::new(row[1].parse().unwrap(), row[2].parse().unwrap());
        let mut greedy = registry.klondike().player(row[3], setup).unwrap();
        let deck = Deck::from_seed(row[0].parse().unwrap());
        let outcome = Referee::new(setup)
            .with_arena(&row[4].parse().unwrap(), row[5].parse().unwrap())
            .unwrap()
            .play(&deck, &mut greedy);
        let counters = outcome.counters.unwrap();
        let played = format!(
            "{},{},{},{},{},{},{}",
            u8::from(outcome.is_won()),
            outcome.foundation,
            outcome.moves,
            outcome.end,
            counters.collisions,
            counters.reallocations,
            counters.cards_moved
        );
        assert_eq!(played, row[6..13].join(","), "{row:?}");
        checked += 1;
    }
    assert!(checked > 250);
}

#[test]
fn a_million_greedy_games_give_the_known_totals() {
    let setup = Setup::default();
    let mut greedy = Registry::builtin()
        .klondike()
        .player("greedy", setup)
        .unwrap();
    let mut referee = Referee::new(setup);
    let (mut wins, mut cards, mut collisions, mut moved) = (0, 0, 0, 0);
    for seed in 0..1_000_000 {
        let outcome = referee.play(&Deck::from_seed(seed), &mut greedy);
        let counters = outcome.counters.unwrap();
        wins += u64::from(outcome.is_won());
        cards += u64::from(outcome.foundation);
        collisions += counters.collisions;
        moved += counters.cards_moved;
    }
    assert_eq!(
        (wins, cards, collisions, moved),
        (16_963, 8_716_074, 26_197_503, 665_597_902)
    );
}
