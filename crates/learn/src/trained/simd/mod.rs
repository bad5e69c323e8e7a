//! The network's work on many numbers at once, for AVX-512, for AVX2 and for any processor.

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod plain;

use std::ops::Add;

use cardlab_core::cards::CardSet;
pub use plain::Plain;

use super::network::{UNITS, WIDTH};

// The vector code counts its registers for these sizes.
const _: () = assert!(WIDTH == 64 && UNITS == 32);

/// The 52 card codes, rounded up to whole vectors.
pub const LANES: usize = 64;

/// A number for each card, by its code.
pub type Bytes = [u8; LANES];

/// From 0 for an ace to 12 for a king.
pub const RANKS: Bytes = {
    let (mut ranks, mut code) = ([0; LANES], 0);
    while code < 52 {
        ranks[code] = code as u8 / 4;
        code += 1;
    }
    ranks
};

/// Each card's own code.
#[cfg(target_arch = "x86_64")]
const CODES: Bytes = {
    let (mut codes, mut code) = ([0; LANES], 0);
    while code < LANES {
        codes[code] = code as u8;
        code += 1;
    }
    codes
};

/// A small number for every card, in the form that one kind of processor works on. Sums wrap.
pub trait PerCard: Arithmetic + Copy + Add<Output = Self> {
    fn of(bytes: &Bytes) -> Self;

    fn bytes(self) -> Bytes;

    /// Gives each card the value of its suit.
    fn by_suit(values: [u8; 4]) -> Self;

    /// Bit `i` of a card's number tells whether it is in `planes[i]`.
    fn from_planes<const N: usize>(planes: [CardSet; N]) -> Self;

    /// For each card, the entry of `table` at its number, which must be below `N`. `N` is at most 32.
    fn look_up<const N: usize>(self, table: [u8; N]) -> Self;

    fn min(self, other: Self) -> Self;

    fn max(self, other: Self) -> Self;

    /// The difference, or 0 if it would be negative.
    fn minus(self, other: Self) -> Self;

    /// No product may exceed 255.
    fn times(self, factor: u8) -> Self;

    /// For each card, the number of the card of its rank whose suit's index is its own xor `flip`.
    fn of_suit(self, flip: u8) -> Self;

    /// For each card, the number of the next higher card of its suit.
    fn of_successor(self) -> Self;

    /// For each card, the number of the card of its suit that is 1, 2, 4 or 8 ranks lower, or 0.
    fn of_lower(self, ranks: usize) -> Self;

    /// Moves each bit `i` of `bits` to `forward[i]`. `backward` is the inverse, and 63 elsewhere.
    fn permute_bits(bits: u64, forward: &Bytes, backward: &Bytes) -> u64;

    #[inline(always)]
    fn all(value: u8) -> Self {
        Self::by_suit([value; 4])
    }

    /// 1 for the cards of the set, and 0 for the rest.
    #[inline(always)]
    fn indicator(cards: CardSet) -> Self {
        Self::from_planes([cards])
    }

    #[inline(always)]
    fn at_most(self, most: u8) -> Self {
        self.min(Self::all(most))
    }

    /// 1 where this number is the greater, and otherwise 0.
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        self.minus(other).at_most(1)
    }

    /// For each card, the number of its twin.
    #[inline(always)]
    fn of_twin(self) -> Self {
        self.of_suit(3)
    }

    /// For each card, the number of one card of its rank and the other colour.
    #[inline(always)]
    fn of_other_colour(self) -> Self {
        self.of_suit(2)
    }
}

/// The network's sums. The compiler does not reliably keep these in registers by itself.
pub trait Arithmetic {
    /// Sums wrap.
    fn add_row(total: &mut [i16; WIDTH], row: &[i16; WIDTH]);

    /// Cuts `terms` off at zero, and adds them. Sums stop at the greatest number.
    fn add_rectified(total: &mut [u16; WIDTH], terms: &mut [i16; WIDTH]);

    /// Bit `i` tells whether `sum[i]` is above zero.
    fn nonzero(sum: &[u16; WIDTH]) -> u64;

    fn add_scaled(total: &mut [f32; UNITS], terms: &[f32; UNITS], factor: f32);
}

/// Work that can be done with any [`PerCard`]. Mark `run` `#[inline(always)]`.
pub trait Work {
    fn run<P: PerCard>(self);
}

/// Does `work` in the quickest form that this processor has. All give the same answers.
#[inline(always)]
pub fn run(work: impl Work) {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = cardlab_core::arena::Avx512::detect() {
        return avx512::run(proof, work);
    } else if let Some(proof) = cardlab_core::arena::Avx2::detect() {
        return avx2::run(proof, work);
    }
    work.run::<Plain>();
}
