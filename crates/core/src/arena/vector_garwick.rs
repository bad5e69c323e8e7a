//! Garwick's method with Knuth's shares on up to 64 cells, as one permutation with AVX2 or AVX-512.
//! The code in `garwick.rs` gives the same answers everywhere else.
//!
//! The first pile never moves. Its cells are not written again, so that a draw need not wait to read
//! them.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::allocator::{Arena, Collide, PolicyState};
use super::avx2::{Avx2, ascending, count_moves, load, moved_cells, store, sum};
use super::avx512::Avx512;
use super::piles::{LANES, Lanes, ONE_IN_LANE, Piles, SMALL_CELLS};

/// The functions that suit both the piles and the processor, the quickest last.
pub(super) fn paths(piles: &Piles) -> impl Iterator<Item = Collide> {
    type Unchecked = unsafe fn(&mut Arena, usize, u8, u8);
    let paths = [
        Avx2::detect().map(|_| collide_with_avx2 as Unchecked),
        Avx512::detect().map(|_| collide_with_avx512 as Unchecked),
    ];
    let is_small = usize::from(piles.slots()) <= SMALL_CELLS;
    let paths = paths.into_iter().flatten().filter(move |_| is_small);
    // SAFETY: each needs only the features that were just found.
    paths.map(|path| unsafe { transmute::<Unchecked, Collide>(path) })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn collide_with_avx2(arena: &mut Arena, pile: usize, value: u8, following: u8) {
    let start = arena.piles.packed_lens() as u8;
    // SAFETY: this function has the features.
    let Some([old_bases, bases, _]) = (unsafe { lay_out(arena, pile) }) else {
        return arena.collide_by_any_policy(pile, value, following);
    };
    let piles = &mut arena.piles;
    *piles.small_cells(start) = moved_cells(*piles.small_cells(0), start, old_bases, bases);
    piles.set_cell(piles.top(pile) - 1, value);
}

#[target_feature(enable = "avx512vl,avx512vbmi,bmi1,bmi2,popcnt")]
fn collide_with_avx512(arena: &mut Arena, pile: usize, value: u8, following: u8) {
    let start = arena.piles.packed_lens() as u8;
    // SAFETY: this function has the features.
    let Some([old_bases, bases, tops]) = (unsafe { lay_out(arena, pile) }) else {
        return arena.collide_by_any_policy(pile, value, following);
    };
    let piles = &mut arena.piles;
    // SAFETY: all these types are 64 bytes, and any bit pattern is valid in each.
    let cells = unsafe { transmute::<[u8; SMALL_CELLS], __m512i>(*piles.small_cells(0)) };
    // SAFETY: as above.
    let counting = unsafe { transmute::<[Lanes; 4], __m512i>([0, 16, 32, 48].map(ascending)) };
    let (add, each) = (|a, b| _mm512_add_epi8(a, b), |byte| _mm512_set1_epi8(byte));
    let look_up = |lanes, piles| _mm512_shuffle_epi8(_mm512_broadcast_i32x4(lanes), piles);
    let addresses = add(counting, each(start as i8));
    // Every cell finds its pile as in `moved_cells`.
    let last_reached = |first, stride: i8| {
        let step = |steps: i8| {
            let base = look_up(bases, _mm512_or_si512(first, each(steps * stride)));
            // A shuffle gives zero for a negative index, and is quicker than a comparison.
            _mm512_shuffle_epi8(each(stride), _mm512_sub_epi8(addresses, base))
        };
        add(add(first, step(1)), add(step(2), step(3)))
    };
    let owners = last_reached(last_reached(each(0), 4), 1);
    let sources = add(addresses, look_up(_mm_sub_epi8(old_bases, bases), owners));
    let is_old = _mm512_cmpneq_epi8_mask(add(addresses, each(1)), look_up(tops, each(pile as i8)));
    let moved = _mm512_mask_permutexvar_epi8(each(value as i8), is_old, sources, cells);
    // SAFETY: as above.
    *piles.small_cells(start) = unsafe { transmute::<__m512i, [u8; SMALL_CELLS]>(moved) };
}

/// Moves the fences to where they stand after the push onto `pile`, and counts the cost. Returns the
/// old bases, the bases and the tops, or changes nothing if the piles have grown too much.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn lay_out(arena: &mut Arena, pile: usize) -> Option<[__m128i; 3]> {
    let (piles, PolicyState::Garwick(garwick)) = (&mut arena.piles, &mut arena.state) else {
        return None;
    };
    let lens = piles.packed_lens() + u128::from_le_bytes(ONE_IN_LANE[pile % LANES]);
    let (low, high) = (lens as u64, (lens >> 64) as u64);
    // No sum exceeds a byte, so the product gathers all the lanes in the highest.
    let cards = (low + high).wrapping_mul(u64::from_le_bytes([1; 8])) >> 56;
    // SAFETY: the caller has the features.
    unsafe {
        let sizes = _mm_set_epi64x(high as i64, low as i64);
        let growth = _mm_subs_epu8(sizes, load(garwick.old_sizes));
        let [by_pile, by_growth] =
            (garwick.table).terms(piles.slots() - cards as u8, sum(growth) as u8)?;
        let [growth_before, sizes_before] = sums_before(growth, sizes);
        let look_up = |lanes| _mm_shuffle_epi8(load(lanes), growth_before);
        let whole = _mm_add_epi8(load(by_pile.whole), look_up(by_growth.whole));
        // A comparison gives -1 where the two fractions add up to a cell.
        let carry = _mm_cmpgt_epi8(look_up(by_growth.fraction), load(by_pile.fraction));
        let bases = _mm_sub_epi8(_mm_add_epi8(sizes_before, whole), carry);
        let tops = _mm_add_epi8(bases, sizes);

        let old_bases = load(piles.fences_mut()[0]);
        let stored = _mm_sub_epi8(sizes, load(ONE_IN_LANE[pile % LANES]));
        garwick.old_sizes = store(sizes);
        arena.count_collision(pile);
        arena.piles.set_fences([store(bases), store(tops)], lens);
        // Written again by itself, so that a draw need not wait for the vector either.
        arena.piles.fences_mut()[1][0] = low as u8;
        count_moves(_mm_sub_epi8(bases, old_bases), stored, &mut arena.counters);
        Some([old_bases, bases, tops])
    }
}

/// In both vectors, each lane gets the sum of the lanes before it.
#[target_feature(enable = "avx2")]
#[inline]
fn sums_before(first: __m128i, second: __m128i) -> [__m128i; 2] {
    let sums = _mm256_slli_si256::<1>(_mm256_set_m128i(second, first));
    let sums = _mm256_add_epi8(sums, _mm256_slli_si256::<1>(sums));
    let sums = _mm256_add_epi8(sums, _mm256_slli_si256::<2>(sums));
    let sums = _mm256_add_epi8(sums, _mm256_slli_si256::<4>(sums));
    let sums = _mm256_add_epi8(sums, _mm256_slli_si256::<8>(sums));
    [
        _mm256_castsi256_si128(sums),
        _mm256_extracti128_si256::<1>(sums),
    ]
}
