//! Repacking in vector registers, for arenas of up to 64 cells. The scalar code beside each caller
//! gives the same answers everywhere else.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::counters::Counters;
use super::forecast::Gaps;
use super::piles::{LANES, Lanes};

/// Two registers' worth.
pub(super) const MAX_CELLS: usize = 64;

/// As the index of a shuffle, this gives zero.
pub(super) const NO_LANE: u8 = 0x80;

/// Proof that this processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

pub(super) struct SmallArena<'a> {
    pub(super) cells: &'a mut [u8; MAX_CELLS],
    /// The lanes from `count` up hold the number of cells, here and in `tops`.
    pub(super) bases: &'a mut Lanes,
    pub(super) tops: &'a mut Lanes,
    pub(super) count: u8,
}

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    /// Garwick's method with Knuth's shares, after a collision in the lane where `pending` is 1.
    #[inline]
    pub(super) fn repack(
        self,
        arena: SmallArena<'_>,
        old_sizes: &mut Lanes,
        pending: &Lanes,
        counters: &mut Counters,
    ) {
        // SAFETY: `self` exists only if `detect` found the features that the callee needs.
        unsafe { repack(arena, old_sizes, pending, counters) }
    }

    /// Moves the blocks of facing piles. `totals` are the running totals of the gaps, old and new.
    #[inline]
    pub(super) fn regap(
        self,
        arena: SmallArena<'_>,
        order: &Lanes,
        gap_behind: &Lanes,
        totals: [Gaps; 2],
        counters: &mut Counters,
    ) {
        // SAFETY: as in `repack`.
        unsafe {
            regap(
                arena,
                order,
                gap_behind,
                totals.map(i64::from_le_bytes),
                counters,
            )
        }
    }
}

#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn regap(
    arena: SmallArena<'_>,
    order: &Lanes,
    gap_behind: &Lanes,
    [old, new]: [i64; 2],
    counters: &mut Counters,
) {
    let by_gap = _mm_sub_epi8(_mm_cvtsi64_si128(new), _mm_cvtsi64_si128(old));
    let by_pile = _mm_shuffle_epi8(by_gap, load(*gap_behind));
    let (bases, tops) = (load(*arena.bases), load(*arena.tops));
    *arena.bases = store(_mm_add_epi8(bases, by_pile));
    *arena.tops = store(_mm_add_epi8(tops, by_pile));

    // Both places of a block start at the top of its first pile, which grows down.
    let block_starts = load([NO_LANE, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15]);
    let block_gaps = load([NO_LANE, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]);
    let old_starts = _mm_shuffle_epi8(_mm_shuffle_epi8(tops, load(*order)), block_starts);
    let starts = _mm_add_epi8(old_starts, _mm_shuffle_epi8(by_gap, block_gaps));
    *arena.cells = moved_cells(*arena.cells, old_starts, starts);
    count_moves(by_pile, _mm_abs_epi8(_mm_sub_epi8(tops, bases)), counters);
}

#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn repack(arena: SmallArena<'_>, old_sizes: &mut Lanes, pending: &Lanes, counters: &mut Counters) {
    let (old_bases, tops) = (load(*arena.bases), load(*arena.tops));
    let stored = _mm_sub_epi8(tops, old_bases);
    let sizes = _mm_add_epi8(stored, load(*pending));
    let growth = _mm_subs_epu8(sizes, load(*old_sizes));
    let sizes_before = sums_before(sizes);
    let free = _mm_sub_epi32(_mm_set1_epi32(arena.bases[LANES - 1].into()), total(sizes));
    let bases = _mm_add_epi8(sizes_before, free_cells_before(free, growth, arena.count));

    *arena.bases = store(bases);
    *arena.tops = store(_mm_add_epi8(bases, stored));
    *old_sizes = store(sizes);
    *arena.cells = moved_cells(*arena.cells, old_bases, bases);
    count_moves(_mm_sub_epi8(bases, old_bases), stored, counters);
}

#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn count_moves(distances: __m128i, stored: __m128i, counters: &mut Counters) {
    let moved = _mm_andnot_si128(_mm_cmpeq_epi8(distances, _mm_setzero_si128()), stored);
    let moved_piles = _mm_movemask_epi8(_mm_cmpgt_epi8(moved, _mm_setzero_si128()));
    let halves = _mm_sad_epu8(moved, _mm_setzero_si128());
    counters.reallocations += u64::from(moved_piles.count_ones());
    counters.cards_moved += (_mm_cvtsi128_si64(halves) + _mm_extract_epi64::<1>(halves)) as u64;
}

/// Each lane gets the sum of the lanes before it.
#[target_feature(enable = "avx2")]
#[inline]
fn sums_before(lanes: __m128i) -> __m128i {
    let sums = _mm_slli_si128::<1>(lanes);
    let sums = _mm_add_epi8(sums, _mm_slli_si128::<1>(sums));
    let sums = _mm_add_epi8(sums, _mm_slli_si128::<2>(sums));
    let sums = _mm_add_epi8(sums, _mm_slli_si128::<4>(sums));
    _mm_add_epi8(sums, _mm_slli_si128::<8>(sums))
}

/// The sum of the lanes, as the first 32-bit number.
#[target_feature(enable = "avx2")]
#[inline]
fn total(lanes: __m128i) -> __m128i {
    let halves = _mm_sad_epu8(lanes, _mm_setzero_si128());
    _mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))
}

/// `free * (j * inc + 9 * n * growth_before[j]) / (10 * n * inc)`, rounded down, for each pile `j`.
///
/// Unless it is whole, that quotient is at least 1/9600 below the next whole number, and `f32` is out
/// by less than 2e-5 here. So with `NUDGE` added, truncating gives the exact answer.
#[target_feature(enable = "avx2")]
#[inline]
fn free_cells_before(free: __m128i, growth: __m128i, count: u8) -> __m128i {
    const NUDGE: f32 = 5e-5;
    let widen = |lanes| _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(lanes));
    let first = |numbers| _mm_cvtss_f32(_mm_cvtepi32_ps(numbers));
    let (free, inc) = (first(free), first(total(growth)));
    let growth_before = sums_before(growth);
    let per_pile = _mm256_set1_ps(free * (0.1 / f32::from(count)));
    let per_growth = _mm256_set1_ps(free * 0.9 / inc);
    let share = |piles_before, growth_before| {
        let equal = _mm256_add_ps(
            _mm256_mul_ps(per_pile, widen(piles_before)),
            _mm256_set1_ps(NUDGE),
        );
        let by_growth = _mm256_mul_ps(per_growth, widen(growth_before));
        let whole = _mm256_cvttps_epi32(_mm256_add_ps(equal, by_growth));
        _mm_packus_epi32(
            _mm256_castsi256_si128(whole),
            _mm256_extracti128_si256::<1>(whole),
        )
    };
    let piles_before = _mm_min_epu8(load(ascending(0)), _mm_set1_epi8(count as i8));
    let upper = |lanes| _mm_srli_si128::<8>(lanes);
    _mm_packus_epi16(
        share(piles_before, growth_before),
        share(upper(piles_before), upper(growth_before)),
    )
}

/// The vector with what starts at each of `old_bases` moved to `bases`; both rise from 0.
/// What lands in a free cell does not matter.
#[target_feature(enable = "avx2")]
#[inline]
fn moved_cells(cells: [u8; MAX_CELLS], old_bases: __m128i, bases: __m128i) -> [u8; MAX_CELLS] {
    // SAFETY: both types are 64 bytes, and any bit pattern is valid in both.
    let quarters = unsafe { transmute::<[u8; MAX_CELLS], [__m128i; 4]>(cells) };
    let twice = |lanes| _mm256_broadcastsi128_si256(lanes);
    let offsets = twice(_mm_sub_epi8(old_bases, bases));
    let half = |first: u8| {
        let addresses = _mm256_set_m128i(load(ascending(first + 16)), load(ascending(first)));
        // Every cell at once finds the last pile whose base is not beyond it: first the group of
        // four, then the pile. Two wide steps wait less than the four of a binary search.
        let last_reached = |first, stride: i8| {
            // A comparison gives -1 where the base is beyond the cell.
            let beyond = |steps: i8| {
                let pile = _mm256_or_si256(first, _mm256_set1_epi8(steps * stride));
                _mm256_cmpgt_epi8(_mm256_shuffle_epi8(twice(bases), pile), addresses)
            };
            let at_most = _mm256_add_epi8(beyond(3), _mm256_set1_epi8(3));
            _mm256_add_epi8(_mm256_add_epi8(beyond(1), beyond(2)), at_most)
        };
        let group = _mm256_slli_epi16::<2>(last_reached(_mm256_setzero_si256(), 4));
        let owners = _mm256_or_si256(group, last_reached(group, 1));
        let sources = _mm256_add_epi8(addresses, _mm256_shuffle_epi8(offsets, owners));
        // A shuffle reads 16 bytes. Bits 4 and 5 of a source, moved to the sign, pick among four.
        let from = |quarter: usize| _mm256_shuffle_epi8(twice(quarters[quarter]), sources);
        let (bit_4, bit_5) = (
            _mm256_slli_epi16::<3>(sources),
            _mm256_slli_epi16::<2>(sources),
        );
        let lower = _mm256_blendv_epi8(from(0), from(1), bit_4);
        let upper = _mm256_blendv_epi8(from(2), from(3), bit_4);
        _mm256_blendv_epi8(lower, upper, bit_5)
    };
    // SAFETY: as above.
    unsafe { transmute::<[__m256i; 2], [u8; MAX_CELLS]>([half(0), half(32)]) }
}

#[inline(always)]
fn ascending(first: u8) -> Lanes {
    std::array::from_fn(|lane| first + lane as u8)
}

#[inline(always)]
fn load(lanes: Lanes) -> __m128i {
    // SAFETY: both types are 16 bytes, and any bit pattern is valid in both.
    unsafe { transmute(lanes) }
}

#[inline(always)]
fn store(lanes: __m128i) -> Lanes {
    // SAFETY: both types are 16 bytes, and any bit pattern is valid in both.
    unsafe { transmute(lanes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[target_feature(enable = "avx2")]
    fn shares(free: u32, growth: Lanes, count: u32) -> Lanes {
        store(free_cells_before(
            _mm_set1_epi32(free as i32),
            load(growth),
            count as u8,
        ))
    }

    #[test]
    fn every_share_is_the_exact_quotient() {
        if Avx2::detect().is_none() {
            return;
        }
        for (count, free) in (2..16).flat_map(|count| (0..64).map(move |free| (count, free))) {
            for (inc, first) in (1..=64).flat_map(|inc| (0..=inc).map(move |first| (inc, first))) {
                let mut growth = [0; LANES];
                (growth[0], growth[count as usize - 1]) = (first as u8, (inc - first) as u8);
                // SAFETY: `detect` has just found AVX2.
                let found = unsafe { shares(free, growth, count) };
                for pile in 1..count {
                    let exact = free * (pile * inc + 9 * count * first) / (10 * count * inc);
                    assert_eq!(u32::from(found[pile as usize]), exact);
                }
            }
        }
    }
}
