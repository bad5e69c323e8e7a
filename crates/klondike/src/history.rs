//! The earlier positions that the game could still repeat.

use cardlab_core::cards::Card;

use super::table::{Layout, Table};
use super::{Move, MoveKind};

/// Positions that differ only by draws share an entry, so a draw only sets a bit.
///
/// A few entries form one chain. More form a hash table with a chain for each bucket. Links count
/// entries backwards, and a chain ends where one leads past the first entry. So clearing, which most
/// moves do, need not touch a bucket.
#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    earlier: Vec<Entry>,
    /// A bit for each size of the waste that the layout now on the table has had.
    wastes: u32,
    /// The entries ever put in a bucket. If it wraps, a stale bucket can only make a chain longer.
    added: u32,
    /// By hash: `added` just after the bucket's latest entry. The length is 0 or a power of two.
    buckets: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    layout: Layout,
    /// A bit for each size of the waste that it had.
    wastes: u32,
    /// How many entries lie between this and the next of its chain.
    gap: u32,
}

pub(super) static NO_HISTORY: History = History {
    earlier: Vec::new(),
    wastes: 0,
    added: 0,
    buckets: Vec::new(),
};

/// Up to so many entries, hashing would cost more than it saves.
const FEW: usize = 8;
const BUCKETS_PER_ENTRY: usize = 4;

#[inline(always)]
fn waste_bit(waste_len: u8) -> u32 {
    1 << (waste_len % 32)
}

impl Clone for History {
    fn clone(&self) -> History {
        let mut history = History::default();
        history.clone_from(self);
        history
    }

    #[inline]
    fn clone_from(&mut self, source: &History) {
        self.earlier.clone_from(&source.earlier);
        self.wastes = source.wastes;
        if self.is_hashed() {
            self.rehash();
        }
    }
}

impl History {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.earlier.clear();
        self.wastes = 0;
    }

    /// Remembers `table`, on which `mv` is about to be made, if it could come again.
    #[inline(always)]
    pub(super) fn before_move(&mut self, table: &Table, mv: Move) {
        if table.is_irreversible(mv) {
            return self.clear();
        }
        self.wastes |= waste_bit(table.waste_len);
        let keeps_layout = match mv.kind {
            MoveKind::Draw => true,
            MoveKind::TurnOver => table.turn_overs_left().is_none(),
            _ => false,
        };
        if !keeps_layout {
            self.leave_layout(table);
        }
    }

    #[inline(always)]
    fn leave_layout(&mut self, table: &Table) {
        let wastes = std::mem::take(&mut self.wastes);
        if table.rules.allow_cycles() {
            self.add(table.layout(), wastes);
        }
    }

    #[inline(always)]
    fn add(&mut self, layout: Layout, wastes: u32) {
        self.earlier.push(Entry {
            layout,
            wastes,
            gap: 0,
        });
        if self.is_hashed() {
            self.hash_latest();
        }
    }

    #[inline(always)]
    fn is_hashed(&self) -> bool {
        self.earlier.len() > FEW
    }

    #[inline(always)]
    fn hash_latest(&mut self) {
        let len = self.earlier.len();
        if len == FEW + 1 || self.buckets.len() < BUCKETS_PER_ENTRY * len {
            self.rehash();
        } else {
            self.link(len - 1);
        }
    }

    /// Links every entry as if it were added now, which leaves all older links stale.
    #[cold]
    fn rehash(&mut self) {
        let needed = (BUCKETS_PER_ENTRY * self.earlier.len()).next_power_of_two();
        self.buckets.resize(needed.max(self.buckets.len()), 0);
        (0..self.earlier.len()).for_each(|index| self.link(index));
    }

    /// Makes an entry the latest of its bucket.
    #[inline(always)]
    fn link(&mut self, index: usize) {
        let bucket = self.bucket_of(self.earlier[index].layout);
        self.earlier[index].gap = self.added.wrapping_sub(self.buckets[bucket]);
        self.added = self.added.wrapping_add(1);
        self.buckets[bucket] = self.added;
    }

    #[inline(always)]
    fn bucket_of(&self, layout: Layout) -> usize {
        layout.key() as usize & (self.buckets.len() - 1)
    }

    /// As [`History::before_move`], for a draw from each of these sizes of the waste.
    #[inline(always)]
    pub(super) fn before_draws(&mut self, waste_sizes: u32) {
        self.wastes |= waste_sizes;
    }

    pub(super) fn to_words(&self) -> impl Iterator<Item = u64> {
        let words = |entry: &Entry| {
            entry
                .layout
                .to_words()
                .into_iter()
                .chain([entry.wastes.into()])
        };
        std::iter::once(self.wastes.into()).chain(self.earlier.iter().flat_map(words))
    }

    pub(super) fn from_words(words: &[u64]) -> Option<History> {
        let (&wastes, earlier) = words.split_first()?;
        let mut history = History::default();
        for &[layout @ .., wastes] in earlier.as_chunks::<5>().0 {
            history.add(Layout::from_words(layout), wastes as u32);
        }
        history.wastes = wastes as u32;
        Some(history)
    }

    /// Whether `card` was not face up in the tableau in some earlier position.
    #[inline]
    pub(super) fn had_outside_tableau(&self, card: Card) -> bool {
        (self.earlier.iter()).any(|entry| !entry.layout.face_up.contains(card))
    }

    /// Whether `layout` has occurred with a waste of this size. `table` is the current position.
    #[inline(always)]
    pub(super) fn contains(&self, layout: Layout, waste_len: u8, table: &Table) -> bool {
        let waste = waste_bit(waste_len);
        if self.wastes & waste != 0 && layout == table.layout() {
            return true;
        }
        let (mut index, mut gap) = (self.earlier.len(), 0);
        if self.is_hashed() {
            gap = (self.added).wrapping_sub(self.buckets[self.bucket_of(layout)]);
        }
        while (gap as usize) < index {
            index -= gap as usize + 1;
            let entry = &self.earlier[index];
            if entry.layout == layout && entry.wastes & waste != 0 {
                return true;
            }
            gap = entry.gap;
        }
        false
    }
}
