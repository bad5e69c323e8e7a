//! [`PerCard`] in two AVX2 registers, and [`Arithmetic`] in four.

// Only `run` names `Registers`, and it takes proof that the processor has AVX2. That makes every
// instruction here safe, and every cast is between arrays of numbers of the same size.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Add;

use cardlab_core::arena::Avx2;
use cardlab_core::cards::CardSet;

use super::super::network::{UNITS, WIDTH};
use super::{Arithmetic, Bytes, CODES, PerCard, Work};

#[inline(always)]
pub fn run(proof: Avx2, work: impl Work) {
    proof.enable(
        #[inline(always)]
        || work.run::<Registers>(),
    );
}

#[derive(Clone, Copy)]
struct Registers(__m256i, __m256i);

/// One instruction on both registers of two values.
macro_rules! both {
    ($instruction:ident, $a:expr, $b:expr) => {{
        let (a, b): (Registers, Registers) = ($a, $b);
        unsafe { Registers($instruction(a.0, b.0), $instruction(a.1, b.1)) }
    }};
}

/// The bytes of `word`, over and over.
#[inline(always)]
fn repeated(word: u64) -> Registers {
    let register = unsafe { _mm256_set1_epi64x(word as i64) };
    Registers(register, register)
}

/// Byte `i` is bit `i`.
const BITS: u64 = 0x8040_2010_0804_0201;

impl Registers {
    #[inline(always)]
    fn top_bits(self) -> u64 {
        let (low, high) = unsafe { (_mm256_movemask_epi8(self.0), _mm256_movemask_epi8(self.1)) };
        u64::from(low as u32) | u64::from(high as u32) << 32
    }

    /// For each number, which is below 64, all ones if that bit of `bits` is set.
    #[inline(always)]
    fn is_in(self, bits: u64) -> Registers {
        let eighth = both!(_mm256_srlv_epi64, self, repeated(3));
        let eighth = both!(_mm256_and_si256, eighth, Registers::all(7));
        let byte = both!(_mm256_shuffle_epi8, repeated(bits), eighth);
        let bit = both!(_mm256_shuffle_epi8, repeated(BITS), self);
        both!(_mm256_cmpeq_epi8, both!(_mm256_and_si256, byte, bit), bit)
    }
}

impl PerCard for Registers {
    #[inline(always)]
    fn of(bytes: &Bytes) -> Registers {
        let [low, high] = unsafe { transmute::<Bytes, [__m256i; 2]>(*bytes) };
        Registers(low, high)
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        unsafe { transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn by_suit(values: [u8; 4]) -> Registers {
        let register = unsafe { _mm256_set1_epi32(i32::from_le_bytes(values)) };
        Registers(register, register)
    }

    #[inline(always)]
    fn all(value: u8) -> Registers {
        let register = unsafe { _mm256_set1_epi8(value as i8) };
        Registers(register, register)
    }

    #[inline(always)]
    fn from_planes<const N: usize>(planes: [CardSet; N]) -> Registers {
        let mut numbers = Registers::all(0);
        for plane in planes.iter().rev() {
            // All ones is -1.
            let negated = Registers::of(&CODES).is_in(plane.bits());
            numbers = both!(_mm256_sub_epi8, numbers + numbers, negated);
        }
        numbers
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: [u8; N]) -> Registers {
        let mut padded = [0; 32];
        padded[..N].copy_from_slice(&table);
        let [first, second] = unsafe { transmute::<[u8; 32], [__m128i; 2]>(padded) };
        let (first, second) = unsafe {
            (
                _mm256_broadcastsi128_si256(first),
                _mm256_broadcastsi128_si256(second),
            )
        };
        let (first, second) = (Registers(first, first), Registers(second, second));
        if N <= 16 {
            return both!(_mm256_shuffle_epi8, first, self);
        }
        // A shuffle reads the low four bits of an index, and gives 0 if the top bit is set.
        both!(_mm256_shuffle_epi8, first, self + Registers::all(0x70))
            + both!(_mm256_shuffle_epi8, second, self + Registers::all(0xF0))
    }

    #[inline(always)]
    fn min(self, other: Registers) -> Registers {
        both!(_mm256_min_epu8, self, other)
    }

    #[inline(always)]
    fn max(self, other: Registers) -> Registers {
        both!(_mm256_max_epu8, self, other)
    }

    #[inline(always)]
    fn minus(self, other: Registers) -> Registers {
        both!(_mm256_subs_epu8, self, other)
    }

    #[inline(always)]
    fn times(self, factor: u8) -> Registers {
        // Bytes are multiplied in pairs, and none carries into the next.
        let factor = repeated(u64::from(factor) * 0x0001_0001_0001_0001);
        both!(_mm256_mullo_epi16, self, factor)
    }

    #[inline(always)]
    fn of_suit(self, flip: u8) -> Registers {
        let sources = both!(_mm256_xor_si256, Self::of(&CODES), Self::all(flip));
        both!(_mm256_shuffle_epi8, self, sources)
    }

    #[inline(always)]
    fn of_successor(self) -> Registers {
        let above = unsafe {
            Registers(
                _mm256_permute2x128_si256::<0x21>(self.0, self.1),
                _mm256_permute2x128_si256::<0x81>(self.1, self.1),
            )
        };
        unsafe {
            Registers(
                _mm256_alignr_epi8::<4>(above.0, self.0),
                _mm256_alignr_epi8::<4>(above.1, self.1),
            )
        }
    }

    #[inline(always)]
    fn of_lower(self, ranks: usize) -> Registers {
        unsafe {
            let by_four = Registers(
                _mm256_permute2x128_si256::<0x08>(self.0, self.0),
                _mm256_permute2x128_si256::<0x21>(self.0, self.1),
            );
            match ranks {
                1 => Registers(
                    _mm256_alignr_epi8::<12>(self.0, by_four.0),
                    _mm256_alignr_epi8::<12>(self.1, by_four.1),
                ),
                2 => Registers(
                    _mm256_alignr_epi8::<8>(self.0, by_four.0),
                    _mm256_alignr_epi8::<8>(self.1, by_four.1),
                ),
                4 => by_four,
                _ => Registers(_mm256_setzero_si256(), self.0),
            }
        }
    }

    #[inline(always)]
    fn permute_bits(bits: u64, _: &Bytes, backward: &Bytes) -> u64 {
        Registers::of(backward).is_in(bits).top_bits()
    }
}

impl Arithmetic for Registers {
    #[inline(always)]
    fn add_row(total: &mut [i16; WIDTH], row: &[i16; WIDTH]) {
        let (total, row) = (
            total.as_mut_ptr().cast::<__m256i>(),
            row.as_ptr().cast::<__m256i>(),
        );
        for i in 0..4 {
            unsafe {
                let sum =
                    _mm256_add_epi16(total.add(i).read_unaligned(), row.add(i).read_unaligned());
                total.add(i).write_unaligned(sum);
            }
        }
    }

    #[inline(always)]
    fn add_rectified(total: &mut [u16; WIDTH], terms: &mut [i16; WIDTH]) {
        let (total, terms) = (
            total.as_mut_ptr().cast::<__m256i>(),
            terms.as_mut_ptr().cast::<__m256i>(),
        );
        for i in 0..4 {
            unsafe {
                let term = _mm256_max_epi16(terms.add(i).read_unaligned(), _mm256_setzero_si256());
                terms.add(i).write_unaligned(term);
                total
                    .add(i)
                    .write_unaligned(_mm256_adds_epu16(total.add(i).read_unaligned(), term));
            }
        }
    }

    #[inline(always)]
    fn nonzero(sum: &[u16; WIDTH]) -> u64 {
        let [a, b, c, d] = unsafe { transmute::<[u16; WIDTH], [__m256i; 4]>(*sum) };
        // Packing keeps zeros and only zeros, but interleaves the halves of its two registers.
        let bytes = both!(_mm256_packs_epi16, Registers(a, c), Registers(b, d));
        let bytes = unsafe {
            Registers(
                _mm256_permute4x64_epi64::<0xD8>(bytes.0),
                _mm256_permute4x64_epi64::<0xD8>(bytes.1),
            )
        };
        !both!(_mm256_cmpeq_epi8, bytes, repeated(0)).top_bits()
    }

    #[inline(always)]
    fn add_scaled(total: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32) {
        let (total, terms) = (
            total.as_mut_ptr().cast::<__m256>(),
            terms.as_ptr().cast::<__m256>(),
        );
        for i in 0..4 {
            unsafe {
                let term = _mm256_mul_ps(terms.add(i).read_unaligned(), _mm256_set1_ps(factor));
                total
                    .add(i)
                    .write_unaligned(_mm256_add_ps(total.add(i).read_unaligned(), term));
            }
        }
    }
}

impl Add for Registers {
    type Output = Registers;

    #[inline(always)]
    fn add(self, other: Registers) -> Registers {
        both!(_mm256_add_epi8, self, other)
    }
}
