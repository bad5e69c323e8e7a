//! Whether the processor has AVX2, and moving facing piles with it in up to 64 cells. The scalar code
//! beside the caller gives the same answers everywhere else.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::counters::Counters;
use super::forecast::Gaps;
use super::piles::{LANES, Lanes, Piles, SMALL_CELLS};

/// As the index of a shuffle, this gives zero.
pub(super) const NO_LANE: u8 = 0x80;

/// Proof that this processor has AVX2, and the bit instructions of the same generation.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        // Every rollout calls this, so the five feature tests are cached as one.
        static HAS_ALL: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        HAS_ALL.then_some(Avx2(()))
    }

    /// Runs `work`. Whatever is inlined into it is compiled for these instructions.
    #[inline(always)]
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if `detect` found the features that the callee needs.
        unsafe { enabled(work) }
    }

    /// Moves the blocks of facing piles. `totals` are the running totals of the gaps, old and new.
    #[inline]
    pub(super) fn regap(
        self,
        piles: &mut Piles,
        order: &Lanes,
        gap_behind: &Lanes,
        totals: [Gaps; 2],
        counters: &mut Counters,
    ) {
        // SAFETY: as in `enable`.
        unsafe {
            regap(
                piles,
                order,
                gap_behind,
                totals.map(i64::from_le_bytes),
                counters,
            )
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn regap(
    piles: &mut Piles,
    order: &Lanes,
    gap_behind: &Lanes,
    [old, new]: [i64; 2],
    counters: &mut Counters,
) {
    let by_gap = _mm_sub_epi8(_mm_cvtsi64_si128(new), _mm_cvtsi64_si128(old));
    let by_pile = _mm_shuffle_epi8(by_gap, load(*gap_behind));
    let fences = piles.fences_mut();
    let (bases, tops) = (load(fences[0]), load(fences[1]));
    *fences = [
        store(_mm_add_epi8(bases, by_pile)),
        store(_mm_add_epi8(tops, by_pile)),
    ];

    // Both places of a block start at the top of its first pile, which grows down.
    let block_starts = load([NO_LANE, 1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15]);
    let block_gaps = load([NO_LANE, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]);
    let old_starts = _mm_shuffle_epi8(_mm_shuffle_epi8(tops, load(*order)), block_starts);
    let starts = _mm_add_epi8(old_starts, _mm_shuffle_epi8(by_gap, block_gaps));
    *piles.small_cells(0) = moved_cells(*piles.small_cells(0), 0, old_starts, starts);
    count_moves(by_pile, _mm_abs_epi8(_mm_sub_epi8(tops, bases)), counters);
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn count_moves(distances: __m128i, stored: __m128i, counters: &mut Counters) {
    let moved = _mm_andnot_si128(_mm_cmpeq_epi8(distances, _mm_setzero_si128()), stored);
    // Both sums stay in one vector, since moving them out takes longer than the rest.
    let halves = |lanes| _mm_sad_epu8(lanes, _mm_setzero_si128());
    let (piles, cards) = (halves(_mm_min_epu8(moved, _mm_set1_epi8(1))), halves(moved));
    let sums = _mm_add_epi64(
        _mm_unpacklo_epi64(piles, cards),
        _mm_unpackhi_epi64(piles, cards),
    );
    let before = _mm_set_epi64x(counters.cards_moved as i64, counters.reallocations as i64);
    let after = _mm_add_epi64(before, sums);
    counters.reallocations = _mm_cvtsi128_si64(after) as u64;
    counters.cards_moved = _mm_extract_epi64::<1>(after) as u64;
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn sum(lanes: __m128i) -> u64 {
    let halves = _mm_sad_epu8(lanes, _mm_setzero_si128());
    (_mm_cvtsi128_si64(halves) + _mm_extract_epi64::<1>(halves)) as u64
}

/// The vector from cell `start` on, once what lies at each of `old_bases` has moved to `bases`. Both
/// rise from 0. What lands in a free cell does not matter.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn moved_cells(
    cells: [u8; SMALL_CELLS],
    start: u8,
    old_bases: __m128i,
    bases: __m128i,
) -> [u8; SMALL_CELLS] {
    // SAFETY: both types are 64 bytes, and any bit pattern is valid in both.
    let quarters = unsafe { transmute::<[u8; SMALL_CELLS], [__m128i; 4]>(cells) };
    let twice = |lanes| _mm256_broadcastsi128_si256(lanes);
    let offsets = twice(_mm_sub_epi8(old_bases, bases));
    let half = |first: u8| {
        let addresses = _mm256_set_m128i(load(ascending(first + 16)), load(ascending(first)));
        let addresses = _mm256_add_epi8(addresses, _mm256_set1_epi8(start as i8));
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
    unsafe { transmute::<[__m256i; 2], [u8; SMALL_CELLS]>([half(0), half(32)]) }
}

#[inline(always)]
pub(super) const fn ascending(first: u8) -> Lanes {
    let lanes = u128::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    (lanes + u128::from_le_bytes([first; LANES])).to_le_bytes()
}

#[inline(always)]
pub(super) fn load(lanes: Lanes) -> __m128i {
    // SAFETY: both types are 16 bytes, and any bit pattern is valid in both.
    unsafe { transmute(lanes) }
}

#[inline(always)]
pub(super) fn store(lanes: __m128i) -> Lanes {
    // SAFETY: both types are 16 bytes, and any bit pattern is valid in both.
    unsafe { transmute(lanes) }
}
