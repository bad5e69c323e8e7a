//! The costly parts of an observation, with AVX2, for a game without an arena.
//!
//! A plane is two vectors that overlap.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use cardlab_core::arena::Avx2;
use cardlab_core::cards::CardSet;

use super::{Plane, Writer};
use crate::View;
use crate::table::Table;

type Lanes = [u8; 32];

impl Writer for Avx2 {
    #[inline(always)]
    fn write_flags<const N: usize>(self, cards: CardSet, cells: &mut [u8; N]) {
        // SAFETY: `self` exists only if the processor has AVX2.
        unsafe { write_flags(cards, cells) }
    }

    #[inline(always)]
    fn write_talon(self, view: &View<'_>, waste: &mut Plane, stock: &mut Plane) -> CardSet {
        let (table, [this_pass, next_pass]) = (view.table, view.reachable_sizes());
        let known = if view.knows_stock() {
            table.talon_len
        } else {
            table.waste_len
        };
        // SAFETY: as above.
        unsafe { write_talon(table, known, this_pass | next_pass, waste, stock) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn vector(lanes: Lanes) -> __m256i {
    // SAFETY: both types are any 32 bytes.
    unsafe { transmute(lanes) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes(vector: __m256i) -> Lanes {
    // SAFETY: as in `vector`.
    unsafe { transmute(vector) }
}

/// For 32 bits of a word, from `first` up: the byte that holds each, and its value there.
const fn bit_places(first: usize) -> [Lanes; 2] {
    let (mut places, mut lane) = ([[0; 32]; 2], 0);
    while lane < 32 {
        places[0][lane] = ((first + lane) / 8) as u8;
        places[1][lane] = 1 << ((first + lane) % 8);
        lane += 1;
    }
    places
}

/// All ones in each lane whose bit of `word` is set.
#[inline]
#[target_feature(enable = "avx2")]
fn test_bits(word: u64, bytes: __m256i, values: __m256i) -> __m256i {
    let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(word as i64), bytes);
    _mm256_cmpeq_epi8(_mm256_and_si256(bytes, values), values)
}

#[inline]
#[target_feature(enable = "avx2")]
fn write_flags<const N: usize>(cards: CardSet, cells: &mut [u8; N]) {
    let flags = |[bytes, values]: [Lanes; 2]| {
        lanes(_mm256_abs_epi8(test_bits(
            cards.bits(),
            vector(bytes),
            vector(values),
        )))
    };
    cells[..32].copy_from_slice(&flags(const { bit_places(0) }));
    cells[N - 32..].copy_from_slice(&flags(const { bit_places(N - 32) }));
}

/// Writes the places of the talon's first `known` cards. Returns the cards that the waste shows at
/// `sizes`. It has no loop over the known cards, whose end a batch of games would mispredict.
#[inline]
#[target_feature(enable = "avx2")]
fn write_talon(
    table: &Table,
    known: u8,
    sizes: u32,
    waste: &mut Plane,
    stock: &mut Plane,
) -> CardSet {
    const FIRST_CODES: [usize; 2] = [0, 52 - 32];
    let splat = |value: u8| _mm256_set1_epi8(value as i8);
    // By code, the size of the waste that shows the card. Storing these one by one would be less
    // work, but a vector could not be loaded from them until all earlier stores were done.
    let mut shown_at = [splat(0); 2];
    // Codes past the talon's end mean nothing, so they go first.
    for (index, &code) in table.talon.iter().enumerate().rev() {
        for (size, first) in shown_at.iter_mut().zip(FIRST_CODES) {
            let codes = vector(std::array::from_fn(|lane| (first + lane) as u8));
            let is_card = _mm256_cmpeq_epi8(codes, splat(code));
            *size = _mm256_blendv_epi8(*size, splat(index as u8 + 1), is_card);
        }
    }
    let mut cards = 0;
    for (size, first) in shown_at.into_iter().zip(FIRST_CODES) {
        let size = _mm256_andnot_si256(_mm256_cmpgt_epi8(size, splat(known)), size);
        // This keeps the lanes whose size is not 0.
        let in_waste = _mm256_sign_epi8(_mm256_subs_epu8(splat(table.waste_len + 1), size), size);
        let in_stock = _mm256_subs_epu8(size, splat(table.waste_len));
        waste[first..][..32].copy_from_slice(&lanes(in_waste));
        stock[first..][..32].copy_from_slice(&lanes(in_stock));

        let bytes = _mm256_and_si256(_mm256_srli_epi16::<3>(size), splat(3));
        let values = _mm256_shuffle_epi8(vector(const { bit_places(0)[1] }), size);
        let is_shown = test_bits(sizes.into(), bytes, values);
        cards |= u64::from(_mm256_movemask_epi8(is_shown) as u32) << first;
    }
    CardSet::from_known_bits(cards)
}
