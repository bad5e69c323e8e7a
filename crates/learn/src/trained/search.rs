//! Finds the best line up to the next unseen card.
//!
//! A best-first search runs through the steps that show nothing new. Its lines end where a card is
//! about to be seen, or where the game does. To choose among close lines, it can turn up each unseen
//! card in turn and search again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use cardlab_klondike::solver::Objective;

use super::board::{Board, mix};
use super::foresight::Foresight;
use super::network::{Forecast, Network, Pass};
use super::steps::Step;

/// How hard to search, and for what.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most boards to expand in the first search.
    pub nodes: u32,
    /// The same, in each search after an unseen card.
    pub inner_nodes: u32,
    /// How many unseen cards to look past.
    pub depth: u32,
    /// The most lines to follow past an unseen card.
    pub lines: usize,
    /// Lines this far behind the best, in standard deviations of a win, are dropped.
    pub margin: f32,
    /// What 52 foundation cards are worth, beside 1 for the win. `None` plays for cards alone.
    pub card_worth: Option<f32>,
}

impl Effort {
    /// A smaller search than that of `learned`, since training needs many games.
    pub fn for_training(objective: Objective) -> Effort {
        Effort {
            nodes: 30,
            inner_nodes: 1,
            depth: 0,
            lines: 1,
            margin: 0.0,
            card_worth: (objective == Objective::Win).then_some(0.2),
        }
    }

    pub fn worth(&self, forecast: Forecast) -> f32 {
        match self.card_worth {
            Some(worth) => forecast.win + forecast.cards * (worth / 52.0),
            None => forecast.cards / 52.0,
        }
    }

    /// The least worth that is still close to that of `best`.
    pub fn close_to(&self, best: Forecast) -> f32 {
        self.worth(best) - self.margin * ((best.win * (1.0 - best.win)).sqrt() + 0.02)
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub forecast: Forecast,
    /// The step that led here.
    pub step: Step,
    parent: usize,
}

/// Board keys are already mixed.
#[derive(Clone, Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A node's place in the order of merit. Worths are never negative, so their bits sort as they do.
type Ranked = (u32, Reverse<usize>);

/// The search's memory, kept from one decision to the next to save allocating it.
#[derive(Clone, Default)]
pub struct Search {
    pub foresight: Foresight,
    nodes: Vec<Node>,
    frontier: BinaryHeap<Ranked>,
    ends: Vec<Ranked>,
    visited: HashSet<u64, BuildHasherDefault<KeyHasher>>,
    /// A cache for the searches after an unseen card, which often reach the same boards. `None` in the
    /// outermost search, which meets no board twice.
    forecasts: Option<HashMap<u64, (Board, Forecast), BuildHasherDefault<KeyHasher>>>,
    inner: Option<Box<Search>>,
    /// The boards of one expansion that need a forecast; the node and cache key of each; and the work.
    boards: Vec<Board>,
    waiting: Vec<(usize, u64)>,
    passes: Vec<Pass>,
}

impl Search {
    /// The last node of the best line from `board`, with the forecast for that line.
    pub fn run(&mut self, network: &Network, board: &Board, effort: &Effort) -> Node {
        self.explore(network, board, effort);
        self.ends.sort_unstable_by(|a, b| b.cmp(a));
        let best = self.nodes[self.ends[0].1.0];
        if effort.depth == 0 {
            return best;
        }
        let least = effort.close_to(best.forecast).max(0.0).to_bits();
        self.ends.truncate(effort.lines);
        self.ends.retain(|&(worth, _)| worth >= least);
        if self.ends.len() == 1 {
            return best;
        }
        self.look_past(network, effort)
    }

    /// The forecast for `board`, which may be pending. Unlike [`Search::run`] it looks past an unseen
    /// card even when there is no choice, so that the forecasts of different boards compare.
    pub fn value(&mut self, network: &Network, board: &Board, effort: &Effort) -> Forecast {
        if board.is_as_good_as_won() {
            return Forecast::WON;
        } else if !board.is_pending() {
            let best = self.run(network, board, effort);
            if effort.depth == 0 || self.ends.len() > 1 {
                return best.forecast;
            }
        } else if effort.depth == 0 {
            return network.forecast(board);
        } else {
            self.nodes = vec![Node {
                board: *board,
                forecast: Forecast::default(),
                step: Step::Draw,
                parent: usize::MAX,
            }];
            self.ends = vec![(0, Reverse(0))];
        }
        self.look_past(network, effort).forecast
    }

    /// The nodes of the line that ends at `last`, from the last back to the first step.
    pub fn line_back(&self, last: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(last), |node| self.nodes.get(node.parent).copied())
            .filter(|node| node.parent != usize::MAX)
    }

    /// The last nodes of the lines that the last run chose among, the best first.
    pub fn ends(&self) -> impl Iterator<Item = Node> {
        self.ends
            .iter()
            .map(|&(_, Reverse(index))| self.nodes[index])
    }

    /// Every board that the last run reached by a step, whether or not a line ends there.
    pub fn reached(&self) -> &[Node] {
        &self.nodes[1..]
    }

    /// Fills `ends` with at least one node.
    fn explore(&mut self, network: &Network, board: &Board, effort: &Effort) {
        self.nodes.clear();
        self.frontier.clear();
        self.ends.clear();
        self.visited.clear();
        self.nodes.push(Node {
            board: *board,
            forecast: Forecast::WON,
            step: Step::Draw,
            parent: usize::MAX,
        });
        self.frontier.push((u32::MAX, Reverse(0)));
        let (mut best, mut least) = (0, 0);
        for _ in 0..effort.nodes {
            let Some((_, Reverse(index))) = self.frontier.pop() else {
                break;
            };
            let known_ends = self.ends.len();
            self.expand(network, index, effort);
            for &(worth, Reverse(end)) in &self.ends[known_ends..] {
                let forecast = self.nodes[end].forecast;
                if forecast == Forecast::WON {
                    self.ends = vec![(worth, Reverse(end))];
                    return;
                }
                if worth > best {
                    (best, least) = (worth, effort.close_to(forecast).max(0.0).to_bits());
                }
            }
            if self.frontier.peek().is_none_or(|next| next.0 < least) {
                break;
            }
        }
        // If the nodes ran out, the best line may be an unfinished one.
        let unfinished = self.frontier.peek().filter(|next| next.0 >= best);
        self.ends.extend(unfinished);
        if self.ends.is_empty() {
            self.ends.push((0, Reverse(self.nodes.len() - 1)));
        }
    }

    fn expand(&mut self, network: &Network, parent: usize, effort: &Effort) {
        let from = self.nodes[parent].board;
        let (first, mut is_stuck) = (self.nodes.len(), true);
        from.steps(|step| {
            // A player for cards may stop, if all that it can do is to take some back down.
            is_stuck &= effort.card_worth.is_none() && step.lowers_cards();
            let mut board = from.after(step);
            self.foresight.reveal(&mut board);
            let key = board.key();
            if !self.visited.insert(key) {
                return;
            }
            let key = mix(key, board.unseen.bits());
            let known = match self.forecasts.as_ref().and_then(|known| known.get(&key)) {
                Some((same, forecast)) if *same == board => Some(*forecast),
                _ => board.is_as_good_as_won().then_some(Forecast::WON),
            };
            if known.is_none() {
                self.boards.push(board);
                self.waiting.push((self.nodes.len(), key));
            }
            self.nodes.push(Node {
                board,
                forecast: known.unwrap_or_default(),
                step,
                parent,
            });
        });
        self.forecast_waiting(network);
        for (index, node) in self.nodes.iter().enumerate().skip(first) {
            let ranked = (effort.worth(node.forecast).to_bits(), Reverse(index));
            if node.board.is_as_good_as_won() || node.board.is_pending() {
                self.ends.push(ranked);
            } else {
                self.frontier.push(ranked);
            }
        }
        if is_stuck {
            let forecast = Forecast::at_end(&from);
            self.nodes[parent].forecast = forecast;
            self.ends
                .push((effort.worth(forecast).to_bits(), Reverse(parent)));
        }
    }

    fn forecast_waiting(&mut self, network: &Network) {
        let count = self.boards.len();
        if count == 0 {
            return;
        } else if self.passes.len() < count {
            self.passes.resize(count, Pass::EMPTY);
        }
        network.forecast_all(&self.boards, &mut self.passes[..count]);
        let nodes = self.waiting.drain(..).zip(self.boards.drain(..));
        for (((index, key), board), pass) in nodes.zip(&self.passes) {
            self.nodes[index].forecast = pass.forecast;
            if let Some(known) = &mut self.forecasts {
                known.insert(key, (board, pass.forecast));
            }
        }
    }

    /// The best of `ends`, each judged by a search after every card that it may show.
    fn look_past(&mut self, network: &Network, effort: &Effort) -> Node {
        let inner = self.inner.get_or_insert_default();
        inner.foresight = self.foresight;
        inner.forecasts.get_or_insert_default().clear();
        let inner_effort = Effort {
            nodes: effort.inner_nodes,
            depth: effort.depth - 1,
            margin: if effort.depth > 1 {
                effort.margin / 2.0
            } else {
                0.0
            },
            ..*effort
        };
        let mut best: Option<Node> = None;
        for &(_, Reverse(index)) in &self.ends {
            let node = &mut self.nodes[index];
            let (mut total, mut count) = (Forecast::default(), 0.0);
            for board in outcomes(node.board, &self.foresight) {
                let forecast = inner.run(network, &board, &inner_effort).forecast;
                total.win += forecast.win;
                total.cards += forecast.cards;
                count += 1.0;
            }
            node.forecast = Forecast {
                win: total.win / count,
                cards: total.cards / count,
            };
            if best.is_none_or(|best| effort.worth(node.forecast) > effort.worth(best.forecast)) {
                best = Some(*node);
            }
        }
        best.expect("`explore` leaves at least one end")
    }
}

/// `board` after each card that it may show next, or just `board` if it is not pending.
///
/// When several cards show at once, the later ones are spread evenly over the rest.
fn outcomes(board: Board, foresight: &Foresight) -> impl Iterator<Item = Board> + use<> {
    let elsewhere = foresight.in_stock(&board);
    let count = if board.is_pending() {
        (board.unseen - elsewhere).len()
    } else {
        1
    };
    (0..count).map(move |mut choice| {
        let mut outcome = board;
        outcome.reveal(|_, unseen| {
            let unseen = unseen - elsewhere;
            let card = unseen.iter().nth(choice % unseen.len());
            choice = (choice * 7 + 11) % (1 << 16);
            card.expect("the index is below the length")
        });
        outcome
    })
}
