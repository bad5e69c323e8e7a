//! `ismcts`: information-set Monte-Carlo tree search, in its single-observer form.
//!
//! From Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search" (2012). Each
//! iteration samples a position, follows the moves of the tree that are legal in it, adds one, and
//! plays on at random. In the tree, each seat plays for its own reward.

use cardlab_core::cards::Random;
use cardlab_core::catalog::{Context, Entry, Parameter};

use super::objective::{Objective, Reward};
use super::trail::Trail;
use super::tree::{ROOT, Tree};
use crate::game::Description;
use crate::sequential::{Player, Sequential, Strategy};

/// `ismcts` by itself, for a game that has its own strategies of the other shared names.
pub fn entry<G: Sequential>(game: &Description) -> Entry<G::Player> {
    let (seats, objective) = (game.seats, Objective::new(&game.metrics));
    let summary = "Information-set Monte-Carlo tree search (Cowling, Powley and Whitehouse)";
    let entry = Entry::new("ismcts", summary, move |settings| {
        let max_moves = G::max_moves(settings.setup());
        Ok(Player::<G>::new(Ismcts {
            iterations: settings.integer("iterations")?,
            exploration: settings.real("exploration")?,
            horizon: match seats {
                1 => settings.integer("horizon")?,
                _ => max_moves,
            },
            max_moves,
            seats,
            objective: objective.clone(),
            trail: Trail::new::<G>(seats, settings.setup()),
        }))
    });
    parameters(seats).into_iter().fold(entry, Entry::parameter)
}

fn parameters(seats: usize) -> Vec<Parameter> {
    let help = "Imagined games for each decision";
    let iterations = Parameter::integer("iterations", 1000, 1..=1_000_000, help).effort();
    let help = "The weight of doubt about a move, where the range of the scores is 1";
    let exploration = Parameter::real("exploration", 0.7, 0.0..=4.0, help);
    let mut parameters = vec![iterations, exploration];
    if seats == 1 {
        let help = "Random moves in an imagined game, if the game can go in circles";
        parameters.push(Parameter::integer("horizon", 30, 0..=1000, help));
    }
    parameters
}

#[derive(Clone)]
struct Ismcts {
    iterations: u32,
    exploration: f64,
    /// Where play can go in circles, a long random game is slow and says little about its first move.
    horizon: u32,
    max_moves: u32,
    seats: usize,
    objective: Objective,
    trail: Trail,
}

impl<G: Sequential> Strategy<G> for Ismcts {
    fn choose(
        &mut self,
        seat: usize,
        view: &G::View<'_>,
        context: &mut Context,
    ) -> Option<G::Move> {
        let first_moves = self.trail.begin_turn::<G>(view);
        if first_moves.len() < 2 {
            return first_moves.first().copied();
        }
        let mut search = Search::<G> {
            tree: Tree::new(self.seats, self.exploration),
            last_moves: vec![first_moves[0]],
            trail: &mut self.trail,
            path: Vec::new(),
            moves: Vec::new(),
            tried: Vec::new(),
        };
        let (mut has_gained, mut rewards) = (false, Vec::<Reward>::new());
        let random = context.random();
        for _ in 0..self.iterations {
            let mut position = G::sample(view, random);
            let start = self.objective.reward::<G>(&position, seat);
            search.descend(&mut position, &first_moves, random);
            search.play_out(&mut position, self.max_moves, self.horizon, random);
            rewards.clear();
            rewards.extend((0..self.seats).map(|seat| self.objective.reward::<G>(&position, seat)));
            search.tree.back_up(&search.path, &rewards);
            has_gained |= rewards[seat] > start;
        }
        let ranking = search.tree.ranking();
        if context.is_explaining() {
            for &child in &ranking {
                let node = &search.tree.nodes[child];
                let means = self.objective.explain(node.total, node.visits);
                context.score(search.last_moves[child], means);
            }
        }
        let best = search.last_moves[ranking[0]];
        (!self.trail.gives_up(has_gained, context)).then_some(best)
    }
}

struct Search<'a, G: Sequential> {
    tree: Tree,
    /// The move that leads to each node. The root's means nothing.
    last_moves: Vec<G::Move>,
    trail: &'a mut Trail,
    /// The nodes of this iteration, without the root.
    path: Vec<usize>,
    /// These two are kept only to save allocations.
    moves: Vec<G::Move>,
    tried: Vec<usize>,
}

impl<G: Sequential> Search<'_, G> {
    /// Plays down the tree from the root, until it has added a node or no move is left.
    fn descend(&mut self, position: &mut G::Position, first: &[G::Move], random: &mut Random) {
        self.trail.begin_imagined_game();
        self.path.clear();
        let mut node = ROOT;
        while let Some(seat) = self.list_moves(position) {
            match node {
                ROOT => first.clone_into(&mut self.moves),
                _ => self.trail.drop_repeats::<G>(position, &mut self.moves),
            }
            self.tried.clear();
            for &child in &self.tree.nodes[node].children {
                let mv = self.last_moves[child];
                if self.tree.nodes[child].seat == seat
                    && let Some(at) = self.moves.iter().position(|&legal| legal == mv)
                {
                    self.moves.swap_remove(at);
                    self.tried.push(child);
                }
            }
            self.tree.mark_available(&self.tried);
            let untried = random.pick(&self.moves);
            if let Some(mv) = untried {
                node = self.tree.expand(node, seat);
                self.last_moves.push(mv);
            } else if let Some(child) = self.tree.select(&self.tried) {
                node = child;
            } else {
                return;
            }
            self.path.push(node);
            if !self.trail.try_play::<G>(position, self.last_moves[node]) || untried.is_some() {
                return;
            }
        }
    }

    /// Makes up to `limit` random moves, or `horizon` in a game that has circles.
    fn play_out(
        &mut self,
        position: &mut G::Position,
        limit: u32,
        horizon: u32,
        random: &mut Random,
    ) {
        for made in 0..limit {
            let is_cut_off = made >= horizon && self.trail.has_met_repeat();
            if is_cut_off || self.list_moves(position).is_none() {
                return;
            }
            loop {
                if self.moves.is_empty() {
                    return;
                }
                let at = random.below(self.moves.len() as u32) as usize;
                if self
                    .trail
                    .try_play::<G>(position, self.moves.swap_remove(at))
                {
                    break;
                }
            }
        }
    }

    /// Puts the legal moves in `moves`, and returns the seat that has them.
    fn list_moves(&mut self, position: &G::Position) -> Option<usize> {
        let seat = G::turn(position)?;
        self.moves.clear();
        self.moves.extend(G::moves(&G::view(position, seat)));
        Some(seat)
    }
}
