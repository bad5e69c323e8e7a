//! The earlier positions that the game could still repeat.

use cardlab_core::cards::Card;

use super::table::{Layout, Table};
use super::{Move, MoveKind};

/// Positions that differ only by draws share an entry, so a draw only sets a bit.
#[derive(Default)]
pub(super) struct History {
    /// Each earlier layout, with a bit for each size of the waste that it had.
    earlier: Vec<(Layout, u32)>,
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

impl Clone for History {
    fn clone(&self) -> History {
        History {
            earlier: self.earlier.clone(),
            wastes: self.wastes,
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &History) {
        self.earlier.clone_from(&source.earlier);
        self.wastes = source.wastes;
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
        self.wastes |= waste_bit(table);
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
            self.earlier.push((table.layout(), wastes));
        }
    }

    /// As [`History::before_move`], for a draw from each of these sizes of the waste.
    #[inline(always)]
    pub(super) fn before_draws(&mut self, waste_sizes: u32) {
        self.wastes |= waste_sizes;
    }

    pub(super) fn to_words(&self) -> impl Iterator<Item = u64> {
        let entry = |&(layout, wastes): &(Layout, u32)| {
            layout.to_words().into_iter().chain([wastes.into()])
        };
        std::iter::once(self.wastes.into()).chain(self.earlier.iter().flat_map(entry))
    }

    pub(super) fn from_words(words: &[u64]) -> Option<History> {
        let (&wastes, earlier) = words.split_first()?;
        let entry = |&[layout @ .., wastes]: &[u64; 5]| (Layout::from_words(layout), wastes as u32);
        Some(History {
            earlier: earlier.as_chunks().0.iter().map(entry).collect(),
            wastes: wastes as u32,
        })
    }

    /// Whether `card` was not face up in the tableau in some earlier position.
    #[inline]
    pub(super) fn had_outside_tableau(&self, card: Card) -> bool {
        (self.earlier.iter()).any(|(layout, _)| !layout.face_up.contains(card))
    }

    /// Whether `position` has occurred. `table` is the current position.
    #[inline]
    pub(super) fn contains(&self, position: &Table, table: &Table) -> bool {
        let (layout, waste) = (position.layout(), waste_bit(position));
        let holds_it = |&(known, wastes): &(Layout, u32)| wastes & waste != 0 && known == layout;
        holds_it(&(table.layout(), self.wastes)) || self.earlier.iter().any(holds_it)
    }
}
