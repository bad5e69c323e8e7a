//! A game of one player that has cycles, and positions that long and short lines both reach.

use std::collections::HashSet;
use std::hash::Hash;

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::catalog::{Parameter, StrategyError};
use cardlab::experiment::{Deals, Results};
use cardlab::game::{Description, Metric, Options};
use cardlab::sequential::{Player, Sequential, Solve};

use super::{column, run};

/// Each room has two doors, which the deck decides. The last room wins.
struct Maze(Metric);

/// The rooms, the move limit, whether it has keys, and whether its score is coins and not a win.
type Rules = (u32, u32, bool, bool);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    rules: Rules,
    cards: [u8; 52],
    room: u32,
    /// They depend on the way taken, and the key leaves them out.
    coins: i64,
}

impl Sequential for Maze {
    type Rules = Rules;
    type Position = Walk;
    type View<'a> = ();
    type Move = u32;
    type Moves = [u32; 2];
    type Player = Player<Maze>;

    fn describe(&self) -> Description {
        Description::new("maze", "A maze")
            .with_option(Parameter::integer("rooms", 20, 2..=1_000_000, ""))
            .with_option(Parameter::integer("limit", 5, 0..=1_000_000, ""))
            .with_option(Parameter::flag("keys", true, ""))
            .with_metric(self.0.clone())
    }

    fn rules(&self, options: &Options) -> Result<Rules, StrategyError> {
        let (rooms, limit) = (options.parse("rooms")?, options.parse("limit")?);
        Ok((rooms, limit, options.flag("keys"), self.0.name == "coins"))
    }

    fn deal(deck: &Deck, rules: Rules) -> Walk {
        let cards = deck.top_first().map(|card| card.code());
        Walk {
            rules,
            cards,
            room: 0,
            coins: 0,
        }
    }

    fn turn(walk: &Walk) -> Option<usize> {
        (walk.room + 1 < walk.rules.0).then_some(0)
    }

    fn view(_: &Walk, _: usize) {}

    fn moves((): &()) -> [u32; 2] {
        [0, 1]
    }

    fn sample((): &(), _: &mut Random) -> Walk {
        unreachable!("the solver sees every card")
    }

    /// A door leads at most 51 rooms on, so a large maze takes many moves.
    fn play(walk: &mut Walk, door: u32) {
        let card = walk.cards[(2 * walk.room + door) as usize % 52];
        walk.room = (walk.room + u32::from(card)) % walk.rules.0;
        walk.coins += i64::from(walk.rules.3) * (i64::from(card % 7) - 3);
    }

    fn score(walk: &Walk, _: usize, _: usize) -> i64 {
        walk.coins + i64::from(!walk.rules.3 && Maze::turn(walk).is_none())
    }

    fn key(walk: &Walk) -> Option<impl Hash> {
        walk.rules.2.then_some(walk.room)
    }

    fn max_moves(rules: Rules) -> u32 {
        rules.1
    }
}

const DEALS: u64 = 40;

fn won() -> Metric {
    Metric::rate("won", "Win rate")
}

fn coins() -> Metric {
    Metric::mean("coins", "Coins")
}

fn mazes(deals: u64, options: &[(&str, &str)]) -> Solve {
    let solve = Solve::new("maze", Deals::seeds(0..deals).unwrap());
    (options.iter()).fold(solve, |solve, (name, value)| {
        solve.with_option(name, [value])
    })
}

fn solve(metric: Metric, solve: &Solve) -> Results {
    run(Registry::default().with_sequential(Maze(metric), []), solve)
}

/// The score of every position within the move limit.
fn scores(seed: u64, rules: Rules) -> impl Iterator<Item = i64> {
    let mut reached = HashSet::from([Maze::deal(&Deck::from_seed(seed), rules)]);
    for _ in 0..rules.1 {
        for walk in reached
            .clone()
            .into_iter()
            .filter(|walk| Maze::turn(walk).is_some())
        {
            reached.extend([0, 1].map(|door| {
                let mut next = walk;
                Maze::play(&mut next, door);
                next
            }));
        }
    }
    reached.into_iter().map(|walk| Maze::score(&walk, 0, 0))
}

#[test]
fn verdicts_are_those_of_a_plain_search_whatever_the_move_limit() {
    let mut verdicts = HashSet::new();
    for (limit, keys) in [
        (0, "yes"),
        (3, "yes"),
        (5, "yes"),
        (7, "yes"),
        (60, "yes"),
        (6, "no"),
    ] {
        let options = [("limit", &*limit.to_string()), ("keys", keys)];
        let expected = (0..DEALS).map(|seed| match scores(seed, (20, limit, true, false)).max() {
            Some(1) => "winnable",
            _ => "unwinnable",
        });
        let found = column(&solve(won(), &mazes(DEALS, &options)), "verdict");
        assert_eq!(found, Vec::from_iter(expected), "{options:?}");
        verdicts.extend(found);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn the_best_score_is_that_of_a_plain_search_whichever_way_is_better() {
    let all = mazes(DEALS, &[("limit", "7")]);
    let most = column(&solve(coins(), &all), "coins");
    let least = column(
        &solve(coins().lower_is_better().with_worst(100), &all),
        "coins",
    );
    for (seed, found) in (0..).zip(most.into_iter().zip(least)) {
        let scores = || scores(seed, (20, 7, true, true));
        let (most, least) = (scores().max().unwrap(), scores().min().unwrap());
        assert_eq!(found, (most.to_string(), least.to_string()), "seed {seed}");
    }
}

#[test]
fn a_long_line_needs_no_stack_and_either_budget_leaves_it_unknown() {
    let long = mazes(1, &[("rooms", "300000"), ("limit", "1000000")]);
    let answer = |solve: Solve| {
        let results = self::solve(won(), &solve);
        let nodes: u64 = column(&results, "nodes")[0].parse().unwrap();
        (column(&results, "verdict").remove(0), nodes)
    };
    let (verdict, nodes) = answer(long.clone());
    assert!(verdict != "unknown" && nodes > 10_000, "{verdict} {nodes}");
    assert_eq!(
        answer(long.clone().with_max_nodes(50)),
        ("unknown".into(), 50)
    );
    let (verdict, nodes) = answer(long.with_memory_mib(1));
    assert!(verdict == "unknown" && nodes < 10_000, "{verdict} {nodes}");
}

#[test]
fn an_interval_allows_for_undecided_deals_or_is_left_out() {
    let (all, short) = (mazes(DEALS, &[]), mazes(DEALS, &[]).with_max_nodes(4));
    let [whole, cut] = [&all, &short].map(|of| solve(won(), of).standings()[0].metrics["winnable"]);
    assert!(cut.value < whole.value);
    assert!(cut.interval.unwrap().high >= whole.interval.unwrap().high);

    let unbounded = solve(coins(), &short);
    assert!(unbounded.standings()[0].metrics["coins"].interval.is_none());
    assert!(unbounded.to_string().contains("Coins, at least"));
    assert!(column(&unbounded, "coins").contains(&String::new()));
}
