//! [`PerCard`] in one AVX-512 register, and [`Arithmetic`] in two.

// Only `run` names `Register`, and it takes proof that the processor has AVX-512. That makes every
// instruction here safe, and every cast is between arrays of numbers of the same size.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Add;

use cardlab_core::arena::Avx512;
use cardlab_core::cards::CardSet;

use super::super::network::{UNITS, WIDTH};
use super::{Arithmetic, Bytes, CODES, LANES, PerCard, Work};

#[inline(always)]
pub fn run(proof: Avx512, work: impl Work) {
    proof.enable(
        #[inline(always)]
        || work.run::<Register>(),
    );
}

#[derive(Clone, Copy)]
struct Register(__m512i);

impl PerCard for Register {
    #[inline(always)]
    fn of(bytes: &Bytes) -> Register {
        Register(unsafe { transmute::<Bytes, __m512i>(*bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn by_suit(values: [u8; 4]) -> Register {
        Register(unsafe { _mm512_set1_epi32(i32::from_le_bytes(values)) })
    }

    #[inline(always)]
    fn all(value: u8) -> Register {
        Register(unsafe { _mm512_set1_epi8(value as i8) })
    }

    #[inline(always)]
    fn from_planes<const N: usize>(planes: [CardSet; N]) -> Register {
        let mut numbers = Register::all(0).0;
        for (index, plane) in planes.iter().enumerate() {
            let bit = Register::all(1 << index).0;
            numbers = unsafe { _mm512_mask_add_epi8(numbers, plane.bits(), numbers, bit) };
        }
        Register(numbers)
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: [u8; N]) -> Register {
        let mut padded = [0; LANES];
        padded[..N].copy_from_slice(&table);
        Register(unsafe { _mm512_permutexvar_epi8(self.0, Register::of(&padded).0) })
    }

    #[inline(always)]
    fn min(self, other: Register) -> Register {
        Register(unsafe { _mm512_min_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn max(self, other: Register) -> Register {
        Register(unsafe { _mm512_max_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn minus(self, other: Register) -> Register {
        Register(unsafe { _mm512_subs_epu8(self.0, other.0) })
    }

    #[inline(always)]
    fn times(self, factor: u8) -> Register {
        // Bytes are multiplied in pairs, and none carries into the next.
        Register(unsafe { _mm512_mullo_epi16(self.0, _mm512_set1_epi16(factor.into())) })
    }

    #[inline(always)]
    fn of_suit(self, flip: u8) -> Register {
        let sources = unsafe { _mm512_xor_si512(Self::of(&CODES).0, Self::all(flip).0) };
        Register(unsafe { _mm512_shuffle_epi8(self.0, sources) })
    }

    #[inline(always)]
    fn of_successor(self) -> Register {
        // A rank is one 32-bit lane.
        Register(unsafe { _mm512_alignr_epi32::<1>(_mm512_setzero_si512(), self.0) })
    }

    #[inline(always)]
    fn of_lower(self, ranks: usize) -> Register {
        Register(unsafe { _mm512_maskz_expand_epi32(u16::MAX << ranks, self.0) })
    }

    #[inline(always)]
    fn permute_bits(bits: u64, _: &Bytes, backward: &Bytes) -> u64 {
        unsafe {
            _mm512_bitshuffle_epi64_mask(_mm512_set1_epi64(bits as i64), Register::of(backward).0)
        }
    }
}

impl Arithmetic for Register {
    #[inline(always)]
    fn add_row(total: &mut [i16; WIDTH], row: &[i16; WIDTH]) {
        unsafe {
            let [a, b] = transmute::<[i16; WIDTH], [__m512i; 2]>(*total);
            let [c, d] = row.as_ptr().cast::<[__m512i; 2]>().read_unaligned();
            *total = transmute::<[__m512i; 2], [i16; WIDTH]>([
                _mm512_add_epi16(a, c),
                _mm512_add_epi16(b, d),
            ]);
        }
    }

    #[inline(always)]
    fn add_rectified(total: &mut [u16; WIDTH], terms: &mut [i16; WIDTH]) {
        let (total, terms) = (
            total.as_mut_ptr().cast::<__m512i>(),
            terms.as_mut_ptr().cast::<__m512i>(),
        );
        for i in 0..2 {
            unsafe {
                let term = _mm512_max_epi16(terms.add(i).read_unaligned(), _mm512_setzero_si512());
                terms.add(i).write_unaligned(term);
                let sum = _mm512_adds_epu16(total.add(i).read_unaligned(), term);
                total.add(i).write_unaligned(sum);
            }
        }
    }

    #[inline(always)]
    fn nonzero(sum: &[u16; WIDTH]) -> u64 {
        unsafe {
            let [low, high] = transmute::<[u16; WIDTH], [__m512i; 2]>(*sum);
            u64::from(_mm512_test_epi16_mask(low, low))
                | u64::from(_mm512_test_epi16_mask(high, high)) << 32
        }
    }

    #[inline(always)]
    fn add_scaled(total: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32) {
        let (total, terms) = (
            total.as_mut_ptr().cast::<__m512>(),
            terms.as_ptr().cast::<__m512>(),
        );
        for i in 0..2 {
            unsafe {
                let term = _mm512_mul_ps(terms.add(i).read_unaligned(), _mm512_set1_ps(factor));
                let sum = _mm512_add_ps(total.add(i).read_unaligned(), term);
                total.add(i).write_unaligned(sum);
            }
        }
    }
}

impl Add for Register {
    type Output = Register;

    #[inline(always)]
    fn add(self, other: Register) -> Register {
        Register(unsafe { _mm512_add_epi8(self.0, other.0) })
    }
}
