use unicode_width::UnicodeWidthStr;

use super::*;
use crate::findings::{Block, Findings, Table, Unit};
use crate::stats::{Discordant, Estimate, Pair, Paired, Rate, compare, pairs_to_compare};

/// An entrant's name, and the deals that it wins.
type Player<'a> = (&'a str, std::ops::Range<u64>);

fn printed(players: &[Player], deals: u64, baseline: Option<usize>) -> String {
    let comparisons = (pairs_to_compare(players.len(), baseline).into_iter()).map(|(a, b)| {
        let mut counts = Discordant::default();
        for deal in 0..deals {
            counts.add(players[a].1.contains(&deal), players[b].1.contains(&deal));
        }
        let (metric, paired) = ("won".to_owned(), Paired::Wins(counts));
        Pair {
            a,
            b,
            metric,
            paired,
        }
    });
    let wins = |player: usize| players[player].1.end - players[player].1.start;
    let mut order = Vec::from_iter(0..players.len());
    order.sort_by_key(|&player| std::cmp::Reverse(wins(player)));
    let place = |player| order.iter().position(|&at| at == player).unwrap();
    let ranking = Ranking {
        place_of: &Vec::from_iter((0..players.len()).map(place)),
        labels: &Vec::from_iter(players.iter().map(|(label, _)| label.to_string())),
        must_tie: &|_, _| false,
    };
    let rate = |&at: &usize| Estimate::from(Rate::new(wins(at), deals));
    let table = Table::of(&order)
        .text("#", |&at| place(at) + 1)
        .text("Entrant", |&at| players[at].0)
        .end_names()
        .estimate("Win rate", Unit::Percent, rate)
        .number("Cards", Unit::Plain, |_| 8.716)
        .number("Collisions", Unit::Plain, |_| 26.2)
        .number("Unused", Unit::Plain, |_| None)
        .count("Moved", |_| 666)
        .number("Games/s", Unit::Plain, |_| 412_345.0);
    let mut out = Findings::default();
    out.table("", table);
    let verdict = ranking.verdict(compare(comparisons).iter().collect());
    out.blocks.push(Block::Sentences(verdict));
    let text = out.into_text(80);
    assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    text
}

#[test]
fn close_neighbours_are_named_with_the_deals_needed() {
    let long = format!("heuristic:{}last=1", "weight=12,".repeat(9));
    let players = [
        ("random", 0..4),
        ("greedy", 0..170),
        (long.as_str(), 100..280),
        ("戦略\x1b[2J", 0..400),
    ];
    insta::assert_snapshot!(printed(&players, 10_000, None), @r#"
    #  Entrant                                         Win rate  95% interval  Cards
    1  戦略\u{1b}[2J                                     4.000%   3.633-4.402   8.72
    2  heuristic:weight=12,...12,weight=12,last=1 [2]    1.800%   1.557-2.080   8.72
    3  greedy                                            1.700%   1.465-1.973   8.72
    4  random                                            0.040%   0.016-0.103   8.72

    #  Entrant                                         Collisions  Moved  Games/s
    1  戦略\u{1b}[2J                                         26.2    666     412k
    2  heuristic:weight=12,...12,weight=12,last=1 [2]        26.2    666     412k
    3  greedy                                                26.2    666     412k
    4  random                                                26.2    666     412k

    [2] heuristic:weight=12,weight=12,weight=12,weight=12,weight=12,weight=12,
        weight=12,weight=12,weight=12,last=1

    heuristic:weight=12,weight=12,weight=12,weight=12,weight=12,weight=12,
      weight=12,weight=12,weight=12,last=1 (#2) and greedy (#3) cannot be told apart
      on 10,000 deals: if the gap is real, that would take about 170,000 deals.
    "#);
}

#[test]
fn one_deal_and_identical_entrants_read_sensibly() {
    insta::assert_snapshot!(printed(&[("a", 0..0), ("b", 0..0), ("c", 0..0)], 1, None), @r#"
    #  Entrant  Win rate  95% interval  Cards  Collisions  Moved  Games/s
    1  a            0.0%      0.0-79.3   8.72        26.2    666     412k
    2  b            0.0%      0.0-79.3   8.72        26.2    666     412k
    3  c            0.0%      0.0-79.3   8.72        26.2    666     412k

    a (#1) and 2 others cannot be told apart on 1 deal: they had the same result
      on each.
    "#);
}

#[test]
fn a_baseline_limits_what_is_claimed() {
    let players = [("base", 0..10), ("x", 0..500), ("y", 0..501)];
    insta::assert_snapshot!(printed(&players, 1000, Some(0)), @r#"
    #  Entrant  Win rate  95% interval  Cards  Collisions  Moved  Games/s
    1  y           50.1%     47.0-53.2   8.72        26.2    666     412k
    2  x           50.0%     46.9-53.1   8.72        26.2    666     412k
    3  base         1.0%       0.5-1.8   8.72        26.2    666     412k

    Each entrant is compared with base (#3) only.
    All compared pairs are told apart on 1,000 deals (95% confidence).
    "#);
}

#[test]
fn a_settled_ranking_says_so_and_a_lone_entrant_has_no_verdict() {
    let settled = printed(&[("a", 0..0), ("b", 0..100)], 100, None);
    assert!(settled.ends_with("All neighbours are told apart on 100 deals (95% confidence).\n"));
    assert_eq!(printed(&[("a", 0..0)], 100, None).lines().count(), 2);
}
