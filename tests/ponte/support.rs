//! What the other modules share.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::ponte::{Player, Ponte, Rules, Sight, Variant};
use cardlab::sequential::{Record, Referee};

pub fn all_rules() -> impl Iterator<Item = Rules> {
    let with = |follow| Variant::ALL.map(|variant| Rules::new(variant).with_follow_suit(follow));
    with(false).into_iter().chain(with(true))
}

/// With each sight, and with few, many and all tricks.
pub fn rules_of_every_size() -> impl Iterator<Item = Rules> {
    let sized = |rules: Rules| [1, 4, 9, 12, 13].map(|tricks| rules.with_tricks(tricks).unwrap());
    let sighted = |rules: Rules| Sight::ALL.iter().map(move |&sight| rules.with_sight(sight));
    all_rules().flat_map(sized).flat_map(sighted)
}

pub fn player(name: &str, rules: Rules) -> Player {
    Registry::builtin().ponte().player(name, rules).unwrap()
}

/// Every shipped strategy that plays in this process, the slow ones with a small budget.
pub fn strategy_names() -> Vec<String> {
    let registry = Registry::builtin();
    let names = registry.ponte().entries().iter().map(|entry| entry.name());
    let quick = names.filter_map(|name| match name {
        "exec" => None,
        "rollout" => Some("rollout:samples=1"),
        "ismcts" => Some("ismcts:iterations=20"),
        _ => Some(name),
    });
    quick.map(String::from).collect()
}

pub fn play(rules: Rules, deck: &Deck, players: [&Player; 4]) -> Record<Ponte> {
    Referee::new(&Ponte, rules).play(deck, players).unwrap()
}

pub fn tricks_won(game: &Record<Ponte>) -> [u8; 4] {
    [0, 1, 2, 3].map(|seat| game.score(seat, 0) as u8)
}
