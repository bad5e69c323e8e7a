//! What holds for every strategy that ships.

use std::fs;
use std::path::PathBuf;

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::{End, Player, Referee, Rules, Setup, Sight};

use super::support::player;

/// Smaller budgets for the strategies whose defaults would make the tests slow.
const SMALL_BUDGETS: &[&str] = &[
    "rollout:samples=1",
    "hindsight:samples=1",
    "ismcts:iterations=10",
    "uct:trajectories=4",
];

/// Every shipped strategy that can play under `setup`, with its name.
pub fn quick_players(registry: &Registry, setup: Setup) -> Vec<(String, Player)> {
    let mut players = Vec::new();
    for name in registry
        .klondike()
        .entries()
        .iter()
        .map(|entry| entry.name())
    {
        let is_for_it = |text: &&str| text.split(':').next() == Some(name);
        let text = SMALL_BUDGETS
            .iter()
            .copied()
            .find(is_for_it)
            .unwrap_or(name);
        match registry.klondike().player(text, setup) {
            Ok(player) => players.push((text.to_owned(), player)),
            Err(error) => assert!(
                name == "exec" || error.to_string().contains("[`sight=all`]"),
                "{error}"
            ),
        }
    }
    players
}

#[test]
fn they_use_only_the_paths_that_any_strategy_can() {
    let mut paths = vec![PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("strategies")];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        } else if path.extension() == Some("rs".as_ref()) {
            let source = fs::read_to_string(&path).unwrap();
            assert!(
                !source.contains("cardlab_") && !source.contains("crate::"),
                "{path:?}"
            );
        }
    }
}

#[test]
fn none_resigns_or_fails_a_paciencia_game() {
    for &sight in Sight::ALL {
        let setup = Setup::new(Rules::PACIENCIA, sight);
        for (name, mut player) in quick_players(&Registry::builtin(), setup) {
            for seed in 0..4 {
                let end = Referee::new(setup)
                    .play(&Deck::from_seed(seed), &mut player)
                    .end;
                assert!(
                    matches!(end, End::Won | End::Stuck),
                    "{name}, seed {seed}: {end}"
                );
            }
        }
    }
}

#[test]
fn heuristic_clearly_beats_greedy_and_always_finishes() {
    for &rules in Rules::PRESETS {
        let setup = Setup::new(rules, Sight::Table);
        let wins = |name| {
            let (mut referee, mut player) = (Referee::new(setup), player(name, setup));
            let ends =
                (0..10_000).map(|seed| referee.play(&Deck::from_seed(seed), &mut player).end);
            ends.inspect(|&end| assert_ne!(end, End::MoveLimit))
                .filter(|&end| end == End::Won)
                .count()
        };
        assert!(wins("heuristic") * 10 > wins("greedy") * 13, "{rules}");
    }
}
