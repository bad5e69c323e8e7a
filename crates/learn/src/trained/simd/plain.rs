//! [`PerCard`] and [`Arithmetic`] for any processor, in loops that the compiler can turn into vector instructions.

use std::ops::Add;

use cardlab_core::cards::CardSet;

use super::super::network::{UNITS, WIDTH, add_scaled};
use super::{Arithmetic, Bytes, LANES, PerCard};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Plain(Bytes);

impl Plain {
    #[inline(always)]
    fn zip(mut self, other: Plain, f: impl Fn(u8, u8) -> u8) -> Plain {
        for code in 0..LANES {
            self.0[code] = f(self.0[code], other.0[code]);
        }
        self
    }

    /// Changes the four numbers of each rank together.
    #[inline(always)]
    fn map_ranks(mut self, f: impl Fn([u8; 4]) -> [u8; 4]) -> Plain {
        for suits in self.0.as_chunks_mut().0 {
            *suits = f(*suits);
        }
        self
    }
}

impl PerCard for Plain {
    #[inline(always)]
    fn of(bytes: &Bytes) -> Plain {
        Plain(*bytes)
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        self.0
    }

    #[inline(always)]
    fn by_suit(values: [u8; 4]) -> Plain {
        Plain([0; LANES]).map_ranks(|_| values)
    }

    #[inline]
    fn from_planes<const N: usize>(planes: [CardSet; N]) -> Plain {
        let mut numbers = Plain::all(0);
        for (chunk, eight) in numbers.0[..56].as_chunks_mut().0.iter_mut().enumerate() {
            let mut bytes = 0;
            for (bit, plane) in planes.iter().enumerate() {
                bytes |= SPREAD[usize::from((plane.bits() >> (8 * chunk)) as u8)] << bit;
            }
            *eight = bytes.to_le_bytes();
        }
        numbers
    }

    #[inline]
    fn look_up<const N: usize>(self, table: [u8; N]) -> Plain {
        if N > 8 {
            return self.zip(self, |value, _| table[usize::from(value) % N]);
        }
        let mut found = Plain::all(0);
        for (index, entry) in (0..).zip(table) {
            found = found.zip(self, |old, value| if value == index { entry } else { old });
        }
        found
    }

    #[inline(always)]
    fn min(self, other: Plain) -> Plain {
        self.zip(other, u8::min)
    }

    #[inline(always)]
    fn max(self, other: Plain) -> Plain {
        self.zip(other, u8::max)
    }

    #[inline(always)]
    fn minus(self, other: Plain) -> Plain {
        self.zip(other, u8::saturating_sub)
    }

    #[inline(always)]
    fn times(self, factor: u8) -> Plain {
        self.zip(Plain::all(factor), |value, factor| value * factor)
    }

    #[inline(always)]
    fn of_suit(self, flip: u8) -> Plain {
        let suit = |suits: [u8; 4], index: u8| suits[usize::from(index ^ flip)];
        self.map_ranks(|all| [suit(all, 0), suit(all, 1), suit(all, 2), suit(all, 3)])
    }

    #[inline(always)]
    fn of_successor(self) -> Plain {
        let mut moved = Plain::all(0);
        moved.0[..LANES - 4].copy_from_slice(&self.0[4..]);
        moved
    }

    #[inline(always)]
    fn of_lower(self, ranks: usize) -> Plain {
        let mut moved = Plain::all(0);
        moved.0[4 * ranks..].copy_from_slice(&self.0[..LANES - 4 * ranks]);
        moved
    }

    #[inline(always)]
    fn permute_bits(mut bits: u64, forward: &Bytes, _: &Bytes) -> u64 {
        let mut moved = 0;
        while bits != 0 {
            moved |= 1 << forward[bits.trailing_zeros() as usize];
            bits &= bits - 1;
        }
        moved
    }
}

impl Arithmetic for Plain {
    #[inline]
    fn add_row(total: &mut [i16; WIDTH], row: &[i16; WIDTH]) {
        for i in 0..WIDTH {
            total[i] = total[i].wrapping_add(row[i]);
        }
    }

    #[inline]
    fn add_rectified(total: &mut [u16; WIDTH], terms: &mut [i16; WIDTH]) {
        for i in 0..WIDTH {
            terms[i] = terms[i].max(0);
            total[i] = total[i].saturating_add(terms[i] as u16);
        }
    }

    #[inline]
    fn nonzero(sum: &[u16; WIDTH]) -> u64 {
        (sum.iter().rev()).fold(0, |bits, &number| bits << 1 | u64::from(number > 0))
    }

    #[inline]
    fn add_scaled(total: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32) {
        add_scaled(total, terms, factor);
    }
}

impl Add for Plain {
    type Output = Plain;

    #[inline(always)]
    fn add(self, other: Plain) -> Plain {
        self.zip(other, u8::wrapping_add)
    }
}

/// Bit `i` of the index, as byte `i`.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
        bits += 1;
    }
    table
};
