//! `fast` and `best` play every game, and always the same way.

use cardlab::Registry;
use cardlab::cards::Deck;
use cardlab::klondike::solver::{Objective, Revision, Solver, Verdict};
use cardlab::klondike::{End, Player, Position, Referee, Rules, Setup, Sight};

use super::rule_sets::rule_sets;

fn player(name: &str, setup: Setup) -> Player {
    Registry::builtin().klondike().player(name, setup).unwrap()
}

fn assert_ends_well(name: &str, setup: Setup, seeds: std::ops::Range<u64>) {
    let (mut referee, mut player) = (Referee::new(setup), player(name, setup));
    for seed in seeds {
        let end = referee.play(&Deck::from_seed(seed), &mut player).end;
        let may_resign = setup.rules != Rules::PACIENCIA;
        assert!(
            matches!(end, End::Won | End::Stuck) || (end == End::Resigned && may_resign),
            "{name}, {setup:?}, seed {seed}: {end:?} {:?}",
            referee.fault()
        );
    }
}

#[test]
fn they_play_under_every_rule_set_and_sight() {
    for (index, rules) in (0..).zip(rule_sets()) {
        let sight = Sight::ALL[index as usize % Sight::ALL.len()];
        let networks = [
            "first",
            "paciencia-stock",
            "vegas3-cards",
            "first",
            "draw3-v2",
        ];
        let network = networks[index as usize % networks.len()];
        let deep = format!("learned:network={network},nodes=4,depth=1,lines=2,inner=1");
        for name in ["fast", "reflex", &deep] {
            assert_ends_well(name, Setup::new(rules, sight), index..index + 1);
        }
    }
}

#[test]
fn they_never_resign_paciencia() {
    for &sight in Sight::ALL {
        for name in ["fast", "reflex", "learned"] {
            assert_ends_well(name, Setup::new(Rules::PACIENCIA, sight), 0..40);
        }
        assert_ends_well("best", Setup::new(Rules::PACIENCIA, sight), 0..2);
    }
}

/// A line for `games` games of the strategy `name`.
fn frozen(name: &str, setup: Setup, games: u64) -> String {
    let (mut referee, mut player) = (Referee::new(setup), player(name, setup));
    let (mut cards, mut moves) = (0, crc32fast::Hasher::new());
    for seed in 0..games {
        cards += u32::from(referee.play(&Deck::from_seed(seed), &mut player).foundation);
        moves.update(format!("{:?}", referee.choices()).as_bytes());
    }
    let (Setup { rules, sight, .. }, moves) = (setup, moves.finalize());
    format!("{rules} {sight} {name}: {cards} cards, moves {moves:08x}\n")
}

/// A change here changes published results: a stronger player needs a new name.
#[test]
fn their_moves_are_frozen() {
    let mut table = String::new();
    for &rules in Rules::PRESETS {
        let (quick, deep) = match rules == Rules::PACIENCIA {
            true => ("reflex", "learned:depth=1"),
            false => (
                "learned",
                "learned:nodes=200,margin=0.2,depth=1,lines=8,inner=40",
            ),
        };
        for &sight in Sight::ALL {
            let setup = Setup::new(rules, sight);
            table += &(frozen(quick, setup, 10) + &frozen(deep, setup, 1));
        }
    }
    insta::assert_snapshot!(table);
}

#[test]
fn the_moves_of_the_later_networks_are_frozen() {
    let mut table = String::new();
    for (network, rules, sight) in [
        ("paciencia-v2", "paciencia", Sight::Table),
        ("paciencia-stock", "paciencia", Sight::Stock),
        (
            "draw1-v2",
            "draw1-passes99-partial-worry-noauto",
            Sight::Table,
        ),
        (
            "draw1-passes3",
            "draw1-passes3-partial-worry-noauto",
            Sight::Table,
        ),
        ("draw3-v2", "draw3", Sight::Stock),
        ("draw3-wide", "draw3", Sight::Stock),
        ("vegas1-cards", "vegas1", Sight::Table),
        ("vegas3-cards", "vegas3", Sight::Table),
        (
            "general",
            "draw2-passes2-partial-worry-noauto",
            Sight::Table,
        ),
        ("general", "draw4-passes1-whole-noworry-auto", Sight::Stock),
        ("paciencia-wide", "paciencia", Sight::Table),
        ("draw3-wide-v2", "draw3", Sight::Stock),
    ] {
        let setup = Setup::new(rules.parse().unwrap(), sight);
        table += &frozen(&format!("learned:network={network}"), setup, 5);
        table += &frozen(
            &format!("learned:network={network},depth=1,inner=3"),
            setup,
            1,
        );
    }
    insta::assert_snapshot!(table);
}

/// The tolerance is for the luck of so few deals. `scripts/alias_grid.py` measures this closely.
#[test]
fn fast_keeps_up_with_heuristic_in_cards_with_few_passes() {
    for (draw, passes) in [(2, 1), (3, 1), (4, 1), (1, 2), (2, 2), (3, 2)] {
        let rules = format!("draw{draw}-passes{passes}-partial-worry-noauto");
        let setup = Setup::new(rules.parse().unwrap(), Sight::Table);
        let [fast, heuristic] = ["fast", "heuristic"].map(|name| -> u32 {
            let (mut referee, mut player) = (Referee::new(setup), player(name, setup));
            let cards =
                |seed| u32::from(referee.play(&Deck::from_seed(seed), &mut player).foundation);
            (0..200).map(cards).sum()
        });
        assert!(
            20 * fast > 19 * heuristic,
            "{rules}: {fast} against {heuristic}"
        );
    }
}

/// Such a game is the same game, so a player that took it for another would be throwing wins away.
#[test]
fn passes_that_cannot_run_out_are_played_as_unlimited() {
    for (draw, sight) in [(1, Sight::Table), (3, Sight::Stock)] {
        let [many, unlimited] = ["passes26", "unlimited"].map(|passes| {
            let rules = format!("draw{draw}-{passes}-partial-worry-noauto");
            let line = frozen("fast", Setup::new(rules.parse().unwrap(), sight), 5);
            line.split_once(": ").unwrap().1.to_owned()
        });
        assert_eq!(many, unlimited);
    }
}

#[test]
fn with_every_card_in_sight_best_wins_whatever_can_be_won() {
    let setup = Setup::new(Rules::DRAW3, Sight::All);
    let (mut referee, mut best) = (Referee::new(setup), player("best", setup));
    let mut solver = Solver::new(Revision::LATEST);
    for deck in (0..10).map(Deck::from_seed) {
        let solution = solver.solve(
            &Position::deal(&deck, setup.rules),
            Objective::Win,
            u64::MAX,
        );
        let is_won = referee.play(&deck, &mut best).is_won();
        assert_eq!(is_won, solution.verdict == Verdict::Winnable);
    }
}
