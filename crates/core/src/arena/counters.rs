//! The costs that an arena counts.

/// What keeping the piles in one vector has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Pushes that found no room.
    pub collisions: u64,
    /// Times that a pile with at least one stored card got a new address.
    pub reallocations: u64,
    /// Stored cards in those piles.
    pub cards_moved: u64,
}

impl Counters {
    #[inline]
    pub(super) fn count_new_address(&mut self, stored: u8) {
        self.reallocations += u64::from(stored > 0);
        self.cards_moved += u64::from(stored);
    }
}
