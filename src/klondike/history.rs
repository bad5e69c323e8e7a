//! The positions that have been decided on, and could still come again.

use super::table::Table;
use super::{Move, MoveKind};

/// Positions that differ only by draws share an entry, so a draw costs no hash.
#[derive(Clone, Default)]
pub(super) struct History {
    /// Each earlier [`Table::layout_key`], with a bit for each size of the waste that it had.
    earlier: Vec<(u64, u32)>,
    /// Those bits for the layout now on the table.
    wastes: u32,
}

pub(super) static NO_HISTORY: History = History {
    earlier: Vec::new(),
    wastes: 0,
};

#[inline(always)]
fn waste_bit(table: &Table) -> u32 {
    1 << (table.waste_len % 32)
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
        if !table.rules.allow_cycles() {
            return;
        }
        if table.is_irreversible(mv) {
            self.clear();
        } else if mv.kind == MoveKind::Draw {
            self.wastes |= waste_bit(table);
        } else {
            let wastes = std::mem::take(&mut self.wastes) | waste_bit(table);
            self.earlier.push((table.layout_key(), wastes));
        }
    }

    /// As [`History::before_move`], for all the draws that bring the waste to `size` cards.
    #[inline(always)]
    pub(super) fn before_draws(&mut self, table: &Table, size: u8) {
        if table.rules.allow_cycles() {
            let on_the_way = table.waste_sizes_after(table.waste_len) & ((1 << size) - 1);
            self.wastes |= waste_bit(table) | on_the_way;
        }
    }

    /// Whether `position` is among them, when `table` is the position now.
    #[inline]
    pub(super) fn contains(&self, position: &Table, table: &Table) -> bool {
        let (layout, waste) = (position.layout_key(), waste_bit(position));
        let holds_it = |&(key, wastes): &(u64, u32)| key == layout && wastes & waste != 0;
        holds_it(&(table.layout_key(), self.wastes)) || self.earlier.iter().any(holds_it)
    }
}
