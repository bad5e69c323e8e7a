//! Priority lists play as their plain definition says.

use std::cmp::Reverse;

use cardlab::Registry;
use cardlab::cards::{Card, CardSet, Deck, Random};
use cardlab::klondike::{
    Context, Move, MoveKind, Pile, Player, Priorities, Referee, Rules, Setup, Sight, Strategy, View,
};
use cardlab_klondike::priorities::Fact;

use super::support::{player, random_rules};

pub fn list_player(text: &str, setup: Setup) -> Player {
    let entry = text.parse::<Priorities>().unwrap().entry("list", "");
    let registry = Registry::default().with_klondike(entry);
    registry.klondike().player("list", setup).unwrap()
}

fn next_of_suit(card: Card) -> Option<Card> {
    Card::new(card.rank() + 1, card.suit())
}

fn children(card: Card) -> impl Iterator<Item = Card> {
    (CardSet::ALL.iter()).filter(move |child| child.stacks_on(card))
}

/// The facts, one move at a time and only from what a view answers.
struct Facts<'a> {
    view: View<'a>,
    in_reach: CardSet,
}

impl<'a> Facts<'a> {
    fn new(view: View<'a>) -> Facts<'a> {
        let in_reach = view.reachable() | view.waste_top();
        Facts { view, in_reach }
    }

    fn playable(&self) -> CardSet {
        self.in_reach & (self.view.foundations_accept() | self.view.tableau_accepts())
    }

    fn is_blocker(&self, card: Card) -> bool {
        let covering = self.view.covering_cards();
        let is_in_way = self.view.run_heads().contains(card) && card.rank() < 13;
        covering.contains(card) || is_in_way && covering.iter().any(|card| card.rank() == 13)
    }

    fn starts_chain(&self, card: Card, is_homeward: bool) -> bool {
        let (links, ends): (Vec<Card>, _) = match is_homeward {
            true => (Vec::from_iter(next_of_suit(card)), self.view.tableau_tops()),
            false => (children(card).collect(), CardSet::ALL),
        };
        links.into_iter().any(|next| {
            let is_at_hand = self.in_reach.contains(next) || is_homeward && ends.contains(next);
            self.is_blocker(next) && ends.contains(next)
                || is_at_hand && self.starts_chain(next, is_homeward)
        })
    }

    fn prepares(&self, card: Card, is_homeward: bool) -> bool {
        let is_new = is_homeward || !self.view.tableau_cards().contains(card);
        is_new && self.starts_chain(card, is_homeward)
            || self.is_blocker(card) && !self.view.covering_cards().contains(card)
    }

    fn beneath(&self, card: Card, pile: Pile) -> Option<Card> {
        let cards: Vec<Card> = match pile.is_tableau() {
            true => self.view.face_up(pile).collect(),
            false => self.talon(),
        };
        Some(cards.windows(2).find(|pair| pair[1] == card)?[0])
    }

    fn talon(&self) -> Vec<Card> {
        let stock = self.view.face_down(Pile::STOCK).into_iter().flatten();
        self.view.face_up(Pile::WASTE).chain(stock.rev()).collect()
    }

    fn value(&self, fact: &str, mv: Move) -> usize {
        let view = &self.view;
        let waiting = view.covering_cards() | self.in_reach;
        match (fact, mv.card()) {
            ("stock", _) => view.len(Pile::STOCK),
            ("empty_piles", _) => view.empty_piles().count(),
            ("first_pass", _) => (view.turn_overs() == 0).into(),
            ("king_waiting", _) => (view.empty_piles().count() == 0
                && waiting.iter().any(|card| card.rank() == 13))
            .into(),
            ("draw", card) => card.is_none().into(),
            (_, None) => 0,
            (_, Some(card)) => self.number(fact, mv, card),
        }
    }

    fn number(&self, fact: &str, mv: Move, card: Card) -> usize {
        let view = &self.view;
        let number = |pile| {
            Pile::TABLEAU
                .iter()
                .position(|&of| of == pile)
                .map_or(0, |at| at + 1)
        };
        let face_down = |pile: Pile| usize::from(pile.is_tableau()) * view.face_down_count(pile);
        let gap = |card: Card| (view.foundation_rank(card.suit()) + 1..card.rank()).len();
        let place = |card| {
            self.talon()
                .iter()
                .position(|&of| of == card)
                .map_or(0, |at| at + 1)
        };
        match fact {
            "rank" => card.rank().into(),
            "source" => number(mv.from()),
            "target" => number(mv.to()),
            "face_down" => face_down(mv.from()),
            "target_face_down" => face_down(mv.to()),
            "gap" => gap(card),
            "target_gap" => view
                .top(mv.to())
                .filter(|_| mv.to().is_tableau())
                .map_or(0, gap),
            "talon_place" => place(card),
            "ends_draw" | "last_playable" | "opens" | "prepares_next" if place(card) == 0 => 0,
            "ends_draw" => (place(card) % usize::from(view.rules().draw()) == 0).into(),
            "last_playable" => (self.playable().iter().all(|of| place(of) <= place(card))).into(),
            "opens" | "prepares_next" => {
                let mut position = view.sample(&mut Random::from_seed(0));
                position.play(mv).unwrap();
                let mut after = Facts::new(position.view(view.sight()));
                after.in_reach -= view.unseen();
                let prepares = |cards: CardSet, is_homeward| {
                    (cards & after.in_reach)
                        .iter()
                        .any(|card| after.prepares(card, is_homeward))
                };
                match fact {
                    "opens" => (after.playable() - self.in_reach).len().min(3),
                    _ => usize::from(
                        prepares(after.view.foundations_accept(), true)
                            || prepares(after.view.tableau_accepts(), false),
                    ),
                }
            }
            _ => self.holds(fact, mv, card).into(),
        }
    }

    fn holds(&self, fact: &str, mv: Move, card: Card) -> bool {
        let (view, from, to) = (&self.view, mv.from(), mv.to());
        let hosts = |cards: CardSet| children(card).any(|child| cards.contains(child));
        let is_head = view.run_heads().contains(card);
        let (home, ready) = (view.foundation_cards(), view.foundations_accept());
        match fact {
            "any" => true,
            "to_foundation" => to.is_foundation(),
            "to_tableau" => to.is_tableau(),
            "from_tableau" => from.is_tableau(),
            "from_foundation" => from.is_foundation(),
            "from_waste" => from == Pile::WASTE,
            "from_stock" => mv.kind() == MoveKind::Request,
            "from_talon" => !from.is_tableau() && !from.is_foundation(),
            "whole_run" => mv.kind() == MoveKind::TableauToTableau && is_head,
            "part_run" => mv.kind() == MoveKind::TableauToTableau && !is_head,
            "uncovers" => view.uncovers(mv),
            "empties" => is_head && !view.uncovers(mv),
            "safe" => card.rank() <= 2 || !hosts(!home),
            "needed" => hosts(!(home | ready | (view.tableau_cards() - view.run_heads()))),
            "next_ready" => next_of_suit(card)
                .is_some_and(|next| (view.tableau_tops() | self.in_reach).contains(next)),
            "hosts_covering" => hosts(view.covering_cards()),
            "hosts_talon" => hosts(self.in_reach),
            "hosts_unseen" => hosts(view.unseen()),
            "prepares" => self.prepares(card, to.is_foundation()),
            "twin_face_up" => (view.tableau_cards() | home).contains(card.twin()),
            "two_targets" => {
                view.tableau_tops()
                    .iter()
                    .filter(|&top| card.stacks_on(top))
                    .count()
                    == 2
            }
            "bares_playable" => self.beneath(card, from).is_some_and(|bared| {
                let still_takes = |pile| {
                    pile != to
                        && view
                            .top(pile)
                            .map_or(bared.rank() == 13, |top| bared.stacks_on(top))
                };
                let follows = match to.is_tableau() {
                    true => bared.stacks_on(card),
                    false => next_of_suit(card) == Some(bared),
                };
                ready.contains(bared)
                    || !from.is_tableau() && (follows || Pile::TABLEAU.into_iter().any(still_takes))
            }),
            _ => panic!("{fact} has no plain definition"),
        }
    }
}

/// Plays the words of a list's lines as the docs say.
#[derive(Clone)]
struct PlainList(Vec<String>);

impl Strategy for PlainList {
    fn choose(&mut self, view: &View<'_>, _: &mut Context) -> Option<Move> {
        let facts = Facts::new(*view);
        let mut choices = [&view.moves()[..], &view.requests()[..]].concat();
        choices.retain(|&mv| mv.card().is_none() || !view.repeats(mv));
        let value = |word: &str, mv| word.parse().unwrap_or_else(|_| facts.value(word, mv));
        let holds = |condition: &str, mv| match condition.split(' ').collect::<Vec<_>>()[..] {
            [fact] => value(fact, mv) != 0,
            ["not", fact] => value(fact, mv) == 0,
            [left, relation, right] => {
                let order = value(left, mv).cmp(&value(right, mv));
                let sign = ['<', '=', '>'][(order as i8 + 1) as usize];
                if relation == "!=" {
                    order.is_ne()
                } else {
                    relation.contains(sign)
                }
            }
            _ => unreachable!(),
        };
        let decide = |line: &str| {
            let parts: Vec<&str> = line.split(", ").collect();
            let names =
                |fact| line.matches(fact).count() > line.matches(&format!("not {fact}")).count();
            let names_draw = names("draw")
                && line
                    .replace("ends_draw", "")
                    .replace("not draw", "")
                    .contains("draw");
            let counts = |mv| match mv {
                _ if value("draw", mv) == 1 => names_draw,
                _ if value("from_foundation", mv) == 1 => names("from_foundation"),
                _ => names("part_run") || value("part_run", mv) <= value("bares_playable", mv),
            };
            let key = |&mv: &Move| {
                let ranks = parts[1..]
                    .iter()
                    .map(|part| match part.split_once(' ').unwrap() {
                        ("most", fact) => (Reverse(value(fact, mv)), 0),
                        (_, fact) => (Reverse(0), value(fact, mv)),
                    });
                ranks.collect::<Vec<_>>()
            };
            let satisfies =
                |&mv: &Move| counts(mv) && parts[0].split(" and ").all(|of| holds(of, mv));
            choices.iter().copied().filter(satisfies).min_by_key(key)
        };
        self.0
            .iter()
            .find_map(|line| decide(line))
            .or(view.stock_move())
    }
}

fn random_lines(facts: &[&str], random: &mut Random) -> Vec<String> {
    let line = |_| {
        let fact = |random: &mut Random| random.pick(facts).unwrap();
        let mut line = random
            .pick(&[
                "any",
                "any",
                "draw",
                "from_talon",
                "part_run",
                "from_foundation",
                "to_foundation",
            ])
            .unwrap()
            .to_owned();
        for _ in 0..random.below(3) {
            let relation = random.pick(&["<", "<=", "=", "!=", ">=", ">"]).unwrap();
            line += &match random.below(6) {
                0 | 1 => format!(" and {}", fact(random)),
                2 | 3 => format!(" and not {}", fact(random)),
                4 => format!(" and {} {relation} {}", fact(random), random.below(5)),
                _ => format!(" and {} {relation} {}", fact(random), fact(random)),
            };
        }
        for _ in 0..random.below(3) {
            line += &format!(
                ", {} {}",
                random.pick(&["most", "least"]).unwrap(),
                fact(random)
            );
        }
        line
    };
    (0..4).map(line).collect()
}

/// Also checks that the lines which are noted as dead change nothing.
fn compare_with_plain_lists(count: u64) {
    let mut dead_lines = 0;
    for seed in 0..count {
        let mut random = Random::from_seed(seed);
        let rules = [random_rules(&mut random), Rules::DRAW3][usize::from(seed % 3 == 0)];
        let setup = Setup::new(rules, random.pick(Sight::ALL).unwrap());
        // No view shows the table between a move and the automatic ones that follow.
        let is_checkable =
            |fact: &&str| !rules.automatic() || !["opens", "prepares_next"].contains(fact);
        let facts: Vec<&str> = Fact::ALL
            .iter()
            .map(|fact| fact.name())
            .filter(is_checkable)
            .collect();
        let mut lines = random_lines(&facts, &mut random);
        let (order, fact) = (
            ["most", "least"][seed as usize % 2],
            facts[seed as usize / 2 % facts.len()],
        );
        lines.insert(random.below(5) as usize, format!("any, {order} {fact}"));
        let text = lines.join("\n");
        for note in text.parse::<Priorities>().unwrap().notes().iter().rev() {
            lines.remove(note.split(' ').nth(1).unwrap().parse::<usize>().unwrap() - 1);
            dead_lines += 1;
        }
        let policy = random.pick(&["none", "garwick"]).unwrap().parse().unwrap();
        let [quick, plain] =
            [list_player(&text, setup), Player::new(PlainList(lines))].map(|mut player| {
                let mut referee = Referee::new(setup)
                    .with_arena(&policy, 60)
                    .unwrap()
                    .with_max_moves(200);
                let outcome = referee.play(&Deck::from_seed(seed), &mut player);
                assert_eq!(referee.fault(), None);
                (referee.choices().to_vec(), outcome)
            });
        assert_eq!(quick, plain, "seed {seed} under {setup:?}:\n{text}");
    }
    assert!(dead_lines > count / 2);
}

#[test]
fn a_list_plays_as_its_plain_definition() {
    compare_with_plain_lists(1200);
}

#[test]
#[ignore = "slow"]
fn a_list_plays_as_its_plain_definition_at_length() {
    compare_with_plain_lists(40_000);
}

#[test]
fn four_lines_play_as_greedy() {
    for &rules in Rules::PRESETS {
        let setup = Setup::new(rules, Sight::Table);
        let list = list_player(
            include_str!("../../examples/priorities/greedy.priorities"),
            setup,
        );
        let (mut players, mut referee) = ([list, player("greedy", setup)], Referee::new(setup));
        for deck in (0..500).map(Deck::from_seed) {
            let [list, greedy] = (players.each_mut())
                .map(|player| (referee.play(&deck, player), referee.choices().to_vec()));
            assert_eq!(list, greedy, "{rules}");
        }
    }
}
