//! The positions that a search of one player has met, without the game's types.

use std::collections::{BinaryHeap, HashSet};
use std::hash::Hasher;

use super::Budget;

/// Counted for each node beside its key and its move: its place in the three collections when they
/// have just doubled, and the allocator's overhead on the key.
const NODE_BYTES: u64 = 128;

/// The bytes that a key feeds to a hasher. They are kept whole, so two keys never collide.
#[derive(Default)]
pub(super) struct Key(Vec<u8>);

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Lengths are short, so most take one byte and not eight.
    #[inline]
    fn write_usize(&mut self, number: usize) {
        match u8::try_from(number) {
            Ok(byte) if byte < u8::MAX => self.write_u8(byte),
            _ => {
                self.write_u8(u8::MAX);
                self.write_u64(number as u64);
            }
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("a key is read as bytes")
    }
}

/// Each node is a position, known only by its parent. Node 0 is the start.
#[derive(Default)]
pub(super) struct Tree {
    /// Of the position that is about to be added, if the game has keys.
    pub(super) key: Key,
    seen: HashSet<Box<[u8]>>,
    key_bytes: u64,
    /// Each node's parent and depth.
    nodes: Vec<(u32, u32)>,
    /// The nodes still to be expanded, by priority and then newest first.
    open: BinaryHeap<(i64, u32)>,
    /// From the start to the node that is being expanded.
    path: Vec<u32>,
}

impl Tree {
    /// Adds the start, or else a child of the last node of the path. False if its key is known.
    pub(super) fn add(&mut self, priority: i64) -> bool {
        let key = &mut self.key.0;
        let is_known = self.seen.contains(&key[..]);
        if !is_known && !key.is_empty() {
            self.key_bytes += key.len() as u64;
            self.seen.insert(key[..].into());
        }
        key.clear();
        if !is_known {
            self.open.push((priority, self.nodes.len() as u32));
            let parent = self.path.last().copied().unwrap_or(0);
            self.nodes.push((parent, self.path.len() as u32));
        }
        !is_known
    }

    /// Moves on to the most promising open node. Returns how many nodes of the path stay, and
    /// those that now follow them.
    pub(super) fn advance(&mut self) -> Option<(usize, &[u32])> {
        let (_, mut node) = self.open.pop()?;
        let mut kept = self.nodes[node as usize].1 as usize + 1;
        self.path.resize(kept, 0);
        // The path starts with node 0, which is nowhere else.
        while self.path[kept - 1] != node {
            kept -= 1;
            self.path[kept] = node;
            node = self.nodes[node as usize].0;
        }
        Some((kept, &self.path[kept..]))
    }

    /// Whether two lines may have met in one node.
    pub(super) fn has_keys(&self) -> bool {
        !self.seen.is_empty()
    }

    /// Whether another node, with a move of this size, would pass the budget's memory.
    pub(super) fn is_full(&self, move_bytes: usize, budget: Budget) -> bool {
        let nodes = self.nodes.len() as u64 + 1;
        let bytes = self.key_bytes + nodes * (NODE_BYTES + 2 * move_bytes as u64);
        bytes > u64::from(budget.memory_mib) << 20
    }
}
