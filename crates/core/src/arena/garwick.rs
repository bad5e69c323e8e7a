//! Garwick's repacking: Algorithms G and R of Knuth, vol. 1, section 2.2.2.

use super::counters::Counters;
use super::piles::{LANES, Lanes, ONE_IN_LANE, Piles};
#[cfg(target_arch = "x86_64")]
use super::share_table::ShareTable;

/// How the free cells are shared out, as parts of the sum of the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shares {
    pub(super) equal: u8,
    pub(super) growth: u8,
    pub(super) size: u8,
}

impl Shares {
    pub(super) const KNUTH: Shares = Shares {
        equal: 1,
        growth: 9,
        size: 0,
    };
}

#[derive(Clone)]
pub(super) struct Garwick {
    shares: Shares,
    /// The sizes at the last repacking. Bases stay put in between, so this is Knuth's `OLDTOP`.
    pub(super) old_sizes: Lanes,
    /// For the repacking with vectors, which serves only Knuth's shares.
    #[cfg(target_arch = "x86_64")]
    pub(super) table: &'static ShareTable,
}

impl Garwick {
    pub(super) fn new(piles: &Piles, shares: Shares) -> Garwick {
        Garwick {
            shares,
            old_sizes: piles.upward_lens(),
            #[cfg(target_arch = "x86_64")]
            table: ShareTable::for_piles(piles.count()),
        }
    }

    #[inline(never)]
    pub(super) fn repack(&mut self, piles: &mut Piles, full: usize, counters: &mut Counters) {
        let pending = &ONE_IN_LANE[full % LANES];
        let stored = piles.upward_lens();
        let sizes: Lanes = std::array::from_fn(|pile| stored[pile].wrapping_add(pending[pile]));
        let growth = std::array::from_fn(|pile| sizes[pile].saturating_sub(self.old_sizes[pile]));
        let bases = new_bases(piles, self.shares, &sizes, &growth);
        let moved: Lanes = std::array::from_fn(|pile| {
            let has_new_address = bases[pile] != piles.base(pile);
            if has_new_address { stored[pile] } else { 0 }
        });
        counters.reallocations += sum(&moved.map(|cards| cards.min(1)));
        counters.cards_moved += sum(&moved);
        piles.rebase(&bases);
        self.old_sizes = sizes;
    }
}

/// Each pile's share of the free cells is its weight over the sum of all weights. The running
/// total is rounded down, in exact integers, so that no cell is lost.
#[inline]
fn new_bases(piles: &Piles, shares: Shares, sizes: &Lanes, growth: &Lanes) -> Lanes {
    let count = piles.count() as u64;
    // Neither is 0: both count the pending card.
    let (all_sizes, all_growth) = (sum(sizes), sum(growth));
    let free = u64::from(piles.slots()) - all_sizes;
    let per_pile = u64::from(shares.equal) * all_growth * all_sizes;
    let per_growth = u64::from(shares.growth) * count * all_sizes;
    let per_size = u64::from(shares.size) * count * all_growth;
    let all_weights = per_pile * count + per_growth * all_growth + per_size * all_sizes;

    // One division serves every pile: a reciprocal, rounded up, is out by less than
    // `all_weights / 2^POINT` in all, which is below `1 / all_weights` and so changes no quotient.
    const POINT: u32 = 56;
    debug_assert!(all_weights < 1 << (POINT / 2));
    let cells_per_weight = (free << POINT) / all_weights + 1;
    let step_per_pile = per_pile * cells_per_weight;
    let step_per_growth = per_growth * cells_per_weight;
    let step_per_size = (per_size * cells_per_weight) + (1 << POINT);

    let mut bases = [piles.slots(); LANES];
    let mut next_base = 0;
    for pile in 0..piles.count() {
        bases[pile] = (next_base >> POINT) as u8;
        next_base += step_per_pile
            + step_per_growth * u64::from(growth[pile])
            + step_per_size * u64::from(sizes[pile]);
    }
    bases
}

/// No sum exceeds the 255 cells, so bytes are wide enough.
#[inline]
fn sum(lanes: &Lanes) -> u64 {
    let add = |sum: u8, &lane: &u8| sum.wrapping_add(lane);
    lanes.iter().fold(0, add).into()
}
