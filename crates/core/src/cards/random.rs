//! The one source of random numbers. Every method here is frozen.

use rand_chacha::rand_core::block::Generator;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Core, ChaCha8Rng};

/// A reproducible stream of random numbers: ChaCha8, read as `u32` words.
///
/// The same start and the same calls give the same answers on every platform and in every release.
#[derive(Clone)]
pub struct Random(ChaCha8Rng);

const DECK_STREAM: u64 = 0;
const STRATEGY_STREAM: u64 = 1;

#[inline]
fn deck_key(seed: u64) -> [u8; 32] {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key
}

impl Random {
    /// The stream that shuffles the deck of `seed`. Also handy in tests, tuners and trainers.
    #[inline]
    pub fn from_seed(seed: u64) -> Random {
        Random::keyed(deck_key(seed), DECK_STREAM)
    }

    /// A strategy's stream, keyed by at most 24 bytes of what it can see.
    pub(crate) fn for_strategy(visible: &[u8], strategy_seed: u64) -> Random {
        let mut key = [0; 32];
        key[..visible.len()].copy_from_slice(visible);
        key[24..].copy_from_slice(&strategy_seed.to_le_bytes());
        Random::keyed(key, STRATEGY_STREAM)
    }

    #[inline]
    fn keyed(key: [u8; 32], stream: u64) -> Random {
        let mut words = ChaCha8Rng::from_seed(key);
        if stream != 0 {
            words.set_stream(stream);
        }
        Random(words)
    }

    /// The next word.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Writes the first words of [`Random::from_seed`], without the cost of a buffer.
    #[inline]
    pub(super) fn first_words(seed: u64, words: &mut [u32; 64]) {
        ChaCha8Core::from_seed(deck_key(seed)).generate(words);
    }

    /// The next two words, the first as the low half.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let low = u64::from(self.next_u32());
        low | u64::from(self.next_u32()) << 32
    }

    /// A uniform number from 0 to `bound - 1`, by Lemire's multiply-and-reject method.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        assert!(bound > 0, "no number lies below 0");
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            let low = product as u32;
            // The threshold is less than `bound`, so the first test nearly always saves a division.
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Shuffles from the last item down: item `i` is swapped with item `below(i + 1)`.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i as u32 + 1) as usize);
        }
    }

    /// Item `below(len)`, or `None`, using no word, when there are no items.
    #[inline]
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len() as u32) as usize])
    }
}

impl std::fmt::Debug for Random {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Random").finish_non_exhaustive()
    }
}
