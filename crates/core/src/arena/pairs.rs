//! Piles in pairs that grow toward each other and share the gap between them.
//!
//! Neighbouring pairs stand base to base. The two piles between one gap and the next therefore move
//! together, as a block, whenever free cells pass from one side of them to the other.

#[cfg(target_arch = "x86_64")]
use super::avx2::{Avx2, NO_LANE};
use super::counters::Counters;
use super::forecast::{Gaps, MAX_GAPS};
#[cfg(target_arch = "x86_64")]
use super::piles::SMALL_CELLS;
use super::piles::{LANES, Lanes, Piles};

/// Which piles face each other.
#[derive(Clone, Debug)]
pub(super) struct Pairs {
    /// From the start of the vector: a pile that grows up, then the one that grows down to meet it.
    /// An odd pile out faces a lane that stays empty.
    order: Lanes,
    gap_of: Lanes,
    gap_count: usize,
    /// By pile: the gap just before its block, or `NO_LANE` for the piles that never move.
    #[cfg(target_arch = "x86_64")]
    gap_behind: Lanes,
    #[cfg(target_arch = "x86_64")]
    pub(super) vectors: Option<Avx2>,
}

/// The gaps as they are now.
pub(super) struct Survey {
    pub(super) free: Gaps,
    /// The cards between the start of the vector and each gap.
    pub(super) cards_before: Gaps,
}

impl Pairs {
    /// `order` has an even length, and names every pile once.
    pub(super) fn new(order: &[u8]) -> Pairs {
        // The last lane lies empty at the end of the vector, so the gaps beyond the last are closed.
        let mut pairs = Pairs {
            order: [LANES as u8 - 1; LANES],
            gap_of: [0; LANES],
            gap_count: order.len() / 2,
            #[cfg(target_arch = "x86_64")]
            gap_behind: std::array::from_fn(|pile| {
                let place = order.iter().skip(1).position(|&at| usize::from(at) == pile);
                place.map_or(NO_LANE, |place| place as u8 / 2)
            }),
            #[cfg(target_arch = "x86_64")]
            vectors: Avx2::detect(),
        };
        for (place, &pile) in order.iter().enumerate() {
            pairs.order[place] = pile;
            pairs.gap_of[usize::from(pile)] = place as u8 / 2;
        }
        pairs
    }

    pub(super) fn gap_count(&self) -> usize {
        self.gap_count
    }

    #[inline]
    pub(super) fn gap_of(&self, pile: usize) -> usize {
        usize::from(self.gap_of[pile % LANES]) % MAX_GAPS
    }

    #[inline]
    fn pile_at(&self, place: usize) -> usize {
        self.order[place % LANES].into()
    }

    /// Each pile grows toward the top of its partner.
    pub(super) fn walls(&self) -> Lanes {
        let mut walls = [0; LANES];
        for place in 0..2 * self.gap_count {
            walls[self.pile_at(place)] = Piles::top_fence(self.pile_at(place ^ 1));
        }
        walls
    }

    pub(super) fn lay_out(&self, slots: u8, sizes: &[u8], free: Gaps) -> Piles {
        let size = |pile: usize| sizes.get(pile).copied().unwrap_or(0);
        let mut piles = Piles::empty(slots, sizes.len());
        let mut base = 0;
        for (gap, free) in free.into_iter().enumerate().take(self.gap_count) {
            let (rising, falling) = (self.pile_at(2 * gap), self.pile_at(2 * gap + 1));
            piles.place(rising, base, size(rising), false);
            base += size(rising) + free + size(falling);
            piles.place(falling, base, size(falling), true);
        }
        piles
    }

    #[inline]
    pub(super) fn survey(&self, piles: &Piles) -> Survey {
        let tops = |side: usize| {
            let top = |gap: usize| u64::from(piles.top(self.pile_at(2 * gap + side))) << (8 * gap);
            (0..MAX_GAPS).map(top).sum::<u64>()
        };
        // No lane borrows from the next: no gap is negative, and nor is any count of cards.
        let free = (tops(1) - tops(0)).to_le_bytes();
        let free_before = u64::from_le_bytes(running_totals(free)) << 8;
        Survey {
            free,
            cards_before: (tops(0) - free_before).to_le_bytes(),
        }
    }

    /// Moves blocks so that the gaps change from `old` to `new`, which have the same sum.
    #[inline]
    pub(super) fn regap(&self, piles: &mut Piles, old: Gaps, new: Gaps, counters: &mut Counters) {
        let (old_before, new_before) = (running_totals(old), running_totals(new));
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = self
            .vectors
            .filter(|_| usize::from(piles.slots()) <= SMALL_CELLS)
        {
            let totals = [old_before, new_before];
            return vectors.regap(piles, &self.order, &self.gap_behind, totals, counters);
        }
        let (mut going_down, mut going_up) = (0_u8, 0_u8);
        for gap in 0..MAX_GAPS {
            going_down |= u8::from(new_before[gap] < old_before[gap]) << gap;
            going_up |= u8::from(new_before[gap] > old_before[gap]) << gap;
        }
        // Each block moves into cells that the one ahead of it has already left.
        while going_down | going_up != 0 {
            let gap = match going_up.checked_ilog2() {
                Some(highest) => highest,
                None => going_down.trailing_zeros(),
            } as usize
                % MAX_GAPS;
            going_up &= !(1 << gap);
            going_down &= !(1 << gap);
            let block = [self.pile_at(2 * gap + 1), self.pile_at(2 * gap + 2)];
            for pile in block {
                counters.count_new_address(piles.len(pile));
            }
            piles.slide_block(block, new_before[gap].wrapping_sub(old_before[gap]));
        }
    }
}

/// No total exceeds a byte, so one multiplication adds each lane to all those above it.
#[inline]
fn running_totals(gaps: Gaps) -> Gaps {
    let every_lane = u64::from_le_bytes([1; MAX_GAPS]);
    u64::from_le_bytes(gaps)
        .wrapping_mul(every_lane)
        .to_le_bytes()
}
