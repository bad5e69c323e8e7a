//! Each pruning rule against a search that prunes nothing.

use std::collections::HashSet;
use std::num::NonZeroU32;

use cardlab_core::cards::{Card, CardSet, Deck, Random, Suit, TRAINING_SEEDS_START};

use super::*;
use crate::{MoveKind, Passes, Pile, PositionBuilder, Rules, Runs};

const NO_PRUNING: Pruning = Pruning {
    safe_cards: false,
    safe_stock_cards: false,
    lazy_parents: false,
    eager_foundation: false,
    empty_piles: false,
    dead_ends: false,
    looser_game: false,
};

/// No rule, every rule, and each rule with only those that it builds on.
fn prunings() -> [Pruning; 9] {
    let none = NO_PRUNING;
    [
        none,
        Pruning::ALL,
        Pruning {
            safe_cards: true,
            ..none
        },
        Pruning {
            safe_cards: true,
            safe_stock_cards: true,
            ..none
        },
        Pruning {
            lazy_parents: true,
            ..none
        },
        Pruning {
            lazy_parents: true,
            eager_foundation: true,
            ..none
        },
        Pruning {
            empty_piles: true,
            ..none
        },
        Pruning {
            dead_ends: true,
            ..none
        },
        Pruning {
            looser_game: true,
            ..none
        },
    ]
}

/// Every kind of rule set, the presets among them.
fn rule_sets() -> Vec<Rules> {
    let limited = |passes| Passes::Limited(NonZeroU32::new(passes).unwrap());
    let mut sets = Vec::new();
    for draw in [1, 2, 3, 5] {
        for passes in [limited(1), limited(2), limited(3), Passes::Unlimited] {
            for switches in 0..8 {
                let runs = [Runs::Partial, Runs::Whole][switches & 1];
                let rules = Rules::DRAW1.with_draw(draw).unwrap().with_passes(passes);
                let rules = rules.with_runs(runs).with_worry_back(switches & 2 != 0);
                sets.push(rules.with_automatic(switches & 4 != 0));
            }
        }
    }
    sets
}

/// Everything that the rules can tell apart, but for the order of the tableau piles.
fn exact_key(position: &Position) -> ([u8; 52], usize, Option<u32>) {
    let view = position.view(Sight::All);
    let mut beneath = [u8::MAX; 52];
    for card in view.foundation_cards() {
        beneath[usize::from(card.code())] = 52;
    }
    for pile in Pile::TABLEAU {
        let mut below = 53 + view.face_down_count(pile) as u8;
        for card in view.face_up(pile) {
            beneath[usize::from(card.code())] = std::mem::replace(&mut below, card.code());
        }
    }
    (beneath, view.len(Pile::WASTE), view.turn_overs_left())
}

/// The most foundation cards, by trying every single move; `None` past `max_positions`.
fn plain_search(start: &Position, max_positions: usize) -> Option<u8> {
    let mut seen = HashSet::from([exact_key(start)]);
    let mut waiting = vec![*start];
    let mut best = 0;
    while let Some(position) = waiting.pop() {
        best = best.max(position.foundation());
        if position.is_won() {
            break;
        } else if seen.len() > max_positions {
            return None;
        }
        let view = position.view(Sight::All);
        let mut moves = view.moves().to_vec();
        // The solver is not bound by the turn-over that the referee leaves out.
        if view.stock_move().is_none() {
            moves.extend(view.requests().iter());
        }
        moves.sort_by_key(|mv| mv.to().is_foundation());
        for mv in moves {
            let mut next = position;
            next.play(mv).unwrap();
            if seen.insert(exact_key(&next)) {
                waiting.push(next);
            }
        }
    }
    Some(best)
}

/// Two late positions of one game: random moves lead from the first to the second, and are the ones
/// that lose a card if any do. A wrong rule shows soonest where few lines are best.
fn late_positions(rules: Rules, seed: u64, solver: &mut Solver) -> [Position; 2] {
    let mut random = Random::from_seed(!seed);
    let mut position = Position::deal(&Deck::from_seed(seed), rules);
    let mut reached = |position: &Position| {
        let solution = solver.solve(position, Objective::Foundation, 500);
        (solution.reached, solver.line())
    };
    let line = reached(&position).1;
    for &mv in &line[..random.below(line.len() as u32 * 3 / 4 + 1) as usize] {
        position.play(mv).unwrap();
    }
    let most = reached(&position).0;
    let mut before = position;
    for _ in 0..12 {
        if reached(&position).0 < most {
            break;
        }
        before = position;
        for _ in 0..3 {
            let view = position.view(Sight::All);
            let mut moves = if random.below(4) == 0 {
                view.moves()
            } else {
                view.card_moves()
            };
            // Emptying the stock and leaving the piles covered keeps a position small and hard.
            moves.retain(|mv| {
                !view.uncovers(mv) && mv.kind() != MoveKind::WorryBack || random.below(6) == 0
            });
            if let Some(mv) = random.pick(&moves) {
                position.play(mv).unwrap();
            }
        }
    }
    [before, position]
}

/// A position made pile by pile, which no game need lead to: aces may be buried in the waste, and
/// the waste may be out of step with the draws.
fn built_position(rules: Rules, random: &mut Random) -> Position {
    loop {
        let mut piles = PositionBuilder::new().pass(1 + random.below(3));
        let mut left = CardSet::ALL;
        for suit in Suit::ALL {
            let rank = random.pick(&[0, 4, 6, 7, 8, 9, 10, 11, 12]).unwrap();
            piles = piles.foundation(suit, rank);
            left -= (1..=rank)
                .filter_map(|rank| Card::new(rank, suit))
                .collect();
        }
        let mut left: Vec<Card> = left.iter().collect();
        random.shuffle(&mut left);
        for (dealt, pile) in (0..).zip(Pile::TABLEAU) {
            let size =
                (random.below(dealt + 2).max(random.below(dealt + 2)) as usize).min(left.len());
            let mut face_down = left.split_off(left.len() - size);
            let mut run = Vec::from_iter(face_down.pop());
            while let Some(child) = left
                .iter()
                .position(|card| run.last().is_some_and(|&top| card.stacks_on(top)))
                && random.below(2) == 0
            {
                run.push(left.swap_remove(child));
            }
            piles = piles.tableau(pile, face_down.into_iter().map(Some), run);
        }
        let (waste, stock) = left.split_at(random.below(left.len() as u32 + 1) as usize);
        let piles = piles.waste(waste.iter().copied().map(Some));
        if let Ok(position) = piles.stock(stock.iter().copied().map(Some)).build(rules) {
            return position;
        }
    }
}

fn built_positions(rules: Rules, seed: u64, _: &mut Solver) -> [Position; 2] {
    let mut random = Random::from_seed(seed);
    [(); 2].map(|()| built_position(rules, &mut random))
}

/// Where the positions of a test come from.
type Source = fn(Rules, u64, &mut Solver) -> [Position; 2];

/// With most rules off, a position that one search finds small can be too large for another.
const MAX_NODES: u64 = 1_000_000;

/// False if the solver ran out of nodes, which it may only with some rule off.
fn assert_solves(solver: &mut Solver, position: &Position, most: u8) -> bool {
    for objective in [Objective::Win, Objective::Foundation] {
        let solution = solver.solve(position, objective, MAX_NODES);
        if solution.nodes >= MAX_NODES && solver.pruning != Pruning::ALL {
            return false;
        }
        let is_counted = most == 52 || objective == Objective::Foundation;
        let verdict = if most == 52 {
            Verdict::Winnable
        } else {
            Verdict::Unwinnable
        };
        assert_eq!(
            (solution.verdict, solution.foundation),
            (verdict, is_counted.then_some(most)),
            "{objective} with {:?} from {position:?}",
            solver.pruning
        );
        let mut end = *position;
        for mv in solver.line() {
            end.play(mv).unwrap();
        }
        assert_eq!(end.foundation(), solution.reached);
    }
    true
}

/// What a search without pruning makes of a position: the most foundation cards, unless that takes
/// more than so many positions.
type Judge = fn(&Position, usize) -> Option<u8>;

/// The solver with every rule off. It reaches far larger positions than [`plain_search`].
fn compressed_search(position: &Position, max_positions: usize) -> Option<u8> {
    let mut solver = Solver::new(Revision::LATEST);
    solver.pruning = NO_PRUNING;
    (solver.solve(position, Objective::Foundation, max_positions as u64)).foundation
}

/// Checks the positions of `games` seeds under each rule set. Returns how many of them could be
/// won, how many could not but had cards left to raise, and how many searches ran out of nodes.
fn compare(source: Source, judge: Judge, size: usize, rule_sets: &[Rules], games: u64) -> [u32; 3] {
    let mut solver = Solver::new(Revision::LATEST);
    let mut seeds = TRAINING_SEEDS_START + games * size as u64..;
    let mut counts = [0; 3];
    for &rules in rule_sets {
        for seed in seeds.by_ref().take(games as usize) {
            solver.pruning = Pruning::ALL;
            for position in source(rules, seed, &mut solver) {
                let Some(most) = judge(&position, size) else {
                    continue;
                };
                for pruning in prunings() {
                    solver.pruning = pruning;
                    counts[2] += u32::from(!assert_solves(&mut solver, &position, most));
                }
                counts[usize::from(most < 52)] += u32::from(most > position.foundation());
            }
        }
    }
    println!("{counts:?} won and lost positions agree, and searches gave up");
    counts
}

#[test]
fn each_rule_agrees_with_plain_search() {
    let [won, lost, gave_up] = compare(late_positions, plain_search, 400, &rule_sets(), 20);
    assert!(won >= 200 && lost >= 500 && gave_up == 0);
}

#[test]
fn each_rule_agrees_with_plain_search_on_built_positions() {
    let [won, lost, gave_up] = compare(built_positions, plain_search, 400, &rule_sets(), 4);
    assert!(won >= 200 && lost >= 100 && gave_up == 0);
}

#[test]
fn each_rule_agrees_with_the_unpruned_solver_under_each_preset() {
    for &rules in Rules::PRESETS {
        let [won, lost, gave_up] = compare(late_positions, compressed_search, 1000, &[rules], 300);
        assert!(won >= 10 && lost >= 10 && gave_up == 0, "{rules}");
    }
}

#[test]
#[ignore = "takes two minutes: .ci/checks/long-tests.sh runs it"]
fn each_rule_agrees_at_length() {
    let mut sets = rule_sets();
    sets.extend(Rules::PRESETS.repeat(10));
    for source in [late_positions, built_positions] {
        for judge in [plain_search, compressed_search] {
            let [won, lost, gave_up] = compare(source, judge, 4000, &sets, 30);
            assert!(won >= 500 && lost >= 500 && gave_up < 100);
        }
    }
}
