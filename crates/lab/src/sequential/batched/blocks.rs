//! Games of consecutive deals that one thread plays ahead, and all threads read.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cardlab_core::cards::Deck;

use crate::runner::Deals;

/// Threads that lag behind find their block still there.
const BLOCKS_KEPT: usize = 4;

pub struct Block<T> {
    first: u64,
    pub decks: Vec<Deck>,
    /// One for each deck.
    pub games: OnceLock<Vec<T>>,
}

/// The latest blocks for each key, which stands for all that a game depends on but its deck.
pub struct Blocks<K, T>(Mutex<HashMap<K, VecDeque<Arc<Block<T>>>>>);

/// The place of one deal's game.
pub struct Found<T> {
    pub block: Arc<Block<T>>,
    pub index: usize,
    /// Whether no other thread has found this block yet.
    pub is_new: bool,
}

impl<K, T> Default for Blocks<K, T> {
    fn default() -> Self {
        Blocks(Mutex::default())
    }
}

impl<K: Hash + Eq, T> Blocks<K, T> {
    /// The block of `size` deals that holds `deck`, which is at `position` among `deals`. `None` if
    /// that deal cannot be read again.
    pub fn find(
        &self,
        key: K,
        size: usize,
        deck: &Deck,
        (deals, position): (&Deals, u64),
    ) -> Option<Found<T>> {
        let found_in = |block: &Arc<Block<T>>, is_new| {
            let index = usize::try_from(position.checked_sub(block.first)?).ok()?;
            (block.decks.get(index)? == deck).then(|| Found {
                block: Arc::clone(block),
                index,
                is_new,
            })
        };
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = all.entry(key).or_default();
        if let Some(found) = kept.iter().find_map(|block| found_in(block, false)) {
            return Some(found);
        }
        let (first, mut decks) = (position - position % size as u64, Vec::new());
        let _ = deals.visit(first..first.saturating_add(size as u64), |_, deal| {
            decks.push(deal.deck());
            true
        });
        let games = OnceLock::new();
        kept.truncate(BLOCKS_KEPT - 1);
        kept.push_front(Arc::new(Block {
            first,
            decks,
            games,
        }));
        found_in(&kept[0], true)
    }
}
