//! UCT with chance nodes, and the ensemble and sparse forms of Bjarnason, Fern and Tadepalli,
//! "Lower Bounding Klondike Solitaire with Monte-Carlo Planning" (2009).

use cardlab::klondike::{Context, Entry, Game, Move, Parameter, Pile, Sight, Strategy, View};

use super::rollout::{self, Guide, Playout};

pub fn entry() -> Entry {
    let summary = "Monte-Carlo tree search: UCT, with ensembles of trees and sparse sampling";
    Entry::new("uct", summary, |settings| {
        Ok(Uct {
            guide: Guide(settings.strategy("guide")?),
            playout: Playout {
                player: settings.strategy("base")?,
                sight: settings.setup().sight,
                horizon: settings.integer("horizon")?,
            },
            trajectories: settings.integer("trajectories")?,
            trees: settings.integer("trees")?,
            width: settings.integer("width")?,
            exploration: settings.real("exploration")?,
            card_share: settings.real("cards")?,
        })
    })
    .parameter(
        Parameter::integer(
            "trajectories",
            100,
            1..=100_000,
            "Imagined games for each tree",
        )
        .effort(),
    )
    .parameter(
        Parameter::integer(
            "trees",
            1,
            1..=1000,
            "Independent trees for each decision, whose values are averaged",
        )
        .effort(),
    )
    .parameter(
        Parameter::integer(
            "width",
            0,
            0..=1000,
            "Outcomes sampled for a move before they are used again; 0 sets no limit",
        )
        .effort(),
    )
    .parameter(Parameter::real(
        "exploration",
        1.0,
        0.0..=4.0,
        "The weight of the confidence bound",
    ))
    .parameter(Parameter::real(
        "cards",
        0.0,
        0.0..=1.0,
        "The share of the reward that goes to foundation cards rather than to the win",
    ))
    .parameter(Parameter::strategy(
        "base",
        "bjarnason:order=random",
        "The strategy that plays on where the tree ends",
    ))
    .parameter(Parameter::strategy(
        "guide",
        "bjarnason",
        "The strategy whose move stands unless another does better",
    ))
    .parameter(rollout::horizon())
}

#[derive(Clone)]
struct Uct {
    guide: Guide,
    playout: Playout,
    trajectories: u32,
    trees: u32,
    width: usize,
    exploration: f64,
    card_share: f64,
}

/// What the player knows at some point. The unseen cards of `game` are dealt anew for each use.
struct Node {
    game: Game,
    /// Listed on the second visit, which most nodes never get.
    edges: Option<Vec<Edge>>,
}

struct Edge {
    /// `None` resigns.
    option: Option<Move>,
    visits: u32,
    reward: f64,
    /// Indexes of nodes. With a limited width, an outcome is listed as often as it was sampled.
    outcomes: Vec<usize>,
    shows_a_card: bool,
}

impl Edge {
    fn new(option: Option<Move>) -> Edge {
        Edge {
            option,
            visits: 0,
            reward: 0.0,
            outcomes: Vec::new(),
            shows_a_card: false,
        }
    }

    fn mean(&self) -> f64 {
        self.reward / f64::from(self.visits.max(1))
    }
}

impl Node {
    fn edges(&mut self, sight: Sight) -> &mut [Edge] {
        self.edges.get_or_insert_with(|| {
            let view = self.game.view(sight);
            let mut moves = view.choices();
            moves.retain(|mv| !rollout::is_redundant(&view, mv));
            moves.iter().map(|&mv| Edge::new(Some(mv))).collect()
        })
    }
}

impl Strategy for Uct {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let options = self.guide.options(view, context);
        if options.len() <= 1 {
            context.note("no other move is worth trying");
            return options.into_iter().next().flatten();
        }
        let mut values = vec![0.0; options.len()];
        for _ in 0..self.trees {
            let mut tree = vec![Node {
                game: view.sample_game(context.random()),
                edges: Some(options.iter().copied().map(Edge::new).collect()),
            }];
            for _ in 0..self.trajectories {
                self.grow(&mut tree, context);
            }
            for (value, edge) in values.iter_mut().zip(tree[0].edges(view.sight())) {
                *value += edge.mean() / f64::from(self.trees);
            }
        }
        rollout::first_best(&options, values.into_iter(), context)
    }
}

impl Uct {
    /// Plays one trajectory from the root, which adds at most one node.
    fn grow(&mut self, tree: &mut Vec<Node>, context: &mut Context) {
        let sight = self.playout.sight;
        let (mut node, mut path) = (0, Vec::new());
        let cards = loop {
            let edge = self.select(tree[node].edges(sight), context);
            path.extend(edge.map(|edge| (node, edge)));
            let size = tree.len();
            match edge.and_then(|edge| self.follow(tree, node, edge, context)) {
                Some(new) if new == size => {
                    break self.playout.finish(&mut tree[new].game.clone(), context);
                }
                // Once the base strategy can see a win, random moves in the tree would only spoil it.
                Some(known) if is_ending(&tree[known].game.view(sight)) => {
                    match self.playout.finish(&mut tree[known].game.clone(), context) {
                        52 => break 52,
                        _ => node = known,
                    }
                }
                Some(known) => node = known,
                None => break tree[node].game.position().foundation(),
            }
        };
        let win = f64::from(u8::from(cards == 52));
        let reward = (1.0 - self.card_share) * win + self.card_share * f64::from(cards) / 52.0;
        for (node, edge) in path {
            let edge = &mut tree[node].edges(sight)[edge];
            edge.visits += 1;
            edge.reward += reward;
        }
    }

    /// An untried edge at random, or else the one with the highest upper confidence bound.
    fn select(&self, edges: &[Edge], context: &mut Context) -> Option<usize> {
        let untried = || (0..edges.len()).filter(|&index| edges[index].visits == 0);
        if let count @ 1.. = untried().count() {
            return untried().nth(context.random().below(count as u32) as usize);
        }
        let log_visits = ln(edges.iter().map(|edge| edge.visits).sum::<u32>().max(1));
        let bound = |edge: &Edge| {
            edge.mean() + self.exploration * (log_visits / f64::from(edge.visits)).sqrt()
        };
        let bounds = edges.iter().map(bound).enumerate().rev();
        bounds.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    /// The node that an edge leads to this time, which may be new. `None` if it resigns.
    fn follow(
        &self,
        tree: &mut Vec<Node>,
        node: usize,
        index: usize,
        context: &mut Context,
    ) -> Option<usize> {
        let sight = self.playout.sight;
        let edge = &tree[node].edges.as_ref()?[index];
        let mv = edge.option?;
        if edge.visits > 0 && !edge.shows_a_card {
            return edge.outcomes.first().copied();
        } else if self.width > 0 && edge.outcomes.len() >= self.width {
            return context.random().pick(&edge.outcomes);
        }
        let before = tree[node].game.view(sight);
        let mut game = before.sample_game(context.random());
        game.play(mv).ok()?;
        let after = game.view(sight);
        let shows_a_card = after.unseen() != before.unseen();
        let mut outcomes = edge.outcomes.iter().copied();
        let known = outcomes.find(|&other| look_alike(&after, &tree[other].game.view(sight)));
        let outcome = known.unwrap_or_else(|| {
            tree.push(Node { game, edges: None });
            tree.len() - 1
        });
        let edge = &mut tree[node].edges(sight)[index];
        edge.shows_a_card = shows_a_card;
        if known.is_none() || self.width > 0 {
            edge.outcomes.push(outcome);
        }
        Some(outcome)
    }
}

fn is_ending(view: &View<'_>) -> bool {
    view.covering_cards().is_empty() && view.face_down(Pile::STOCK).is_some()
}

/// For two outcomes of the same move.
fn look_alike(a: &View<'_>, b: &View<'_>) -> bool {
    a.key() == b.key() && a.face_up(Pile::WASTE).eq(b.face_up(Pile::WASTE))
}

/// The natural logarithm to about seven digits. The system's own differs between platforms.
fn ln(number: u32) -> f64 {
    let exponent = number.ilog2();
    let mantissa = f64::from(number) / f64::from(1_u32 << exponent);
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let odd_terms = [11.0, 9.0, 7.0, 5.0, 3.0, 1.0].iter();
    let series = odd_terms.fold(0.0, |sum, power| sum * z * z + 1.0 / power);
    f64::from(exponent) * std::f64::consts::LN_2 + 2.0 * z * series
}
