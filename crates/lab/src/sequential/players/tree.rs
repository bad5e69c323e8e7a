//! The statistics of an information-set search tree. It knows nodes by number, and no game.

use super::objective::{Reward, add};

pub(super) const ROOT: usize = 0;

/// Each node stands for a sequence of moves, whatever the hidden cards are.
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// For each seat, the lowest and highest of its rewards. They put any metric on one scale.
    ranges: Vec<[Reward; 2]>,
    exploration: f64,
}

#[derive(Default)]
pub(super) struct Node {
    /// The seat that made the last move, whose rewards `total` sums.
    pub(super) seat: usize,
    pub(super) children: Vec<usize>,
    pub(super) total: Reward,
    pub(super) visits: u32,
    /// In how many visits of the parent this move was legal.
    availability: u32,
}

impl Tree {
    pub(super) fn new(seats: usize, exploration: f64) -> Tree {
        Tree {
            nodes: vec![Node::default()],
            ranges: vec![[[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]]; seats],
            exploration,
        }
    }

    /// Adds a child for a move of `seat`.
    pub(super) fn expand(&mut self, parent: usize, seat: usize) -> usize {
        let child = self.nodes.len();
        self.nodes[parent].children.push(child);
        self.nodes.push(Node {
            seat,
            availability: 1,
            ..Node::default()
        });
        child
    }

    pub(super) fn mark_available(&mut self, children: &[usize]) {
        for &child in children {
            self.nodes[child].availability += 1;
        }
    }

    /// The child with the highest upper confidence bound, or the first of several.
    pub(super) fn select(&self, children: &[usize]) -> Option<usize> {
        let (mut best, mut highest) = (None, f64::NEG_INFINITY);
        for &child in children {
            let node = &self.nodes[child];
            let doubt = libm::log(node.availability.into()) / f64::from(node.visits);
            let bound = self.mean(node) + self.exploration * doubt.sqrt();
            if bound > highest {
                (best, highest) = (Some(child), bound);
            }
        }
        best
    }

    /// Counts an imagined game that went through `path`, and gave each seat its reward.
    pub(super) fn back_up(&mut self, path: &[usize], rewards: &[Reward]) {
        for ([low, high], reward) in self.ranges.iter_mut().zip(rewards) {
            *low = [low[0].min(reward[0]), low[1].min(reward[1])];
            *high = [high[0].max(reward[0]), high[1].max(reward[1])];
        }
        for &node in path {
            let node = &mut self.nodes[node];
            node.visits += 1;
            add(&mut node.total, rewards[node.seat]);
        }
    }

    /// The root's children: the most visited first, and among equals the best.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let mut children = self.nodes[ROOT].children.clone();
        children.sort_unstable_by(|&a, &b| {
            let (first, second) = (&self.nodes[a], &self.nodes[b]);
            (second.visits.cmp(&first.visits))
                .then(self.mean(second).total_cmp(&self.mean(first)))
                .then(a.cmp(&b))
        });
        children
    }

    /// Each metric adds 0 to 1.
    fn mean(&self, node: &Node) -> f64 {
        let [low, high] = self.ranges[node.seat];
        // Metrics are whole numbers, so a range below 1 is that of a metric that has not varied.
        let scaled = |at: usize| {
            (node.total[at] / f64::from(node.visits) - low[at]) / (high[at] - low[at]).max(1.0)
        };
        scaled(0) + scaled(1)
    }
}
